import { relative, sep } from "node:path";
import { displayText } from "../syntax/layout.ts";
import { lastAtMost, lastStartingBy, type Span } from "../syntax/place.ts";
import { BYTE_ORDER_MARK } from "../syntax/scan.ts";
import { SourceFile } from "../syntax/source-file.ts";
import type { FileResult, Location } from "./change-set.ts";

/** Where an edit's text stands afterwards, and what it replaced. */
interface Replacement extends Span {
  readonly replaced: Span;
}

export const displayPath = (path: string): string => relative(process.cwd(), path).replaceAll(sep, "/");

function lineStartsOf(text: string): Uint32Array {
  const starts = [text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return new Uint32Array(starts);
}

/** A file as it was read. */
export class Original {
  #lineStarts: Uint32Array | undefined;

  constructor(
    readonly path: string,
    readonly text: string,
    /** `context` is read only because another file includes it. `new` does not exist yet. */
    readonly role: "given" | "context" | "new",
  ) {}

  locate(offset: number): Location {
    const { text } = this;
    this.#lineStarts ??= lineStartsOf(text);
    const starts = this.#lineStarts;
    const line = Math.max(
      lastAtMost(starts.length, (index) => starts[index] as number, offset),
      0,
    );
    const before = text.slice(starts[line], offset);
    return { file: displayPath(this.path), line: line + 1, column: displayText(before).length + 1 };
  }
}

/** One version of a file, with the way back to the original. It never changes. */
export class Document {
  constructor(
    readonly original: Original,
    readonly source: SourceFile,
    private readonly history: readonly (readonly Replacement[])[] = [],
  ) {}

  get result(): FileResult {
    const { path, text, role } = this.original;
    return {
      path: displayPath(path),
      absolutePath: path,
      before: text,
      after: this.source.text,
      isNew: role === "new",
    };
  }

  /** `edits` are in order, and `text` is their result. */
  edited(edits: readonly (Span & { readonly text: string })[], text: string): Document {
    let shift = 0;
    const replacements = edits.map(({ start, end, text: { length } }) => {
      const replacement = { start: start + shift, end: start + shift + length, replaced: { start, end } };
      shift += length - (end - start);
      return replacement;
    });
    return new Document(this.original, new SourceFile(this.source.path, text, this.source.shapes), [
      ...this.history,
      replacements,
    ]);
  }

  /** Text that an edit wrote maps to where that edit was made. */
  originalOffset(offset: number): number {
    return this.history.reduceRight((at, replacements) => {
      const last = replacements[lastStartingBy(replacements, at)];
      if (!last) return at;
      return at < last.end ? last.replaced.start : last.replaced.end + at - last.end;
    }, offset);
  }

  /** `undefined` if the span is not all original text. */
  originalSpan({ start, end }: Span): Span | undefined {
    const first = this.originalOffset(start);
    const span = { start: first, end: first + end - start };
    const isInsideEdit =
      start > 0 && this.originalOffset(start - 1) === first && this.originalOffset(start + 1) === first;
    return !isInsideEdit && this.original.text.slice(span.start, span.end) === this.source.text.slice(start, end)
      ? span
      : undefined;
  }

  locate(offset: number): Location {
    return this.original.locate(this.originalOffset(offset));
  }
}
