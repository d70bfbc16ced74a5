import type { AppliedChange, AppliedEdit } from "../engine/applied-change.ts";
import { Overlay } from "../toolchain/overlay.ts";

/** Text that a change wrote, where it stands now. */
export interface Written {
  readonly change: AppliedChange;
  readonly start: number;
  readonly end: number;
  /** As the change wrote it. Later ones may have added to it. */
  readonly text: string;
  readonly replaced: string;
}

/** Replays a migration's changes, to tell what the sources were between them and which one wrote what. */
export class History {
  constructor(
    readonly changes: readonly AppliedChange[],
    private readonly originalText: (path: string) => string,
  ) {}

  /** The sources after the first `count` changes. */
  version(count: number): Overlay {
    const changes = this.changes.slice(0, count);
    const paths = new Set(changes.flatMap(({ paths }) => paths));
    return new Overlay(new Map([...paths].map((path) => [path, this.#replay(path, changes).text])));
  }

  written(path: string): Written[] {
    return this.#replay(path, this.changes).written;
  }

  /** Those of the changes whose text no later one has touched. */
  intact(changes: readonly AppliedChange[]): AppliedChange[] {
    const paths = new Set(changes.flatMap(({ paths }) => paths));
    const touched = new Set(
      [...paths].flatMap((path) => {
        const { text, written } = this.#replay(path, this.changes);
        return written
          .filter((each) => !text.slice(each.start, each.end).endsWith(each.text))
          .map(({ change }) => change);
      }),
    );
    return changes.filter((change) => !touched.has(change));
  }

  /** The last sources with these `intact` changes undone. Later lines keep their numbers, which the names of lambdas hold. */
  without(changes: readonly AppliedChange[]): Overlay {
    const undone = new Set(changes);
    const paths = new Set(this.changes.flatMap(({ paths }) => paths));
    const textOf = (path: string): string => {
      const { text, written } = this.#replay(path, this.changes);
      let [result, copied] = ["", 0];
      for (const each of written.filter(({ change }) => undone.has(change)).sort((a, b) => a.end - b.end)) {
        const start = each.end - each.text.length;
        // Changes may share an edit.
        if (start < copied) continue;
        const lostLines = Math.max(each.text.split("\n").length - each.replaced.split("\n").length, 0);
        result += text.slice(copied, start) + each.replaced + "\n".repeat(lostLines);
        copied = each.end;
      }
      return result + text.slice(copied);
    };
    return new Overlay(new Map([...paths].map((path) => [path, textOf(path)])));
  }

  #replay(path: string, changes: readonly AppliedChange[]): { text: string; written: Written[] } {
    const batches = new Map<number, (AppliedEdit & { change: AppliedChange })[]>();
    for (const change of changes)
      for (const edit of change.edits.filter((each) => each.path === path)) {
        if (!batches.has(change.batch)) batches.set(change.batch, []);
        batches.get(change.batch)?.push({ ...edit, change });
      }

    let text = this.originalText(path);
    let written: Written[] = [];
    for (const edits of batches.values()) {
      edits.sort((a, b) => a.start - b.start || a.end - b.end);
      // Changes of one batch may share an edit, such as a new #include.
      const distinct = [...new Map(edits.map((edit) => [identity(edit), edit])).values()];
      const starts = new Map<string, number>();
      let result = "";
      let copied = 0;
      for (const edit of distinct) {
        result += text.slice(copied, edit.start);
        starts.set(identity(edit), result.length);
        result += edit.text;
        copied = edit.end;
      }
      const moved = (offset: number): number => {
        const last = distinct.findLast(({ start }) => start < offset);
        return last ? (starts.get(identity(last)) ?? 0) + last.text.length + Math.max(offset - last.end, 0) : offset;
      };
      written = written.map((each) => ({ ...each, start: moved(each.start), end: moved(each.end) }));
      for (const edit of edits) {
        const start = starts.get(identity(edit)) ?? 0;
        const replaced = text.slice(edit.start, edit.end);
        written.push({ change: edit.change, start, end: start + edit.text.length, text: edit.text, replaced });
      }
      text = result + text.slice(copied);
    }
    return { text, written };
  }
}

const identity = ({ start, end, text }: AppliedEdit): string => `${start} ${end} ${text}`;
