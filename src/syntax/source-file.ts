import { memo } from "../memo.ts";
import { Collection, type NodeTypes } from "./collection.ts";
import { type Branch, type Conditional, type Directive, type Preprocessing, readDirectives } from "./directives.ts";
import { FileTree } from "./file-tree.ts";
import { FunctionDeclaration } from "./function-declaration.ts";
import { findLambdas, type Lambda } from "./lambdas.ts";
import { lex } from "./lexer.ts";
import type { MacroShapes } from "./macro-shape.ts";
import type { NodeFilter, SyntaxNode } from "./node.ts";
import { readOutline } from "./outline.ts";
import type { Outline } from "./outline-types.ts";
import { contains, itemAt, itemsIn, lastStartingBy, overlaps, type Place, type Span } from "./place.ts";
import { withoutComments } from "./scan.ts";
import type { Token } from "./tokens.ts";

/** Tokens take many times the memory of their text, so only the latest file's are kept. */
let latestTokens: readonly Token[] = [];

/** A second text for every file would double the memory of a run, so only the latest few are kept. */
const recentCode = new Map<SourceFile, string>();
const MOST_RECENT_CODE = 32;

/** One version of one file. Everything is read on first use. */
export class SourceFile {
  #preprocessing: Preprocessing | undefined;
  #outline: Outline | undefined;
  #functions: Collection<FunctionDeclaration> | undefined;
  #lambdas: Collection<Lambda> | undefined;
  #tree: FileTree | undefined;

  constructor(
    /** Absolute. */
    readonly path: string,
    /** One character per byte, whatever the encoding. */
    readonly text: string,
    readonly shapes: MacroShapes,
  ) {}

  get isHeader(): boolean {
    return !/\.(?:c|cc|cpp|cxx|c\+\+|cu|hip)$/i.test(this.path);
  }

  /** The text with blanks in place of comments. Match patterns against this, so that no comment changes a result. */
  get code(): string {
    if (recentCode.size >= MOST_RECENT_CODE && !recentCode.has(this)) recentCode.clear();
    return memo(recentCode, this, () => withoutComments(this.text));
  }

  /** The same for a span, which must not start inside a token or a comment. */
  codeIn({ start, end }: Span): string {
    return withoutComments(this.text.slice(start, end));
  }

  place({ start, end }: Span): Place {
    return { file: this, start, end };
  }

  /** All tokens of all `#if` branches. A directive is one token; `Directive.tokens` looks inside it. */
  get tokens(): readonly Token[] {
    if (latestTokens[0]?.file !== this) latestTokens = lex(this.text, 0, this.text.length, this);
    return latestTokens;
  }

  /** The span must not start inside a token or a comment. */
  tokensIn(span: Span): Token[] {
    return lex(this.text, span.start, span.end, this);
  }

  get preprocessing(): Preprocessing {
    this.#preprocessing ??= readDirectives(this);
    return this.#preprocessing;
  }

  get directives(): Collection<Directive> {
    return new Collection(this.preprocessing.directives);
  }

  get conditionals(): Collection<Conditional> {
    return new Collection(this.preprocessing.conditionals);
  }

  directivesIn(span: Span): Directive[] {
    return itemsIn(this.preprocessing.directives, span);
  }

  directiveAt(offset: number): Directive | undefined {
    return itemAt(this.preprocessing.directives, offset);
  }

  /** The innermost `#if` branch around `offset`. */
  branchAt(offset: number): Branch | undefined {
    const { directives } = this.preprocessing;
    const index = lastStartingBy(directives, offset);
    const directive = index < 0 ? undefined : directives[index];
    return directive?.conditional && offset < directive.end ? directive.conditional.parent : directive?.branch;
  }

  get outline(): Outline {
    this.#outline ??= readOutline(this.text, this.shapes);
    return this.#outline;
  }

  /** Takes an outline that was read on another thread. */
  set outline(outline: Outline) {
    this.#outline = outline;
  }

  get hasOutline(): boolean {
    return this.#outline !== undefined;
  }

  /** Declarations and definitions, members included. Members of a class inside a function are not. */
  get functions(): Collection<FunctionDeclaration> {
    this.#functions ??= new Collection(this.outline.functions.map((outline) => new FunctionDeclaration(this, outline)));
    return this.#functions;
  }

  functionAt(offset: number): FunctionDeclaration | undefined {
    return itemAt(this.functions.items, offset);
  }

  /** Outer lambdas come before those inside them. Those in a `#define` are not here. */
  get lambdas(): Collection<Lambda> {
    this.#lambdas ??= new Collection(findLambdas(this.tokens));
    return this.#lambdas;
  }

  get tree(): FileTree {
    this.#tree ??= new FileTree(this);
    return this.#tree;
  }

  /** Frees the syntax tree, which is parsed again if it is needed. */
  forgetTree(): void {
    this.#tree = undefined;
  }

  /** The syntax nodes of these types, in source order. */
  find(types: NodeTypes, filter?: NodeFilter): Collection<SyntaxNode> {
    return new Collection(this.tree.find({ start: 0, end: this.text.length }, types, filter));
  }

  /** What could not be read as declarations. With an unmatched `#if` or `#endif`, that is the whole file. */
  get gaps(): readonly Span[] {
    return this.preprocessing.unmatched.length > 0 ? [{ start: 0, end: this.text.length }] : this.outline.gaps;
  }

  gapAt(span: Span): Span | undefined {
    return this.gaps.find((gap) => overlaps(gap, span) || (contains(gap, span) && span.start < gap.end));
  }

  /** The gaps, and what the grammar could not read in the pieces that it has been given. */
  get unparsed(): Span[] {
    return [...(this.#outline ? this.gaps : []), ...(this.#tree?.unparsed ?? [])];
  }
}
