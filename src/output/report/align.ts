import { diffArrays } from "diff";
import type { FileResult } from "../../engine/change-set.ts";
import type { Span } from "../../text/span.ts";
import { changedLines } from "../changed-lines.ts";
import type { HighlightedText } from "./highlight.ts";

/** The indexes of two lines that stand side by side. */
export interface Pair {
  readonly old?: number;
  readonly new?: number;
  readonly isChanged: boolean;
}

/** How far ahead a removed line looks for the line that it became. */
const LOOK_AHEAD = 12;
/** Lines that differ in more words than this are not compared word by word. */
const MOST_WORD_EDITS = 60;

const wordsOf = (line: string): string[] => line.match(/[\w\x80-\xff]+|[ \t]+|./g) ?? [];

function likeness(first: string, second: string): number {
  const [a, b] = [first, second].map((line) => new Set(wordsOf(line.trim()))) as [Set<string>, Set<string>];
  return (2 * [...a].filter((word) => b.has(word)).length) / (a.size + b.size || 1);
}

/** What differs between two versions of a line. Nothing, if they have too little in common for that to help. */
export function changedWords(before: string, after: string): { old: Span[]; new: Span[] } {
  const spans = { old: [] as Span[], new: [] as Span[] };
  if (likeness(before, after) < 0.3) return spans;
  const at = { old: 0, new: 0 };
  for (const { value, added, removed } of diffArrays(wordsOf(before), wordsOf(after), {
    maxEditLength: MOST_WORD_EDITS,
  }) ?? []) {
    const { length } = value.join("");
    if (removed) spans.old.push({ start: at.old, end: at.old + length });
    if (added) spans.new.push({ start: at.new, end: at.new + length });
    if (!added) at.old += length;
    if (!removed) at.new += length;
  }
  return spans;
}

/** Every line of both versions, in order. A changed line stands beside the new line that is most like it. */
export function alignLines(file: FileResult, before: HighlightedText, after: HighlightedText): Pair[] {
  const pairs: Pair[] = [];
  let [left, right] = [0, 0];
  const keepUntil = (end: number): void => {
    while (left < end) pairs.push({ old: left++, new: right++, isChanged: false });
  };
  const addUntil = (end: number): void => {
    while (right < end) pairs.push({ new: right++, isChanged: true });
  };

  for (const change of changedLines(file)) {
    keepUntil(change.old.start);
    const [leftEnd, rightEnd] = [change.old.end, change.new.end];
    while (left < leftEnd) {
      const spare = Math.min(rightEnd - right - (leftEnd - left), LOOK_AHEAD);
      const scoreOf = (old: number, fresh: number): number => likeness(before.textOf(old), after.textOf(fresh));
      if (right === rightEnd || (spare < 0 && scoreOf(left + 1, right) > scoreOf(left, right))) {
        pairs.push({ old: left++, isChanged: true });
        continue;
      }
      const scores = Array.from({ length: Math.max(spare, 0) + 1 }, (_, ahead) => scoreOf(left, right + ahead));
      addUntil(right + scores.indexOf(Math.max(...scores)));
      pairs.push({ old: left++, new: right++, isChanged: true });
    }
    addUntil(rightEnd);
  }
  keepUntil(before.lines.length);
  return pairs;
}
