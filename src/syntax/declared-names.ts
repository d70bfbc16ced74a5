import { ATTRIBUTE_CALLS, isKeyword } from "../text/keywords.ts";
import type { Lexeme } from "../text/lexer.ts";
import { skipGroup, splitAtCommas } from "./tokens.ts";

/** An attribute or an assembler label may stand before the name or behind it, and holds words of its own. */
function withoutAttributes(tokens: readonly Lexeme[]): Lexeme[] {
  const kept: Lexeme[] = [];
  for (let index = 0; index < tokens.length; ) {
    const token = tokens[index] as Lexeme;
    const next = tokens[index + 1]?.text;
    if (next === "(" && (ATTRIBUTE_CALLS.has(token.text) || /^(?:__)?asm(?:__)?$/.test(token.text)))
      index = skipGroup(tokens, index + 1);
    else if (token.text === "[" && next === "[") index = skipGroup(tokens, index);
    else kept.push(tokens[index++] as Lexeme);
  }
  return kept;
}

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
    previous = text;
  }
  const hasArguments = end > 0 && declarator[end - 1]?.text === ")" && lastParenthesis >= 0;
  for (let index = (hasArguments ? lastParenthesis : end) - 1; index >= 0; index--)
    if (declarator[index]?.kind === "word") return declarator[index];
  return undefined;
}

/** The names that a declaration of variables or a `typedef` declares. */
export function declaredNames(tokens: readonly Lexeme[]): string[] {
  const names: string[] = [];
  for (const declarator of splitAtCommas(withoutAttributes(tokens))) {
    const name = nameOf(declarator);
    if (name && !isKeyword(name.text)) names.push(name.text);
  }
  return names;
}
