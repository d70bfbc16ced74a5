import { ATTRIBUTE_CALLS, EXTENSION_SPECIFIERS } from "../text/keywords.ts";
import type { Lexeme } from "../text/lexer.ts";
import { pairBrackets } from "./brackets.ts";
import type { MacroShapes } from "./macro-shape.ts";
import { closingAngle } from "./tokens.ts";

/** Looks at tokens by index, safely past either end, and steps over groups in constant time. */
export class TokenReader<Each extends Lexeme = Lexeme> {
  private partners: readonly number[] | undefined = undefined;
  private readonly end: Lexeme;
  private latestAsked = -1;
  private latestAnswer = -1;

  constructor(
    readonly source: string,
    readonly tokens: readonly Each[],
    readonly shapes: MacroShapes,
  ) {
    const end = tokens.at(-1)?.end ?? 0;
    // With `file` it has the layout of the lexer's tokens.
    this.end = { kind: "punctuation", text: "", start: end, end, file: undefined } as Lexeme;
  }

  at(index: number): Lexeme {
    return index >= 0 && index < this.tokens.length ? (this.tokens[index] as Lexeme) : this.end;
  }

  text(index: number): string {
    return index >= 0 && index < this.tokens.length ? (this.tokens[index] as Lexeme).text : "";
  }

  isWord(index: number): boolean {
    return this.at(index).kind === "word";
  }

  partner(index: number): number {
    this.partners ??= pairBrackets(this.tokens, this.shapes);
    return index >= 0 && index < this.partners.length ? (this.partners[index] as number) : -1;
  }

  /** The index after the token, or after the bracket group that it opens. */
  after(index: number): number {
    return Math.max(this.partner(index), index) + 1;
  }

  /** The index after a word and its parenthesised arguments, if it has any. */
  afterCall(index: number): number {
    return this.text(index + 1) === "(" ? this.after(index + 1) : index + 1;
  }

  afterMacro(index: number): number {
    return this.shapes(this.text(index))?.takesArguments ? this.afterCall(index) : index + 1;
  }

  /** The index after a template list, or `index` if none starts there. */
  afterAngles(index: number): number {
    return (this.text(index) === "<" && closingAngle(this.tokens, index) + 1) || index;
  }

  /** The index after one attribute, GPU specifier or macro for such, or `index` if none starts there. */
  afterAttribute(index: number): number {
    // Readers ask about one token several times in a row.
    if (index !== this.latestAsked) {
      this.latestAnswer = this.readAttribute(index);
      this.latestAsked = index;
    }
    return this.latestAnswer;
  }

  private readAttribute(index: number): number {
    const { kind, text } = this.at(index);
    if (kind !== "word") return text === "[" && this.text(index + 1) === "[" ? this.after(index) : index;
    if (EXTENSION_SPECIFIERS.has(text)) return index + 1;
    if (ATTRIBUTE_CALLS.has(text)) return this.afterCall(index);
    const shape = this.shapes(text);
    if (shape?.role !== "specifier") return index;
    if (!shape.takesArguments) return index + 1;
    return this.text(index + 1) === "(" ? this.after(index + 1) : index;
  }

  afterAttributes(first: number): number {
    let index = first;
    for (let next = this.afterAttribute(index); next > index; next = this.afterAttribute(index)) index = next;
    return index;
  }

  /** The tokens from `first` up to `end` that are neither directives, nor attributes, nor macros for attributes. */
  withoutAttributes(first: number, end: number): Each[] {
    const kept: Each[] = [];
    for (let index = this.afterAttributes(first); index < end; index = this.afterAttributes(index + 1))
      if (this.at(index).kind !== "directive") kept.push(this.tokens[index] as Each);
    return kept;
  }

  /** Whether the braces hold values, as in `struct Point origin{0, 0};`, and no members of a class. */
  isInitializer(open: number): boolean {
    if (this.text(open) !== "{" || this.text(open - 1) === "final") return false;
    const endsMember = ({ text }: Each, index: number, all: readonly Each[]): boolean =>
      text === ";" || (text === "{" && all[index - 1]?.text === ")") || this.shapes(text)?.role === "statement";
    return !this.tokens.slice(open, this.after(open)).some(endsMember);
  }

  /** The standard specifiers that a macro at the index writes. */
  keywordsAt(index: number): readonly string[] {
    return (this.isWord(index) && this.shapes(this.text(index))?.keywords) || [];
  }

  afterDirectives(first: number): number {
    let index = first;
    while (this.at(index).kind === "directive") index++;
    return index;
  }

  startsLine(index: number): boolean {
    return index <= 0 || this.source.slice(this.at(index - 1).end, this.at(index).start).includes("\n");
  }
}
