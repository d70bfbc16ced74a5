import { CLASS_KEYS, wordSet } from "../text/keywords.ts";
import { type Lexeme, lex } from "../text/lexer.ts";
import { IS_WORD_PART, nextOf, stepOver } from "../text/scan.ts";
import { LIMITS } from "./limits.ts";
import type { MacroShapes } from "./macro-shape.ts";

const BEFORE_BODY = wordSet(") const noexcept override =");
const IN_BODY = /[{}#/"']|\b[A-Z](?=[A-Z_])/g;

/** Whether the `{` that ends the tokens opens a function's body or an initialiser, which hold no declarations to list. */
function opensBody(tokens: readonly Lexeme[]): boolean {
  if (!BEFORE_BODY.has(tokens.at(-2)?.text ?? "")) return false;
  for (let index = tokens.length - 2; index >= 0; index--) {
    const { kind, text } = tokens[index] as Lexeme;
    if (kind === "punctuation" && (text === ";" || text === "{" || text === "}")) break;
    if (kind !== "word" || text.length > "namespace".length) continue;
    if (text === "namespace" || text === "enum") return false;
    if (CLASS_KEYS.has(text) && tokens[index - 1]?.text !== "<" && tokens[index - 1]?.text !== ",") return false;
  }
  return true;
}

/** The tokens of a file with its function bodies left empty, unless a directive or a macro may move their end. */
export function skim(text: string, shapes: MacroShapes): Lexeme[] {
  let obstacle = 0;
  const endOfBody = (start: number): number => {
    let depth = 1;
    let offset = nextOf(IN_BODY, text, start);
    for (
      ;
      offset < text.length && text[offset] !== "#" && depth < LIMITS.nesting;
      offset = nextOf(IN_BODY, text, offset)
    ) {
      const from = offset;
      if (text[from] === "{") depth++;
      else if (text[from] === "}" && --depth === 0) return from;
      while (IS_WORD_PART[text.charCodeAt(offset)]) offset++;
      if (offset === from) offset = stepOver(text, from);
      else if (shapes(text.slice(from, offset))?.braces) break;
    }
    obstacle = offset;
    return start;
  };
  return lex(text, 0, text.length, undefined, false, (tokens, offset) =>
    offset > obstacle && opensBody(tokens) ? endOfBody(offset) : offset,
  );
}
