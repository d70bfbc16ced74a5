import { diffLines } from "diff";
import type { FileResult } from "../engine/change-set.ts";
import type { Span } from "../text/span.ts";

/** Lines that were removed, and those that stand in their place. They count from 0, and either may be none. */
export interface ChangedLines {
  readonly old: Span;
  readonly new: Span;
}

/** Comparing costs the square of the number of changes, so it goes from landmark to landmark. */
export function changedLines({ before, after, landmarks = [] }: FileResult): ChangedLines[] {
  const changes: ChangedLines[] = [];
  let [left, right] = [0, 0];
  let from = { before: 0, after: 0 };
  for (const to of [...landmarks, { before: before.length, after: after.length }]) {
    for (const part of diffLines(before.slice(from.before, to.before), after.slice(from.after, to.after))) {
      const last = changes.at(-1);
      const isChange = part.added || part.removed;
      const joined = isChange && last?.old.end === left && last.new.end === right ? changes.pop() : undefined;
      const [oldStart, newStart] = [joined?.old.start ?? left, joined?.new.start ?? right];
      if (!part.added) left += part.count;
      if (!part.removed) right += part.count;
      if (isChange) changes.push({ old: { start: oldStart, end: left }, new: { start: newStart, end: right } });
    }
    from = to;
  }
  return changes;
}
