import {
  type Branch,
  type Conditional,
  codeOf,
  contains,
  defineTransform,
  includesOf,
  namesIn,
  type Project,
  type SourceFile,
} from "../../src/unstable.ts";
import {
  conditionalsTesting,
  hasError,
  isAboutNvccItself,
  isHiddenFromClang,
  isNeededOutside,
  knowsClang,
  mayReach,
  NEEDS_NVCC_BRANCH,
  partsOf,
  widen,
  withDependents,
  wordsIn,
} from "../helpers/nvcc-tests.ts";
import { CLANG_ONLY } from "../helpers/pass-conditions.ts";
import { isDisabled } from "../helpers/token-runs.ts";
import { partnersThatStay, reportPair } from "./helpers/paired-tests.ts";
import { refusesByHalf } from "./helpers/stray-operands.ts";
import { wideningGuard } from "./helpers/widening-obstacles.ts";

const ATTRIBUTE = /^__(?:host|device|global|shared|constant|forceinline|launch_bounds|align)__$/;
const GPU_CODE = /^(?:<<<|(?:thread|block)Idx|__syncthreads|atomic[A-Z]\w+|__(?:shfl|ballot)\w*)$/;
const CUDA_API = /^(?:cuda[A-Z_]\w+|"cuda\w*\.h")$/;
/** What clang lacks, and a branch that gives the compiler's name. */
const ONLY_NVCC = /^(?:__nv_is_\w+|__CUDACC_(?:VER\w*|RELAXED_CONSTEXPR__|EXTENDED_LAMBDA__)|"nvcc ?")$/i;
/** Only nvcc lets a macro expand to a directive. A `#` on the next line is another directive. */
const DEFINES_DIRECTIVE = /^\s*#\s*define\s+\w+(?:[ \t]|\\\r?\n)+#/;

function holdsGpuCode(project: Project, branch: Branch): boolean {
  const words = wordsIn(branch).map(({ text }) => text);
  if (project.target === "hip")
    return words.some((word) => ATTRIBUTE.test(word)) && !words.some((word) => /cuda/i.test(word));
  const included = includesOf(branch.file).filter(({ directive }) => contains(branch, directive));
  return (
    words.some((word) => ATTRIBUTE.test(word) || GPU_CODE.test(word) || CUDA_API.test(word)) ||
    included.some(
      (include) =>
        include.name.endsWith(".cuh") || project.resolve(include).some(({ code }) => /\b__global__\b/.test(code)),
    )
  );
}

const stubsAttributes = (branch: Branch): boolean =>
  branch.file.directivesIn(branch).some(({ name, subject }) => name === "define" && ATTRIBUTE.test(subject));

/** Whether clang, as things stand, gets an error or the code for compilers without a GPU. */
function failsClang(project: Project, conditional: Conditional): boolean {
  const hidden = conditional.branches.filter((branch) => isHiddenFromClang(project, branch));
  const nvcc = project.view({ compiler: "nvcc", side: "device" }, conditional);
  const taken = conditional.branches.filter((branch) => !hidden.includes(branch));
  if (taken.some((branch) => (project.target === "cuda" && hasError(branch)) || stubsAttributes(branch))) return true;
  return (
    hidden.some((branch) => nvcc.takes(branch) !== false && holdsGpuCode(project, branch)) &&
    !taken.some((branch) => holdsGpuCode(project, branch))
  );
}

/** Whether clang and nvcc part here, and for no other reason than `__NVCC__`. */
function partsClangFromNvcc(project: Project, conditional: Conditional): boolean {
  const nvcc = project.view({ compiler: "nvcc", side: "device" }, conditional);
  const clang = project.view({ compiler: project.target, side: "device" }, conditional);
  return conditional.branches.some(({ condition }) => {
    if (!condition || namesIn(condition).some((name) => /^__CUDACC_(?:VER|_)/.test(name))) return false;
    return namesIn(condition).includes("__NVCC__") && nvcc.truth(condition) !== clang.truth(condition);
  });
}

function isCandidate(project: Project, conditional: Conditional): boolean {
  if (isDisabled(conditional) || knowsClang(project, conditional) || !mayReach(project, conditional)) return false;
  if (conditional.branches.some(({ condition }) => condition?.text.includes("__CUDACC__"))) return false;
  if (!partsClangFromNvcc(project, conditional) || isAboutNvccItself(conditional)) return false;
  return !conditional.branches.some(
    (branch) => DEFINES_DIRECTIVE.test(codeOf(branch)) || wordsIn(branch).some(({ text }) => ONLY_NVCC.test(text)),
  );
}

function pairsWithTestsThatStay(
  changing: readonly Conditional[],
  all: readonly Conditional[],
  project: Project,
): { file: SourceFile; partner: Conditional }[] {
  if (changing.length === 0) return [];
  const widened = new Set(changing);
  const staying = all.filter(
    (each) => !widened.has(each) && !isDisabled(each) && mayReach(project, each) && partsClangFromNvcc(project, each),
  );
  return [...partnersThatStay(changing, staying, project)].map(([{ file }, partner]) => ({ file, partner }));
}

