// What a file is made of. Each part leads back to its file, so their types stand together, apart from the code that reads them.

import type { Lexeme } from "../text/lexer.ts";
import type { Span } from "../text/span.ts";
import type { MacroShapes } from "./macro-shape.ts";
import type { FunctionOutline, Outline, Scope } from "./outline-types.ts";

/** A span that knows its file. Tokens, nodes, functions, lambdas and directives are all places. */
export interface Place extends Span {
  readonly file: SourceFile;
}

export interface Token extends Lexeme, Place {}

/** The condition of an `#if`. Each part keeps its spelling, parentheses included. */
export type Condition = { readonly text: string } & (
  | { readonly kind: "number"; readonly value: number }
  | { readonly kind: "defined" | "name"; readonly name: string }
  | { readonly kind: "call"; readonly name: string; readonly args: readonly Lexeme[] }
  | { readonly kind: "unary"; readonly operator: string; readonly operand: Condition }
  | { readonly kind: "binary"; readonly operator: string; readonly left: Condition; readonly right: Condition }
  | { readonly kind: "choice"; readonly test: Condition; readonly yes: Condition; readonly no: Condition }
  | { readonly kind: "opaque" }
);

export interface Parameter extends Place {
  readonly name: Token | undefined;
  /** Without the name, the attributes and the default argument. */
  readonly type: readonly Token[];
  readonly hasDefault: boolean;
  /** A parameter pack, or C's `...`. */
  readonly isVariadic: boolean;
}

export interface Lambda extends Place {
  /** `[…]`, or a macro such as `KOKKOS_LAMBDA` that writes it. */
  readonly introducer: Place;
  readonly introducerMacro: string | undefined;
  readonly captures: readonly (readonly Token[])[];
  /** Between the introducer and the parameters: the one position where both nvcc and clang take attributes. */
  readonly attributes: readonly Token[];
  readonly parameterList: Place | undefined;
  /** Between the parameters and the body. */
  readonly suffix: readonly Token[];
  readonly body: Place;
}

export interface Preprocessing {
  readonly directives: readonly Directive[];
  readonly conditionals: readonly Conditional[];
  /** An `#endif` or `#else` without its `#if`, or an `#if` without its `#endif`. */
  readonly unmatched: readonly Directive[];
}

export type NodeTypes = string | readonly string[];

/** `text` tests the node's own text. Any other key tests the text of the field of that name. */
export type NodeFilter = Readonly<Record<string, string | RegExp>>;

/** What `Collection` implements. */
export interface Items<T extends Place> extends Iterable<T> {
  readonly items: readonly T[];
  readonly length: number;
  readonly [Symbol.toStringTag]: string;
  first(): T | undefined;
  filter(keep: (item: T) => unknown): Items<T>;
  some(test: (item: T) => unknown): boolean;
  map<U>(convert: (item: T) => U): U[];
  forEach(visit: (item: T) => void): this;
  /** The syntax nodes of these types inside the items. */
  find(types: NodeTypes, filter?: NodeFilter): Items<SyntaxNode>;
  /** For each item, the nearest syntax node of these types around it. */
  closest(types: NodeTypes, filter?: NodeFilter): Items<SyntaxNode>;
}

/** One version of one file. Everything is read on first use. */
export interface SourceFile {
  /** Absolute. */
  readonly path: string;
  /** One character per byte, whatever the encoding. */
  readonly text: string;
  readonly shapes: MacroShapes;
  readonly isHeader: boolean;
  /** The text with blanks in place of comments. Match patterns against this, so that no comment changes a result. */
  readonly code: string;
  /** The same for a span, which must not start inside a token or a comment. */
  codeIn(span: Span): string;
  place(span: Span): Place;
  /** All tokens of all `#if` branches. A directive is one token; `Directive.tokens` looks inside it. */
  readonly tokens: readonly Token[];
  /** The span must not start inside a token or a comment. */
  tokensIn(span: Span): Token[];
  readonly preprocessing: Preprocessing;
  readonly directives: Items<Directive>;
  readonly conditionals: Items<Conditional>;
  directivesIn(span: Span): Directive[];
  directiveAt(offset: number): Directive | undefined;
  /** The innermost `#if` branch around `offset`. */
  branchAt(offset: number): Branch | undefined;
  outline: Outline;
  readonly hasOutline: boolean;
  /** Declarations and definitions, members included. Members of a class inside a function are not. */
  readonly functions: Items<FunctionDeclaration>;
  functionAt(offset: number): FunctionDeclaration | undefined;
  /** Outer lambdas come before those inside them. Those in a `#define` are not here. */
  readonly lambdas: Items<Lambda>;
  readonly tree: FileTree;
  /** Frees the syntax tree, which is parsed again if it is needed. */
  forgetTree(): void;
  /** The syntax nodes of these types, in source order. */
  find(types: NodeTypes, filter?: NodeFilter): Items<SyntaxNode>;
  /** What could not be read as declarations. With an unmatched `#if` or `#endif`, that is the whole file. */
  readonly gaps: readonly Span[];
  gapAt(span: Span): Span | undefined;
  /** The gaps, and what the grammar could not read in the pieces that it has been given. */
  readonly unparsed: Span[];
}

