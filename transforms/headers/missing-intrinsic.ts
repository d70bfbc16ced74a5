import {
  ALIGNED_ALLOCATOR,
  asKind,
  BODILESS_SYMBOL,
  defineTransform,
  VIRTUAL_PLACEHOLDER,
  wordSet,
} from "../../src/unstable.ts";
import {
  type CompatibilityHeader,
  includeCompatibilityHeader,
  includeForClang,
} from "../helpers/compatibility-header.ts";

const UNDECLARED = wordSet("__ldca __ldcg __ldcs __ldlu __ldcv __stwb __stcg __stcs __stwt __tanhf __prof_trigger");

const HEADER: CompatibilityHeader = {
  name: "clangify_intrinsics.h",
  purpose: "loads and stores with cache hints, and a few other device functions",
  template: "intrinsics.h",
};

const VIRTUALS: CompatibilityHeader = {
  name: "clangify_virtuals.h",
  purpose: "device code for pure and deleted virtual functions",
  template: "virtuals.h",
};

const ALIGNED_NEW: CompatibilityHeader = {
  name: "clangify_aligned_new.h",
  purpose: "new and delete in device code for types that are aligned to over 16 bytes",
  template: "aligned-new.h",
};

const LOADS: CompatibilityHeader = {
  name: "clangify_loads.h",
  purpose: "an __ldcg and an __ldcs that read memory at each call",
  template: "loads.h",
};

const SIGNED_SUM: CompatibilityHeader = {
  name: "clangify_signed_sum.h",
  purpose: "a __reduce_add_sync that returns an int for an int",
  template: "signed-sum.h",
};

const SUPPLIED = /\bclangify_\w+\.h$/;

export default defineTransform({
  name: "missing-intrinsic",
  summary: "Supply the device intrinsics that clang's CUDA headers lack",
  safety: "safe",
  explanation: `clang brings its own versions of CUDA's intrinsics, and some are missing. The rule writes these into \
\`${HEADER.name}\` and includes it where clang or ptxas asks for one:

- \`__ldca\`, \`__ldcg\`, \`__ldcs\`, \`__ldlu\`, \`__ldcv\`, \`__stwb\`, \`__stcg\`, \`__stcs\` and \`__stwt\`, for all 30 types \
that nvcc has them for
- \`__tanhf\`, \`__prof_trigger\` and \`__isGridConstant\`
- \`nan\`, \`nanf\` and \`__nv_bswap16\`, \`32\` and \`64\` in device code

Where clang or the project has an overload of its own, that one is chosen.

clang's own \`__ldcg\` and \`__ldcs\` read a place once for all calls, even across a barrier or a store, and give no error. \
Where the project calls one, \`${LOADS.name}\` takes over.

clang's \`__reduce_add_sync\` returns an \`unsigned\` for an \`int\` too, so a negative sum becomes a large one. Where \
the project sums an \`int\`, \`${SIGNED_SUM.name}\` has nvcc's overload.

For a class with a pure or deleted virtual function, clang's device code names a function that nothing defines. That \
shows in ptxas under \`-G\`, or in the device link. \`${VIRTUALS.name}\` defines it.

\`${ALIGNED_NEW.name}\` has the device's \`new\` and \`delete\` for types that are aligned to over 16 bytes. Such an object \
must be deleted by clang's code too, and not by nvcc's or with \`free\`.

Only clang reads these headers. They are placed as that of \`host-math\` is. Needs \`-p\`.`,
  example: {
    before: "__global__ void fill(float* out) { __stcs(out, 1.0f); }\n",
    after: `${includeForClang(HEADER.name)}\n__global__ void fill(float* out) { __stcs(out, 1.0f); }\n`,
    options: ["-p", "."],
  },
  targets: ["cuda"],
  repair(diagnostic, context) {
    const called = (["undeclared", "no-overload", "declared-later", "wrong-side-reference"] as const)
      .map((kind) => asKind(diagnostic, kind)?.name)
      .find((each) => each && UNDECLARED.has(each));
    const symbol = asKind(diagnostic, "unresolved-function")?.symbol ?? "";
    const supply = (header: CompatibilityHeader, name: string, message: string): void =>
      includeCompatibilityHeader(header, name, message, diagnostic, context);
    const name = called ?? BODILESS_SYMBOL.exec(symbol)?.slice(1).join("");
    if (name) supply(HEADER, name, `clang's headers lack this ${name}`);
    const load = asKind(diagnostic, "merged-load")?.name;
    if (load) supply(LOADS, load, `clang has no ${load} that reads at each call`);
    const sum = asKind(diagnostic, "unsigned-sum")?.name;
    if (sum) supply(SIGNED_SUM, sum, `clang has no ${sum} that returns an int`);
    // Another configuration may define these itself, and two definitions would clash.
    const isMentioned = (pattern: RegExp): boolean =>
      context.project.files.some(({ path, code }) => !SUPPLIED.test(path) && pattern.test(code));
    const [, kind] = VIRTUAL_PLACEHOLDER.exec(symbol) ?? [];
    if (kind && !isMentioned(/\b__cxa_(?:pure|deleted)_virtual\b/))
      supply(VIRTUALS, symbol, `a ${kind} virtual function needs ${symbol}`);
    // An alias may stand for the type of the alignment.
    const mayHaveOwn = (): boolean =>
      isMentioned(/\balign_val_t\b/) && isMentioned(/\boperator\s+(?:new|delete)\b[^;{]*,[^;{]*\{/);
    if (ALIGNED_ALLOCATOR.test(symbol) && !mayHaveOwn())
      supply(ALIGNED_NEW, symbol, "clang's <new> lacks the forms with an alignment");
  },
});
