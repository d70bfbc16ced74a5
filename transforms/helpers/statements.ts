import type { Token } from "../../src/unstable.ts";

/** The statement around a token, or the part of a loop's head. */
export function statementAt(tokens: readonly Token[], index: number): readonly Token[] {
  const isEnd = ({ kind, text }: Token): boolean => kind === "directive" || /^[;{}]$/.test(text);
  const end = tokens.findIndex((token, at) => at > index && isEnd(token));
  return tokens.slice(tokens.slice(0, index).findLastIndex(isEnd) + 1, end < 0 ? undefined : end);
}
