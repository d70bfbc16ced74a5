// Writes the merged attributes on a declaration, in the words of another where they are valid there.
import {
  type EditBuilder,
  enclosingBranches,
  type FunctionDeclaration,
  includesOf,
  type Project,
  type Space,
} from "../../../src/unstable.ts";
import { AttributeSpelling } from "../../helpers/attribute-spelling.ts";
import { attributePlace } from "../../helpers/specifiers.ts";
import { mayBeUndefined } from "../../helpers/undefined-macros.ts";
import { markingTokens } from "../helpers/marking-tokens.ts";

export const BY_HAND = "Give every declaration of the function the same __host__, __device__ or __global__ attributes.";

/** Whether every compiler that gets to `declaration` has read `model`. */
function follows(
  declaration: FunctionDeclaration,
  model: FunctionDeclaration,
  group: readonly FunctionDeclaration[],
  project: Project,
): boolean {
  const { file, outline } = declaration;
  if (model.file === file) return model.start < declaration.start;
  // A qualified definition needs an earlier declaration, but a source may have one of its own.
  const isOnlyHome = group.every((each) => each.isDefinition || each.file === model.file);
  if (outline.qualifier.length > 0 && declaration.isDefinition && isOnlyHome) return true;
  // A header may include its own definitions at its end.
  const isIncludedBelow = includesOf(model.file).some(
    (include) => include.directive.start > model.start && project.resolve(include).includes(file),
  );
  const { includes } = project;
  return (
    includes.includesBefore(declaration, model.file) ||
    (isIncludedBelow && includes.includersOf(file).size === includes.includersOf(model.file).size + 1)
  );
}

/** The words of a declaration that has the merged attributes, if they are valid where `declaration` stands. */
export function copiedSpelling(
  declaration: FunctionDeclaration,
  space: Space,
  group: readonly FunctionDeclaration[],
  project: Project,
): string | undefined {
  const { spaces } = project;
  const spelling = new AttributeSpelling(declaration, project);
  const isValid = (word: string, model: FunctionDeclaration): boolean => {
    if (mayBeUndefined(word, declaration, project)) return false;
    const isAlwaysSeen = enclosingBranches(model.file.branchAt(model.start)).length === 0;
    return (
      (follows(declaration, model, group, project) && isAlwaysSeen && spaces.givesOnlyAttributes(word)) ||
      spelling.allows(word)
    );
  };
  const model = group.find(
    (each) => spaces.of(each).space === space && spaces.of(each).words.every((word) => isValid(word, each)),
  );
  return model && spaces.of(model).words.join(" ");
}

export function mark(
  edit: EditBuilder,
  declaration: FunctionDeclaration,
  space: Space,
  group: readonly FunctionDeclaration[],
  project: Project,
): void {
  const spelling =
    copiedSpelling(declaration, space, group, project) ??
    new AttributeSpelling(declaration, project).write(space, edit);
  const [first, ...rest] = markingTokens(declaration, project).filter(({ text }) =>
    project.spaces.givesOnlyAttributes(text),
  );
  if (first) edit.replace(first, spelling);
  else edit.insertBefore(attributePlace(declaration, project), `${spelling} `);
  for (const token of rest) edit.remove(token);
}
