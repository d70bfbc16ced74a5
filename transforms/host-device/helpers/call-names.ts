import type { FunctionDeclaration, Place, Project } from "../../../src/unstable.ts";
import { findMention } from "../../helpers/first-mention.ts";
import { classNamesBehind } from "../../helpers/type-spellings.ts";

export const isInFunction = ({ file, start }: Place): boolean => file.functionAt(start) !== undefined;

/** The words to search for a function's callers. No call names an operator or a destructor, so their classes stand in. */
export function namesNearCalls(declaration: FunctionDeclaration, project: Project): string[] {
  const { name, owners, parameters } = declaration;
  if (/^\w+$/.test(name)) return [name];
  const words = [owners.at(-1)?.name ?? "", ...parameters.flatMap(({ type }) => type.map(({ text }) => text))];
  return [...new Set(words.flatMap((word) => classNamesBehind(word, project)))];
}

/** As `findMention`, for each of those words in turn. */
export function findNearCalls(
  declaration: FunctionDeclaration,
  project: Project,
  kind: (mention: Place, project: Project) => boolean,
  test: (mention: Place) => boolean,
): Place | undefined {
  for (const name of namesNearCalls(declaration, project)) {
    const mention = findMention(project, name, declaration.file, kind, test);
    if (mention) return mention;
  }
  return undefined;
}
