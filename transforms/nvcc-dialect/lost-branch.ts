import {
  type Branch,
  type Condition,
  type Conditional,
  contains,
  defineTransform,
  namesIn,
  type Place,
  type Project,
  type ProjectContext,
} from "../../src/unstable.ts";
import {
  conditionalsTesting,
  hasError,
  isAboutNvccItself,
  isHiddenFromClang,
  knowsClang,
  NEEDS_NVCC_BRANCH,
  partsOf,
  type Widening,
  widen,
  wordsIn,
} from "../helpers/nvcc-tests.ts";
import { CLANG_ONLY } from "../helpers/pass-conditions.ts";
import { hasFallback } from "./helpers/fallbacks.ts";
import { testsReachedThrough } from "./helpers/gained-tests.ts";
import { codeUnderJointSwitches } from "./helpers/joint-switches.ts";
import { reportMisled, testMisledBy } from "./helpers/misled-tests.ts";
import { choosesByOption, OPTION_MACROS } from "./helpers/option-tests.ts";
import { partnersThatStay, reportPair } from "./helpers/paired-tests.ts";
import { quotedVersions } from "./helpers/quoted-versions.ts";
import { readsOfValues } from "./helpers/set-values.ts";
import { refusesByHalf } from "./helpers/stray-operands.ts";
import { reportZeroVersion, versionFollowers } from "./helpers/version-followers.ts";
import { versionWidenings } from "./helpers/version-tests.ts";
import { wideningGuard } from "./helpers/widening-obstacles.ts";

const MESSAGE = "clang lacks a macro of nvcc's, and so takes another branch here";
const FOR_CLANG = `(${CLANG_ONLY.cuda})`;
/** What is true for clang where each of nvcc's macros is defined. */
const COUNTERPARTS: Readonly<Record<string, string>> = {
  __NVCC__: FOR_CLANG,
  __CUDACC_EXTENDED_LAMBDA__: FOR_CLANG,
  __CUDACC_RELAXED_CONSTEXPR__: FOR_CLANG,
  __CUDACC_RDC__: "(defined(__clang__) && defined(__CLANG_RDC__))",
};

const macroOf = (part: Condition): string => (part.kind === "defined" || part.kind === "name" ? part.name : "");

function wideningsOf(project: Project, branch: Branch): Widening[] {
  const byVersion = versionWidenings(project, branch);
  const parts = branch.condition
    ? partsOf(
        branch.condition,
        (part) => byVersion.some((each) => each.part === part) || Object.hasOwn(COUNTERPARTS, macroOf(part)),
      )
    : [];
  return parts.map(
    (each) =>
      byVersion.find(({ part }) => part === each.part) ?? {
        ...each,
        joint: "||",
        test: COUNTERPARTS[macroOf(each.part)] as string,
      },
  );
}

