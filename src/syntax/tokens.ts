import type { Lexeme } from "../text/lexer.ts";
import type { Place } from "./model.ts";

type Texts = readonly Pick<Lexeme, "text">[];

export const isOpening = (text: string | undefined): boolean => text === "(" || text === "[" || text === "{";
export const isClosing = (text: string | undefined): boolean => text === ")" || text === "]" || text === "}";

/** The index of the bracket that closes the one at `open`, or -1. */
export function closingBracket(tokens: Texts, open: number): number {
  let depth = 0;
  for (let index = open; index < tokens.length; index++) {
    const text = tokens[index]?.text;
    if (isOpening(text)) depth++;
    else if (isClosing(text) && --depth === 0) return index;
  }
  return -1;
}

/** The index of the bracket that opens the one at `close`, or -1. */
export function openingBracket(tokens: Texts, close: number): number {
  let depth = 0;
  for (let index = close; index >= 0; index--) {
    const text = tokens[index]?.text;
    if (isClosing(text)) depth++;
    else if (isOpening(text) && --depth === 0) return index;
  }
  return -1;
}

/** Bounds the search, so that a long run of comparisons costs linear time. */
const LONGEST_TEMPLATE_LIST = 2000;

function scanAngles(tokens: readonly Lexeme[], open: number, spacedIsComparison: boolean): number {
  const limit = Math.min(tokens.length, open + LONGEST_TEMPLATE_LIST);
  let depth = 1;
  let brackets = 0;
  for (let index = open + 1; index < limit; index++) {
    const token = tokens[index] as Lexeme;
    if (token.kind !== "punctuation") continue;
    const { text } = token;
    if (isOpening(text)) brackets++;
    else if (text === ";" || (isClosing(text) && --brackets < 0)) return -1;
    else if (brackets > 0) continue;
    else if (text === ">" && --depth === 0) return index;
    else if (text === "<") {
      const before = tokens[index - 1] as Lexeme;
      const spaced = before.end < token.start && token.end < (tokens[index + 1]?.start ?? 0);
      if (before.kind === "word" && !(spacedIsComparison && spaced && before.text !== "template")) depth++;
    }
  }
  return -1;
}

/** The index of the `>` that closes a template list at `open`, or -1 if the `<` cannot start one. */
export function closingAngle(tokens: readonly Lexeme[], open: number): number {
  const close = scanAngles(tokens, open, false);
  return close >= 0 ? close : scanAngles(tokens, open, true);
}

/** The index after the token at `index`, or after the whole bracket group or template list that it opens. */
export function skipGroup(tokens: readonly Lexeme[], index: number): number {
  const text = tokens[index]?.text;
  if (isOpening(text)) return closingBracket(tokens, index) + 1 || tokens.length;
  if (text === "<" && index > 0 && tokens[index - 1]?.kind === "word")
    return closingAngle(tokens, index) + 1 || index + 1;
  return index + 1;
}

/** Splits at the commas outside brackets and template lists. The preprocessor knows no such lists: `angles: false`. */
export function splitAtCommas<T extends Lexeme>(tokens: readonly T[], { angles = true } = {}): T[][] {
  const parts: T[][] = [];
  let partStart = 0;
  for (let index = 0; index < tokens.length; ) {
    const text = tokens[index]?.text;
    if (text === ",") {
      parts.push(tokens.slice(partStart, index));
      partStart = index + 1;
    }
    index = angles || text === "(" ? skipGroup(tokens, index) : index + 1;
  }
  if (tokens.length > 0) parts.push(tokens.slice(partStart));
  return parts;
}

/** The tokens' texts on one line, with a space wherever the source has a gap. */
export function spell(tokens: readonly Lexeme[]): string {
  let text = "";
  let previous: Lexeme | undefined;
  for (const token of tokens) {
    text += previous && previous.end !== token.start ? ` ${token.text}` : token.text;
    previous = token;
  }
  return text;
}

/** The place from the start of `first` to the end of `last`. */
export function between(first: Place, last: Place): Place {
  return { file: first.file, start: first.start, end: last.end };
}

/** The index of the last `<` whose list ends at `close`, or -1. */
export const openingAngle = (tokens: readonly Lexeme[], close: number): number =>
  tokens.findLastIndex(({ text }, at) => at < close && text === "<" && closingAngle(tokens, at) === close);
