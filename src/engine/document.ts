import type { SourceFile } from "../syntax/model.ts";
import { ParsedFile } from "../syntax/source-file.ts";
import type { Original } from "../text/original.ts";
import { displayPath } from "../text/paths.ts";
import { lastStartingBy, type Span } from "../text/span.ts";
import type { FileResult, Landmark, Location } from "./change-set.ts";

/** Where an edit's text stands afterwards, and what it replaced. */
interface Replacement extends Span {
  readonly replaced: Span;
}

const MANY_EDITS = 50;
const LANDMARK_DISTANCE = 2048;

/** One version of a file, with the way back to the original. It never changes. */
export class Document {
  constructor(
    readonly original: Original,
    readonly source: SourceFile,
    private readonly history: readonly (readonly Replacement[])[] = [],
  ) {}

  /** The length of each version, from the original to this one. */
  get lengths(): number[] {
    let { length } = this.original.text;
    const lengths = [length];
    for (const replacements of this.history) {
      const last = replacements.at(-1);
      length += last ? last.end - last.replaced.end : 0;
      lengths.push(length);
    }
    return lengths;
  }

  get result(): FileResult {
    const { path, text, role } = this.original;
    const result = {
      path: displayPath(path),
      absolutePath: path,
      before: text,
      after: this.source.text,
      isNew: role === "new",
    };
    const editCount = this.history.reduce((count, { length }) => count + length, 0);
    return editCount > MANY_EDITS ? { ...result, landmarks: this.landmarks() } : result;
  }

  /** The ends of line breaks that no edit has touched. */
  private landmarks(): Landmark[] {
    const { text } = this.source;
    const landmarks: Landmark[] = [];
    for (let lineFeed = text.indexOf("\n", LANDMARK_DISTANCE); lineFeed >= 0; ) {
      const before = this.originalSpan({ start: lineFeed, end: lineFeed + 1 })?.end ?? 0;
      const isLandmark = before > (landmarks.at(-1)?.before ?? 0);
      if (isLandmark) landmarks.push({ before, after: lineFeed + 1 });
      lineFeed = text.indexOf("\n", lineFeed + (isLandmark ? LANDMARK_DISTANCE : 1));
    }
    return landmarks;
  }

  /** `edits` are in order, and `text` is their result. */
  edited(edits: readonly (Span & { readonly text: string })[], text: string): Document {
    let shift = 0;
    const replacements = edits.map(({ start, end, text: { length } }) => {
      const replacement = { start: start + shift, end: start + shift + length, replaced: { start, end } };
      shift += length - (end - start);
      return replacement;
    });
    const source = new ParsedFile(this.source.path, text, this.source.shapes);
    return new Document(this.original, source, [...this.history, replacements]);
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

  /** The original text that the span has come from. */
  originOf({ start, end }: Span): Span {
    const first = this.originalOffset(start);
    return { start: first, end: Math.max(this.originalOffset(end), first) };
  }

  locate(offset: number): Location {
    return this.original.locate(this.originalOffset(offset));
  }
}
