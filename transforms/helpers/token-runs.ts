import { enclosingBranches, type Place, type SourceFile, type Token } from "../../src/unstable.ts";

/** The code of a file, and the body of each `#define`, where the text matches. The pattern saves lexing. */
export function tokenRuns(source: SourceFile, pattern: RegExp): (readonly Token[])[] {
  if (!pattern.test(source.text)) return [];
  const bodies = source.directives
    .filter(({ name, text }) => name === "define" && pattern.test(text))
    .map(({ tokens }) => {
      const hasParameters = tokens[1]?.text === "(" && tokens[1].start === tokens[0]?.end;
      return tokens.slice(hasParameters ? tokens.findIndex(({ text }) => text === ")") + 1 : 1);
    });
  return [source.tokens, ...bodies];
}

/** Whether the place is under `#if 0`. */
export function isDisabled({ file, start }: Place): boolean {
  return enclosingBranches(file.branchAt(start)).some((branch) => branch.isDisabled);
}
