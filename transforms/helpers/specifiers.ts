import type { FunctionDeclaration, Project } from "../../src/unstable.ts";
import { withMacroBodies } from "./expansion.ts";

/** Whether the head or the suffix has one of the words, perhaps through a macro. */
export function hasWord(declaration: FunctionDeclaration, words: readonly string[], { macros }: Project): boolean {
  const spellings = macros.expandingTo(words);
  return declaration.outline.words.some((word) => spellings.has(word));
}

/** Whether callers take a constant or a type from the body, even in a pass that emits no code for it. */
export function givesValueOrType(declaration: FunctionDeclaration, project: Project): boolean {
  return (
    hasWord(declaration, ["constexpr", "consteval"], project) ||
    withMacroBodies(declaration.returnType, project).some(({ text }) => text === "auto")
  );
}
