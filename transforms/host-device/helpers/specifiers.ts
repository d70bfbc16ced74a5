import type { FunctionDeclaration, Project } from "../../../src/unstable.ts";

/** Whether the head or the suffix has one of the words, perhaps through a macro. */
export function hasWord(declaration: FunctionDeclaration, words: readonly string[], { macros }: Project): boolean {
  const spellings = macros.expandingTo(words);
  return declaration.outline.words.some((word) => spellings.has(word));
}
