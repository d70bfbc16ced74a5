import { isKeyword, looksLikeMacro, STATEMENT_KEYWORDS, wordSet } from "../text/keywords.ts";
import type { Lexeme } from "../text/lexer.ts";
import { chooseBranches } from "./branch-choice.ts";
import { readName } from "./declaration-head.ts";
import { chevronsAt } from "./launches.ts";
import type { Place } from "./model.ts";
import { TokenReader } from "./token-reader.ts";

/**
 * How much to hide from the grammar. Each level is tried only where the one before leaves errors.
 * `extensions`: GPU attributes and their macros, launch configurations, directives.
 * `macros`: also the arguments of macros and of `asm`, which need not be expressions, and the names of operators.
 * `templates`: also template argument lists, where the grammar has gaps.
 */
export const MASK_LEVELS = ["extensions", "macros", "templates"] as const;
export type MaskLevel = (typeof MASK_LEVELS)[number];

const ASM = wordSet("asm __asm__ __asm");
const CASTS = wordSet("static_cast const_cast reinterpret_cast dynamic_cast");
const BEFORE_STATEMENT = wordSet("; { } : else ) do");
const SIZE_WORDS = wordSet("unsigned signed long short");
const UNDERSCORE = 95;

function isWholeStatements(branch: readonly Lexeme[]): boolean {
  const code = branch.filter(({ kind }) => kind !== "directive");
  return code.length === 0 || (code[0]?.text !== "else" && [";", "}"].includes(code.at(-1)?.text ?? ""));
}

/** Writes the tokens that the grammar should see into a blank text of the same length. */
class Masker {
  private readonly output: Buffer;
  private previous = ";";

  constructor(
    private readonly place: Place,
    private readonly reader: TokenReader,
    private readonly level: MaskLevel,
  ) {
    this.output = Buffer.alloc(place.end - place.start, " ");
  }

  run(): string {
    for (let index = 0; index < this.reader.tokens.length; ) index = this.step(index);
    return this.output.toString("latin1");
  }

  private write(offset: number, text: string): void {
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      this.output[offset - this.place.start + index] = code > 127 ? UNDERSCORE : code;
    }
    this.previous = text;
  }

  private keep(index: number): number {
    this.write(this.reader.at(index).start, this.reader.text(index));
    return index + 1;
  }

  private step(index: number): number {
    const { reader } = this;
    const { kind, text } = reader.at(index);
    const afterAttribute = reader.afterAttribute(index);
    if (afterAttribute > index) return afterAttribute;
    if (kind === "word") return this.word(index);
    if (kind === "string" && this.level !== "extensions") return this.adjacentStrings(index);
    if (!text.startsWith("<")) return this.keep(index);
    const chevrons = chevronsAt(reader.tokens, index);
    if (chevrons) return chevrons.last + 1;
    return this.level === "templates" ? this.templateList(index) : this.keep(index);
  }

  private word(index: number): number {
    const { reader } = this;
    const { text, start } = reader.at(index);
    const shape = reader.shapes(text);
    if (text === "restrict" && this.previous === ")") return reader.afterCall(index);
    if (this.level === "templates" && (text === "typename" || text === "template")) return index + 1;
    if (ASM.has(text) && this.level !== "extensions") {
      this.write(start, "_");
      return reader.afterCall(reader.isWord(index + 1) ? index + 1 : index);
    }
    if (text === "operator" && this.level !== "extensions") {
      this.write(start, "_");
      return readName(reader, index).next;
    }
    // The grammar knows `int(x)`, but not `unsigned(x)`.
    if (
      SIZE_WORDS.has(text) &&
      reader.text(index + 1) === "(" &&
      !["*", "&"].includes(reader.text(index + 2)) &&
      (!reader.isWord(index - 1) || this.previous === "return")
    ) {
      this.write(start, "int");
      return index + 1;
    }
    if (text.endsWith("IF_CONSTEXPR")) {
      this.write(start, "if");
      return index + 1;
    }
    if (isKeyword(text) || !(shape || looksLikeMacro(text))) return this.keep(index);
    if (shape?.role === "lambda") this.write(start, "[]");
    else if (shape?.braces) this.write(start, (shape.braces > 0 ? "{" : "}").repeat(Math.abs(shape.braces)));
    else if (!shape?.role.endsWith("namespace")) return this.macro(index);
    return reader.afterMacro(index);
  }

  private macro(index: number): number {
    const { reader } = this;
    const shape = reader.shapes(reader.text(index));
    const next = shape ? reader.afterMacro(index) : reader.afterCall(index);
    const hasArguments = next > index + 1;
    const following = reader.at(next);
    const endsStatement =
      following.text === "}" ||
      STATEMENT_KEYWORDS.has(following.text) ||
      (following.text === "{" && (hasArguments || shape)) ||
      ((following.kind === "word" || following.text === "::") && reader.startsLine(next));
    const isStatement = shape?.role === "statement" && shape.takesArguments === hasArguments && following.text !== ";";
    if (BEFORE_STATEMENT.has(this.previous) && (endsStatement || isStatement)) return this.statementMacro(index, next);
    if (!hasArguments || this.level === "extensions") return this.keep(index);
    // One long name reads as a type and as a value, and keeps the call's extent.
    this.write(reader.at(index).start, "_".repeat(reader.at(next - 1).end - reader.at(index).start));
    return next;
  }

  /** A macro that is used without a semicolon gets one, or vanishes if it heads a block. */
  private statementMacro(index: number, next: number): number {
    const { reader } = this;
    const { end } = reader.at(next - 1);
    if (reader.text(next) === "{") return next;
    if (this.level === "extensions" && next > index + 1 && end < reader.at(next).start) {
      for (let inner = this.keep(index); inner < next; ) inner = this.step(inner);
      this.write(end, ";");
    } else this.write(end - 1, ";");
    return next;
  }

  /** Macros between string literals are strings themselves. */
  private adjacentStrings(index: number): number {
    const { reader } = this;
    let next = this.keep(index);
    while (reader.isWord(next) || reader.at(next).kind === "string") next = reader.afterCall(next);
    return next;
  }

  private templateList(index: number): number {
    const { reader } = this;
    const next = reader.isWord(index - 1) ? reader.afterAngles(index) : index;
    if (next === index) return this.keep(index);
    if (CASTS.has(reader.text(index - 1))) {
      this.write(reader.at(index).start, "<_");
      return this.keep(next - 1);
    }
    const isComparison = reader.tokens.slice(index, next).some(({ text }) => text === "&&" || text === "||");
    return isComparison && reader.text(next) !== "::" && reader.text(next) !== "(" ? this.keep(index) : next;
  }
}

/** A text as long as the place, so offsets carry over. `tokens` are its own, less any that the caller wants left out. */
export function mask(place: Place, tokens: readonly Lexeme[], level: MaskLevel): string {
  const code = chooseBranches(tokens, isWholeStatements).tokens.filter(({ kind }) => kind !== "directive");
  return new Masker(place, new TokenReader(place.file.text, code, place.file.shapes), level).run();
}
