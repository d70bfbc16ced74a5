import type { StructuredPatchHunk } from "diff";
import type { FileResult } from "../engine/change-set.ts";
import { type ChangedLines, changedLines } from "./changed-lines.ts";

const CONTEXT_LINES = 3;

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

const marked = (mark: string, lines: readonly string[]): string[] =>
  lines.flatMap((line) =>
    line.endsWith("\n") ? mark + line.slice(0, -1) : [mark + line, "\\ No newline at end of file"],
  );

/** The hunks of a unified diff. Changes whose contexts touch share one. */
export function patchHunks(file: FileResult): StructuredPatchHunk[] {
  const [before, after] = [linesOf(file.before), linesOf(file.after)];
  const groups: ChangedLines[][] = [];
  for (const change of changedLines(file)) {
    const group = groups.at(-1);
    if (group && change.old.start - (group.at(-1) as ChangedLines).old.end <= 2 * CONTEXT_LINES) group.push(change);
    else groups.push([change]);
  }
  return groups.map((group) => {
    const [first, last] = [group[0] as ChangedLines, group.at(-1) as ChangedLines];
    const above = Math.min(CONTEXT_LINES, first.old.start);
    const below = Math.min(CONTEXT_LINES, before.length - last.old.end);
    const changes = group.flatMap((change, index) => [
      ...marked("-", before.slice(change.old.start, change.old.end)),
      ...marked("+", after.slice(change.new.start, change.new.end)),
      ...marked(" ", before.slice(change.old.end, group[index + 1]?.old.start ?? change.old.end + below)),
    ]);
    return {
      oldStart: first.old.start - above + 1,
      oldLines: above + last.old.end - first.old.start + below,
      newStart: first.new.start - above + 1,
      newLines: above + last.new.end - first.new.start + below,
      lines: [...marked(" ", before.slice(first.old.start - above, first.old.start)), ...changes],
    };
  });
}
