import type { SourceFile } from "../../syntax/source-file.ts";
import type { Code, Local, Word } from "./code.ts";
import type { Callable, Use } from "./types.ts";
import type { Closure, Instance, Value } from "./values.ts";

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
