import { skipGroup, type Token } from "../../../src/unstable.ts";

/** The tokens that are certain to stand in an operand that is never evaluated. */
export const surelyUnevaluated = (tokens: readonly Token[]): ReadonlySet<Token> =>
  new Set(
    tokens.flatMap(({ text }, index) =>
      /^(?:sizeof|alignof|decltype)$/.test(text) ? tokens.slice(index + 1, skipGroup(tokens, index + 1)) : [],
    ),
  );
