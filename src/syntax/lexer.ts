import type { Span } from "./place.ts";

/** A `directive` token is a whole preprocessor line with its continuations. */
export type TokenKind = "word" | "number" | "string" | "character" | "punctuation" | "directive";

/** `>` never joins another `>`, so that template argument lists close one by one. */
export interface Lexeme extends Span {
  readonly kind: TokenKind;
  readonly text: string;
}

export interface LexOptions<Owner> {
  readonly start?: number;
  readonly end?: number;
  /** `inside`: the text is part of a directive, where `#` is an operator. `only`: drop all other tokens. */
  readonly directives?: "inside" | "only";
  readonly file?: Owner;
}

export const BYTE_ORDER_MARK = "\xef\xbb\xbf";

const [TAB, LF, CR, SPACE, QUOTE, HASH, APOSTROPHE, STAR, DOT, SLASH, BACKSLASH] = [
  9, 10, 13, 32, 34, 35, 39, 42, 46, 47, 92,
];
const IS_WORD_PART = Uint8Array.from({ length: 256 }, (_, code) =>
  Number(code > 127 || /[\w$]/.test(String.fromCharCode(code))),
);
const MAY_START_PAIR = Uint8Array.from({ length: 256 }, (_, code) =>
  Number(":-+<>=!&|*/%^.#".includes(String.fromCharCode(code))),
);
const LONG_PUNCTUATION = /<<<|<=>|<<=|->\*|\.\.\.|::|->|\+\+|--|<<|&&|\|\||##|[-+<>=!&|*/%^]=/y;
const NUMBER = /(?:[eEpP][+-]|[\w.]|'\w)+/y;
const STRING_PREFIX = /^(?:u8|[uUL])?R?$/;
const RAW_STRING_OPENING = /"([^\s()\\]{0,16})\(/y;

/** The length of the backslash and line break at `offset`, or 0. Compilers allow blanks between the two. */
function continuationAt(text: string, offset: number): number {
  let next = offset + 1;
  for (let code = text.charCodeAt(next); code === SPACE || code === TAB || code === CR; code = text.charCodeAt(++next));
  return text.charCodeAt(next) === LF ? next + 1 - offset : 0;
}

function endOfLineComment(text: string, start: number): number {
  for (let offset = start; ; ) {
    const lineFeed = text.indexOf("\n", offset);
    if (lineFeed < 0) return text.length;
    const last = text.charCodeAt(lineFeed - 1) === CR ? lineFeed - 2 : lineFeed - 1;
    if (text.charCodeAt(last) !== BACKSLASH) return last + 1;
    offset = lineFeed + 1;
  }
}

/** The end of the comment that starts at `start`, or `start` if none does. */
export function endOfComment(text: string, start: number): number {
  if (text.charCodeAt(start) !== SLASH) return start;
  const second = text.charCodeAt(start + 1);
  if (second === SLASH) return endOfLineComment(text, start);
  if (second !== STAR) return start;
  const close = text.indexOf("*/", start + 2);
  return close < 0 ? text.length : close + 2;
}

/** A quote that is never closed, as in prose under `#if 0`, ends with its line. */
function endOfQuoted(text: string, start: number): number {
  const quote = text.charCodeAt(start);
  for (let offset = start + 1; offset < text.length; offset++) {
    const code = text.charCodeAt(offset);
    if (code === quote) return offset + 1;
    if (code === LF || code === CR) return offset;
    if (code === BACKSLASH) offset += Math.max(continuationAt(text, offset) - 1, 1);
  }
  return text.length;
}

function endOfRawString(text: string, quote: number): number {
  RAW_STRING_OPENING.lastIndex = quote;
  const opening = RAW_STRING_OPENING.exec(text);
  if (!opening) return endOfQuoted(text, quote);
  const closing = `)${opening[1]}"`;
  const close = text.indexOf(closing, quote);
  return close < 0 ? text.length : close + closing.length;
}

function endOfMatch(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start + 1;
}

const isDigit = (code: number): boolean => code >= 48 && code <= 57;

/** Splits C++ text into tokens. Comments and white space are left out. */
export function lex<Owner = undefined>(text: string, options: LexOptions<Owner> = {}): (Lexeme & { file: Owner })[] {
  const { end: limit = text.length, directives } = options;
  const file = options.file as Owner;
  const tokens: (Lexeme & { file: Owner })[] = [];
  let offset = options.start ?? 0;
  if (offset === 0 && text.startsWith(BYTE_ORDER_MARK)) offset = BYTE_ORDER_MARK.length;
  let atLineStart = true;
  let directiveStart = -1;

  const closeDirective = (end: number): void => {
    tokens.push({ kind: "directive", text: text.slice(directiveStart, end), start: directiveStart, end, file });
    directiveStart = -1;
  };

  while (offset < limit) {
    const code = text.charCodeAt(offset);
    if (code <= SPACE) {
      if (code === LF) {
        if (directiveStart >= 0) closeDirective(text.charCodeAt(offset - 1) === CR ? offset - 1 : offset);
        atLineStart = true;
      }
      offset++;
      continue;
    }
    const start = offset;
    if (code === SLASH) offset = endOfComment(text, start);
    else if (code === BACKSLASH) offset += continuationAt(text, start);
    if (offset > start) continue;

    let kind: TokenKind = "punctuation";
    if (isDigit(code) || (code === DOT && isDigit(text.charCodeAt(start + 1)))) {
      kind = "number";
      offset = endOfMatch(NUMBER, text, start);
    } else if (IS_WORD_PART[code]) {
      kind = "word";
      while (offset < limit && IS_WORD_PART[text.charCodeAt(offset)]) offset++;
      if (offset < limit && text.charCodeAt(offset) === QUOTE && STRING_PREFIX.test(text.slice(start, offset))) {
        kind = "string";
        offset = text[offset - 1] === "R" ? endOfRawString(text, offset) : endOfQuoted(text, offset);
      }
    } else if (code === QUOTE || code === APOSTROPHE) {
      kind = code === QUOTE ? "string" : "character";
      offset = endOfQuoted(text, start);
    } else if (code === HASH && atLineStart && directives !== "inside") {
      directiveStart = offset++;
    } else if (MAY_START_PAIR[code] && directives !== "only") {
      offset = Math.min(endOfMatch(LONG_PUNCTUATION, text, start), limit);
      if (offset - start === 3 && text.startsWith("<<<", start) && tokens.at(-1)?.text === "operator") offset--;
    } else offset++;

    atLineStart = false;
    if (directiveStart < 0 && directives !== "only")
      tokens.push({ kind, text: text.slice(start, offset), start, end: offset, file });
  }
  if (directiveStart >= 0) closeDirective(Math.min(offset, text.length));
  return tokens;
}

/** The tokens of a condition, a macro's body or another piece of text that is no file. */
export function lexFragment(text: string): Lexeme[] {
  return lex(text, { directives: "inside" });
}
