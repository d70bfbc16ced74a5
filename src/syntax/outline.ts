import { isKeyword, looksLikeMacro, STATEMENT_KEYWORDS, wordSet } from "../text/keywords.ts";
import type { Lexeme } from "../text/lexer.ts";
import type { Span } from "../text/span.ts";
import { chooseBranches, conditionalStep } from "./branch-choice.ts";
import { DeclarationHead, readName } from "./declaration-head.ts";
import { declaredNames } from "./declared-names.ts";
import { endOfAlternativeBodies, leavesItsBranch, readSuffix, skipInitializers } from "./function-tail.ts";
import { type MacroShapes, mayHideBraces } from "./macro-shape.ts";
import type { FunctionOutline, OtherOutline, Outline, Scope } from "./outline-types.ts";
import { SharedLists } from "./shared-lists.ts";
import { skim } from "./skim.ts";
import { TokenReader } from "./token-reader.ts";
import { splitAtCommas } from "./tokens.ts";

const ACCESS_LABELS = wordSet("public private protected signals slots Q_SIGNALS Q_SLOTS");
const STARTS_DECLARATION = wordSet("template namespace typedef using public private protected");

/** A macro may stand for a brace. */
const mayClose = ({ kind, text }: Lexeme): boolean => (kind === "word" ? mayHideBraces(text) : text === "}");

interface OpenBlock {
  /** The index of its `}`, or -1 if a macro closes it. */
  readonly close: number;
  readonly outerScope: readonly Scope[];
  /** For a class, the declaration that defines it. */
  readonly definition: { readonly start: number; readonly typedefNames: readonly string[] | undefined } | undefined;
}

/** Reads the declarations of a file from its tokens alone, stepping over function bodies. */
class OutlineReader {
  readonly outline: Outline;
  private readonly reader: TokenReader;
  private readonly blocks: OpenBlock[] = [];
  /** For each open `#if`, whether it began inside a declaration, so that its other branches start in mid-air. */
  private readonly conditionals: boolean[] = [];
  private readonly words = new SharedLists<string>();
  private readonly templates = new SharedLists<readonly string[]>();
  private startsInMidAir = false;
  private scope: readonly Scope[] = [];
  private index = 0;
  private lastTopLevel = 0;

  constructor(text: string, shapes: MacroShapes) {
    const { tokens, hidden } = chooseBranches(skim(text, shapes));
    this.reader = new TokenReader(text, tokens, shapes);
    this.outline = { functions: [], classes: [], others: [], gaps: [], hidden };
    while (this.index < tokens.length) {
      const before = this.index;
      this.readItem();
      this.index = Math.max(this.index, before + 1);
    }
  }

  private span(first: number, last: number): Span {
    return { start: this.reader.at(first).start, end: this.reader.at(last).end };
  }

  private readItem(): void {
    const { reader, index } = this;
    const token = reader.at(index);
    if (token.kind === "directive") {
      const step = conditionalStep(token);
      if (step === "open") this.conditionals.push(false);
      if (step === "close") this.conditionals.pop();
      if (step === "next" || step === "close")
        this.startsInMidAir = step === "next" && this.conditionals.at(-1) === true;
    } else if (mayClose(token) && this.blocks.some(({ close }) => close === index)) this.closeBlock();
    else if (token.text === "}") this.outline.gaps.push(this.span(this.lastTopLevel, index));
    else if (token.text !== ";") {
      if (this.blocks.length === 0) this.lastTopLevel = index;
      if (!this.readLabel() && !this.readMacro() && !this.readNamespace()) this.readDeclaration();
      this.startsInMidAir = false;
    }
  }

  private openBlock(open: number, scopes: readonly Scope[], definition?: OpenBlock["definition"]): void {
    const close = this.reader.partner(open);
    if (close < 0 && this.reader.text(open) === "{") this.outline.gaps.push(this.span(open, this.reader.tokens.length));
    this.blocks.push({ close, outerScope: this.scope, definition });
    this.scope = this.scope.concat(scopes);
    this.index = open + 1;
  }

