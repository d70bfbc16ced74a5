// Where sending clang down nvcc's branch would break a program that clang builds as it is.
import {
  type Branch,
  type Conditional,
  contains,
  enclosingBranches,
  itemsIn,
  type Place,
  type ProjectContext,
  spell,
  type Token,
} from "../../../src/unstable.ts";
import { HOST_MATH } from "../../helpers/host-math-names.ts";
import { hasError, isHiddenFromClang, namesTested, withDependents, wordsIn } from "../../helpers/nvcc-tests.ts";
import { isReadByPlainSource } from "../../helpers/readers.ts";

interface Obstacle {
  readonly at: Place;
  readonly reason: string;
  readonly because: string;
  readonly help: string;
}

/** With -p, `host-math` supplies the function. */
function hostMathIn({ file, branches }: Conditional, { project, options }: ProjectContext): Obstacle | undefined {
  if (options.isGuided || project.target !== "cuda" || /\busing\s+(?:namespace\s+std\b|std::m)/.test(file.code))
    return undefined;
  const isLacking = (token: Token, index: number, tokens: readonly Token[]): boolean => {
    if (!HOST_MATH.has(token.text) || tokens[index + 1]?.text !== "(") return false;
    const caller = file.functionAt(token.start);
    const own = [...project.declarations.functionsNamed(token.text), ...project.macros.definitionsOf(token.text)];
    return (
      !/^(?:::|\.|->)$/.test(tokens[index - 1]?.text ?? "") &&
      caller !== undefined &&
      /^(?:unmarked|host)$/.test(project.spaces.of(caller).space) &&
      project.includes.inSight(own, file).length === 0
    );
  };
  const call = branches
    .filter((branch) => isHiddenFromClang(project, branch))
    .flatMap((branch) => file.tokensIn(branch).filter(isLacking))[0];
  const help = "Run again with -p or --build, which also supplies the function.";
  return call && { at: call, reason: "host-math", because: `nvcc's branch calls ${call.text} in host code`, help };
}

/** The intrinsics of which clang has no overload at all. */
const NVCC_INTRINSIC = /^__(?:ld(?:ca|lu)|st(?:wb|cg|cs)|tanhf|prof_trigger|nv_atomic_\w+)$/;
const NVCC_VERSION = /^__CUDACC_VER_(?:MAJOR|MINOR|BUILD)__$/;

/** With -p, other rules supply the name, or clang's error takes the change back. */
function nvccNameIn(conditional: Conditional, { project, options }: ProjectContext): Obstacle | undefined {
  if (options.isGuided || project.target !== "cuda") return undefined;
  const isLacking = ({ text, file, start }: Token, branch: Branch): boolean => {
    // In a directive, the version may be for an #if, where clang reads it as 0.
    if (!NVCC_INTRINSIC.test(text) && !(NVCC_VERSION.test(text) && !file.directiveAt(start))) return false;
    const inner = enclosingBranches(file.branchAt(start)).filter((each) => each !== branch && contains(branch, each));
    const own = [...project.declarations.functionsNamed(text), ...project.macros.definitionsOf(text)];
    return (
      !inner.some((each) => namesTested(each.conditional).some((name) => /^__(?:CUDACC_VER|NVCC|clang)/.test(name))) &&
      project.includes.inSight(own, file).every((each) => each.file === file && contains(conditional, each))
    );
  };
  const name = conditional.branches
    .filter((branch) => isHiddenFromClang(project, branch))
    .flatMap((branch) => wordsIn(branch).filter((word) => isLacking(word, branch)))[0];
  const help = "Run again with -p or --build, which also gives clang what it lacks.";
  return name && { at: name, reason: "nvcc-name", because: `nvcc's branch uses ${name.text}, which clang lacks`, help };
}

/** The classes whose data members differ between the branches. */
function classesShapedBy(conditional: Conditional): string[] {
  const { file, branches } = conditional;
  const owner = file.outline.classes.findLast(({ body }) => contains(body, conditional));
  if (!owner) return [];
  const layouts = branches.map((branch) =>
    itemsIn(file.outline.others, branch)
      .filter((each) => each.kind === "variable" && !/\bstatic\b/.test(file.codeIn(each)))
      .map((each) => spell(file.tokensIn(each)))
      .join(),
  );
  if (branches.at(-1)?.condition) layouts.push("");
  return new Set(layouts).size > 1 ? [owner.scope.at(-1)?.name ?? ""] : [];
}

/** nvcc defines its macros for a `.cpp` file too, where clang would stay in the other branch. */
function sharedTypeIn(conditional: Conditional, { project }: ProjectContext): Obstacle | undefined {
  const { file } = conditional;
  const aliases = file.outline.others.filter((each) => each.kind === "alias" && contains(conditional, each));
  const meaningsOf = (name: string): Set<string> =>
    new Set(aliases.filter(({ names }) => names.includes(name)).map((each) => spell(file.tokensIn(each))));
  const differing = [
    ...aliases.flatMap(({ names }) => names).filter((name) => meaningsOf(name).size > 1),
    ...classesShapedBy(conditional),
  ];
  if (differing.length === 0 || isReadByPlainSource(file, project) !== true) return undefined;
  const at = [...project.includes.includersOf(file)]
    .flatMap((path) => project.file(path)?.functions.items ?? [])
    .filter((each) => !each.isDefinition && /^(?:unmarked|host)/.test(project.spaces.of(each).space))
    .flatMap(({ returnType, parameters }) => [returnType, ...parameters.map(({ type }) => type)].flat())
    .find(({ text }) => differing.includes(text));
  const help =
    "If nvcc compiles the plain sources too, test a macro that your build sets for all of them. If not, add clang to this test.";
  const because = `a plain source that shares a declaration would then have another ${at?.text}`;
  return at && { at, reason: "shared-type", because, help };
}

/** Returns a function that reports a conditional, and returns true, if one that must change with it has an obstacle. */
export function wideningGuard(
  candidates: readonly Conditional[],
  context: ProjectContext,
): (each: Conditional) => boolean {
  const { project } = context;
  const stopping = candidates.filter(({ branches }) =>
    branches.some((branch) => hasError(branch) && !isHiddenFromClang(project, branch)),
  );
  const obstacles = candidates.flatMap((candidate) => {
    // What clang refuses already cannot be broken.
    if (project.includes.inSight(stopping, candidate.file).length > 0) return [];
    const obstacle = withDependents(project, candidate)
      .map((each) => hostMathIn(each, context) ?? nvccNameIn(each, context) ?? sharedTypeIn(each, context))
      .find(Boolean);
    return obstacle ? [{ file: candidate.file, ...obstacle }] : [];
  });
  return ({ file, branches: [first] }) => {
    const [obstacle] = project.includes.inSight(obstacles, file);
    if (!obstacle || !first) return false;
    const { at, because, reason, help } = obstacle;
    const message = `clang takes another branch here than nvcc. Not changed, because ${because}`;
    context.report(first.directive, message, { reason, help, related: [{ at, message: because }] });
    return true;
  };
}
