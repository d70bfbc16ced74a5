import {
  type Conditional,
  codeOf,
  type Directive,
  defineTransform,
  enclosingBranches,
  type Project,
  type ProjectContext,
  type SourceFile,
} from "../../src/unstable.ts";
import { allMentionsOf } from "../helpers/all-mentions.ts";
import { conditionalsTesting, namesTested } from "../helpers/nvcc-tests.ts";
import { enclosingBracket } from "../helpers/places.ts";
import { isDisabled, tokenRuns } from "../helpers/token-runs.ts";
import { clangMaySee } from "../helpers/visibility.ts";
import { isKeptForHcc } from "./helpers/already-ported.ts";
import {
  ANY_OF_HCC,
  compilerTestSpelling,
  compilerValueSpelling,
  hasNewPlatform,
  PLATFORM,
  platformTestSpelling,
  renamePlatforms,
  tellsPlatformsApart,
} from "./helpers/macro-spellings.ts";
import {
  ANY_VALUE,
  isForHccAlone,
  needsLibrary,
  type Plan,
  plansFor,
  testsVersion,
  VERSION,
} from "./helpers/test-plans.ts";

const STRING = /("(?:\\.|[^"\\\n])*")/;

const linesOf = ({ branches, endif }: Conditional): Directive[] => [
  ...branches.map(({ directive }) => directive),
  ...(endif ? [endif] : []),
];

function rewrite(
  context: ProjectContext,
  lines: readonly Directive[],
  message: string,
  rename: (text: string) => string,
): void {
  const renamed = ({ text }: Directive): string =>
    text
      .split(STRING)
      .map((part, index) => (index % 2 ? part : rename(part)))
      .join("");
  const changing = lines.filter((line) => renamed(line) !== line.text);
  if (changing[0])
    context.fix(changing[0], message, (edit) => {
      for (const line of changing) edit.replace(line, renamed(line));
    });
}

/** A macro that the project defines itself has a value for other compilers too, which HIP's would lack. */
function convertUnlessOwn(
  context: ProjectContext,
  lines: readonly Directive[],
  rename: (text: string) => string,
): void {
  const { macros, includes } = context.project;
  const at = lines[0] as Directive;
  const names = lines.flatMap(({ tokens }) => tokens).filter(({ text }) => ANY_OF_HCC.test(text));
  const [own] = includes.inSight(
    names.flatMap(({ text }) => macros.definitionsOf(text)),
    at.file,
  );
  if (!own) rewrite(context, lines, "clang does not define HCC's macros", rename);
  else
    context.report(at, `clang does not define ${own.name}, but the project does`, {
      reason: "own-definition",
      help: "Derive that definition from __HIP__ or __HIP_DEVICE_COMPILE__.",
      related: [{ at: own, message: "defined here" }],
    });
}

function convertCompilerTests(context: ProjectContext, file: SourceFile, { tests, isBlocked, doubt }: Plan): void {
  const { project } = context;
  for (const conditional of tests) {
    const at = conditional.branches[0]?.directive as Directive;
    if (testsVersion(conditional))
      context.report(at, "clang does not define HCC's version, so this test takes it for 0", {
        reason: "hcc-version",
        help: "Keep the branch for the newest HCC, or test HIP_VERSION.",
      });
    else if (isBlocked || isForHccAlone(project, conditional))
      context.report(at, "clang skips the code for HCC here, which it could not compile", {
        severity: isBlocked ? "warning" : "note",
        reason: "needs-hcc",
        help: "Port that code if clang needs it, and run clangify again.",
      });
    else if (doubt)
      context.report(at, `clang skips the code for HCC here. Not changed, because ${doubt.because}`, {
        reason: "unproven-branch",
        help: "If HCC's branches in this file suit clang, test __HIP__ or __HIP_DEVICE_COMPILE__ instead.",
        related: [{ at: doubt.at, message: doubt.because }],
      });
    else if (!file.directivesIn(conditional).some(({ name, subject }) => name === "define" && ANY_OF_HCC.test(subject)))
      convertUnlessOwn(context, linesOf(conditional), compilerTestSpelling(project, conditional));
  }
  for (const line of file.directives.filter(({ name, text }) => name === "define" && ANY_OF_HCC.test(text)))
    if (!isBlocked && !doubt && !ANY_OF_HCC.test(line.subject) && !isKeptForHcc(project, line))
      convertUnlessOwn(context, [line], compilerValueSpelling(project, line));
}

