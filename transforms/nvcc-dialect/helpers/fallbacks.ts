// The code that clang has in place of nvcc's branch, and whether it works.
import {
  type Branch,
  type Conditional,
  codeOf,
  contains,
  type FunctionDeclaration,
  includesOf,
  itemsIn,
  memo,
  type Place,
  type Project,
  type SourceFile,
  type Token,
} from "../../../src/unstable.ts";
import { allMentionsOf } from "../../helpers/all-mentions.ts";
import { expansionsOf } from "../../helpers/macro-uses.ts";
import { isHiddenFromClang, isNeededOutside, withDependents } from "../../helpers/nvcc-tests.ts";
import { gpuUnitsOf } from "../../helpers/readers.ts";
import { clangMaySee } from "../../helpers/visibility.ts";
import { gainedMarkers, needsMarkers } from "./marked-code.ts";
import { contentOf } from "./nvidia-code.ts";

export type PlaceTest = (place: Place) => boolean;

/** Warp functions and instructions that sm_70 has dropped. */
export const DROPPED_WARP_CODE = /\b__(?:shfl(?:_up|_down|_xor)?|ballot|any|all)\s*\(|\b(?:shfl|vote)\.(?!sync)/;

const clangsBranches = ({ branches }: Conditional, project: Project): Branch[] =>
  branches.filter((branch) => !isHiddenFromClang(project, branch));

export const hasFallback = (conditional: Conditional, project: Project): boolean =>
  clangsBranches(conditional, project).some((branch) => contentOf(branch, project));

/** Literals and the headers of libraries are the same to both compilers. */
function mayBeRefused({ kind, file, start }: Token, project: Project): boolean {
  if (kind !== "directive") return kind === "word";
  const include = includesOf(file).find(({ directive }) => directive.start === start);
  return !include || project.resolve(include).length > 0;
}

/** A use of a macro that would gain `__restrict__`, behind no `*` or `&`. Only nvcc ignores it on a value. */
function looseRestrictUnder(conditional: Conditional, project: Project, counts: PlaceTest): Token | undefined {
  const isLoose = (use: Place): boolean =>
    !use.file.directiveAt(use.start) &&
    !/[*&]\s*(?:(?:const|volatile)\s+)*$/.test(use.file.code.slice(Math.max(use.start - 80, 0), use.start));
  const use = [...gainedMarkers(conditional, /^__restrict(?:__)?$/, project)]
    .filter((name) => project.macros.definitionsOf(name).some(({ body }) => body.length === 1))
    .flatMap((name) => project.includes.inSight(allMentionsOf(project, name), conditional.file))
    .find((each) => isLoose(each) && clangMaySee(project, each) && counts(each));
  return use?.file.tokensIn(use)[0];
}

/** Code that clang would see for the first time. Only a compiler can tell whether clang takes it. */
export function untriedCodeIn(conditional: Conditional, project: Project, counts: PlaceTest): Token | undefined {
  const nvcc = project.view({ compiler: "nvcc", side: "device" }, conditional);
  return (
    conditional.branches
      .filter((branch) => isHiddenFromClang(project, branch) && !branch.isDisabled)
      .filter((branch) => nvcc.takes(branch) !== false || nvcc.inPass({ side: "host" }).takes(branch) !== false)
      // `counts` may need the call graph, and most branches hold only attributes.
      .filter((branch) => contentOf(branch, project))
      .flatMap(
        (branch) => contentOf(branch, project, (token) => mayBeRefused(token, project) && counts(token)) ?? [],
      )[0] ?? looseRestrictUnder(conditional, project, counts)
  );
}

const onlyDeclared = (): Map<string, boolean> => new Map();

/** Each test asks this of each of its functions, and a name such as `mma` has thousands of definitions. */
const isOnlyDeclared = (name: string, project: Project): boolean =>
  memo(project.derive(onlyDeclared), name, () => {
    const seen = project.declarations.functionsNamed(name).filter((each) => clangMaySee(project, each));
    return seen.length > 0 && !seen.some(({ isDefinition }) => isDefinition);
  });

/** Whether code that clang sees calls a function of which it sees only a prototype. */
function lacksDefinition({ branches, file }: Conditional, project: Project, counts: PlaceTest): boolean {
  const isCall = (use: Place): boolean => {
    const body = use.file.functionAt(use.start)?.body;
    const isCalled = /^\s*\(/.test(use.file.code.slice(use.end, use.end + 8));
    return body !== undefined && contains(body, use) && isCalled && clangMaySee(project, use) && counts(use);
  };
  const isLacking = ({ name }: FunctionDeclaration): boolean =>
    isOnlyDeclared(name, project) && allMentionsOf(project, name).some(isCall);
  return branches
    .filter((branch) => isHiddenFromClang(project, branch))
    .flatMap((branch) => itemsIn(file.functions.items, branch))
    .some((each) => each.isDefinition && /^\w+$/.test(each.name) && isLacking(each));
}

function droppedWarpCodeIn(branch: Branch, project: Project): Place[] {
  return [...codeOf(branch).matchAll(new RegExp(DROPPED_WARP_CODE, "g"))].flatMap(({ index }) => {
    const place = branch.file.place({ start: branch.start + index, end: branch.start + index + 1 });
    const uses = expansionsOf(place, project);
    return uses.length > 0 ? uses : place;
  });
}

/** Whether clang lacks a name or an attribute for want of nvcc's branch, or has code that today's GPUs lack. */
function breaksClang(
  conditional: Conditional,
  tests: readonly Conditional[],
  project: Project,
  counts: PlaceTest,
): boolean {
  const dependents = withDependents(project, conditional);
  const guarded = [...tests, ...dependents];
  return dependents.some(
    (each) =>
      clangsBranches(each, project).some((branch) => droppedWarpCodeIn(branch, project).some(counts)) ||
      isNeededOutside(project, each, guarded, counts) ||
      lacksDefinition(each, project, counts) ||
      needsMarkers(each, project, counts),
  );
}

/** The units with the conditional that clang refuses for want of nvcc's branch. `undefined` if it finds no fault. */
function unitsBrokenBy(
  conditional: Conditional,
  tests: readonly Conditional[],
  project: Project,
): string[] | undefined {
  const units = gpuUnitsOf(conditional.file, project);
  const working = new Set(units);
  const faulty = new Set<SourceFile>();
  // Each fault strikes out its units, and the search ends with the last.
  breaksClang(conditional, tests, project, ({ file }) => {
    if (!faulty.has(file)) for (const unit of gpuUnitsOf(file, project)) working.delete(unit);
    faulty.add(file);
    return working.size === 0;
  });
  return faulty.size > 0 ? units.filter((unit) => !working.has(unit)) : undefined;
}

/** For each file, tells whether clang may compile some unit with a place as things stand, given the tests in sight. */
export function compilingTests(tests: readonly Conditional[], project: Project): (file: SourceFile) => PlaceTest {
  const broken = new Map<Conditional, string[] | undefined>();
  const testFor = (file: SourceFile): PlaceTest => {
    const near = project.includes.inSight(tests, file);
    const working = new Set([...new Set(near.map((each) => each.file))].flatMap((each) => gpuUnitsOf(each, project)));
    let fails = false;
    for (const each of near) {
      const units = memo(broken, each, () => unitsBrokenBy(each, tests, project));
      if (!units) continue;
      fails = true;
      for (const unit of units) working.delete(unit);
      if (working.size === 0) return () => false;
    }
    return (place) =>
      !fails ||
      expansionsOf(place, project).some((use) => gpuUnitsOf(use.file, project).some((unit) => working.has(unit)));
  };
  const byFile = new Map<SourceFile, PlaceTest>();
  return (file) => (place) => memo(byFile, file, () => testFor(file))(place);
}
