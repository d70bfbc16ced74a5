import { contains, enclosingBranches, lastStartingBy, type Place } from "../../src/unstable.ts";

/** A declaration with the `#if`s that cut through its start or its end. */
export function extentOf(declaration: Place): Place {
  const { file, start, end } = declaration;
  const around = [start, end - 1].flatMap((offset) => enclosingBranches(file.branchAt(offset)));
  const cutting = around.filter((branch) => !contains(branch, declaration)).map(({ conditional }) => conditional);
  return file.place({
    start: Math.min(start, ...cutting.map((each) => each.start)),
    end: Math.max(end, ...cutting.map((each) => each.end)),
  });
}

/** Whether a directive in or beside the expression may give it other ends, so that no parentheses suit every build. */
export function mayEndElsewhere({ file, start, end }: Place): boolean {
  const { tokens } = file;
  const first = lastStartingBy(tokens, start);
  let before = first - 1;
  while (tokens[before]?.kind === "directive") before--;
  if (before < first - 1 && !/^[;{}(,]$/.test(tokens[before]?.text ?? ";")) return true;
  return tokens.slice(first, lastStartingBy(tokens, end - 1) + 2).some(({ kind }) => kind === "directive");
}
