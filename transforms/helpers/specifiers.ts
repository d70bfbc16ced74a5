import {
  type FunctionDeclaration,
  looksLikeMacro,
  type Place,
  type Project,
  skipGroup,
  type Token,
} from "../../src/unstable.ts";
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

/** Past the operands that `&&` and `||` join in a requires-clause, of which the first is at `first`. */
function afterConstraint(head: readonly Token[], first: number): number {
  const textAt = (index: number): string => head[index]?.text ?? "";
  let index = first;
  while (/^(?:::|template|requires)$/.test(textAt(index))) index++;
  const takesArguments = head[index]?.file.shapes(textAt(index))?.takesArguments ?? looksLikeMacro(textAt(index));
  index = skipGroup(head, index);
  if (/^[<{]$/.test(textAt(index)) || (takesArguments && textAt(index) === "(")) index = skipGroup(head, index);
  return /^(?:&&|\|\||and|or|::)$/.test(textAt(index)) ? afterConstraint(head, index + 1) : index;
}

/** How many of the head's tokens must stay in front: a requires-clause, or a macro that holds one or a linkage. */
function leadingCount(head: readonly Token[], project: Project): number {
  const [first, second] = head;
  if (first?.text === "requires") return afterConstraint(head, 1);
  if (!first?.file.shapes(first.text)) return 0;
  const mustLead = withMacroBodies([first], project).some(
    ({ text }, index, all) => text === "requires" || (text === "extern" && all[index + 1]?.kind === "string"),
  );
  if (!mustLead) return 0;
  return second?.text === "(" ? skipGroup(head, 1) : 1;
}

/** Where attributes can go. A macro such as `API(int)` may hold the type together with a linkage, which must lead. */
export function attributePlace(declaration: FunctionDeclaration, project: Project): Place {
  const { file, outline, specifierPlace } = declaration;
  const head = file.tokensIn({ start: outline.specifiersStart, end: outline.declaratorStart });
  let count = leadingCount(head, project);
  if (count === 0) return specifierPlace;
  // So must a standard attribute.
  while (head[count]?.text === "[") count = skipGroup(head, count);
  const start = head[count]?.start ?? outline.declaratorStart;
  return file.place({ start, end: start });
}

/** Whether namespaces alone are around its name. */
export const isFreeFunction = ({ owners }: FunctionDeclaration): boolean =>
  owners.every(({ kind }) => kind === "namespace");
