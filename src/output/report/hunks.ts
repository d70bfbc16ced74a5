import type { FileResult } from "../../engine/change-set.ts";
import { lastStartingBy } from "../../text/span.ts";
import { alignLines, changedWords, type Pair } from "./align.ts";
import type { Hunk, Row } from "./data.ts";
import { HighlightedText } from "./highlight.ts";

const CONTEXT_LINES = 3;

/** Where findings concern one file. `finding` is an index. */
export interface Marks {
  readonly findings: { readonly finding: number; readonly line: number }[];
  readonly edits: { readonly finding: number; readonly offset: number }[];
}

function byLine(marks: readonly { finding: number; index: number }[]): Map<number | undefined, number[]> {
  const lines = new Map<number | undefined, number[]>();
  for (const { finding, index } of marks) {
    const findings = lines.get(index) ?? [];
    findings.push(finding);
    lines.set(index, findings);
  }
  return lines;
}

/** The changed lines and the lines with findings, each with a few lines around it. */
export function hunksOf(file: FileResult | undefined, marks: Marks): Hunk[] {
  const before = new HighlightedText(file?.before ?? "");
  const after = file && file.after !== file.before ? new HighlightedText(file.after) : before;
  const pairs = file ? alignLines(file, before, after) : [];
  const lastLine = before.lines.length - 1;
  const standing = byLine(
    marks.findings.map(({ finding, line }) => ({ finding, index: Math.min(line - 1, lastLine) })),
  );
  const editing = byLine(
    marks.edits.map(({ finding, offset }) => ({ finding, index: lastStartingBy(before.lines, offset) })),
  );

  const isShown = new Uint8Array(pairs.length);
  pairs.forEach((pair, index) => {
    if (pair.isChanged || standing.has(pair.old))
      isShown.fill(1, Math.max(index - CONTEXT_LINES, 0), index + CONTEXT_LINES + 1);
  });

  const rowOf = ({ old, new: fresh, isChanged }: Pair): Row => {
    const findings = standing.get(old);
    if (old === undefined) return { new: after.line(fresh ?? 0) };
    if (fresh === undefined) return { old: before.line(old), findings };
    if (!isChanged) return { old: before.line(old), new: fresh + 1, findings };
    const changed = changedWords(before.textOf(old), after.textOf(fresh));
    return { old: before.line(old, changed.old), new: after.line(fresh, changed.new), findings };
  };

  const groups: Pair[][] = [];
  pairs.forEach((pair, index) => {
    if (isShown[index] && !isShown[index - 1]) groups.push([]);
    if (isShown[index]) groups.at(-1)?.push(pair);
  });
  const hunks = groups.map((group) => ({
    rows: group.map(rowOf),
    findings: [...new Set(group.flatMap(({ old }) => [...(standing.get(old) ?? []), ...(editing.get(old) ?? [])]))],
  }));
  const lineless = standing.get(-1);
  return lineless ? [{ rows: [{ findings: lineless }], findings: lineless }, ...hunks] : hunks;
}