  private closeBlock(): void {
    const { reader, index } = this;
    const [block] = this.blocks.splice(this.blocks.findLastIndex(({ close }) => close === index));
    const className = this.scope.at(-1)?.name;
    this.scope = block?.outerScope ?? [];
    this.index = index + 1;
    const declarators = block?.definition && this.declaratorsAfter(index);
    if (!block?.definition || !declarators) return;
    const { start: classStart, typedefNames } = block.definition;
    const [first, last] = declarators;
    const names = declaredNames(reader.withoutAttributes(first, last)).filter(
      (name) => !typedefNames || !(name === className || typedefNames.includes(name)),
    );
    const other = { names: this.words.like(names), scope: this.scope, classStart, ...this.span(first, last) };
    if (names.length > 0) this.outline.others.push({ kind: typedefNames ? "alias" : "variable", ...other });
    this.index = last + 1;
  }

  /** The first and last index of `a, *b;` in `struct { … } a, *b;`. */
  private declaratorsAfter(close: number): [number, number] | undefined {
    const first = this.reader.afterAttributes(close + 1);
    const text = this.reader.text(first);
    return text === ";" || STARTS_DECLARATION.has(text) ? undefined : [first, this.endOfDeclaration(first)];
  }

  /** The names that a `typedef` gives the class itself, rather than a pointer to it or an array. */
  private typedefNamesAfter(close: number): string[] {
    const declarators = this.declaratorsAfter(close);
    return splitAtCommas(declarators ? this.reader.withoutAttributes(...declarators) : []).flatMap(([only, more]) =>
      only?.kind === "word" && !more ? only.text : [],
    );
  }

  private readLabel(): boolean {
    let end = this.index;
    while (ACCESS_LABELS.has(this.reader.text(end))) end++;
    if (this.reader.text(end) !== ":") return false;
    this.index = end + 1;
    return true;
  }

  /** Steps over a macro that stands for whole declarations. */
  private readMacro(): boolean {
    const { reader, index } = this;
    const name = reader.text(index);
    const shape = reader.shapes(name);
    if (!shape && !looksLikeMacro(name)) return false;
    const next = shape ? reader.afterMacro(index) : reader.afterCall(index);
    if (shape?.role === "open-namespace")
      this.openBlock(index, shape.namespaces?.map((space) => ({ name: space, kind: "namespace" })) ?? []);
    else if (shape?.role === "close-namespace") {
      if (this.blocks.at(-1)?.close === -1) this.scope = this.blocks.pop()?.outerScope ?? [];
    } else if (shape && shape.braces > 0) {
      this.index = Math.max(reader.afterMacro(reader.after(index) - 1), next);
      return true;
    } else if (!this.standsAlone(index, next)) return false;
    this.index = next;
    return true;
  }

  private standsAlone(index: number, next: number): boolean {
    const { reader } = this;
    const name = reader.text(index);
    const shape = reader.shapes(name);
    const following = reader.at(next);
    if (shape?.role === "statement") return shape.takesArguments === next > index + 1;
    if (!shape && name === this.scope.at(-1)?.name) return false;
    const code = reader.afterDirectives(next);
    if (reader.text(code) === "" || reader.text(code) === "}") return true;
    if (/namespace|statement/.test(reader.shapes(following.text)?.role ?? "") && reader.startsLine(next)) return true;
    // Such a macro closes what stands above it, as `#pragma omp end declare target` does.
    if (shape?.role === "specifier" && /_(?:END|POP)$/.test(name) && reader.startsLine(next)) return true;
    if (shape?.role === "specifier") return STARTS_DECLARATION.has(following.text) && following.text !== "template";
    if (STARTS_DECLARATION.has(following.text) || (following.text === ";" && next > index + 1)) return true;
    // `FIELDS(DECLARE)` hands a list the macro that writes its statements.
    const isList = reader.tokens
      .slice(index + 2, next - 1)
      .some(({ text }) => reader.shapes(text)?.role === "statement");
    const gap = reader.source.slice(reader.at(next - 1).end, following.start);
    const endsLine = next > index + 1 ? /\n/ : /\n[ \t\r]*\n/;
    return (!shape || isList) && endsLine.test(gap) && (following.kind === "word" || following.kind === "directive");
  }

