import type { Lexeme } from "../text/lexer.ts";
import { LIMITS, LimitError } from "./limits.ts";
import { type MacroShapes, mayHideBraces } from "./macro-shape.ts";

/**
 * For each bracket, the index of its partner; -1 for all other tokens and for a bracket without one.
 * A macro that opens or closes a block counts as that brace. A stray `(` or `)` never unbalances the braces.
 */
export function pairBrackets(tokens: readonly Lexeme[], shapes: MacroShapes): number[] {
  const partners: number[] = [];
  const open: number[] = [];
  const top = (): string => (open.length > 0 ? (tokens[open[open.length - 1] as number] as Lexeme).text : "");
  const pair = (index: number): void => {
    const opening = open.pop();
    if (opening === undefined) return;
    partners[opening] = index;
    partners[index] = opening;
  };
  const closeBrace = (index: number): void => {
    while (top() === "(" || top() === "[") open.pop();
    pair(index);
  };

  for (let index = 0; index < tokens.length; index++) {
    const { kind, text } = tokens[index] as Lexeme;
    partners.push(-1);
    if (kind === "punctuation") {
      if (text === "(" || text === "[" || text === "{") open.push(index);
      else if (text === "}") closeBrace(index);
      else if ((text === ")" && top() === "(") || (text === "]" && top() === "[")) pair(index);
    } else if (kind === "word" && mayHideBraces(text)) {
      const braces = shapes(text)?.braces ?? 0;
      for (let count = 0; count < braces; count++) open.push(index);
      for (let count = 0; count > braces && open.length > 0; count--) closeBrace(index);
    }
    if (open.length > LIMITS.nesting) throw new LimitError(`brackets nest deeper than ${LIMITS.nesting} levels`);
  }
  return partners;
}
