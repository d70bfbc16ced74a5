import { asKind, contains, defineTransform, namesIn, type Place, type Project, placeOf } from "../../src/unstable.ts";
import { withMacroBodies } from "../helpers/expansion.ts";
import { extentOf } from "../helpers/extent.ts";
import { canFence } from "../helpers/fence.ts";
import { CLANG_ONLY } from "../helpers/pass-conditions.ts";

const VARIABLE = /^(?:threadIdx|blockIdx|blockDim|gridDim|warpSize)$/;
/** Intrinsics of MSVC and x86 that g++ lacks or keeps in a header, and that projects therefore write for it. */
const INTRINSIC =
  /^(?:__rdtscp?|__cpuid(?:ex)?|_rot[lr](?:8|16|64)?|_lrot[lr]|_mm_(?:pause|prefetch|[lms]fence|clflush|[gs]etcsr)|_xgetbv|_bittest\w*|_BitScan\w+|__popcnt\d*|__lzcnt\d*|_byteswap_\w+)$/;
/** Those that plain C++ cannot compute. */
const INSTRUCTION = /^(?:__rdtsc|__cpuid|_mm_|_xgetbv)/;
/** The instruction gives the counter in two halves, which a shift or the compiler must join. */
const WHOLE_COUNTER = /^(?:32[uUlL]*$|0x20\b|__builtin_|".*\bs[ah]l)/;

/** Whether the project's function may be a stand-in that does something else than the intrinsic, in some build. */
function mayDiffer({ file, start }: Place, name: string, project: Project): boolean {
  const body = file.functionAt(start)?.body;
  if (!body) return false;
  // Names with a leading underscore tell the processor or the compiler, and are no option of the build.
  const hasOption = file
    .directivesIn(body)
    .some(({ conditional }) =>
      conditional?.branches.some(({ condition }) => condition && namesIn(condition).some((each) => each[0] !== "_")),
    );
  const words = withMacroBodies(file.tokensIn(body), project).map(({ text }) => text);
  const isInstruction = words.some((word) => /^(?:_*asm_*$|__builtin_|__(?:get_)?cpuid)/.test(word));
  const dropsHighWord = name.startsWith("__rdtsc") && !words.some((word) => WHOLE_COUNTER.test(word));
  return hasOption || dropsHighWord || (INSTRUCTION.test(name) && !isInstruction);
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
  explanation: `Projects declare \`threadIdx\` and its kin once more to please an editor, and write intrinsics such as \`__rdtsc\` for g++. clang has all of these built in, and refuses a second one. The rule puts the project's under a condition, so that clang takes its own. It reports a function that may do something else than the intrinsic, or that other files link to. Needs \`-p\`.`,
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
    // A function is clang's in plain C++ too, where the same header may be read, but only on x86.
    const condition = VARIABLE.test(name)
      ? `!(${CLANG_ONLY[context.options.target]})`
      : "!defined(__clang__) || defined(__NVCC__) || !(defined(__x86_64__) || defined(__i386__))";
    const extent = extentOf(declaration);
    context.fix(at, `clang has its own ${name}`, (edit) =>
      edit.insertLinesBefore(extent, `#if ${condition}`).insertLinesAfter(extent, "#endif"),
    );
  },
});
