import { BUILTIN_TYPES, isKeyword } from "../text/keywords.ts";
import type { Parameter, Place, Token } from "./model.ts";
import { TokenReader } from "./token-reader.ts";
import { skipGroup, splitAtCommas } from "./tokens.ts";

function nameAmong(tokens: readonly Token[]): Token | undefined {
  let sawType = false;
  for (let index = 0; index < tokens.length; ) {
    const token = tokens[index] as Token;
    const next = tokens[index + 1]?.text;
    if (token.kind === "word" && !isKeyword(token.text) && next !== "::") {
      if (sawType && tokens[index - 1]?.text !== "::") return token;
      sawType = true;
    } else if (BUILTIN_TYPES.has(token.text) || token.text === "decltype") sawType = true;
    const wrapsName = token.text === "(" && (next === "*" || next === "&");
    if (token.text === ")") return undefined;
    index = wrapsName ? index + 1 : skipGroup(tokens, index);
  }
  return undefined;
}

/** The tokens that are neither directives, nor attributes, nor macros for attributes. */
export function withoutAttributes(tokens: readonly Token[]): Token[] {
  const file = tokens[0]?.file;
  return file ? new TokenReader(file.text, tokens, file.shapes).withoutAttributes(0, tokens.length) : [];
}

function readParameter(tokens: readonly Token[], first: Token): Parameter {
  const equals = tokens.findIndex(({ text }) => text === "=");
  const declared = withoutAttributes(equals < 0 ? tokens : tokens.slice(0, equals));
  const name = nameAmong(declared);
  const type = name ? declared.toSpliced(declared.indexOf(name), 1) : declared.slice();
  const { end } = tokens.at(-1) ?? first;
  const isVariadic = type.at(-1)?.text === "...";
  return { file: first.file, start: first.start, end, name, type, hasDefault: equals >= 0, isVariadic };
}

/** `list` includes its parentheses. */
export function readParameters(list: Place): Parameter[] {
  const inside = list.file.tokensIn(list).slice(1, -1);
  if (inside.length === 1 && inside[0]?.text === "void") return [];
  return splitAtCommas(inside)
    .filter((tokens) => tokens.length > 0)
    .map((tokens) => readParameter(tokens, tokens[0] as Token));
}
