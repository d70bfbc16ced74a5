import { contains, enclosingBranches, type Place } from "../../src/unstable.ts";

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
