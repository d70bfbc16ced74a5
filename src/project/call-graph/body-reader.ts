import { lambdaAt } from "../../syntax/lambdas.ts";
import { CLASS_KEYS, looksLikeMacro, wordSet } from "../../text/keywords.ts";
import {
  type Code,
  type Declaration,
  type Expression,
  type LambdaCode,
  type Local,
  type Name,
  spellName,
  type Type,
  UNKNOWN_TYPE,
  type Word,
} from "./code.ts";
import { ExpressionReader } from "./expression-reader.ts";

const CONTROL = wordSet("if for while switch catch");
const PASSED_OVER = wordSet("; : else do break continue default");
const ASSEMBLY = wordSet("asm __asm__ __asm");
const STORAGE = wordSet("static thread_local __shared__ tile_static");
const AFTER_VARIABLE = wordSet("= ; , ( { :");

/** What the head of a statement declares holds up to `end`. There were `count` locals before it. */
interface Scope {
  readonly count: number;
  readonly end: number;
}

/** Reads a function, a lambda or a declaration from its tokens, which costs a tenth of a syntax tree. */
export class BodyReader extends ExpressionReader {
  #code: Code = { parameters: [], statements: [], namespaces: [] };
  readonly #locals = new Map<string, Local[]>();
  readonly #declared: string[] = [];
  readonly #lambdas: LambdaCode[] = [];

  /** The words start at the parameter list, and may end there. */
  readFunction(): Code {
    const { reader, words } = this;
    this.#code = { ...this.#code, parameters: this.readParameters() };
    while (this.index < words.length && this.text !== ":" && this.text !== "{") {
      if (this.text === "try") this.emit({ kind: "keyword", at: this.word });
      this.index = reader.after(this.index);
    }
    while ((this.accept(":") || this.accept(",")) && this.atName) {
      const name = this.readName(true);
      const args = ["(", "{"].includes(this.text) ? this.readGroup() : [];
      this.emit({ kind: "initialize", name: { ...name, local: undefined }, args });
      this.accept("...");
    }
    this.readStatements(words.length);
    return this.#code;
  }

  /** The words are one declaration of variables or aliases. */
  readTypeOf(name: string): Type {
    if (this.accept("template")) this.index = this.reader.afterAngles(this.index);
    this.readStatements(this.words.length);
    return this.localNamed(name)?.type ?? UNKNOWN_TYPE;
  }

  /** The words are one declaration of data members or of a parameter. */
  readVariables(): Declaration[] {
    this.readDeclaration(this.words.length);
    return this.#code.statements.filter((each) => each.kind === "declare");
  }

  /** The words are a type. */
  readWholeType(): Type {
    const type = this.words.length > 0 ? this.readTypeId() : undefined;
    return type && this.index >= this.words.length ? type : UNKNOWN_TYPE;
  }

  protected localNamed(name: string): Local | undefined {
    return this.#locals.get(name)?.at(-1);
  }

  protected emit(statement: Expression): void {
    this.#code.statements.push(statement);
  }

