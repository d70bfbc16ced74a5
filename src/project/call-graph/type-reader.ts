import { chevronsAt } from "../../syntax/launches.ts";
import { TokenReader } from "../../syntax/token-reader.ts";
import { BUILTIN_TYPES, isKeyword, STANDARD_SPECIFIERS, wordSet } from "../../text/keywords.ts";
import {
  type Expression,
  type Local,
  type Name,
  NOTHING,
  type Segment,
  type Type,
  UNKNOWN_TYPE,
  type Word,
} from "./code.ts";

const TYPE_PREFIXES = wordSet("const volatile typename struct class union enum");
const AFTER_TEMPLATE_NAME = wordSet("( :: { , ) ; ...");
const DECLTYPE = wordSet("decltype typeof __typeof__");
const FUNCTION_POINTER: Type = { base: { kind: "builtin", name: "function" }, pointers: 0 };

/** Deeper brackets are passed over, so that no input exhausts the stack. */
const DEEPEST = 120;

export interface Declarator {
  readonly name: Word | undefined;
  readonly type: Type;
}

/** Reads names and types at a cursor. Whatever it cannot read becomes unknown. */
export abstract class TypeReader {
  protected readonly reader: TokenReader;
  protected index = 0;
  #depth = 0;

  constructor(protected readonly words: readonly Word[]) {
    const file = words[0]?.file;
    // The macros that are left open no block.
    const shapes = file?.shapes ?? (() => undefined);
    this.reader = new TokenReader(file?.text ?? "", words, (name) => {
      const shape = shapes(name);
      return shape?.braces ? undefined : shape;
    });
  }

  protected abstract localNamed(name: string): Local | undefined;
  /** Reads the bracket group at the cursor. */
  protected abstract readGroup(): Expression[];

  protected get text(): string {
    return this.reader.text(this.index);
  }

  protected get word(): Word {
    return this.words[this.index] ?? (this.words.at(-1) as Word);
  }

  protected accept(text: string): boolean {
    if (this.text !== text) return false;
    this.index++;
    return true;
  }

  protected get atName(): boolean {
    const { text } = this;
    return text === "::" || (this.reader.isWord(this.index) && (!isKeyword(text) || text === "operator"));
  }

