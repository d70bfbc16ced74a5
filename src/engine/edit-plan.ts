import MagicString from "magic-string";
import type { SourceFile } from "../syntax/model.ts";
import { lastStartingBy, overlaps } from "../text/span.ts";
import type { Edit } from "./edit-builder.ts";

const isInsertion = ({ start, end }: Edit): boolean => start === end;
const isSame = (a: Edit, b: Edit): boolean => a.start === b.start && a.end === b.end && a.text === b.text;

/** Two insertions at one point collide, since their order may matter, unless both are shared lines. */
function collide(a: Edit, b: Edit): boolean {
  if (isInsertion(a) && isInsertion(b)) return a.start === b.start && !(a.isShared && b.isShared);
  return overlaps(a, b);
}

export const inTextOrder = (edits: readonly Edit[]): Edit[] =>
  edits.filter(({ isClaim }) => !isClaim).sort((a, b) => a.start - b.start || a.end - b.end);

/** The edits of several changes that can be applied together. */
export class EditPlan {
  /** Sorted by start. Only edits of one change may nest, inside its claims. */
  readonly #byFile = new Map<SourceFile, Edit[]>();
  readonly #longest = new Map<SourceFile, number>();

  /** `repeated`: all of it is planned already. `blocked`: it must wait for the next round. */
  fit(edits: readonly Edit[]): "free" | "repeated" | "blocked" {
    const real = edits.filter(({ isClaim }) => !isClaim);
    if (real.length > 0 && real.every((edit) => this.near(edit).some((other) => isSame(edit, other))))
      return "repeated";
    return edits.some((edit) => this.near(edit).some((other) => collide(edit, other))) ? "blocked" : "free";
  }

  add(edits: readonly Edit[]): void {
    for (const edit of edits) {
      if (edit.isShared && this.near(edit).some((other) => isSame(edit, other))) continue;
      const planned = this.#byFile.get(edit.file) ?? [];
      planned.splice(lastStartingBy(planned, edit.start) + 1, 0, edit);
      this.#byFile.set(edit.file, planned);
      this.#longest.set(edit.file, Math.max(this.#longest.get(edit.file) ?? 0, edit.end - edit.start));
    }
  }

  /** Each file that changes, with its edits in order and its new text. */
  *results(): Iterable<{ file: SourceFile; edits: readonly Edit[]; text: string }> {
    for (const [file, planned] of this.#byFile) {
      const edits = inTextOrder(planned);
      const text = new MagicString(file.text);
      for (const edit of edits) if (!isInsertion(edit)) text.update(edit.start, edit.end, edit.text);
      for (const edit of edits) if (isInsertion(edit)) text.appendLeft(edit.start, edit.text);
      if (text.toString() !== file.text) yield { file, edits, text: text.toString() };
    }
  }

  private near({ file, start, end }: Edit): Edit[] {
    const planned = this.#byFile.get(file) ?? [];
    return planned.slice(
      lastStartingBy(planned, start - (this.#longest.get(file) ?? 0) - 1) + 1,
      lastStartingBy(planned, end) + 1,
    );
  }
}
