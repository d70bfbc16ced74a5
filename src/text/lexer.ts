import {
  BYTE_ORDER_MARK,
  Char,
  charTable,
  continuationAt,
  endOfComment,
  endOfDirective,
  endOfLiteral,
  IS_WORD_PART,
  isDigit,
} from "./scan.ts";
import type { Span } from "./span.ts";

/** A `directive` token is a whole preprocessor line with its continuations. */
export type TokenKind = "word" | "number" | "string" | "character" | "punctuation" | "directive";

/** `>` never joins another `>`, so that template argument lists close one by one. */
export interface Lexeme extends Span {
  readonly kind: TokenKind;
  readonly text: string;
}

/** Called after each `{` with the tokens so far. Returns the offset at which to go on. */
type AfterBrace = (tokens: readonly Lexeme[], offset: number) => number;

const IS_WORD_START = charTable((character) => /[A-Za-z_$\x80-\xff]/.test(character));
const STANDS_ALONE = charTable((character) => "()[]{},;?~".includes(character));
const MAY_START_PAIR = charTable((character) => ":-+<>=!&|*/%^.#".includes(character));
const MAY_END_PAIR = charTable((character) => ":-+<>=&|.#".includes(character));
const LONG_PUNCTUATION = /<<<|<=>|<<=|->\*|\.\.\.|::|->|\+\+|--|<<|&&|\|\||##|[-+<>=!&|*/%^]=/y;
const NUMBER = /(?:[eEpP][+-]|[\w.]|'\w)+/y;
const STRING_PREFIX = /^(?:u8|[uUL])?R?$/;

function endOfMatch(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start + 1;
}

/** The kind of the token at `start`, which is no plain word. */
function kindAt(text: string, start: number, limit: number, mayBeDirective: boolean): TokenKind {
  const code = text.charCodeAt(start);
  if (code === Char.Quote || IS_WORD_START[code]) return "string";
  if (code === Char.Apostrophe) return "character";
  if (code === Char.Hash && mayBeDirective) return "directive";
  return isDigit(code) || (code === Char.Dot && start + 1 < limit && isDigit(text.charCodeAt(start + 1)))
    ? "number"
    : "punctuation";
}

function endOfPunctuation(text: string, start: number, limit: number, before: readonly Lexeme[]): number {
  const code = text.charCodeAt(start);
  const next = start + 1 < limit ? text.charCodeAt(start + 1) : 0;
  if (code === Char.Colon && next === Char.Colon) return start + 2;
  return MAY_START_PAIR[code] && MAY_END_PAIR[next] ? endOfOperator(text, start, limit, before) : start + 1;
}

function endOfOperator(text: string, start: number, limit: number, before: readonly Lexeme[]): number {
  const end = Math.min(endOfMatch(LONG_PUNCTUATION, text, start), limit);
  return end - start === 3 && text.startsWith("<<<", start) && before.at(-1)?.text === "operator" ? end - 1 : end;
}

function endOfValue(kind: TokenKind, text: string, start: number, limit: number): number {
  if (kind === "number") return endOfMatch(NUMBER, text, start);
  if (kind === "directive") return Math.min(endOfDirective(text, start), limit);
  return endOfLiteral(text, kind === "string" ? text.indexOf('"', start) : start);
}

/** The end of the word at `start`, or `start` if the word is the prefix of a string. */
function endOfWord(text: string, start: number, limit: number): number {
  let end = start + 1;
  while (end < limit && IS_WORD_PART[text.charCodeAt(end)]) end++;
  return end < limit && text.charCodeAt(end) === Char.Quote && STRING_PREFIX.test(text.slice(start, end)) ? start : end;
}

/** The end of the comment or the continuation at `start`, or `start` if there is none. */
function endOfGap(text: string, start: number): number {
  return text.charCodeAt(start) === Char.Backslash ? start + continuationAt(text, start) : endOfComment(text, start);
}

/**
 * Splits C++ text into tokens. Comments and white space are left out. In a directive, `#` is an operator.
 * All that is rare stays out of this loop, since V8 compiles it anew whenever it takes a new way.
 */
export function lex<Owner>(
  text: string,
  from: number,
  to: number,
  file: Owner,
  inDirective = false,
  afterBrace?: AfterBrace,
): (Lexeme & { file: Owner })[] {
  const limit = Math.min(to, text.length);
  const tokens: (Lexeme & { file: Owner })[] = [];
  let offset = afterByteOrderMark(text, from);
  let mayBeDirective = !inDirective;

  while (offset < limit) {
    const start = offset;
    const code = text.charCodeAt(offset++);
    if (code <= Char.Space) {
      if (code === Char.LineFeed) mayBeDirective = !inDirective;
      continue;
    }
    let kind: TokenKind = "punctuation";
    if (!STANDS_ALONE[code]) {
      kind = "word";
      offset = IS_WORD_START[code] ? endOfWord(text, start, limit) : endOfGap(text, start);
      if (offset === start) {
        kind = kindAt(text, start, limit, mayBeDirective);
        offset =
          kind === "punctuation" ? endOfPunctuation(text, start, limit, tokens) : endOfValue(kind, text, start, limit);
      } else if (!IS_WORD_START[code]) continue;
    }
    mayBeDirective = false;
    tokens.push({ kind, text: text.slice(start, offset), start, end: offset, file });
    if (code === Char.OpeningBrace && afterBrace) offset = afterBrace(tokens, offset);
  }
  return tokens;
}

const afterByteOrderMark = (text: string, offset: number): number =>
  offset === 0 && text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : offset;

/** The tokens of a condition, a macro's body or another piece of text that is no file. */
export function lexFragment(text: string): Lexeme[] {
  return lex(text, 0, text.length, undefined, true);
}
