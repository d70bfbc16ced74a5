// The types of evaluation. A frame is made for values, and a lambda's value keeps the frame that made it.
import type { FunctionDeclaration, SourceFile } from "../../syntax/model.ts";
import type { Code, LambdaCode, Local, Word } from "./code.ts";
import type { Class } from "./lookup.ts";
import type { Callable, Use } from "./types.ts";

interface Common {
  /** Equal for values that behave alike. */
  readonly key: string;
  readonly pointers: number;
  /** It is, or holds, a lambda, a functor, a function or a placeholder: what brings code with it. */
  readonly isCallable: boolean;
  /** How deeply values are nested in it. */
  readonly depth: number;
}

export interface Closure extends Common {
  readonly kind: "closure";
  readonly code: LambdaCode;
  /** Where it was made. */
  readonly frame: Frame;
  /** The functions and lambdas that made it and the lambdas that it holds. */
  readonly makers: ReadonlySet<Callable>;
  /** The lambdas that it captures. */
  readonly wrapped: readonly Closure[];
  /** The innermost lambda that it wraps, or its own code. */
  readonly core: LambdaCode;
}

export interface Instance extends Common {
  readonly kind: "instance";
  readonly class: Class;
  /** The template arguments. */
  readonly args: readonly Value[];
}

/** A type, which also stands for the values of that type. `undefined` is unknown. */
export type Value =
  | Closure
  | Instance
  | (Common & { readonly kind: "builtin" | "foreign"; readonly name: string })
  | (Common & { readonly kind: "functions"; readonly functions: readonly FunctionDeclaration[] })
  /** `pack`: the elements of a parameter pack. `either`: the results of the overloads that a call may mean. */
  | (Common & { readonly kind: "pack" | "either"; readonly items: readonly Value[] })
  | undefined;

/** Where names are looked up. */
export interface Setting {
  readonly scope: string;
  readonly file: SourceFile;
  /** The template parameters, known or not. */
  readonly types: ReadonlyMap<string, Value>;
  readonly namespaces?: readonly string[];
}

/** A call that may mean more functions than this is not followed. */
export const MOST_CANDIDATES = 4;

/** A use in one frame. */
export interface Edge extends Pick<Use, "kind" | "name" | "doubt" | "dispatch" | "variable"> {
  readonly word: Word;
  readonly targets: readonly Frame[];
  readonly args: readonly Value[];
  /** It stands in `decltype` or `sizeof`. */
  readonly isUnevaluated: boolean;
}

/** A function or lambda with one set of argument types, much as a compiler would instantiate it. */
export interface Frame extends Setting {
  readonly callable: Callable;
  readonly args: readonly Value[];
  readonly self: Instance | undefined;
  /** For a lambda's frame. */
  readonly closure: Closure | undefined;
  readonly isCallableBound: boolean;

  /** What evaluating the body finds. */
  run?: Run;
}

export interface Run {
  readonly code: Code | undefined;
  readonly locals: Map<Local, Value>;
  readonly edges: Edge[];
  readonly results: Value[];
}