  private readNamespace(): boolean {
    const { reader, index } = this;
    if (reader.text(index) === "extern" && reader.at(index + 1).kind === "string" && reader.text(index + 2) === "{") {
      this.openBlock(index + 2, []);
      return true;
    }
    const isInline = reader.text(index) === "inline";
    if (reader.text(index + Number(isInline)) !== "namespace") return false;
    const names: string[] = [];
    let open = reader.afterAttributes(index + Number(isInline) + 1);
    for (; reader.isWord(open) || reader.text(open) === "::"; open = reader.afterAttributes(reader.afterCall(open)))
      if (reader.isWord(open) && (names.length === 0 || reader.text(open - 1) === "::")) names.push(reader.text(open));
    open = reader.afterDirectives(open);
    if (reader.text(open) !== "{") this.addOther("alias", index, open, names);
    else
      this.openBlock(
        open,
        isInline ? [] : (names.length > 0 ? names : [""]).map((name) => ({ name, kind: "namespace" })),
      );
    return true;
  }

  private readDeclaration(): void {
    const { reader, index: first } = this;
    const head = new DeclarationHead(reader, first, (from, to) => {
      if (from <= to) this.outline.hidden.push(this.span(from, to));
    });
    const stop = reader.text(head.index);
    const { words } = head;
    if (STATEMENT_KEYWORDS.has(words[0] ?? "")) this.addGap(first, head.index);
    else if (words.includes("typedef") && stop !== "{" && stop !== ":") this.addOther("alias", first, first);
    else if (words.includes("using")) {
      const kind = words.includes("namespace") ? "using-namespace" : "using";
      this.addOther(stop === "=" ? "alias" : kind, first, head.index, [head.name?.name ?? ""]);
    } else if (head.parameters >= 0) this.readFunction(head);
    else if (words.includes("enum") && (stop === "{" || stop === ":")) this.readEnum(head);
    else if (head.className !== undefined && (stop === "{" || stop === ":")) this.readClass(head);
    else if (head.className && stop === ";" && head.className === head.name) {
      if (head.isInstantiation) this.addOther("class-instantiation", first, head.index, [head.className.name]);
      else this.index = head.index;
    } else if ([";", "=", "[", ",", ":", "{"].includes(stop)) this.addOther("variable", first, first);
    else this.addGap(first, head.index);
    for (let count = 0; count < head.openConditionals; count++) this.conditionals.push(true);
  }

  /** The index of the `;` that ends a declaration, or of the last token of one that lacks it. */
  private endOfDeclaration(from: number): number {
    const { reader } = this;
    for (let index = from; ; index = reader.after(index)) {
      const text = reader.text(index);
      if (text === ";") return index;
      if (text === "}" || text === "") return Math.max(index - 1, from);
      const next = reader.after(index);
      if (text === "{" && reader.startsLine(next) && (reader.isWord(next) || reader.at(next).kind === "directive"))
        if (reader.text(next + 1) !== ";") return next - 1;
    }
  }

  private addGap(first: number, from: number): void {
    const last = this.reader.text(from) === "}" ? from - 1 : this.endOfDeclaration(from);
    this.outline.gaps.push(this.span(first, last));
    this.index = last + 1;
  }

  private addOther(kind: OtherOutline["kind"], first: number, from: number, names?: readonly string[]): void {
    const last = this.endOfDeclaration(from);
    const { start, end } = this.span(first, last);
    const declared = this.words.like(names ?? declaredNames(this.reader.withoutAttributes(first, last)));
    this.outline.others.push({ kind, names: declared, scope: this.scope, start, end });
    this.index = last + 1;
  }

  private braceAfter(from: number): number {
    let open = from;
    while (!["{", ";", "}", ""].includes(this.reader.text(open)))
      open = Math.max(this.reader.afterAngles(open), this.reader.after(open));
    return open;
  }

