import { asKind, defineTransform, wordSet } from "../../src/unstable.ts";
import {
  type CompatibilityHeader,
  includeCompatibilityHeader,
  includeForClang,
} from "./helpers/compatibility-header.ts";

const UNDECLARED = wordSet("__ldca __ldcg __ldcs __ldlu __ldcv __stwb __stcg __stcs __stwt __tanhf __prof_trigger");
/** Declared for clang but not defined, which only ptxas notices. */
const UNDEFINED = /^(?:_ZL\d(nanf?)PKc|(__nv_(?:bswap\d+|isGridConstant))_impl)$/;

const HEADER: CompatibilityHeader = {
  name: "clangify_intrinsics.h",
  purpose: "loads and stores with cache hints, and a few other device functions",
  template: "intrinsics.h",
};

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

Where clang or the project has an overload of its own, that one is chosen. Only clang reads the header. It is \
placed as that of \`host-math\` is. Needs \`-p\`.`,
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
    const name =
      called ??
      UNDEFINED.exec(asKind(diagnostic, "unresolved-function")?.symbol ?? "")
        ?.slice(1)
        .join("");
    if (name) includeCompatibilityHeader(HEADER, `clang's headers lack this ${name}`, diagnostic, context);
  },
});
