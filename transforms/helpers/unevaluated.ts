import { type Place, type Project, skipGroup, type Token } from "../../src/unstable.ts";

const KEYWORDS = ["decltype", "sizeof", "alignof", "noexcept", "typeof", "__typeof__", "__typeof", "requires"];

/** The tokens that may stand in an operand that is never evaluated, and the macros that may have such an operand. */
export function unevaluatedAmong(tokens: readonly Token[], { macros }: Project): Token[] {
  const openers = macros.expandingTo(KEYWORDS);
  const found: Token[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const { text } = tokens[index] as Token;
    if (!openers.has(text)) continue;
    let end = index + 1;
    if (tokens[end]?.text === "(" && text !== "requires") end = skipGroup(tokens, end);
    else while (end < tokens.length && !/^[;,)\]}]$/.test(tokens[end]?.text ?? "")) end = skipGroup(tokens, end);
    found.push(...tokens.slice(index, end));
    index = end - 1;
  }
  return found;
}

export const mayBeUnevaluated = (mention: Place, tokens: readonly Token[], project: Project): boolean =>
  unevaluatedAmong(tokens, project).some(({ start }) => start === mention.start);
