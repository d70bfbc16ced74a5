import { structuredPatch } from "diff";
import type { Colors } from "picocolors/types.js";
import type { FileResult } from "../engine/change-set.ts";

export const isChanged = ({ before, after }: FileResult): boolean => before !== after;

const asBytes = (text: string): string => Buffer.from(text).toString("latin1");

function fileDiff({ path, before, after, isNew }: FileResult): string[] {
  const name = asBytes(path);
  // git ends a name that has a space with a tab.
  const label = (side: string): string => `${side}/${name}${name.includes(" ") ? "\t" : ""}`;
  const range = (start: number, count: number): string => `${count === 0 ? start - 1 : start},${count}`;
  return [
    `diff --git a/${name} b/${name}`,
    ...(isNew ? ["new file mode 100644", "--- /dev/null"] : [`--- ${label("a")}`]),
    `+++ ${label("b")}`,
    ...structuredPatch("", "", before, after, "", "", { context: 3 }).hunks.flatMap((hunk) => [
      `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
      ...hunk.lines,
    ]),
  ];
}

function paint(lines: readonly string[], colors: Colors): string[] {
  const firstHunk = lines.findIndex((line) => line.startsWith("@@"));
  const styles: Record<string, (text: string) => string> = { "@": colors.cyan, "+": colors.green, "-": colors.red };
  return lines.map((line, index) => (index < firstHunk ? colors.bold(line) : (styles[line.charAt(0)]?.(line) ?? line)));
}

/** A patch of the files that changed, in git's format and in the files' own bytes. */
export function unifiedDiff(files: readonly FileResult[], colors?: Colors): Buffer {
  const lines = files.filter(isChanged).flatMap((file) => (colors ? paint(fileDiff(file), colors) : fileDiff(file)));
  return Buffer.from(lines.map((line) => `${line}\n`).join(""), "latin1");
}
