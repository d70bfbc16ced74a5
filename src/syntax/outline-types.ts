import type { Span } from "../text/span.ts";

/** A namespace or class around a declaration, or one name of a qualifier such as `Grid<T>::`. */
export interface Scope {
  /** Empty for an unnamed namespace or class. */
  readonly name: string;
  readonly kind: "namespace" | "class" | "qualifier";
  /** The text between `<` and `>`, for a specialisation or a qualifier that has it. */
  readonly templateArguments?: string;
  readonly templateParameters?: readonly string[];
}

export interface FunctionOutline extends Span {
  /** `f`, `~Grid`, `operator+`, `operator float`. */
  readonly name: string;
  readonly nameStart: number;
  readonly scope: readonly Scope[];
  readonly qualifier: readonly Scope[];
  /** The parameter names of each `template <…>` before the declaration. */
  readonly templates: readonly (readonly string[])[];
  /** Where a new specifier may go: after the template headers, leading `[[…]]` and `extern "C"`. */
  readonly specifiersStart: number;
  /** Where the qualified name starts. */
  readonly declaratorStart: number;
  /** The words outside the name and the parameters: specifiers, macros, the return type, and the suffix. */
  readonly words: readonly string[];
  /** With the parentheses. */
  readonly parameterList: Span;
  /** The end of the qualifiers and the trailing return type. */
  readonly signatureEnd: number;
  readonly body: Span | undefined;
  /** `special`: `= default`, `= delete`, or a body that a macro writes. */
  readonly form: "declaration" | "definition" | "special" | "instantiation";
  /** An `#if` cuts through the signature, which may read differently in another branch. */
  readonly isCut: boolean;
}

export interface ClassOutline extends Span {
  /** The last entry is the class itself. */
  readonly scope: readonly Scope[];
  /** The other names that `typedef struct Tag { … } Name;` gives it. Without a tag, the first is its own. */
  readonly aliases: readonly string[];
  readonly bases: readonly string[];
  readonly body: Span;
}

/** A declaration outside function bodies that is no function and no class definition. */
export interface OtherOutline extends Span {
  readonly kind: "variable" | "alias" | "using" | "using-namespace" | "enum" | "class-instantiation";
  /** Every name that it declares; for an enum, its enumerators too. */
  readonly names: readonly string[];
  readonly scope: readonly Scope[];
  /** In `struct { … } a, *b;` the span holds only the declarators, and this is where their class starts. */
  readonly classStart?: number | undefined;
}

/** The declarations of a file outside function bodies. Plain data, so that a worker thread can return it. */
export interface Outline {
  readonly functions: FunctionOutline[];
  readonly classes: ClassOutline[];
  readonly others: OtherOutline[];
  /** What could not be read as declarations. */
  readonly gaps: Span[];
  /** `#if` branches that another branch stood for. */
  readonly hidden: Span[];
}