  private declare(at: Word, type: Type, role: Local["role"]): Local {
    const { text: name, file } = at;
    const earlier = this.localNamed(name)?.at;
    // Each branch of an `#if` may give the name another type.
    const branch = earlier?.file === file && !at.use ? file.branchAt(earlier.start) : undefined;
    const isAlternative = branch !== undefined && branch.end < at.start && type.base?.kind === "name";
    const local = { name, at, type: isAlternative ? UNKNOWN_TYPE : type, role, depth: this.#lambdas.length };
    this.#locals.set(name, this.#locals.get(name) ?? []);
    this.#locals.get(name)?.push(local);
    this.#declared.push(name);
    return local;
  }

  private scoped(read: () => void): void {
    const count = this.#declared.length;
    read();
    this.keepLocals(count);
  }

  private keepLocals(count: number): void {
    for (const name of this.#declared.splice(count)) this.#locals.get(name)?.pop();
  }

  private readParameters(): Local[] {
    const close = this.reader.partner(this.index);
    const parameters: Local[] = [];
    this.inside(close, () => {
      if (this.text === "void" && this.index + 1 === close) return;
      while (this.index < close) {
        const at = this.word;
        const { name, type } = this.readDeclarator(this.readBaseType() ?? UNKNOWN_TYPE);
        parameters.push(this.declare(name ?? { ...at, text: "" }, type, "variable"));
        // A function's defaults are read at its calls. A lambda's are code of the function around it.
        if (this.#lambdas.length > 0 && this.accept("=")) this.emit(this.readExpression());
        this.skipPast(",", close);
      }
    });
    return parameters;
  }

  protected readBlock(): void {
    const close = this.reader.partner(this.index);
    this.scoped(() => this.inside(close, () => this.readStatements(close)));
  }

  private readStatements(end: number): void {
    const scopes: Scope[] = [];
    for (let previous = ""; this.index < end; ) {
      while (this.index >= (scopes.at(-1)?.end ?? end)) this.keepLocals((scopes.pop() as Scope).count);
      const at = this.word;
      const { text } = at;
      // A declaration that is a whole body has a scope of its own.
      const isBody = CONTROL.has(previous) || previous === "else" || previous === "do";
      const count = this.#declared.length;
      previous = text;
      if (text === "{") this.readBlock();
      else if (PASSED_OVER.has(text)) this.index++;
      else if (CONTROL.has(text)) scopes.push(...this.readControl());
      else if (text === "case" || text === "goto") this.skipPast(text === "case" ? ":" : ";", end);
      else if (this.reader.text(this.index + 1) === ":" && this.atName) this.index += 2;
      else if (this.accept("return")) this.emit({ kind: "return", at, operand: this.readExpression() });
      else if (text === "try" || ASSEMBLY.has(text)) {
        this.emit({ kind: "keyword", at: { ...at, text: text === "try" ? text : "asm" } });
        this.index++;
      } else if (this.accept("using")) this.readUsing(end);
      else if (!this.readLocalClass(end) && !this.readDeclaration(end)) this.emit(this.readExpression());
      if (isBody && !CONTROL.has(text)) this.keepLocals(count);
    }
  }

  /** Reads the head, and returns the scope of what the statement declares. */
  private readControl(): Scope[] {
    const { reader, index: first } = this;
    const count = this.#declared.length;
    this.index++;
    const isConstant = this.accept("constexpr");
    if (this.text !== "(") return [];
    const close = reader.partner(this.index);
    // Thrust and CUB choose the side with `if (THRUST_IS_HOST_CODE)`, which expands to a number.
    const isFromMacro = ({ use, text }: Word): boolean => use !== undefined || text === "!";
    const isFixed =
      isConstant || (close <= this.index + 4 && this.words.slice(this.index + 1, close).every(isFromMacro));
    if (isFixed) this.markConditional(close + 1);
    this.inside(close, () => this.readStatements(close));
    return this.#declared.length > count ? [{ count, end: this.afterControl(first) }] : [];
  }

  /** The index after the `if`, `for` or the like at `first`, with its body and its `else` parts. */
  private afterControl(first: number): number {
    const { reader } = this;
    for (let index = first, openIfs = 0; ; index++) {
      while (CONTROL.has(reader.text(index))) {
        if (reader.text(index) === "if") openIfs++;
        index = reader.after(index + (reader.text(index + 1) === "constexpr" ? 2 : 1));
      }
      if (reader.text(index) !== "{") while (![";", "}", ""].includes(reader.text(index))) index = reader.after(index);
      index = reader.after(index);
      if (reader.text(index) !== "else" || openIfs-- === 0) return index;
    }
  }

  /** Marks the statement at `first`, and its `else` parts. */
  private markConditional(first: number): void {
    const { reader, words } = this;
    if (words[first]?.isConditional) return;
    let end = first;
    do {
      while (!["{", ";", "}", ""].includes(reader.text(end))) end = reader.after(end);
      end = reader.after(end);
    } while (reader.text(end) === "else");
    for (let index = first; index < Math.min(end, words.length); index++)
      (words as Word[])[index] = { ...(words[index] as Word), isConditional: true };
  }

  private readUsing(end: number): void {
    const isDirective = this.accept("namespace");
    this.accept("typename");
    const name = this.atName ? this.readName(true) : undefined;
    if (name && isDirective) this.#code.namespaces.push(spellName(name));
    else if (name && this.accept("=")) {
      const type = this.readTypeId();
      this.declare(name.at, type && this.text === ";" ? type : UNKNOWN_TYPE, "alias");
    } else if (name)
      this.declare({ ...name.at, text: name.path.at(-1)?.name ?? "" }, { base: name, pointers: 0 }, "using");
    this.skipPast(";", end);
  }

  /** A class inside a function is an unknown type. */
  private readLocalClass(end: number): boolean {
    const { reader } = this;
    if (!CLASS_KEYS.has(this.text) && this.text !== "enum") return false;
    const first = reader.afterAttributes(this.index + 1);
    let open = first;
    while (reader.isWord(open)) open++;
    if (reader.text(open) !== "{" && reader.text(open) !== ":") return false;
    const hasSecondName = open > first + 1 && this.text !== "enum";
    if (hasSecondName && reader.isInitializer(open)) return false;
    if (open > first) this.declare(this.words[open - 1] as Word, UNKNOWN_TYPE, "alias");
    while (open < end && reader.text(open) !== "{") open++;
    const constants = this.text === "enum" ? this.words.slice(open, reader.after(open)) : [];
    for (this.index = reader.after(open); this.index < end && this.text !== ";"; )
      constants.push(this.words[this.index++] as Word);
    for (const word of constants) if (word.kind === "word") this.declare(word, UNKNOWN_TYPE, "constant");
    return true;
  }

  private readDeclaration(end: number): boolean {
    const first = this.index;
    if (this.localNamed(this.text)?.role === "variable") return false;
    const isAlias = this.accept("typedef");
    const specifiers: Word[] = [];
    const base = this.readBaseType(specifiers);
    if (base && !base.base && this.readBindings(end)) return true;
    const storage = specifiers.find(({ text }) => STORAGE.has(text) || /SHARED/.test(text));
    for (let count = 0; base; count++) {
      const start = this.index;
      const { name, type } = this.readDeclarator(base);
      const declarator = this.words.slice(start, this.index).map(({ text }) => text);
      this.index = this.reader.afterAttributes(this.index);
      const isCondition = this.index >= end && (type.pointers > 0 || type.isReference);
      const isProduct = this.text === "(" && (type.pointers > 0 || type.isReference) && base.base?.kind === "name";
      if (!name || isCondition || isProduct || !AFTER_VARIABLE.has(this.text)) {
        if (count > 0) return true;
        break;
      }
      const isConstexpr = specifiers.some(({ text }) => text === "constexpr");
      const isConstant = base.isConst && type.pointers === 0 && (storage || isConstexpr);
      const isReadOnly = declarator.includes("*")
        ? declarator.lastIndexOf("const") > declarator.lastIndexOf("*")
        : base.isConst;
      const initializer = this.index;
      const { args, form } = this.readInitializer();
      const isVariable = ({ text }: Word): boolean => this.localNamed(text)?.role === "variable";
      const mayVary =
        storage && !isConstexpr && (!isReadOnly || this.words.slice(initializer, this.index).some(isVariable));
      if (mayVary) this.emit({ kind: "keyword", at: storage });
      const local = this.declare(name, type, isAlias ? "alias" : isConstant || storage ? "constant" : "variable");
      // The compiler works out such a number, so what its initialiser calls is no part of the program.
      const isFolded = type.base?.kind === "builtin" && type.pointers === 0 && isConstexpr;
      if (!isAlias)
        this.emit({
          kind: "declare",
          local,
          args: isFolded ? [] : args,
          form: storage ? "storage" : form,
          storage: isConstexpr || mayVary ? undefined : storage,
        });
      if (!this.accept(",")) return true;
    }
    this.index = first;
    return false;
  }

  private readInitializer(): Pick<Declaration, "args" | "form"> {
    const form = this.accept(":") ? "element" : this.accept("=") && this.text !== "{" ? "copy" : "direct";
    if (form !== "direct") return { args: [this.readExpression()], form };
    return { args: this.text === "(" || this.text === "{" ? this.readGroup() : [], form };
  }

  /** `auto [a, b]`. */
  private readBindings(end: number): boolean {
    const open = this.index + Number(this.text.startsWith("&"));
    if (this.reader.text(open) !== "[") return false;
    this.index = Math.min(this.reader.after(open), end);
    for (const word of this.words.slice(open, this.index))
      if (word.kind === "word") this.declare(word, UNKNOWN_TYPE, "variable");
    this.index++;
    return true;
  }

  protected readLambda(): Expression | undefined {
    const { reader, text, word: at } = this;
    const isMacro = text.includes("LAMBDA") && looksLikeMacro(text) && !reader.shapes(text);
    if (text !== "[" && !isMacro && reader.shapes(text)?.role !== "lambda") return undefined;
    const lambda = lambdaAt(reader, this.words, this.index);
    if (!lambda) return undefined;
    const outer = this.#code;
    const parameters: Local[] = [];
    const { namespaces } = outer;
    const code: LambdaCode = {
      at,
      lambda,
      parameters,
      statements: [],
      namespaces,
      captures: new Map(),
      outerLocals: new Set(),
      freeNames: [],
    };
    this.scoped(() => {
      if (text === "[") this.readCaptures(code);
      else this.index = reader.afterMacro(this.index);
      this.index += lambda.attributes.length;
      this.#lambdas.push(code);
      this.#code = code;
      if (lambda.parameterList) parameters.push(...this.readParameters());
      this.index += lambda.suffix.length;
      this.readBlock();
      this.#lambdas.pop();
      this.#code = outer;
    });
    return { kind: "lambda", code };
  }

  private readCaptures({ captures }: LambdaCode): void {
    const close = this.reader.partner(this.index);
    this.inside(close, () => {
      for (; this.index < close; this.skipPast(",", close)) {
        const isCopy = this.accept("*");
        const isByReference = this.accept("&") || (this.text === "this" && !isCopy);
        const at = this.word;
        if (at.kind !== "word") continue;
        const isPack = this.reader.text(++this.index) === "...";
        captures.set(at.text, { name: at.text, at: at.use ?? at, isByReference, isPack });
        if (this.text === "," || this.index + Number(isPack) >= close) continue;
        const { args } = this.readInitializer();
        const local = this.declare(at, UNKNOWN_TYPE, "variable");
        this.emit({ kind: "declare", local, args, form: "copy" });
      }
    });
  }

  protected noteUse(used: Name | Word): void {
    if (this.#lambdas.length === 0) return;
    const [at, local] = "path" in used ? [used.at, used.local] : [used, undefined];
    if (local) for (const { outerLocals } of this.#lambdas.slice(local.depth)) outerLocals.add(local);
    if ("path" in used && !local) for (const { freeNames } of this.#lambdas) freeNames.push(used);
    else if (!local || local.role === "variable")
      for (const { captures, lambda } of this.#lambdas.slice(local?.depth)) {
        const [first, second] = lambda.captures[0] ?? [];
        const isByReference = local ? first?.text === "&" && !second : !lambda.introducerMacro;
        const isPack = local?.type.isPack ?? false;
        if (!captures.has(at.text)) captures.set(at.text, { name: at.text, at: at.use ?? at, isByReference, isPack });
      }
  }
}
