import { type FunctionDeclaration, type Place, type Project, skipGroup } from "../../src/unstable.ts";
import { withMacroBodies } from "./expansion.ts";

export const INLINE = ["inline", "__forceinline__", "__inline__"];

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

/** Where attributes can go. A macro such as `API(int)` may hold the type together with a linkage, which must lead. */
export function attributePlace(declaration: FunctionDeclaration, project: Project): Place {
  const { file, outline, specifierPlace } = declaration;
  const head = file.tokensIn({ start: outline.specifiersStart, end: outline.declaratorStart });
  const [first, second] = head;
  if (!first || !file.shapes(first.text)) return specifierPlace;
  const mustLead = withMacroBodies([first], project).some(
    ({ text }, index, all) => text === "extern" && all[index + 1]?.kind === "string",
  );
  if (!mustLead) return specifierPlace;
  const start = head[second?.text === "(" ? skipGroup(head, 1) : 1]?.start ?? outline.declaratorStart;
  return file.place({ start, end: start });
}

/** Whether namespaces alone are around its name. */
export const isFreeFunction = ({ owners }: FunctionDeclaration): boolean =>
  owners.every(({ kind }) => kind === "namespace");
