import { memo } from "../memo.ts";
import { lex } from "../text/lexer.ts";
import { withoutComments } from "../text/scan.ts";
import { contains, itemAt, itemsIn, lastStartingBy, overlaps, type Span } from "../text/span.ts";
import { Collection } from "./collection.ts";
import { readDirectives } from "./directives.ts";
import { ParsedTree } from "./file-tree.ts";
import { ParsedFunction } from "./function-declaration.ts";
import { findLambdas } from "./lambdas.ts";
import type { MacroShapes } from "./macro-shape.ts";
import type {
  Branch,
  Conditional,
  Directive,
  FileTree,
  FunctionDeclaration,
  Items,
  Lambda,
  NodeFilter,
  NodeTypes,
  Place,
  Preprocessing,
  SourceFile,
  SyntaxNode,
  Token,
} from "./model.ts";
import { readOutline } from "./outline.ts";
import type { Outline } from "./outline-types.ts";

/** Tokens take many times the memory of their text, so only the latest file's are kept. */
let latestTokens: readonly Token[] = [];

/** A second text for every file would double the memory of a run, so only the latest few are kept. */
const recentCode = new Map<SourceFile, string>();
const MOST_RECENT_CODE = 32;

export class ParsedFile implements SourceFile {
  readonly isHeader: boolean;
  #preprocessing: Preprocessing | undefined;
  #outline: Outline | undefined;
  #functions: Items<FunctionDeclaration> | undefined;
  #lambdas: Items<Lambda> | undefined;
  #tree: FileTree | undefined;

  constructor(
    readonly path: string,
    readonly text: string,
    readonly shapes: MacroShapes,
  ) {
    this.isHeader = !/\.(?:c|cc|cpp|cxx|c\+\+|cu|hip)$/i.test(path);
  }

  get code(): string {
    if (recentCode.size >= MOST_RECENT_CODE && !recentCode.has(this)) recentCode.clear();
    return memo(recentCode, this, () => withoutComments(this.text));
  }

  codeIn({ start, end }: Span): string {
    return withoutComments(this.text.slice(start, end));
  }

  place({ start, end }: Span): Place {
    return { file: this, start, end };
  }

  get tokens(): readonly Token[] {
    if (latestTokens[0]?.file !== this) latestTokens = lex(this.text, 0, this.text.length, this);
    return latestTokens;
  }

  tokensIn(span: Span): Token[] {
    return lex(this.text, span.start, span.end, this);
  }

  get preprocessing(): Preprocessing {
    this.#preprocessing ??= readDirectives(this);
    return this.#preprocessing;
  }

  get directives(): Items<Directive> {
    return new Collection(this.preprocessing.directives);
  }

  get conditionals(): Items<Conditional> {
    return new Collection(this.preprocessing.conditionals);
  }

  directivesIn(span: Span): Directive[] {
    return itemsIn(this.preprocessing.directives, span);
  }

  directiveAt(offset: number): Directive | undefined {
    return itemAt(this.preprocessing.directives, offset);
  }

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

  set outline(outline: Outline) {
    this.#outline = outline;
  }

  get hasOutline(): boolean {
    return this.#outline !== undefined;
  }

  get functions(): Items<FunctionDeclaration> {
    this.#functions ??= new Collection(this.outline.functions.map((outline) => new ParsedFunction(this, outline)));
    return this.#functions;
  }

  functionAt(offset: number): FunctionDeclaration | undefined {
    return itemAt(this.functions.items, offset);
  }

  get lambdas(): Items<Lambda> {
    this.#lambdas ??= new Collection(findLambdas(this.tokens));
    return this.#lambdas;
  }

  get tree(): FileTree {
    this.#tree ??= new ParsedTree(this);
    return this.#tree;
  }

  forgetTree(): void {
    this.#tree = undefined;
  }

  find(types: NodeTypes, filter?: NodeFilter): Items<SyntaxNode> {
    return new Collection(this.tree.find({ start: 0, end: this.text.length }, types, filter));
  }

  get gaps(): readonly Span[] {
    return this.preprocessing.unmatched.length > 0 ? [{ start: 0, end: this.text.length }] : this.outline.gaps;
  }

  gapAt(span: Span): Span | undefined {
    return this.gaps.find((gap) => overlaps(gap, span) || (contains(gap, span) && span.start < gap.end));
  }

  get unparsed(): Span[] {
    return [...(this.#outline ? this.gaps : []), ...(this.#tree?.unparsed ?? [])];
  }
}
