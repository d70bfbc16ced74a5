import type { AppliedChange, AppliedEdit } from "../engine/applied-change.ts";
import { Overlay } from "../toolchain/overlay.ts";

/** Text that a change wrote, where it stands now. */
export interface Written {
  readonly change: AppliedChange;
  readonly start: number;
  readonly end: number;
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
      written = written.map(({ change, start, end }) => ({ change, start: moved(start), end: moved(end) }));
      for (const edit of edits) {
        const start = starts.get(identity(edit)) ?? 0;
        written.push({ change: edit.change, start, end: start + edit.text.length });
      }
      text = result + text.slice(copied);
    }
    return { text, written };
  }
}

const identity = ({ start, end, text }: AppliedEdit): string => `${start} ${end} ${text}`;
