import { displayText } from "./layout.ts";
import { displayPath } from "./paths.ts";
import { BYTE_ORDER_MARK } from "./scan.ts";
import { lastStartingBy } from "./span.ts";

/** Lines and columns count from 1 in the original text; a column counts characters as an editor shows them. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

function lineStartsOf(text: string): Uint32Array {
  const starts = [text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return new Uint32Array(starts);
}

/** A file as it was read. */
export class Original {
  #lineStarts: Uint32Array | undefined;
  #latest = { offset: 0, column: 1 };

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
    const line = Math.max(lastStartingBy(starts, offset), 0);
    const lineStart = starts[line] as number;
    // Findings come in order, and one long line may have thousands.
    const last = this.#latest;
    const goesOn = last.offset >= lineStart && last.offset <= offset && text.charCodeAt(last.offset) < 0x80;
    const from = goesOn ? last : { offset: lineStart, column: 1 };
    this.#latest = { offset, column: from.column + displayText(text.slice(from.offset, offset)).length };
    return { file: displayPath(this.path), line: line + 1, column: this.#latest.column };
  }
}
