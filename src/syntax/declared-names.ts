import { isKeyword } from "../text/keywords.ts";
import type { Lexeme } from "../text/lexer.ts";
import { splitAtCommas } from "./tokens.ts";

const ASSEMBLER_LABEL = /^(?:__)?asm(?:__)?$/;

function nameOf(declarator: readonly Lexeme[]): Lexeme | undefined {
  let end = 0;
  let lastParenthesis = -1;
  for (let previous = ""; end < declarator.length; end++) {
    const { kind, text } = declarator[end] as Lexeme;
    if (kind === "punctuation") {
      if (text === "=" || text === "[" || text === "{" || text === ":") break;
      if (text === "*" && previous === "(") return declarator[end + 1];
      if (text === "(") lastParenthesis = end;
    }
    if (ASSEMBLER_LABEL.test(text)) break;
    previous = text;
  }
  const hasArguments = end > 0 && declarator[end - 1]?.text === ")" && lastParenthesis >= 0;
  for (let index = (hasArguments ? lastParenthesis : end) - 1; index >= 0; index--)
    if (declarator[index]?.kind === "word") return declarator[index];
  return undefined;
}

/** The names that a declaration of variables or a `typedef` declares. `tokens` hold no attributes. */
export function declaredNames(tokens: readonly Lexeme[]): string[] {
  const names: string[] = [];
  for (const declarator of splitAtCommas(tokens)) {
    const name = nameOf(declarator);
    if (name && !isKeyword(name.text)) names.push(name.text);
  }
  return names;
}
