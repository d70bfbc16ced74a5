import { type Branch, type Conditional, codeOf, defineTransform, type Project } from "../../src/unstable.ts";
import {
  conditionalsTesting,
  hasError,
  isAboutNvccItself,
  isNeededOutside,
  knowsClang,
  mayReach,
  namesTested,
  widen,
  withDependents,
} from "../helpers/nvcc-tests.ts";
import { CLANG_ONLY } from "../helpers/pass-conditions.ts";
import { isDisabled } from "../helpers/token-runs.ts";
import { DROPPED_WARP_CODE } from "./helpers/fallbacks.ts";
import { reportMisled, testMisledBy } from "./helpers/misled-tests.ts";
import { refusesByHalf } from "./helpers/stray-operands.ts";
import { turnsOnBuild, versionSpellings, versionsDefinedIn, versionWidenings } from "./helpers/version-tests.ts";
import { wideningGuard } from "./helpers/widening-obstacles.ts";

const GIVES_UP = /\bassert\s*\(\s*(?:0|false)\b|NOT_IMPLEMENTED|INVALID_CONTROL_PATH/;

/** The branches that clang may take as things stand. */
function takenByClang(project: Project, conditional: Conditional): Branch[] {
  const view = project.view({ compiler: "cuda", side: "device" }, conditional);
  return conditional.branches.filter((branch) => view.takes(branch) !== false);
}

/** The toolkit's optional headers, each with a name that shows that code needs it. */
const OPTIONAL_HEADERS = Object.entries({
  "cuda_fp16.h": /^__half/,
  "cuda_bf16.h": /^_*nv_bfloat16/,
  "cuda_fp8.h": /^__nv_fp8/,
  "mma.h": /^wmma$/,
  "cooperative_groups.h": /^cooperative_groups$/,
});

/** Whether clang misses GPU attributes in a macro, or a header that the rest of the file needs. */
function missesEssentials(project: Project, conditional: Conditional): boolean {
  const { file, branches } = conditional;
  const taken = takenByClang(project, conditional);
  const hasOnlyForNvcc = (test: (text: string) => boolean): boolean =>
    branches.some((branch) => test(codeOf(branch))) && !taken.some((branch) => test(codeOf(branch)));
  const view = project.view({ compiler: "cuda", side: "device" }, conditional);
  return (
    hasOnlyForNvcc((text) => /#\s*define.*\b__device__\b/.test(text)) ||
    OPTIONAL_HEADERS.some(
      ([header, name]) =>
        hasOnlyForNvcc((text) => text.includes(header)) &&
        file.tokens.some((token) => name.test(token.text) && view.sees(token) === true),
    )
  );
}

export default defineTransform({
  name: "toolkit-version",
  summary: "Let clang pass a test of nvcc's version that means the toolkit's",
  safety: "safe",
  explanation: `clang does not define \`__CUDACC_VER_MAJOR__\` and its kin, so every test takes it for CUDA 0. The rule adds the same test of \`CUDART_VERSION\` for clang, where the old branch cannot work:

- it holds an \`#error\`, \`assert(0)\` or a warp function without \`_sync\`, directly or through a macro that it defines;
- or it lacks a declaration, a toolkit header or a GPU attribute that other code needs.

Unless the test only guards an \`#error\`, the other version tests of the same translation units follow, so that the branches still fit together. One gets a note instead if its macro would pass the version on to a test that cannot be widened. Elsewhere a note says that clang takes the old branch.

A test is left if it guards pragmas other than \`pack\`, \`push_macro\` and \`pop_macro\`, if it picks out one release or a macro's name says that it is a workaround, or if it already asks for clang, \`CUDA_VERSION\` or \`CUDART_VERSION\`. One that could be widened only in part, as when it compares the version with a macro, gets a note. clang counts as a release's first build, and a test that the build number decides in several releases is reported. As with \`nvcc-macro\`, a test is reported if it shapes a type which plain sources share, or without \`-p\` if it would leave host code without \`min\` or its kin, if its branch reads nvcc's version or needs an intrinsic that clang lacks, or if clang would get code that it has not tried in a unit that may compile as it is.`,
  example: {
    before: '#if __CUDACC_VER_MAJOR__ < 11\n#error "CUDA 11 is needed"\n#endif\n',
    after: `#if __CUDACC_VER_MAJOR__ < 11 && !(${CLANG_ONLY.cuda} && CUDART_VERSION >= 11000)\n#error "CUDA 11 is needed"\n#endif\n`,
  },
  targets: ["cuda"],
  triggers: ["__CUDACC_VER"],
  lexical: true,
  runProject(context) {
    const { project } = context;
    const names = [...project.derive(versionSpellings).keys()].filter((name) => name !== "__NVCC__");
    const all = conditionalsTesting(project, names);
    const candidates = all.filter(
      (each) =>
        context.canEdit(each.file) &&
        !isDisabled(each) &&
        !knowsClang(project, each) &&
        !namesTested(each).some((name) => /^CUDA(?:RT)?_VERSION$/.test(name)) &&
        mayReach(project, each) &&
        !isAboutNvccItself(each),
    );
    const stops = (conditional: Conditional): boolean => takenByClang(project, conditional).some(hasError);
    const isDeadEnd = (conditional: Conditional): boolean =>
      takenByClang(project, conditional).some((branch) =>
        [DROPPED_WARP_CODE, GIVES_UP].some((each) => each.test(codeOf(branch))),
      );
    const failing = candidates.filter(
      (each) =>
        withDependents(project, each).some((user) => isDeadEnd(user) || (user !== each && stops(user))) ||
        (stops(each) && each.branches.length > 1) ||
        missesEssentials(project, each) ||
        isNeededOutside(project, each, all),
    );
    const failingFiles = [...new Set(failing.map(({ file }) => file))];
    const changing = new Set(
      candidates.filter(
        (each) => stops(each) || failingFiles.some((file) => project.includes.shareAUnit(each.file, file)),
      ),
    );
    const together = [...changing];
    const isRefused = wideningGuard(together, context);
    for (const conditional of candidates) {
      const mustChange = changing.has(conditional);
      if (mustChange && isRefused(conditional)) continue;
      const mayStay = !stops(conditional) && !failing.includes(conditional);
      const misled =
        mayStay && versionsDefinedIn(conditional, project).length > 0 && testMisledBy(conditional, project);
      if (misled) {
        const { directive } = conditional.branches[0] as Branch;
        if (!context.lostBranches.includes(conditional)) reportMisled(directive, misled, context, "note");
        continue;
      }
      const byBuild = conditional.branches.find((branch) => turnsOnBuild(project, branch));
      if (byBuild)
        context.report(byBuild.directive, "clang does not define nvcc's version, and cannot know its build number", {
          severity: mustChange ? "warning" : "note",
          reason: "build-number",
          help: `Add a test of ${CLANG_ONLY.cuda} and of CUDART_VERSION to the branch that clang should take.`,
        });
      for (const branch of conditional.branches) {
        const widenings = versionWidenings(project, branch);
        const deservesNote =
          !context.lostBranches.includes(conditional) && !branch.condition?.text.includes("defined(__NVCC__)");
        if (!widenings[0] || !(mustChange || deservesNote)) continue;
        if (refusesByHalf(branch, widenings, together, context)) continue;
        const message = "clang does not define nvcc's version, so this test takes it for CUDA 0";
        const help = `If the test is about the toolkit, add \`${widenings[0].joint} ${widenings[0].test}\`.`;
        if (mustChange) context.fix(branch.directive, message, (edit) => widen(edit, branch, widenings));
        else context.report(branch.directive, message, { severity: "note", reason: "old-branch-works", help });
      }
    }
  },
});