export default defineTransform({
  name: "nvcc-macro",
  summary: "Let clang pass a test of __NVCC__ that means any CUDA compiler",
  safety: "safe",
  explanation: `clang does not define \`__NVCC__\`, so it takes the branch for compilers without a GPU. Where nvcc's branch holds GPU code and the other does not, or the other holds an \`#error\`, the test is widened to clang. The other tests of \`__NVCC__\` in the same translation units follow, so that the branches still fit together.

\`__NVCC__\` itself stays: \`__CUDACC__\` would not do, since nvcc does not define that for a \`.cpp\` file.

A test is left if it guards pragmas other than \`pack\`, \`push_macro\` and \`pop_macro\`, nvcc's version or nvcc's own built-ins, if a macro's name says that it is a workaround, if it has portable code for nvcc and MSVC together, or if it already asks for clang. So is one that also compares a version, as \`defined(__NVCC__) && __GNUC__ < 5\` does, since clang would pass for an old compiler, and one that would lead clang to such a comparison in an \`#elif\`, or in place of its own code. For HIP, only tests that guard GPU attributes are widened, and one is reported if the other branch has code or values of its own, or if nvcc's has assembly, a header or an intrinsic that may be NVIDIA's alone. So is one that would bring \`__forceinline__\`, \`__launch_bounds__\` or \`__align__\` to code that \`hip/hip_runtime.h\` may not precede.

It reports a test that shapes a type or a name which plain sources share, also through a macro or a constant, one whose function a plain source defines under a test of the same macro, and one whose macro would move a table that host code reads to the device. It also reports one whose numbers may have to fit those of a test that stays, as \`lost-branch\` does, one that picks the code of a host function which the build gives to nvcc in a plain source, or a number that it reads, and one with a \`#pragma pack\` that plain sources read. For HIP, it reports one with any of those three pragmas. A file that no unit of the build reads is treated as without \`-p\`. Without \`-p\`, it reports one that would leave host code without \`min\` or its kin, that would give the device a function which clang goes on calling on the host under another test, or whose branch reads nvcc's version or needs an intrinsic that clang lacks. If no device code needs the macro, it must mark only what clang compiles on use: inline functions and templates that are not virtual, explicitly instantiated, or declared again in a block or a macro. A function that becomes the device's alone must be no operator, and host code must not name it. The text cannot show that clang compiles all of nvcc's branch. So clang gets more than attributes and libraries' headers only with \`-p\`, or if the text shows that it already fails in every unit that would get the code, as when a kernel calls a function whose macro is empty. An \`#error\` shows that only if it stops every unit and configuration that reads the test.`,
  example: {
    before: "#ifdef __NVCC__\n#define ON_GPU __device__\n#else\n#define ON_GPU\n#endif\n",
    after: `#if defined(__NVCC__) || (${CLANG_ONLY.cuda})\n#define ON_GPU __device__\n#else\n#define ON_GPU\n#endif\n`,
  },
  targets: ["cuda", "hip"],
  triggers: ["__NVCC__"],
  lexical: true,
  runProject(context) {
    const { project } = context;
    const all = conditionalsTesting(project, ["__NVCC__"]);
    const candidates = all.filter((each) => context.canEdit(each.file) && isCandidate(project, each));
    const isCuda = project.target === "cuda";
    const failing = candidates.filter((each) =>
      isCuda
        ? withDependents(project, each).some((user) => failsClang(project, user)) || isNeededOutside(project, each, all)
        : failsClang(project, each),
    );
    const test = isCuda ? `(${CLANG_ONLY.cuda})` : "defined(__HIP__)";
    const changing = (isCuda ? candidates : failing).filter((conditional) =>
      failing.some(({ file }) => project.includes.shareAUnit(conditional.file, file)),
    );
    const isRefused = wideningGuard(changing, context);
    const pairs = isCuda ? pairsWithTestsThatStay(changing, all, project) : [];
    for (const conditional of changing) {
      if (isRefused(conditional)) continue;
      // The tests of one unit change together or not at all.
      const [pair] = project.includes.inSight(pairs, conditional.file);
      if (pair) {
        reportPair(conditional.branches[0]?.directive ?? conditional, pair.partner, context);
        continue;
      }
      for (const branch of conditional.branches) {
        const { condition, directive } = branch;
        const parts = condition
          ? partsOf(condition, (part) => (part.kind === "defined" || part.kind === "name") && part.name === "__NVCC__")
          : [];
        if (parts.length > 0 && !refusesByHalf(branch, parts, changing, context))
          context.fix(directive, NEEDS_NVCC_BRANCH, (edit) =>
            widen(
              edit,
              branch,
              parts.map((part) => ({ ...part, joint: "||", test })),
            ),
          );
      }
    }
  },
});