function reportValues(context: ProjectContext, file: SourceFile): void {
  for (const token of tokenRuns(file, ANY_VALUE).flat()) {
    if (token.kind !== "word" || !ANY_VALUE.test(token.text) || file.directiveAt(token.start)) continue;
    const isGuarded = enclosingBranches(file.branchAt(token.start)).some(({ conditional }) =>
      namesTested(conditional).some((name) => ANY_VALUE.test(name)),
    );
    if (isGuarded || isDisabled(token) || context.project.macros.definitionsOf(token.text).length > 0) continue;
    context.report(token, `clang does not define ${token.text}, and this code uses its value`, {
      severity: "error",
      reason: "hcc-value",
      help: VERSION.test(token.text) ? "Use HIP_VERSION." : "Test __HIP__ or __HIP_DEVICE_COMPILE__ with #ifdef.",
    });
  }
}

/** Whether only the platform's old name keeps HC's library from a build that has the new one. */
const hidesLibrary = (project: Project, conditional: Conditional): boolean =>
  namesTested(conditional).includes("__HIP_PLATFORM_HCC__") &&
  needsLibrary(project, conditional, (use) => clangMaySee(project, use));

/** Whether code or a macro's text, which keep the old name, may read what the line defines. */
function keepsOldName(project: Project, { file, subject }: Directive): boolean {
  return allMentionsOf(project, subject).some((use) => {
    const line = use.file.directiveAt(use.start);
    const stays = !line || (line.name === "define" && line.subject !== subject && !hasNewPlatform(project, line));
    return stays && project.includes.shareAUnit(file, use.file);
  });
}

/** Tests ask for both names and the build may pass either, so an `#undef` must take both away. */
function convertLine(context: ProjectContext, line: Directive, message: string): void {
  const { file, name, subject, branch } = line;
  const twin = renamePlatforms(subject);
  if (name !== "undef") rewrite(context, [line], message, renamePlatforms);
  else if (!file.directives.some((each) => each.name === name && each.subject === twin && each.branch === branch))
    context.fix(line, message, (edit) => edit.insertLinesAfter(line, `#undef ${twin}`));
}

/** Whether a macro such as `IS_ENABLED(…)` gets a platform's name, which it may paste. */
const passesPlatform = ({ tokens }: Directive): boolean =>
  tokens.some(({ text }, index) => {
    const callee = text.search(PLATFORM) >= 0 ? tokens[enclosingBracket(tokens, index) - 1] : undefined;
    return callee?.kind === "word" && !/^(?:defined|not|and|or)$/.test(callee.text);
  });

function convertPlatforms(context: ProjectContext, file: SourceFile): void {
  const message = "HIP has renamed its platform macros; rename them in the build's -D options too";
  const knowsNewNames = (directive: Directive): boolean => /__HIP_PLATFORM_(?:AMD|NVIDIA)__/.test(codeOf(directive));
  const isUnderNewNames = ({ branch }: Directive): boolean =>
    enclosingBranches(branch).some(({ conditional }) => linesOf(conditional).some(knowsNewNames));
  const bridges = file.directives.some(
    (each) =>
      each.name === "define" && (knowsNewNames(each) || (each.subject.search(PLATFORM) >= 0 && isUnderNewNames(each))),
  );
  if (bridges) return;
  for (const conditional of file.conditionals) {
    const lines = linesOf(conditional);
    if (lines.some(knowsNewNames) || isKeptForHcc(context.project, conditional)) continue;
    if (hidesLibrary(context.project, conditional))
      context.report(lines[0] as Directive, "HIP has renamed this macro, but the code under it needs HC's library", {
        reason: "needs-hcc",
        help: "Port that code, or put it under #ifdef __HCC__, and run clangify again.",
      });
    else if (lines.some(passesPlatform) && !hasNewPlatform(context.project, conditional))
      context.report(lines[0] as Directive, "HIP has renamed its platform macros, and a macro gets the old name here", {
        reason: "platform-value",
        help: "Rename it here and in the build's -D options.",
      });
    else rewrite(context, lines, message, platformTestSpelling(context.project, conditional));
  }
  const isToldApart = ({ subject }: Directive): boolean =>
    context.project.includes.inSight(conditionalsTesting(context.project, [subject]), file).some(tellsPlatformsApart);
  const isRenamable = (line: Directive): boolean =>
    !isToldApart(line) && (line.name === "undef" || !keepsOldName(context.project, line));
  for (const line of file.directives.filter(({ name }) => name === "define" || name === "undef"))
    if (line.subject.search(PLATFORM) >= 0 ? isRenamable(line) : hasNewPlatform(context.project, line))
      convertLine(context, line, message);
    else if (line.tokens.some(({ kind, text }) => kind === "word" && text.search(PLATFORM) >= 0))
      context.report(line, "HIP has renamed its platform macros, and the build or a test may need the old name here", {
        reason: "platform-value",
        help: "Rename it here and in the build's -D options.",
      });
}

