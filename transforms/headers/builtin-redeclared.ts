import {
  asKind,
  contains,
  type Diagnostic,
  defineTransform,
  type Place,
  type Project,
  placeOf,
  type Target,
} from "../../src/unstable.ts";
import { withMacroBodies } from "../helpers/expansion.ts";
import { extentOf } from "../helpers/extent.ts";
import { canFence } from "../helpers/fence.ts";
import { CLANG_ONLY } from "../helpers/pass-conditions.ts";
import { mayDiffer } from "./helpers/stand-ins.ts";

const VARIABLE = /^(?:threadIdx|blockIdx|blockDim|gridDim|warpSize)$/;
/** Intrinsics of MSVC and x86 that g++ lacks or keeps in a header, and that projects therefore write for it. */
const INTRINSIC =
  /^(?:__rdtscp?|__cpuid(?:ex)?|_rot[lr](?:8|16|64)?|_lrot[lr]|_mm_(?:pause|prefetch|[lms]fence|clflush|[gs]etcsr)|_xgetbv|_bittest\w*|_BitScan\w+|__popcnt\d*|__lzcnt\d*|_byteswap_\w+)$/;

/** Those that plain clang has too. The others are for MSVC's dialect, though the device pass knows them all. */
const ALWAYS_BUILT_IN = /^(?:__rdtsc$|_mm_)/;

/** Where the project's declaration stays. */
function conditionFor(name: string, { sides }: Diagnostic, target: Target): string {
  // Such a function is clang's in plain C++ too, where the same header may be read, but only on x86.
  if (ALWAYS_BUILT_IN.test(name))
    return "!defined(__clang__) || defined(__NVCC__) || !(defined(__x86_64__) || defined(__i386__))";
  if (VARIABLE.test(name) || sides.includes("host")) return `!(${CLANG_ONLY[target]})`;
  return `!(${CLANG_ONLY[target]} && defined(${target === "hip" ? "__HIP_DEVICE_COMPILE__" : "__CUDA_ARCH__"}))`;
}

/** Whether a unit of another compiler may link to this definition. */
function servesOtherFiles({ file, start }: Place, name: string, project: Project): boolean {
  const own = file.functionAt(start);
  if (!own?.body || withMacroBodies(own.headTokens, project).some(({ text }) => /^static$|inline/.test(text)))
    return false;
  return project.declarations.functionsNamed(name).some((each) => !each.body && each.file !== file);
}

function declarationAt(at: Place, name: string): Place | undefined {
  const { file, start } = at;
  const own = file.functionAt(start);
  if (own) return own.outline.nameStart === start && INTRINSIC.test(name) ? own : undefined;
  const other = file.outline.others.find((each) => contains(each, at));
  const isExtern = other && file.tokensIn(other).some(({ text }) => text === "extern");
  return other && isExtern && other.names.every((each) => VARIABLE.test(each)) ? file.place(other) : undefined;
}

export default defineTransform({
  name: "builtin-redeclared",
  summary: "Leave clang its own threadIdx, __rdtsc and their kin",
  safety: "safe",
  explanation: `Projects declare \`threadIdx\` and its kin once more to please an editor, and write intrinsics such as \`__rdtsc\` for g++. clang has all of these built in, and refuses a second one. The rule puts the project's under a condition, so that clang takes its own. One that clang has only in its device pass, such as \`__cpuidex\`, is hidden from that pass alone. It reports a function that may do something else than the intrinsic, as a \`__rdtsc\` that scales the counter, joins its halves otherwise or returns a signed type does, or an \`_mm_setcsr\` that sets more bits, or one that other files link to. Needs \`-p\`.`,
  example: {
    before: "#ifndef __CUDA_ARCH__\nextern const dim3 blockDim;\n#endif\n",
    after: `#ifndef __CUDA_ARCH__\n#if !(${CLANG_ONLY.cuda})\nextern const dim3 blockDim;\n#endif\n#endif\n`,
    options: ["-p", "."],
  },
  targets: ["cuda", "hip"],
  repair(diagnostic, context) {
    const { name } = asKind(diagnostic, "redeclared") ?? asKind(diagnostic, "builtin-redefined") ?? {};
    const at = placeOf(context.project, diagnostic.at);
    const declaration = name && at && declarationAt(at, name);
    if (!declaration || !canFence(declaration)) return;
    if (mayDiffer(declaration, name, context.project))
      return context.report(at, `clang has its own ${name}, and this one may do something else`, {
        severity: "error",
        reason: "own-definition",
        help: "Rename the function, or put it under #ifndef __clang__ if clang's will do.",
      });
    if (servesOtherFiles(declaration, name, context.project))
      return context.report(at, `clang has its own ${name}, and other files link to this one`, {
        severity: "error",
        reason: "own-definition",
        help: "Rename the function, or define it inline in a header.",
      });
    const condition = conditionFor(name, diagnostic, context.options.target);
    const extent = extentOf(declaration);
    context.fix(at, `clang has its own ${name}`, (edit) =>
      edit.insertLinesBefore(extent, `#if ${condition}`).insertLinesAfter(extent, "#endif"),
    );
  },
});
