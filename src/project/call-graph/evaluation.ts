import type { OtherDeclaration } from "../declarations.ts";
import type { Callables } from "./callables.ts";
import type { LambdaCode } from "./code.ts";
import type { Closure, Frame, Value } from "./frame.ts";
import type { Frames } from "./frames.ts";
import type { Offloading } from "./libraries.ts";
import type { Class, Lookup } from "./lookup.ts";
import type { Overloads } from "./overloads.ts";
import type { Program } from "./program.ts";
import type { Resolver } from "./resolver.ts";
import type { Sources } from "./sources.ts";

/** What the evaluation of one body shares with that of all others. */
export interface Evaluation {
  readonly project: Program;
  readonly offloading: Offloading;
  readonly lookup: Lookup;
  readonly sources: Sources;
  readonly resolver: Resolver;
  readonly callables: Callables;
  readonly overloads: Overloads;
  readonly frames: Frames;
  readonly closures: Map<LambdaCode, Map<string, Closure>>;
  readonly dataMembers: Map<Class, readonly OtherDeclaration[]>;
  closureCount: number;
  /** The type that a frame returns, which may mean evaluating its body. */
  resultOf(frame: Frame): Value;
}
