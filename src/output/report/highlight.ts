import { isKeyword, looksLikeMacro } from "../../text/keywords.ts";
import { displayText } from "../../text/layout.ts";
import { type Lexeme, lexFragment } from "../../text/lexer.ts";
import { BYTE_ORDER_MARK } from "../../text/scan.ts";
import { itemAt, type Span } from "../../text/span.ts";
import type { Line, Piece } from "./data.ts";

/** Classes of the style sheet: plain, comment, keyword, string, number, macro or directive. */
const CLASSES = ["", "c", "k", "s", "n", "m"];
const [PLAIN, COMMENT, KEYWORD, STRING, NUMBER, MACRO] = [0, 1, 2, 3, 4, 5];
const CHANGED = 8;

/** These would hide or reorder what a reviewer reads. */
const INVISIBLE = /[^\P{Cc}\t]|[\u202a-\u202e\u2066-\u2069]/gu;

function styleOf({ kind, text }: Lexeme, previous: Lexeme | undefined): number {
  if (kind === "string" || kind === "character") return STRING;
  if (kind === "number") return NUMBER;
  if (text === "#" || previous?.text === "#" || looksLikeMacro(text)) return MACRO;
  return isKeyword(text) || text === "<<<" ? KEYWORD : PLAIN;
}

/** One version of a file, coloured by the lexer that the rules use, so GPU keywords and raw strings come out right. */
export class HighlightedText {
  /** Without their line breaks. */
  readonly lines: Span[] = [];
  readonly #styles: Uint8Array;

  constructor(private readonly text: string) {
    for (let start = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0; start < text.length; ) {
      const next = text.indexOf("\n", start) + 1 || text.length + 1;
      this.lines.push({ start, end: Math.max(start, next - (text[next - 2] === "\r" ? 2 : 1)) });
      start = next;
    }
    this.#styles = new Uint8Array(text.length).fill(COMMENT);
    lexFragment(text).forEach((token, index, tokens) => {
      const previous = tokens[index - 1];
      const followsBlanks = !text.slice(previous?.end ?? 0, token.start).includes("/");
      if (followsBlanks) this.#styles.fill(PLAIN, previous?.end ?? 0, token.start);
      this.#styles.fill(styleOf(token, previous), token.start, token.end);
    });
  }

  textOf(index: number): string {
    return this.text.slice(this.lines[index]?.start ?? 0, this.lines[index]?.end ?? 0);
  }

  /** `changed` are offsets into the line. */
  line(index: number, changed: readonly Span[] = []): Line {
    const { start = 0, end = 0 } = this.lines[index] ?? {};
    const styles = this.#styles
      .slice(start, end)
      .map((style, at) => (changed.length > 0 && itemAt(changed, at) ? style | CHANGED : style));
    const pieces: Piece[] = [];
    for (let from = 0, to = 1; from < styles.length; to++) {
      if (to < styles.length && styles[to] === styles[from]) continue;
      const style = styles[from] ?? PLAIN;
      const text = displayText(this.text.slice(start + from, start + to)).replace(INVISIBLE, "\ufffd");
      pieces.push(style === PLAIN ? text : [text, `${CLASSES[style % CHANGED]}${style >= CHANGED ? " x" : ""}`]);
      from = to;
    }
    return [index + 1, ...pieces];
  }
}
