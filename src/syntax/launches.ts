import type { Lexeme } from "../text/lexer.ts";
import { isOpening, skipGroup } from "./tokens.ts";

/** The token indexes of a `<<<…>>>`, however its chevrons are spaced. */
export interface Chevrons {
  readonly first: number;
  /** The first token of the launch configuration. */
  readonly configuration: number;
  /** The last of the three `>`. The arguments' `(` follows it. */
  readonly last: number;
}

/** Nested template lists end in `> > >` too. A launch has no value, so no operator follows its arguments. */
function continuesExpression(tokens: readonly Lexeme[], index: number): boolean {
  const next = tokens[index]?.text ?? "";
  const after = next === "(" ? tokens[skipGroup(tokens, index)]?.text : undefined;
  return /^(?:>|::|\{)$/.test(next) || /^(?:->|[-+*/%.>[])$/.test(after ?? "");
}

/** The chevrons that start at `first`, if any do. */
export function chevronsAt(tokens: readonly Lexeme[], first: number): Chevrons | undefined {
  if (!tokens[first]?.text.startsWith("<") || tokens[first - 1]?.text === "operator") return undefined;
  let opening = "";
  let configuration = first;
  while (opening.length < 3 && /^<+$/.test(tokens[configuration]?.text ?? "")) opening += tokens[configuration++]?.text;
  if (opening !== "<<<") return undefined;
  let openLists = 0;
  for (let index = configuration; index < tokens.length && tokens[index]?.text !== ";"; ) {
    const closes = [0, 1, 2].every((ahead) => tokens[index + ahead]?.text === ">");
    if (closes && openLists < 3 && !continuesExpression(tokens, index + 3))
      return { first, configuration, last: index + 2 };
    openLists += Number(tokens[index]?.text === "<") - Number(tokens[index]?.text === ">");
    index = isOpening(tokens[index]?.text) ? skipGroup(tokens, index) : index + 1;
  }
  return undefined;
}
