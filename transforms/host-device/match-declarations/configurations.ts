// In which configurations a function has its attributes.
import {
  type Branch,
  between,
  codeOf,
  enclosingBranches,
  type FunctionDeclaration,
  type Include,
  includesOf,
  mergeSpaces,
  namesIn,
  type Project,
  SPACE_ATTRIBUTES,
  type Space,
  type Token,
} from "../../../src/unstable.ts";
import { markingTokens } from "../helpers/marking-tokens.ts";

/** Whether every configuration that has `declaration`, and takes the given branch, also has `other`, with all its attributes. */
function comesWith(
  declaration: FunctionDeclaration,
  other: FunctionDeclaration,
  project: Project,
  given?: Branch,
): boolean {
  // Its attributes may come first, under an `#if` of their own.
  const { file, start } = declaration.namePlace;
  if (!project.includes.shareAUnit(file, other.file)) return false;
  const leadsThere = (include: Include): boolean =>
    project.resolve(include).some((header) => project.includes.includes(header, other.file));
  const includes = other.file === file ? [] : includesOf(file).filter(leadsThere);
  return (["host", "device"] as const).some((side) => {
    const view = project
      .view({ compiler: project.target, side }, declaration)
      .assuming(file.branchAt(start))
      .assuming(given);
    return (
      [other.namePlace, ...markingTokens(other, project)].every((place) => view.sees(place)) &&
      (includes.length === 0 || includes.some(({ directive }) => view.sees(directive)))
    );
  });
}

/** Whether nvcc gives the function that space in every configuration that has the declaration. */
export function isAlwaysMergedTo(
  space: Space,
  declaration: FunctionDeclaration,
  group: readonly FunctionDeclaration[],
  project: Project,
): boolean {
  const spaceOf = (each: FunctionDeclaration): Space => project.spaces.of(each).space;
  const companions = group.filter((other) => comesWith(declaration, other, project));
  if (mergeSpaces([declaration, ...companions].map(spaceOf)) === space) return true;
  // A declaration needs one of the definitions, and a member's definition one of the declarations.
  const needed = declaration.isDefinition
    ? group.filter(({ isInClass }) => isInClass)
    : group.filter(({ isDefinition }) => isDefinition);
  return needed.length > 0 && needed.every((each) => spaceOf(each) === space && comesWith(each, each, project));
}

/** Whether one declaration is unmarked, and the other's attributes are under an `#if` that fails wherever it stands. */
export function isUnmarkedBeside(plain: FunctionDeclaration, other: FunctionDeclaration, project: Project): boolean {
  const branch = plain.file.branchAt(plain.start);
  if (!branch || project.spaces.of(plain).space !== "unmarked") return false;
  const marking = markingTokens(other, project);
  if (marking.length === 0) return false;
  return (["host", "device"] as const).every((side) => {
    const view = project.view({ compiler: project.target, side }, other).assuming(branch);
    return marking.every((token) => view.sees(token) === false);
  });
}

/** Whether the test has one answer all through a unit: it reads only macros that the build sets. */
function isSwitch({ condition, index }: Branch, { macros }: Project): boolean {
  const isFromBuild = (name: string): boolean =>
    !name.startsWith("_") && macros.definitionsOf(name).length === 0 && !macros.isEverUndefined(name);
  return index === 0 && condition !== undefined && namesIn(condition).every(isFromBuild);
}

/** The lines that give an unmarked definition its one prototype's attributes, under the `#if` that those have there. */
export function switchedAttributes(
  definition: FunctionDeclaration,
  group: readonly FunctionDeclaration[],
  project: Project,
): string | undefined {
  const { spaces } = project;
  const [model, another] = group.filter((each) => spaces.of(each).space !== "unmarked");
  if (!definition.isDefinition || !model || another || (model.isDefinition && !definition.isSpecialization))
    return undefined;
  const { space, words } = spaces.of(model);
  const [branch, ...others] = new Set(markingTokens(model, project).map(({ file, start }) => file.branchAt(start)));
  if (!branch || others.length > 0 || enclosingBranches(branch).length !== 1 || !isSwitch(branch, project))
    return undefined;
  // A macro for the attributes may be out of reach at the definition.
  if (words.toSorted().join() !== SPACE_ATTRIBUTES[space].split(" ").toSorted().join()) return undefined;
  if (!comesWith(definition, model, project, branch)) return undefined;
  const { name, tokens } = branch.directive;
  return `#${name} ${codeOf(between(tokens[0] as Token, tokens.at(-1) as Token))}\n${words.join(" ")}\n#endif`;
}
