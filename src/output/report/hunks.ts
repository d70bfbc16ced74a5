import type { FileResult } from "../../engine/change-set.ts";
import { memo } from "../../memo.ts";
import { lastStartingBy, type Span } from "../../text/span.ts";
import { alignLines, changedWords, type Pair } from "./align.ts";
import type { Hunk, Row } from "./data.ts";
import { HighlightedText } from "./highlight.ts";

const CONTEXT_LINES = 3;

/** Where findings concern one file. `finding` is an index. */
export interface Marks {
  readonly findings: { readonly finding: number; readonly line: number }[];
  readonly edits: { readonly finding: number; readonly start: number; readonly end: number }[];
}

/** Indexes of pairs. */
interface Group extends Span {
  readonly changed: readonly number[];
}

function groupsOf(pairs: readonly Pair[], isWanted: (pair: Pair) => boolean): Group[] {
  const groups: { start: number; end: number; changed: number[] }[] = [];
  pairs.forEach((pair, index) => {
    if (!isWanted(pair)) return;
    const start = Math.max(index - CONTEXT_LINES, 0);
    if ((groups.at(-1)?.end ?? -1) < start) groups.push({ start, end: 0, changed: [] });
    const group = groups.at(-1) as (typeof groups)[number];
    group.end = Math.min(index + CONTEXT_LINES + 1, pairs.length);
    if (pair.isChanged) group.changed.push(index);
  });
  return groups;
}

/**
 * For each group, the changes that edit it, each with the pair to stand under. A diff may show an insertion some lines
 * from where it was made, so an edit outside all groups goes to the nearest, and a group without an edit takes the nearest.
 */
function editorsOf(
  groups: readonly Group[],
  edits: readonly (Span & { finding: number })[],
): Map<Group, Map<number, number>> {
  const changing = groups.filter(({ changed }) => changed.length > 0);
  const editors = new Map(changing.map((group) => [group, new Map<number, number>()]));
  const nearest = <T extends Span>(items: readonly T[], { start, end }: Span): T | undefined => {
    const index = lastStartingBy(items, start);
    const [above, below] = [items[index], items[index + 1]];
    return above && (!below || start - above.end < below.start - end) ? above : below;
  };
  const note = (group: Group | undefined, edit: (typeof edits)[number] | undefined): void => {
    if (!group || !edit) return;
    const pair = group.changed[lastStartingBy(group.changed, edit.start - 1) + 1] ?? group.changed.at(-1);
    memo(editors.get(group) as Map<number, number>, edit.finding, () => pair as number);
  };
  for (const edit of edits) {
    const around = changing.slice(
      Math.max(lastStartingBy(changing, edit.start), 0),
      lastStartingBy(changing, edit.end) + 1,
    );
    const met = around.filter(({ end }) => end > edit.start);
    for (const group of met.length > 0 ? met : [nearest(changing, edit)]) note(group, edit);
  }
  const inOrder = edits.toSorted((a, b) => a.start - b.start);
  for (const [group, { size }] of editors) if (size === 0) note(group, nearest(inOrder, group));
  return editors;
}

/** The changed lines and the lines with findings, each with a few lines around it. */
export function hunksOf(file: FileResult | undefined, marks: Marks): Hunk[] {
  const before = new HighlightedText(file?.before ?? "");
  const after = file && file.after !== file.before ? new HighlightedText(file.after) : before;
  const pairs = file ? alignLines(file, before, after) : [];
  const lastLine = before.lines.length - 1;
  const standing = new Map<number | undefined, number[]>();
  for (const { finding, line } of marks.findings) memo(standing, Math.min(line - 1, lastLine), () => []).push(finding);
  const groups = groupsOf(pairs, ({ isChanged, old }) => isChanged || standing.has(old));
  const pairOfLine = pairs.flatMap(({ old }, index) => (old === undefined ? [] : index));
  const pairAt = (offset: number): number => pairOfLine[lastStartingBy(before.lines, offset)] ?? 0;
  const editors = editorsOf(
    groups,
    marks.edits.map(({ finding, start, end }) => ({ finding, start: pairAt(start), end: pairAt(end) })),
  );

  const rowOf = ({ old, new: fresh, isChanged }: Pair): Row => {
    const findings = standing.get(old);
    if (old === undefined) return { new: after.line(fresh ?? 0) };
    if (fresh === undefined) return { old: before.line(old), findings };
    if (!isChanged) return { old: before.line(old), new: fresh + 1, findings };
    const changed = changedWords(before.textOf(old), after.textOf(fresh));
    return { old: before.line(old, changed.old), new: after.line(fresh, changed.new), findings };
  };

  const hunks = groups.map((group): Hunk => {
    const rows = pairs.slice(group.start, group.end).map(rowOf);
    const findings = new Set(rows.flatMap((row) => row.findings ?? []));
    const parts = new Map<number, number[]>();
    for (const [finding, pair] of editors.get(group) ?? [])
      if (!findings.has(finding)) memo(parts, pair - group.start, () => []).push(finding);
    return {
      rows: rows.map((row, index) => ({ ...row, parts: parts.get(index) })),
      findings: [...findings, ...[...parts.values()].flat()],
    };
  });
  const lineless = standing.get(-1);
  return lineless ? [{ rows: [{ findings: lineless }], findings: lineless }, ...hunks] : hunks;
}
