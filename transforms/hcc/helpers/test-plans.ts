// Which tests of HCC's macros can become HIP's, and which must stay.
import {
  type Conditional,
  codeOf,
  contains,
  enclosingBranches,
  includesOf,
  memo,
  type Place,
  type Project,
  type ProjectContext,
  type SourceFile,
} from "../../../src/unstable.ts";
import { namesTested } from "../../helpers/nvcc-tests.ts";
import { ownIntrinsicIn } from "../../helpers/own-intrinsics.ts";
import { clangMaySee } from "../../helpers/visibility.ts";
import { isKeptForHcc, knowsHipClang } from "./already-ported.ts";
import { type Doubt, doubtAbout, strandedNameIn } from "./branch-doubts.ts";
import { hcIncludesOf, unportedUses } from "./library-uses.ts";
import { ANY_OF_HCC } from "./macro-spellings.ts";

export const VERSION = /\b__hcc_(?:version|major|minor|patchlevel|workweek|backend)__\b/;
export const ANY_VALUE = new RegExp(`${ANY_OF_HCC.source}|${VERSION.source}`);
/** What only HCC's compiler knows, besides its library. */
const BUILT_IN = /\b__hcc_\w+__\b|\b__asm\w*\s*\(\s*"llvm\./;

/** Whether it guards HC's library: in its own text, in a header that it includes, or under a macro that it defines. */
export function needsLibrary(
  project: Project,
  conditional: Conditional,
  counts = (_: Place): boolean => true,
): boolean {
  const { file } = conditional;
  const headers = includesOf(file)
    .filter(({ directive }) => contains(conditional, directive))
    .flatMap((include) => project.resolve(include));
  const switches = file.directivesIn(conditional).flatMap(({ name, subject }) => (name === "define" ? subject : []));
  const isSwitched = (use: Place): boolean =>
    enclosingBranches(use.file.branchAt(use.start)).some((branch) =>
      namesTested(branch.conditional).some((name) => switches.includes(name)),
    );
  const isGuarded = (use: Place): boolean =>
    (use.file === file && contains(conditional, use)) ||
    headers.some((header) => project.includes.includes(header, use.file)) ||
    (isSwitched(use) && project.includes.shareAUnit(file, use.file));
  return (
    project.derive(unportedUses).some((use) => isGuarded(use) && counts(use)) ||
    hcIncludesOf(project, file).some(({ directive }) => contains(conditional, directive) && counts(directive))
  );
}

/** Whether an `#error` that clang skips turns HCC away. Under HIP's macro it would turn clang away. */
function refusesHcc(project: Project, { file, branches }: Conditional): boolean {
  return branches.some(
    (branch) =>
      (branch.condition ? ANY_OF_HCC.test(branch.condition.text) : branches.length === 2) &&
      file
        .directivesIn(branch)
        .some((line) => line.name === "error" && line.branch === branch && !clangMaySee(project, line)),
  );
}

/** One branch may use what another declares, so the tests of a file change together. */
export interface Plan {
  readonly tests: readonly Conditional[];
  readonly isBlocked: boolean;
  doubt: Doubt | undefined;
}

const testsHcc = (test: Conditional): boolean => namesTested(test).some((name) => ANY_VALUE.test(name));
export const testsVersion = (test: Conditional): boolean => namesTested(test).some((name) => VERSION.test(name));
export const isForHccAlone = (project: Project, test: Conditional): boolean =>
  BUILT_IN.test(codeOf(test)) || refusesHcc(project, test) || ownIntrinsicIn(test) !== undefined;

function planFor(project: Project, file: SourceFile): Plan {
  const tests = file.conditionals.items.filter(
    (each) => testsHcc(each) && !knowsHipClang(each) && !isKeptForHcc(project, each),
  );
  const [doubt] = tests.flatMap((each) =>
    testsVersion(each) || BUILT_IN.test(codeOf(each)) ? [] : (doubtAbout(each, tests, project) ?? []),
  );
  return { tests, isBlocked: tests.some((each) => needsLibrary(project, each)), doubt };
}

/** A test that stays may hold back those that need its declarations, and they hold back others in turn. */
export function plansFor({ project, files }: ProjectContext): Map<SourceFile, Plan> {
  const plans = new Map(files.filter(({ text }) => ANY_VALUE.test(text)).map((file) => [file, planFor(project, file)]));
  const isOpen = (plan: Plan): boolean => !plan.isBlocked && !plan.doubt;
  const open = [...plans.values()].filter(isOpen);
  const changing = new Set(
    open.flatMap(({ tests }) => tests.filter((each) => !testsVersion(each) && !isForHccAlone(project, each))),
  );
  const stays = (test: Conditional): boolean => !changing.has(test) && testsHcc(test);
  for (let count = -1; count !== changing.size; ) {
    count = changing.size;
    for (const plan of open.filter(isOpen)) {
      [plan.doubt] = plan.tests.flatMap((each) => (changing.has(each) && strandedNameIn(each, stays, project)) || []);
      for (const each of plan.doubt ? plan.tests : []) changing.delete(each);
    }
  }
  return plans;
}

/** Whether the test goes on asking for HCC, so that both of clang's passes take the same branch. */
export function staysForHcc(test: Conditional, project: Project): boolean {
  const plan = memo(project.derive(plansByFile), test.file, () => planFor(project, test.file));
  return plan.tests.includes(test) && (plan.isBlocked || plan.doubt !== undefined || testsVersion(test));
}

const plansByFile = (): Map<SourceFile, Plan> => new Map();
