import { BYTE_ORDER_MARK, endOfComment } from "./scan.ts";
import type { Span } from "./span.ts";

/** Where the line that holds `offset` starts. A byte order mark belongs to no line. */
export function lineStart(text: string, offset: number): number {
  const start = offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
  return start === 0 && offset > 0 && text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : start;
}

/** Where the line that holds `offset` ends, before its line break. */
export function lineEnd(text: string, offset: number): number {
  const lineFeed = text.indexOf("\n", offset);
  if (lineFeed < 0) return text.length;
  return text[lineFeed - 1] === "\r" && lineFeed > offset ? lineFeed - 1 : lineFeed;
}

export function nextLineStart(text: string, offset: number): number {
  return text.indexOf("\n", offset) + 1 || text.length;
}

export function skipBlanks(text: string, offset: number): number {
  let end = offset;
  while (text[end] === " " || text[end] === "\t") end++;
  return end;
}

export function skipBlanksBack(text: string, offset: number): number {
  let start = offset;
  while (text[start - 1] === " " || text[start - 1] === "\t") start--;
  return start;
}

export function startsLine(text: string, offset: number): boolean {
  return skipBlanksBack(text, offset) === lineStart(text, offset);
}

export function endsLine(text: string, offset: number): boolean {
  return /^[\r\n]?$/.test(text.charAt(skipBlanks(text, offset)));
}

export function indentationAt(text: string, offset: number): string {
  const start = lineStart(text, offset);
  return text.slice(start, skipBlanks(text, start));
}

/** The line break in use at `offset`. */
export function newlineAt(text: string, offset: number): string {
  const after = text.indexOf("\n", offset);
  return text[(after < 0 ? text.lastIndexOf("\n") : after) - 1] === "\r" ? "\r\n" : "\n";
}

/** `offset`, or the end of the comments that follow it if they close its line. */
export function afterTrailingComments(text: string, offset: number): number {
  let end = offset;
  for (let next = skipBlanks(text, end); endOfComment(text, next) > next; next = skipBlanks(text, end))
    end = endOfComment(text, next);
  return endsLine(text, end) ? end : offset;
}

/** The span with what would be left dangling without it: its whole lines if it has them alone, else one run of blanks. */
export function withOwnSpace(text: string, { start, end }: Span): Span {
  if (!endsLine(text, end)) {
    const closesGroup = /[),;]/.test(text.charAt(end)) && !startsLine(text, start);
    const isGlued = /[\w)\]]/.test(text.charAt(start - 1)) && skipBlanks(text, end) > end;
    return closesGroup
      ? { start: skipBlanksBack(text, start), end }
      : { start, end: isGlued ? end : skipBlanks(text, end) };
  }
  const first = skipBlanksBack(text, start);
  if (!startsLine(text, start)) return { start: first, end };
  // Without its last line break, a macro would go on into the next line.
  const [splice] = /\\\r?\n$/.exec(text.slice(Math.max(first - 3, 0), first)) ?? [];
  return splice
    ? { start: skipBlanksBack(text, first - splice.length), end: lineEnd(text, end) }
    : { start: first, end: nextLineStart(text, end) };
}

/** Text that holds one character per byte, as a person reads it. */
export function displayText(bytes: string): string {
  return /[^\0-\x7f]/.test(bytes) ? Buffer.from(bytes, "latin1").toString("utf8") : bytes;
}
