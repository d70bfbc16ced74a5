import { chevronsAt } from "../../syntax/launches.ts";
import { BUILTIN_TYPES, wordSet } from "../../text/keywords.ts";
import { type Expression, type Name, NOTHING, UNKNOWN_TYPE, type Word } from "./code.ts";
import { TypeReader } from "./type-reader.ts";

const LEVELS = [
  "= += -= *= /= %= &= |= ^= <<= >>= ? :",
  "|| or",
  "&& and",
  "|",
  "^",
  "&",
  "== !=",
  "< > <= >= <=>",
  "<< >>",
  "+ -",
  "* / %",
];
const PRECEDENCE = new Map(LEVELS.flatMap((level, index) => level.split(" ").map((text) => [text, index + 1])));
const PREFIXES = wordSet("+ - ! ~ * & ++ -- not");
const CASTS = wordSet("static_cast reinterpret_cast const_cast dynamic_cast");
const UNEVALUATED = wordSet("sizeof alignof __alignof__ noexcept decltype static_assert");
/** A longer run of operators is cut, so that evaluating it needs little stack. */
const LONGEST_CHAIN = 48;

function literalType({ kind, text }: Word): string {
  if (kind !== "number") return kind === "string" ? "string" : "char";
  if (!/^0[xX]/.test(text) && /[.eE]/.test(text)) return /f$/i.test(text) ? "float" : "double";
  return /[lL]/.test(text) ? "number" : /u$/i.test(text) ? "unsigned" : "int";
}

export abstract class ExpressionReader extends TypeReader {
  protected abstract emit(statement: Expression): void;
  protected abstract readLambda(): Expression | undefined;
  protected abstract readBlock(): void;
  /** Tells of a name that is used as a value, or of `this`. */
  protected abstract noteUse(name: Name | Word): void;

  protected readGroup(): Expression[] {
    const close = this.reader.partner(this.index);
    const items: Expression[] = [];
    this.inside(close, () => {
      while (this.index < close) {
        const parts: Expression[] = [];
        while (this.index < close && !this.accept(",")) parts.push(this.readExpression());
        items.push(parts.length === 1 ? (parts[0] as Expression) : { kind: "list", items: parts });
      }
    });
    // A copy has no spare room.
    return items.slice();
  }

  /** Always moves on, unless the cursor is at a closing bracket, `;` or `,`. */
  protected readExpression(lowest = 1): Expression {
    const first = this.index;
    let left = this.readUnary();
    for (let length = 1; ; length++) {
      const at = this.word;
      const isShift = this.text === ">" && this.reader.text(this.index + 1).startsWith(">");
      const operator = isShift ? `>${this.reader.text(this.index + 1)}` : this.text;
      const level = PRECEDENCE.get(operator) ?? 0;
      if (level < lowest) break;
      this.index += isShift ? 2 : 1;
      if (length % LONGEST_CHAIN === 0) left = this.cut(left);
      left = { kind: "operator", at, operator, operands: [left, this.readExpression(level + 1)] };
    }
    if (this.index === first && lowest === 1) this.index++;
    return lowest === 1 && this.accept("...") ? { kind: "spread", operand: left } : left;
  }

  private cut(expression: Expression): Expression {
    this.emit(expression);
    return NOTHING;
  }

  private readUnary(): Expression {
    const wrappers: ((operand: Expression) => Expression)[] = [];
    while (wrappers.length < LONGEST_CHAIN) {
      const at = this.word;
      const { text } = this;
      const type = text === "(" && this.readCast();
      if (type) wrappers.push((operand) => ({ kind: "cast", at, type, args: [operand] }));
      else if (PREFIXES.has(text) && this.accept(text))
        wrappers.push((operand) => ({ kind: "operator", at, operator: text, operands: [operand] }));
      else if (this.accept("delete")) {
        if (this.text === "[") this.index += 2;
        wrappers.push((operand) => ({ kind: "delete", at, operand }));
      } else if (this.accept("throw")) this.emit({ kind: "keyword", at });
      else break;
    }
    return wrappers.reduceRight((operand, wrap) => wrap(operand), this.readPostfix(this.readPrimary()));
  }

  private readCast(): ReturnType<TypeReader["readTypeId"]> {
    const { reader, index: open } = this;
    const close = reader.partner(open);
    const next = reader.at(close + 1);
    const isSurelyType = BUILTIN_TYPES.has(reader.text(close - 1)) || ["*", "&"].includes(reader.text(close - 1));
    const hasOperand = next.kind !== "punctuation" ? !PRECEDENCE.has(next.text) : isSurelyType && next.text !== ")";
    if (close < 0 || !hasOperand || this.localNamed(reader.text(open + 1))?.role === "variable") return undefined;
    this.index++;
    const type = this.readTypeId();
    const isCast = type && this.index === close;
    this.index = isCast ? close + 1 : open;
    return isCast ? type : undefined;
  }

