import { createHash } from "node:crypto";
import { memo } from "../memo.ts";
import { displayText } from "./layout.ts";
import { displayPath } from "./paths.ts";
import { BYTE_ORDER_MARK } from "./scan.ts";
import { lastStartingBy, type Span } from "./span.ts";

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

/** What tells a line from the file's others, wherever it moves. */
export interface LineIdentity {
  /** Of its text without the blanks around it. */
  readonly hash: string;
  /** Among the lines that read the same: which one it is, and how many there are. */
  readonly ordinal: number;
  readonly twins: { count: number };
  /** If there are several: the hash of the nearest line of code above with no twin, so that a swap shows. */
  readonly landmark?: string;
}

interface Line {
  readonly text: string;
  readonly ordinal: number;
  readonly twins: { count: number };
  landmark?: Line;
  hash?: string;
}

function linesOf(text: string): Line[] {
  const seen = new Map<string, { count: number }>();
  const lines = text.split("\n").map((written): Line => {
    const text = written.replace(BYTE_ORDER_MARK, "").trim();
    const twins = memo(seen, text, () => ({ count: 0 }));
    return { text, twins, ordinal: ++twins.count };
  });
  let landmark: Line | undefined;
  for (const line of lines) {
    if (line.twins.count > 1) line.landmark = landmark;
    else if (/^\w/.test(line.text)) landmark = line;
  }
  return lines;
}

function hashOf(line: Line): string {
  line.hash ??= digest(line.text);
  return line.hash;
}

export const digest = (...parts: readonly unknown[]): string =>
  createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 16);

/** A file as it was read. */
export class Original {
  #lineStarts: Uint32Array | undefined;
  #lines: Line[] | undefined;
  #latest = { offset: 0, column: 1 };

  constructor(
    readonly path: string,
    readonly text: string,
    /** `context` is read only because another file includes it. `new` does not exist yet. */
    readonly role: "given" | "context" | "new",
  ) {}

  /** `line` counts from 1. */
  identityOf(line: number): LineIdentity {
    this.#lines ??= linesOf(this.text);
    const found = this.#lines[line - 1] ?? { text: "", ordinal: 1, twins: { count: 1 } };
    const { ordinal, twins, landmark } = found;
    return { hash: hashOf(found), ordinal, twins, landmark: landmark && hashOf(landmark) };
  }

  /** The hashes of the lines that the span lies on. */
  hashesOf({ start, end }: Span): string[] {
    this.#lineStarts ??= lineStartsOf(this.text);
    const starts = this.#lineStarts;
    const [first = 0, last = 0] = [start, end].map((offset) => Math.max(lastStartingBy(starts, offset), 0));
    return Array.from({ length: last - first + 1 }, (_, index) => this.identityOf(first + index + 1).hash);
  }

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
