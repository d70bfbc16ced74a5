import type { FunctionDeclaration, Project } from "../../../src/unstable.ts";

/** The words to search for a function's callers. No call names an operator or a destructor, so their classes stand in. */
export function namesNearCalls(declaration: FunctionDeclaration, { declarations }: Project): string[] {
  const { name, owners, parameters } = declaration;
  if (/^\w+$/.test(name)) return [name];
  const words = [owners.at(-1)?.name ?? "", ...parameters.flatMap(({ type }) => type.map(({ text }) => text))];
  return [...new Set(words)].filter((word) => declarations.classesNamed(word).length > 0);
}