  /** Runs `read` between the cursor's bracket and `close`, and leaves the cursor after that. */
  protected inside(close: number, read: () => void): void {
    const next = Math.max(close, this.index) + 1;
    this.index++;
    if (this.#depth++ < DEEPEST) read();
    this.#depth--;
    this.index = next;
  }

  protected readName(isType: boolean): Name {
    const isGlobal = this.accept("::");
    const local = isGlobal ? undefined : this.localNamed(this.text);
    const path: Segment[] = [];
    for (;;) {
      const isTemplate = this.accept("template");
      const at = this.word;
      const isVariable = path.length === 0 && (local?.role === "variable" || local?.role === "constant");
      if (isVariable && this.reader.text(this.index + 1) !== "::") {
        this.index++;
        return { kind: "name", at, path: [{ name: at.text, args: undefined }], isGlobal, local };
      }
      path.push(this.readSegment(isType || isTemplate));
      if (this.text !== "::" || !this.reader.isWord(this.index + 1))
        return {
          kind: "name",
          at,
          path: path.slice(),
          isGlobal,
          local: local?.role === "variable" ? undefined : local,
        };
      this.index++;
    }
  }

  protected readSegment(isTemplate: boolean): Segment {
    const { reader } = this;
    let name = this.accept("~") ? `~${this.text}` : this.text;
    this.index++;
    if (name === "operator")
      do name += `${reader.isWord(this.index) ? " " : ""}${reader.text(this.index++)}`;
      while (this.text !== "(" && this.text !== "" && name.length < 40);
    const after = reader.afterAngles(this.index);
    if (after === this.index || chevronsAt(this.words, this.index) || !(isTemplate || this.looksLikeArguments(after)))
      return { name, args: undefined };
    const args: Type[] = [];
    this.inside(after - 1, () => {
      while (this.index < after - 1) {
        const type = this.readTypeId();
        const isWhole = this.text === "," || this.index === after - 1;
        args.push(type && isWhole ? type : UNKNOWN_TYPE);
        this.skipPast(",", after - 1);
      }
    });
    return { name, args: args.slice() };
  }

  private looksLikeArguments(after: number): boolean {
    const { reader } = this;
    if (!AFTER_TEMPLATE_NAME.has(reader.text(after)) && !chevronsAt(this.words, after)) return false;
    for (let index = this.index + 1; index < after - 2; index = reader.after(index))
      if ((reader.text(index) === "&&" || reader.text(index) === "||") && reader.text(after) === "(") return false;
    return true;
  }

  protected skipPast(separator: string, end: number): void {
    const { reader } = this;
    while (this.index < end && !this.accept(separator))
      this.index = Math.max(
        reader.after(this.index),
        reader.isWord(this.index - 1) ? reader.afterAngles(this.index) : 0,
      );
  }

  /** Reads the specifiers and the type that start a declaration, and adds the specifiers to the list. */
  protected readBaseType(specifiers: Word[] = []): Type | undefined {
    let base: Expression | undefined;
    const builtin: string[] = [];
    for (;;) {
      const { text } = this;
      const afterAttribute = this.reader.afterAttribute(this.index);
      if (afterAttribute > this.index || STANDARD_SPECIFIERS.has(text) || TYPE_PREFIXES.has(text)) {
        specifiers.push(this.word, ...this.reader.keywordsAt(this.index).map((text) => ({ ...this.word, text })));
        this.index = Math.max(afterAttribute, this.index + 1);
      } else if (base) break;
      else if (BUILTIN_TYPES.has(text)) builtin.push(this.reader.text(this.index++));
      else if (builtin.length > 0) break;
      else if (DECLTYPE.has(text)) {
        this.index++;
        const [operand] = this.readGroup();
        base = { kind: "unevaluated", operand: operand ?? NOTHING };
        if (this.text === "::") {
          this.readName(true);
          base = NOTHING;
        }
      } else if (this.atName) base = this.readName(true);
      else return undefined;
    }
    if (!base) {
      const name = builtin.filter((word) => word !== "int" && word !== "signed").join(" ") || "int";
      if (name !== "auto") base = { kind: "builtin", name };
    }
    const isConst = specifiers.some(({ text }) => text === "const" || text === "constexpr");
    return { base, pointers: 0, isReference: undefined, isConst, isPack: undefined };
  }

  protected readDeclarator(base: Type): Declarator {
    const { reader } = this;
    let { pointers, isReference, isPack } = base;
    for (; ; this.index++) {
      this.index = reader.afterAttributes(this.index);
      const { text } = this;
      if (text === "*") pointers++;
      else if (text === "&" || text === "&&") isReference = true;
      else if (text === "...") isPack = true;
      else if (text !== "const" && text !== "volatile") break;
    }
    const wraps = this.text === "(" && ["*", "&"].includes(reader.text(this.index + 1));
    const follower = wraps ? reader.text(reader.after(this.index)) : "";
    if ((follower === "(" || follower === "[") && reader.partner(this.index) <= this.index + 3) {
      const name = reader.isWord(this.index + 2) ? this.words[this.index + 2] : undefined;
      this.index = reader.after(reader.after(this.index));
      return { name, type: follower === "(" ? FUNCTION_POINTER : UNKNOWN_TYPE };
    }
    const name = this.atName && this.text !== "::" ? this.words[this.index++] : undefined;
    for (; name && this.text === "[" && reader.text(this.index + 1) !== "["; pointers++)
      this.index = reader.after(this.index);
    return { name, type: { base: base.base, pointers, isReference, isConst: base.isConst, isPack } };
  }

  /** A type with no name, as in a cast. */
  protected readTypeId(): Type | undefined {
    const base = this.readBaseType();
    const declarator = base && this.readDeclarator(base);
    return declarator?.name ? undefined : declarator?.type;
  }
}