  private readPrimary(): Expression {
    const at = this.word;
    const { text, reader } = this;
    const { kind } = reader.at(this.index);
    if (kind === "number" || kind === "string" || kind === "character") {
      do this.index++;
      while (kind === "string" && reader.at(this.index).kind === "string");
      return { kind: "builtin", name: literalType(at) };
    }
    const lambda = this.readLambda();
    if (lambda) return lambda;
    if (text === "(" && reader.text(this.index + 1) === "{") {
      this.inside(reader.partner(this.index), () => this.readBlock());
      return NOTHING;
    }
    if (text === "(" || text === "{" || text === "[") {
      const items = this.readGroup();
      return text === "(" && items.length === 1 ? (items[0] as Expression) : { kind: "list", items };
    }
    const afterAttribute = reader.afterAttribute(this.index);
    if (afterAttribute === this.index && (this.atName || text === "typename")) {
      const name = this.readName(this.accept("typename"));
      this.noteUse(name);
      return name;
    }
    if (kind !== "word") return NOTHING;
    this.index = Math.max(afterAttribute, this.index + 1);
    return this.readAfterKeyword(at);
  }

  private readAfterKeyword(at: Word): Expression {
    const { text } = at;
    if (text === "this") {
      this.noteUse(at);
      return { kind: "this" };
    }
    if (text === "true" || text === "false") return { kind: "builtin", name: "bool" };
    if (BUILTIN_TYPES.has(text) && this.text === "(")
      return { kind: "cast", at, type: { base: { kind: "builtin", name: text }, pointers: 0 }, args: this.readGroup() };
    if (text === "dynamic_cast" || text === "typeid") this.emit({ kind: "keyword", at });
    if (CASTS.has(text)) {
      this.index--;
      const type = this.readSegment(true).args?.[0] ?? UNKNOWN_TYPE;
      return { kind: "cast", at, type, args: this.text === "(" ? this.readGroup() : [] };
    }
    if (UNEVALUATED.has(text)) {
      this.accept("...");
      if (this.text === "(") this.emit({ kind: "unevaluated", operand: { kind: "list", items: this.readGroup() } });
      return text === "sizeof" ? { kind: "builtin", name: "number" } : NOTHING;
    }
    if (text !== "new") return NOTHING;
    if (this.text === "(") this.emit({ kind: "list", items: this.readGroup() });
    else this.emit({ kind: "keyword", at: { ...at, text } });
    const base = this.readBaseType();
    const type = base ? this.readDeclarator(base).type : UNKNOWN_TYPE;
    if (this.text === "[") this.emit({ kind: "list", items: this.readGroup() });
    return { kind: "new", at, type, args: ["(", "{"].includes(this.text) ? this.readGroup() : [] };
  }

  private readPostfix(primary: Expression): Expression {
    let value = primary;
    for (let length = 1; ; length++) {
      if (length % LONGEST_CHAIN === 0) value = this.cut(value);
      const { text, word } = this;
      const at = value.kind === "name" || value.kind === "member" ? value.at : word;
      const chevrons = text[0] === "<" ? chevronsAt(this.words, this.index) : undefined;
      if (chevrons) {
        this.index = chevrons.configuration;
        while (this.index < chevrons.last - 2 && this.text !== ">") this.emit(this.readLaunchSetting());
        this.index = chevrons.last + 1;
        value = { kind: "call", at, callee: value, args: this.text === "(" ? this.readGroup() : [], isLaunch: true };
      } else if ((text === "(" && value !== NOTHING) || (text === "{" && value.kind === "name"))
        value = { kind: "call", at, callee: value, args: this.readGroup(), isLaunch: false };
      else if (text === "[")
        value = { kind: "operator", at: word, operator: "[]", operands: [value, ...this.readGroup()] };
      else if ((text === "++" || text === "--") && this.accept(text))
        value = { kind: "operator", at: word, operator: text, operands: [value, { kind: "builtin", name: "int" }] };
      else if ((text === "." || text === "->") && this.accept(text)) {
        const isTemplate = this.accept("template");
        if (!this.atName && this.text !== "~") return value;
        const [name, isArrow] = [this.word, text === "->"];
        value = { kind: "member", at: name, object: value, isArrow, segment: this.readSegment(isTemplate) };
        while (this.accept("::"))
          value = { kind: "member", at: name, object: NOTHING, isArrow, segment: this.readSegment(false) };
      } else return value;
    }
  }

  /** Stops before any `>`, which may be the first of the closing chevrons. */
  private readLaunchSetting(): Expression {
    const first = this.index;
    const setting = this.readExpression((PRECEDENCE.get(">>") ?? 0) + 1);
    if (this.index === first) this.index++;
    return setting;
  }
}
