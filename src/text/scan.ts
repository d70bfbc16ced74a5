// Finds where comments, literals and directives end, without making tokens.
import type { Span } from "./span.ts";

export const BYTE_ORDER_MARK = "\xef\xbb\xbf";

/** The bundler inlines an enum's members, which matters in these loops. */
export enum Char {
  Tab = 9,
  LineFeed = 10,
  Return = 13,
  Space = 32,
  Quote = 34,
  Hash = 35,
  Apostrophe = 39,
  Star = 42,
  Dot = 46,
  Slash = 47,
  Colon = 58,
  Backslash = 92,
  OpeningBrace = 123,
}

export const charTable = (test: (character: string) => boolean): Uint8Array =>
  Uint8Array.from({ length: 256 }, (_, code) => Number(test(String.fromCharCode(code))));

export const IS_WORD_PART = charTable((character) => /[\w$\x80-\xff]/.test(character));
export const isDigit = (code: number): boolean => code >= 48 && code <= 57;

const RAW_STRING_OPENING = /"([^\s()\\]{0,16})\(/y;
const IN_DIRECTIVE = /[\n\\/"']/g;
const BEFORE_DIRECTIVE = /[#/"']/g;

/** The length of the backslash and line break at `offset`, or 0. Compilers allow blanks between the two. */
export function continuationAt(text: string, offset: number): number {
  let next = offset + 1;
  let code = text.charCodeAt(next);
  while (code === Char.Space || code === Char.Tab || code === Char.Return) code = text.charCodeAt(++next);
  return code === Char.LineFeed ? next + 1 - offset : 0;
}

function endOfLineComment(text: string, start: number): number {
  for (let offset = start; ; ) {
    const lineFeed = text.indexOf("\n", offset);
    if (lineFeed < 0) return text.length;
    const last = text.charCodeAt(lineFeed - 1) === Char.Return ? lineFeed - 2 : lineFeed - 1;
    if (text.charCodeAt(last) !== Char.Backslash) return last + 1;
    offset = lineFeed + 1;
  }
}

/** The end of the comment that starts at `start`, or `start` if none does. */
export function endOfComment(text: string, start: number): number {
  if (text.charCodeAt(start) !== Char.Slash) return start;
  const second = text.charCodeAt(start + 1);
  if (second === Char.Slash) return endOfLineComment(text, start);
  if (second !== Char.Star) return start;
  const close = text.indexOf("*/", start + 2);
  return close < 0 ? text.length : close + 2;
}

/** A quote that is never closed, as in prose under `#if 0`, ends with its line. */
function endOfQuoted(text: string, start: number): number {
  const quote = text.charCodeAt(start);
  for (let offset = start + 1; offset < text.length; offset++) {
    const code = text.charCodeAt(offset);
    if (code === quote) return offset + 1;
    if (code === Char.LineFeed || code === Char.Return) return offset;
    if (code === Char.Backslash) offset += Math.max(continuationAt(text, offset) - 1, 1);
  }
  return text.length;
}

/** The end of the string or character literal whose opening quote is at `quote`. */
export function endOfLiteral(text: string, quote: number): number {
  RAW_STRING_OPENING.lastIndex = quote;
  const isRaw = text[quote - 1] === "R" && /(?:^|\W)(?:u8|[uUL])?R$/.test(text.slice(Math.max(quote - 4, 0), quote));
  const opening = isRaw ? RAW_STRING_OPENING.exec(text) : null;
  if (!opening) return endOfQuoted(text, quote);
  const closing = `)${opening[1]}"`;
  const close = text.indexOf(closing, quote);
  return close < 0 ? text.length : close + closing.length;
}

function isDigitSeparator(text: string, apostrophe: number): boolean {
  let start = apostrophe;
  while (
    apostrophe - start < 64 &&
    (IS_WORD_PART[text.charCodeAt(start - 1)] || (start < apostrophe && /^\w'$/.test(text.slice(start - 2, start))))
  )
    start--;
  return start < apostrophe && isDigit(text.charCodeAt(start)) && IS_WORD_PART[text.charCodeAt(apostrophe + 1)] === 1;
}

/** The offset after the comment or literal at `offset`, or else after that one character. */
export function stepOver(text: string, offset: number): number {
  const code = text.charCodeAt(offset);
  if (code === Char.Quote || (code === Char.Apostrophe && !isDigitSeparator(text, offset)))
    return endOfLiteral(text, offset);
  return Math.max(endOfComment(text, offset), offset + 1);
}

/** The next match of a global pattern for one character, or the end of the text. */
export function nextOf(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex - 1 : text.length;
}

/** Where the directive that starts at `hash` ends, before its line break. */
export function endOfDirective(text: string, hash: number): number {
  for (
    let offset = nextOf(IN_DIRECTIVE, text, hash);
    offset < text.length;
    offset = nextOf(IN_DIRECTIVE, text, offset)
  ) {
    const code = text.charCodeAt(offset);
    if (code === Char.LineFeed) return text.charCodeAt(offset - 1) === Char.Return ? offset - 1 : offset;
    offset = code === Char.Backslash ? offset + Math.max(continuationAt(text, offset), 1) : stepOver(text, offset);
  }
  return text.length;
}

const BEFORE_COMMENT = /[/"']/g;

/** The text with blanks in place of its comments, so that offsets hold. Line breaks in a comment are blanks too. */
export function withoutComments(text: string): string {
  const parts: string[] = [];
  let copied = 0;
  for (let at = nextOf(BEFORE_COMMENT, text, 0); at < text.length; ) {
    const end = stepOver(text, at);
    if (text.charCodeAt(at) === Char.Slash && end > at + 1) {
      parts.push(text.slice(copied, at), " ".repeat(end - at));
      copied = end;
    }
    at = nextOf(BEFORE_COMMENT, text, end);
  }
  return copied === 0 ? text : parts.join("") + text.slice(copied);
}

export function findDirectives(text: string): Span[] {
  const spans: Span[] = [];
  // Where the last comment ends that has nothing but blanks and comments before it on its line.
  let blankUntil = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
  for (
    let offset = nextOf(BEFORE_DIRECTIVE, text, 0);
    offset < text.length;
    offset = nextOf(BEFORE_DIRECTIVE, text, offset)
  ) {
    const start = offset;
    let before = start;
    while (
      before > blankUntil &&
      text.charCodeAt(before - 1) <= Char.Space &&
      text.charCodeAt(before - 1) !== Char.LineFeed
    )
      before--;
    const startsLine = before === blankUntil || text.charCodeAt(before - 1) === Char.LineFeed;
    const isDirective = startsLine && text.charCodeAt(start) === Char.Hash;
    offset = isDirective ? endOfDirective(text, start) : stepOver(text, start);
    if (isDirective) spans.push({ start, end: offset });
    else if (startsLine && text.startsWith("/*", start)) blankUntil = offset;
  }
  return spans;
}