const givesName = ({ branches }: Conditional): boolean =>
  branches.some((branch) => wordsIn(branch).some(({ kind, text }) => kind === "string" && /^"nvcc/i.test(text)));

/** `readsOfValues` passes over attributes, but an alignment shapes the types that have it. */
function otherAlignmentIn({ branches }: Conditional): Place | undefined {
  const alignments = branches.map((branch) =>
    wordsIn(branch).filter(
      ({ kind }, index, words) => kind === "number" && /^_*align(?:as|ed)?_*$/.test(words[index - 2]?.text ?? ""),
    ),
  );
  const isAlike = new Set(alignments.map((each) => each.map(({ text }) => text).join())).size === 1;
  return isAlike ? undefined : alignments.flat()[0];
}

const allQuotedVersions = (project: Project): Place[] => quotedVersions(project, () => true);

/** Text with nvcc's version, for which clang would give up its own. A branch that GPU code needs is widened anyway. */
function versionTextIn(conditional: Conditional, project: Project): Place | undefined {
  const { file, branches } = conditional;
  const hidden = branches.filter((branch) => isHiddenFromClang(project, branch));
  const isNeeded =
    branches.some(hasError) || hidden.flatMap(wordsIn).some(({ text }) => project.macros.gpuSpecifiers.has(text));
  if (isNeeded || !hasFallback(conditional, project)) return undefined;
  return project
    .derive(allQuotedVersions)
    .find((use) => use.file === file && hidden.some((each) => contains(each, use)));
}

/** Whether its author keeps clang from a branch that nvcc takes. */
function shutsOutClang(project: Project, conditional: Conditional): boolean {
  if (!knowsClang(project, conditional)) return false;
  const nvcc = project.view({ compiler: "nvcc", side: "device" }, conditional);
  return conditional.branches.some(
    (branch) =>
      branch.condition &&
      namesIn(branch.condition).includes("__NVCC__") &&
      isHiddenFromClang(project, branch) &&
      nvcc.takes(branch) !== false,
  );
}

type Plan = { branch: Branch; all: Widening[] }[];

const isOnlyForNvccMacro = (plan: Plan): boolean =>
  plan.every(({ all }) => all.every(({ part }) => macroOf(part) === "__NVCC__"));

/** How to widen the conditional. If it must stay, this reports why. */
function planFor(conditional: Conditional, context: ProjectContext): Plan | undefined {
  const { project } = context;
  const { branches, file } = conditional;
  if (!context.canEdit(file) || knowsClang(project, conditional) || isAboutNvccItself(conditional)) return undefined;
  // The build's flags then give clang the option's macro, and the rest of the test is widened as any other.
  const isByOption = choosesByOption(project, conditional);
  const isOpen = ({ part }: Widening): boolean => !isByOption || !OPTION_MACROS.includes(macroOf(part));
  const plan = branches
    .map((branch) => ({ branch, all: wideningsOf(project, branch).filter(isOpen) }))
    .filter(({ all }) => all.length > 0);
  const at = (plan[0]?.branch ?? (branches[0] as Branch)).directive;
  if (givesName(conditional)) {
    const read = readsOfValues(conditional, project)[0] ?? otherAlignmentIn(conditional);
    if (read)
      context.report(at, `${MESSAGE}. Not changed, because nvcc's branch also gives the compiler's name`, {
        reason: "compiler-name",
        help: "Set the name under a test of its own, and migrate again.",
        related: [{ at: read, message: "clang has another value here" }],
      });
    return undefined;
  }
  const untried = codeUnderJointSwitches(conditional, project);
  const misled = testMisledBy(conditional, project);
  const quoted = versionTextIn(conditional, project);
  if (isByOption && plan.length === 0)
    context.report(at, "This code depends on an option of nvcc's, whose macro clang does not define", {
      severity: "note",
      reason: "option-macro",
      help: "clangify build and clangify flags define it where the build has the option. With clang alone, pass it with -D.",
    });
  else if (plan.length === 0)
    context.report(at, MESSAGE, {
      reason: "no-counterpart",
      help: "Decide which branch clang needs, and test for it with defined(__clang__) && defined(__CUDA__).",
    });
  else if (quoted)
    context.report(at, `${MESSAGE}. Not changed, because clang would write a macro's name in place of nvcc's version`, {
      reason: "quoted-version",
      help: `Give clang a branch of its own under ${FOR_CLANG}, with CUDART_VERSION for the toolkit's version.`,
      related: [{ at: quoted, message: "this may become a string" }],
    });
  else if (untried)
    context.report(
      at,
      `${MESSAGE}. Not changed, because clang may refuse code that needs two switches or a computed value`,
      {
        reason: "untried-code",
        help: `Add || ${FOR_CLANG} to the test, and run again with a build that sets those switches.`,
        related: [{ at: untried, message: "the check of other configurations may not get to this code" }],
      },
    );
  else if (misled) reportMisled(at, misled, context);
  else if (
    !plan.some(({ branch, all }) => refusesByHalf(branch, all, context.lostBranches, context)) &&
    !wideningGuard([conditional], context)(conditional)
  )
    return plan;
  return undefined;
}

export default defineTransform({
  name: "lost-branch",
  summary: "Give clang the branch that it loses only for want of one of nvcc's macros",
  safety: "safe",
  explanation: `Both compilers' preprocessors are asked which conditionals they decide differently. Where the cause is \`__NVCC__\`, \`__CUDACC_VER_*\`, \`__CUDACC_EXTENDED_LAMBDA__\`, \`__CUDACC_RELAXED_CONSTEXPR__\` or \`__CUDACC_RDC__\`, the test is widened so that clang takes nvcc's branch, as are the tests of the version that clang then gets to: in that branch, in the headers that it brings, or behind one of its macros. If clang then refuses the code, the change is taken back and a warning stays.

A conditional is left if it asks for clang, or if it is for nvcc itself: its pragmas, other than \`pack\`, \`push_macro\` and \`pop_macro\`, its name, one of its releases, a macro that is named as a workaround, or portable code that it shares with MSVC. A test for \`--extended-lambda\` or \`--expt-relaxed-constexpr\` is widened only if it guards an \`#error\`, attributes or declarations of new names. Any other gets a note, since the build's flags must decide. Where clang has code of its own, the test is reported if nvcc's branch has an intrinsic that clang may lack under a switch of the project's, which the build may leave off, or in a macro that only code under two switches uses, or any code that needs two switches at once, or a test such as \`MODE & 4\`. So is one with an immediate \`asm\` operand that may be a \`bool\`, one with code that \`volatile-asm\` or \`missing-return\` only reports, one with a device \`pow\` whose exponent may be an integer, each also in a header that the branch brings or in a macro or free function that it uses, unless clang is seen to need the branch, one that would leave a host template without \`min\` or its kin, and a test that picks the code of a host function which the build also gives to nvcc in a plain source, or a number that it reads, since clang would keep the other branch there.

Two tests may set numbers that must fit together. So a test that sets numbers is reported if a test that stays sets numbers in the same file, or if one function, macro or declaration uses both its numbers and the numbers or the code of such a test. So is one whose macro would lead clang into a test of nvcc's version that cannot be widened, one that sets numbers or another alignment beside the compiler's name, one that turns nvcc's version into a string where clang has code of its own, and a \`#pragma pack\` in a header that plain sources read.

A test of a macro that holds nvcc's version in the widened branch is reported, since clang still reads 0 there. A test is also reported if clang would then be misjudged by another: a comparison of \`__GNUC__\`, which is 4 for clang, a macro that such a comparison sets, or a test of a macro that only nvcc has, such as \`__CUDA_API_VER_MAJOR__\`. That one may stand in nvcc's branch, in a header that only this branch includes, or beside one of the branch's macros. A test for clang counts too where it means nvcc's host compiler: in \`USES_NVCC && defined(__clang__)\`, or if it sets numbers inside nvcc's branch. Needs \`-p\`, and the nvcc of the build.`,
  example: {
    before: "int hasHalves() {\n#if __CUDACC_VER_MAJOR__ >= 8\n  return 1;\n#else\n  return 0;\n#endif\n}\n",
    after: `int hasHalves() {\n#if __CUDACC_VER_MAJOR__ >= 8 || (${CLANG_ONLY.cuda} && CUDART_VERSION >= 8000)\n  return 1;\n#else\n  return 0;\n#endif\n}\n`,
    options: ["-p", "."],
  },
  targets: ["cuda"],
  lexical: true,
  runProject(context) {
    const { project } = context;
    const followers = versionFollowers(context.lostBranches, project);
    const lostBranches = context.lostBranches.filter((each) => !followers.has(each));
    const plans = new Map(
      lostBranches.flatMap((each) => {
        const plan = planFor(each, context);
        return plan ? [[each, plan] as const] : [];
      }),
    );
    // Both compilers may skip a test of the version today, or agree on it only because clang lacks the other's macro.
    const asked = new Set(lostBranches);
    for (const widened of plans.keys())
      for (const each of testsReachedThrough(widened, project)) {
        if (asked.has(each) || !each.branches.some((branch) => versionWidenings(project, branch).length > 0)) continue;
        asked.add(each);
        const plan = planFor(each, context);
        if (plan) plans.set(each, plan);
      }
    const staying = [
      ...[...asked].filter((each) => !plans.has(each) && !knowsClang(project, each) && !choosesByOption(project, each)),
      ...(plans.size > 0 ? conditionalsTesting(project, ["__NVCC__"]) : []).filter((each) =>
        shutsOutClang(project, each),
      ),
    ];
    const partners = partnersThatStay([...plans.keys()], staying, project);
    for (const [follower, source] of followers)
      if (knowsClang(project, source) || (plans.has(source) && !partners.has(source)))
        reportZeroVersion(follower, source, context);
    for (const [conditional, plan] of plans) {
      const at = (plan[0] as Plan[0]).branch.directive;
      const partner = partners.get(conditional);
      if (partner) reportPair(at, partner, context);
      else
        context.fix(at, isOnlyForNvccMacro(plan) ? NEEDS_NVCC_BRANCH : MESSAGE, (edit) => {
          for (const { branch, all } of plan) widen(edit, branch, all);
        });
    }
  },
});