/** One declaration or definition of a function, from its `template` to its `;` or `}`. */
export interface FunctionDeclaration extends Place {
  readonly file: SourceFile;
  readonly outline: FunctionOutline;
  readonly start: number;
  readonly end: number;
  readonly name: string;
  /** Where a finding about the function points. */
  readonly namePlace: Place;
  /** The empty place where a new specifier goes. */
  readonly specifierPlace: Place;
  readonly body: Place | undefined;
  readonly isDefinition: boolean;
  readonly isFriend: boolean;
  /** Whether it is declared inside its class. A friend is not. */
  readonly isInClass: boolean;
  /** The namespaces and classes that it belongs to, as far as the text says. */
  readonly owners: readonly Scope[];
  readonly qualifiedName: string;
  readonly isConstructor: boolean;
  readonly isDestructor: boolean;
  /** The names of its own template parameters and of those of the classes around it, outermost first. */
  readonly templateParameters: readonly string[];
  /** Whether it has a `template <…>` that is not its class's. */
  readonly hasOwnTemplate: boolean;
  /** `template <>`. */
  readonly isSpecialization: boolean;
  readonly parameters: readonly Parameter[];
  /** Everything before the qualified name. */
  readonly headTokens: Token[];
  /** What follows the parameter list: qualifiers, attributes, a trailing return type. */
  readonly suffixTokens: Token[];
  /** The trailing return type if there is one. Empty for constructors and conversions. */
  readonly returnType: Token[];
  /** Outer lambdas come before those inside them. */
  readonly lambdas: Items<Lambda>;
  /** The body's syntax tree. */
  readonly bodyNode: SyntaxNode | undefined;
  /** Whether all of it could be read. */
  readonly isParsed: boolean;
  /** The syntax nodes of these types in the body. */
  find(types: NodeTypes, filter?: NodeFilter): Items<SyntaxNode>;
}

/** One preprocessor line, from its `#` to just before its line break. */
export interface Directive extends Place {
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;
  /** `define`, `include`, `if`, `pragma`, … */
  readonly name: string;
  /** The word after the name, such as the macro of a `#define`. Empty if there is none. */
  readonly subject: string;
  /** The branch that holds the text after this line. */
  branch: Branch | undefined;
  /** The conditional that this line opens, continues or closes. */
  conditional: Conditional | undefined;
  readonly text: string;
  /** The tokens after the directive's name. */
  readonly tokens: Token[];
}

/** The text between one line of a conditional and the next. */
export interface Branch extends Place {
  readonly directive: Directive;
  readonly conditional: Conditional;
  readonly index: number;
  end: number;
  readonly file: SourceFile;
  readonly start: number;
  readonly parent: Branch | undefined;
  /** The branch's own test, with `#ifdef` spelled out. An `#else` has none. */
  readonly condition: Condition | undefined;
  /** `#if 0`, which may hold anything. */
  readonly isDisabled: boolean;
}

/** An `#if` with its `#elif`s, `#else` and `#endif`. */
export interface Conditional extends Place {
  readonly file: SourceFile;
  readonly start: number;
  readonly parent: Branch | undefined;
  branches: Branch[];
  endif: Directive | undefined;
  isIncludeGuard: boolean;
  readonly end: number;
}

/** A node of tree-sitter-cpp's grammar. Its text is the original, with whatever was masked for the parser. */
export interface SyntaxNode extends Place {
  readonly file: SourceFile;
  readonly type: string;
  readonly start: number;
  readonly end: number;
  /** The field of its parent that it fills. */
  readonly fieldName: string | undefined;
  /** The named children, and the operators and keywords that fill a field. */
  readonly children: SyntaxNode[];
  readonly text: string;
  readonly parent: SyntaxNode | undefined;
  field(name: string): SyntaxNode | undefined;
  is(types: NodeTypes, filter?: NodeFilter): boolean;
  find(types: NodeTypes, filter?: NodeFilter): Items<SyntaxNode>;
  closest(types: NodeTypes, filter?: NodeFilter): SyntaxNode | undefined;
}

/**
 * The syntax tree of a file, parsed piece by piece and only when asked: each function body alone, and the rest of the
 * file with the bodies left empty. An error thus stays in its piece, and most pieces are never parsed.
 */
export interface FileTree {
  /** The `compound_statement` of a function's body. */
  body(span: Span): SyntaxNode;
  /** Whether the grammar reads all of a function's body. */
  bodyIsSound(span: Span): boolean;
  /** The statement around `place` that the grammar cannot read, if there is one. */
  unparsedAround(place: Place): Span | undefined;
  /** What the grammar could not read in the pieces that have been parsed so far. */
  readonly unparsed: Span[];
  find(span: Span, types: NodeTypes, filter?: NodeFilter): SyntaxNode[];
  /** The smallest node that holds `span`. */
  nodeAt(span: Span): SyntaxNode;
  closest(place: Place, types: NodeTypes, filter?: NodeFilter): SyntaxNode | undefined;
  parentOfBody(root: SyntaxNode): SyntaxNode | undefined;
  /** The parsed body in place of the empty one that the rest of the file was parsed with. */
  fillBody(node: SyntaxNode): SyntaxNode;
}
