import { closingBracket, type SourceFile, skipGroup, type Token, wordSet } from "../../../src/unstable.ts";
import { isDisabled, tokenRuns } from "../../helpers/token-runs.ts";

export interface AsmStatement {
  readonly keyword: Token;
  /** Whether no word, such as `volatile`, follows the keyword. */
  readonly isPlain: boolean;
  /** The instructions: string literals, and any macros among them. */
  readonly template: readonly Token[];
  /** From the first colon to the closing parenthesis. */
  readonly operands: readonly Token[];
}

const ASM = wordSet("asm __asm __asm__");

/** The `asm` statements that have a colon. Only in those is `%` special. */
export function extendedAsmIn(source: SourceFile): AsmStatement[] {
  const statements: AsmStatement[] = [];
  for (const tokens of tokenRuns(source, /\b(?:__)?asm(?:__)?\b/))
    tokens.forEach((keyword, index) => {
      if (!ASM.has(keyword.text) || isDisabled(keyword)) return;
      let open = index + 1;
      while (tokens[open]?.kind === "word" && open < index + 4) open++;
      if (tokens[open]?.text !== "(") return;
      const inside = tokens.slice(open + 1, Math.max(closingBracket(tokens, open), 0));
      let colon = 0;
      while (colon < inside.length && !/^::?$/.test(inside[colon]?.text ?? "")) colon = skipGroup(inside, colon);
      if (colon < inside.length)
        statements.push({
          keyword,
          isPlain: open === index + 1,
          template: inside.slice(0, colon),
          operands: inside.slice(colon),
        });
    });
  return statements;
}