  private readEnum(head: DeclarationHead): void {
    const open = this.braceAfter(head.index);
    const enumerators = this.reader.tokens
      .slice(open + 1, this.reader.after(open) - 1)
      .filter(({ kind }) => kind !== "directive");
    const names = [head.name?.name ?? "", ...splitAtCommas(enumerators).map((tokens) => tokens[0]?.text ?? "")];
    this.addOther("enum", head.first, open, names.filter(Boolean));
  }

  private readClass(head: DeclarationHead): void {
    const { reader } = this;
    const open = this.braceAfter(head.index);
    const hasSecondName = open === head.index && Boolean(head.className) && head.className !== head.name;
    if (reader.text(open) !== "{" || (hasSecondName && reader.isInitializer(open))) {
      this.addOther("variable", head.first, open);
      return;
    }
    const bases: string[] = [];
    for (let index = head.index + 1; index < open; ) {
      const base = reader.isWord(index) && !isKeyword(reader.text(index)) ? readName(reader, index) : undefined;
      if (base) bases.push(base.name);
      index = base?.next ?? reader.after(index);
    }
    const close = reader.after(open) - 1;
    const { start, end } = this.span(head.first, close);
    const typedefNames = head.words.includes("typedef") ? this.typedefNamesAfter(close) : undefined;
    const { name: tag, qualifier = [], templateArguments } = head.className || {};
    const name = tag || (typedefNames?.[0] ?? "");
    const templateParameters = this.words.like(([] as string[]).concat(...head.templates));
    this.openBlock(open, [...qualifier, { name, kind: "class", templateArguments, templateParameters }], {
      start,
      typedefNames,
    });
    this.outline.classes.push({
      scope: this.scope,
      aliases: this.words.like(typedefNames?.filter((each) => each !== name) ?? []),
      bases: this.words.like(bases),
      body: this.span(open, close),
      start,
      end,
    });
  }

  private readFunction(head: DeclarationHead): void {
    const { reader } = this;
    const lastOfSignature = readSuffix(reader, head);
    if (reader.text(head.index) === ":" || reader.text(head.index) === "try") skipInitializers(reader, head);
    const stop = reader.text(head.index);
    let form: FunctionOutline["form"] = head.isInstantiation ? "instantiation" : "declaration";
    let body: Span | undefined;
    let last = head.index;
    if (stop === "{" && reader.partner(last) >= 0) {
      form = "definition";
      last = reader.partner(last);
      while (reader.text(last + 1) === "catch") last = reader.after(reader.afterCall(last + 1)) - 1;
      last = endOfAlternativeBodies(reader, lastOfSignature, last);
      body = this.span(head.index, last);
    } else if (stop === "=" || stop === ",") {
      if (reader.isWord(last + 1) && stop === "=") form = "special";
      last = this.endOfDeclaration(last);
    } else if (reader.shapes(stop)?.role === "statement") {
      form = "special";
      last = reader.afterMacro(last) - 1;
    } else if (stop !== ";") {
      // Alone, `NAME(…)` is a macro that writes declarations.
      const isMacro = head.specifiers === head.name?.first && stop !== "{";
      const end = stop === "{" ? reader.tokens.length : Math.max(lastOfSignature, head.first);
      if (!isMacro) this.outline.gaps.push(this.span(head.first, end));
      this.index = end + 1;
      return;
    }
    this.index = last + 1;
    if (!head.name) return;
    this.outline.functions.push({
      start: reader.at(head.first).start,
      end: reader.at(last).end,
      name: head.name.name,
      nameStart: reader.at(head.name.last).start,
      scope: this.scope,
      qualifier: head.name.qualifier,
      templates: this.templates.like(head.templates.map((names) => this.words.like(names))),
      specifiersStart: reader.at(head.specifiers).start,
      declaratorStart: reader.at(head.name.first).start,
      words: this.words.like(head.words),
      parameterList: this.span(head.parameters, reader.partner(head.parameters)),
      signatureEnd: reader.at(lastOfSignature).end,
      body,
      form,
      isCut: leavesItsBranch(reader, lastOfSignature, last) || head.isCut || this.startsInMidAir || stop === ",",
    });
  }
}

export function readOutline(text: string, shapes: MacroShapes): Outline {
  return new OutlineReader(text, shapes).outline;
}
