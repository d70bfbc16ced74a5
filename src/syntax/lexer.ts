import type { Span } from "./place.ts";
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
  /** The text is part of a directive, where `#` is an operator. */
  readonly inDirective?: boolean;
  readonly file?: Owner;
  /** Called after each `{` with the tokens so far. Returns the offset at which to go on. */
  readonly afterBrace?: (tokens: readonly Lexeme[], offset: number) => number;
}

const MAY_START_PAIR = charTable((character) => ":-+<>=!&|*/%^.#".includes(character));
const MAY_END_PAIR = charTable((character) => ":-+<>=&|.#".includes(character));
const LONG_PUNCTUATION = /<<<|<=>|<<=|->\*|\.\.\.|::|->|\+\+|--|<<|&&|\|\||##|[-+<>=!&|*/%^]=/y;
const NUMBER = /(?:[eEpP][+-]|[\w.]|'\w)+/y;
const STRING_PREFIX = /^(?:u8|[uUL])?R?$/;

function endOfMatch(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start + 1;
}

/** Splits C++ text into tokens. Comments and white space are left out. */
export function lex<Owner = undefined>(text: string, options: LexOptions<Owner> = {}): (Lexeme & { file: Owner })[] {
  const { inDirective = false, afterBrace } = options;
  const limit = Math.min(options.end ?? text.length, text.length);
  const file = options.file as Owner;
  const tokens: (Lexeme & { file: Owner })[] = [];
  let offset = options.start ?? 0;
  if (offset === 0 && text.startsWith(BYTE_ORDER_MARK)) offset = BYTE_ORDER_MARK.length;
  let atLineStart = true;

  while (offset < limit) {
    const code = text.charCodeAt(offset);
    if (code <= Char.Space) {
      if (code === Char.LineFeed) atLineStart = true;
      offset++;
      continue;
    }
    const start = offset;
    if (code === Char.Slash) offset = endOfComment(text, start);
    else if (code === Char.Backslash) offset += continuationAt(text, start);
    if (offset > start) continue;

    const next = start + 1 < limit ? text.charCodeAt(start + 1) : 0;
    let kind: TokenKind = "punctuation";
    if (isDigit(code) || (code === Char.Dot && isDigit(next))) {
      kind = "number";
      offset = endOfMatch(NUMBER, text, start);
    } else if (IS_WORD_PART[code]) {
      kind = "word";
      while (offset < limit && IS_WORD_PART[text.charCodeAt(offset)]) offset++;
      if (offset < limit && text.charCodeAt(offset) === Char.Quote && STRING_PREFIX.test(text.slice(start, offset))) {
        kind = "string";
        offset = endOfLiteral(text, offset);
      }
    } else if (code === Char.Quote || code === Char.Apostrophe) {
      kind = code === Char.Quote ? "string" : "character";
      offset = endOfLiteral(text, start);
    } else if (code === Char.Hash && atLineStart && !inDirective) {
      kind = "directive";
      offset = Math.min(endOfDirective(text, start), limit);
    } else if (code === Char.Colon && next === Char.Colon) {
      offset += 2;
    } else if (MAY_START_PAIR[code] && MAY_END_PAIR[next]) {
      offset = Math.min(endOfMatch(LONG_PUNCTUATION, text, start), limit);
      if (offset - start === 3 && text.startsWith("<<<", start) && tokens.at(-1)?.text === "operator") offset--;
    } else offset++;

    atLineStart = false;
    const token = { kind, text: text.slice(start, offset), start, end: offset, file };
    tokens.push(token);
    if (afterBrace && code === Char.OpeningBrace) offset = afterBrace(tokens, offset);
  }
  return tokens;
}

/** The tokens of a condition, a macro's body or another piece of text that is no file. */
export function lexFragment(text: string): Lexeme[] {
  return lex(text, { inDirective: true });
}