export default defineTransform({
  name: "hcc-macros",
  summary: "Replace __HCC__, __HCC_ACCELERATOR__ and their kin with HIP's macros",
  safety: "safe",
  explanation: `| HCC | HIP-clang |
|---|---|
| \`__HCC__\`, \`__HCC_HC__\`, \`__KALMAR__\`, \`__KALMAR_CC__\`, \`__KALMAR_HC__\` | \`__HIP__\` |
| \`__HCC_ACCELERATOR__\`, \`__KALMAR_ACCELERATOR__\` | \`__HIP_DEVICE_COMPILE__\` |
| \`__HCC_CPU__\`, \`__KALMAR_CPU__\` | \`__HIP__\` without \`__HIP_DEVICE_COMPILE__\` |
| \`__HIP_PLATFORM_HCC__\`, \`__HIP_PLATFORM_NVCC__\` | \`__HIP_PLATFORM_AMD__\`, \`__HIP_PLATFORM_NVIDIA__\` |

HIP's headers define \`__HIP_DEVICE_COMPILE__\` for nvcc too, so where nvcc may read the test, it asks for \`__HIP__\` as well. A test of the platform asks for both names, since the build may pass one of them by hand, unless a GPU source has included HIP's runtime before it. An \`#undef\` takes both away. A file that defines one name from the other is left, a definition is reported if some test tells the two names apart or if code or a macro reads the old one, and a test if it guards HC's runtime or hands the name to a macro.

A test that already names HIP-clang is left. One that guards HC's runtime or an \`#error\` for HCC, defines a function that HIP has, or tests HCC's version, is reported: clang could not compile the code behind it. So is a test of a macro that the project defines itself.

The tests of a file are also reported if one of HCC's branches needs a header, a function, a type, a builtin or a reserved name that is not known to be C++'s, HIP's or, in each of HIP's units, the project's, if it has a device function or AMD's assembly in a function that the host compiles or in a macro that such a function uses, if its macros put a function with host code on the device or take one from the host code that calls it, if a braced list of numbers narrows a local variable, if it marks a virtual function otherwise than its overriders, if it serves a kernel that keeps its \`hipLaunchParm\`, if it declares a data member or an enumerator or chooses a type, for one pass or in a header that a plain source shares, if it changes linkage in such a header, if one pass would lose a kernel or the instance of one, if a prototype would lose its only definition, if it aligns, packs or extends a class in a unit that asserts the layout of one, if it changes the type of an alias that clang has, or a built-in type or a class of the project's under a macro, if it changes a number that a \`static_assert\`, a \`constexpr\`, a template argument, a \`case\`, a bit-field, an array's size or a braced list reads, also through a \`const\` (a local array that is only indexed may have any size), if it adds an overload for one side whose lambdas or local types would share their symbols with the other's, if a macro gets other parameters than a use gives it, or gains \`const\`, \`explicit\` or, outside a free function's head, \`static\`, if clang has a branch of its own under \`__HIPCC__\`, or if it would lose a function, its \`constexpr\`, its number of parameters or default arguments, an implicit conversion, a type, a variable, a member or a macro that other code uses in some configuration, also with an \`#include\` or a \`using\`. So they are if a branch needs a name that only a test which stays declares. A branch counts with the project's headers that it includes, and with the code that its macros switch on or off, which must hold no \`#error\`.`,
  example: {
    before: "#if __HCC_ACCELERATOR__\n#define LANES 64\n#endif\n",
    after: "#if (defined(__HIP__) && defined(__HIP_DEVICE_COMPILE__))\n#define LANES 64\n#endif\n",
    options: ["--target", "hip"],
  },
  targets: ["hip"],
  triggers: ["__HCC", "__KALMAR", "__hcc_", "__HIP_PLATFORM_HCC__", "__HIP_PLATFORM_NVCC__"],
  lexical: true,
  runProject(context) {
    const plans = plansFor(context);
    for (const file of context.files) {
      const plan = plans.get(file);
      if (plan) {
        convertCompilerTests(context, file, plan);
        reportValues(context, file);
      }
      if (file.text.search(PLATFORM) >= 0) convertPlatforms(context, file);
    }
  },
});
