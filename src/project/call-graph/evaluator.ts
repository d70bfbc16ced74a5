import type { FunctionDeclaration } from "../../syntax/model.ts";
import type { OtherDeclaration } from "../declarations.ts";
import { BodyEvaluation } from "./body-evaluation.ts";
import { Callables } from "./callables.ts";
import type { LambdaCode } from "./code.ts";
import type { Evaluation } from "./evaluation.ts";
import type { Closure, Frame, Run, Value } from "./frame.ts";
import { ANY_ARGUMENTS, Frames } from "./frames.ts";
import type { Offloading } from "./libraries.ts";
import { type Class, Lookup } from "./lookup.ts";
import { Overloads } from "./overloads.ts";
import type { Program } from "./program.ts";
import { Resolver } from "./resolver.ts";
import { Sources } from "./sources.ts";
import { either } from "./values.ts";

/** How many bodies may wait for each other's result type. */
const DEEPEST_DEDUCTION = 16;

/** Evaluates bodies over types instead of values, each frame once and only when asked. */
export class Evaluator implements Evaluation {
  readonly lookup: Lookup;
  readonly sources: Sources;
  readonly resolver: Resolver;
  readonly callables: Callables;
  readonly overloads: Overloads;
  readonly frames: Frames;
  readonly closures = new Map<LambdaCode, Map<string, Closure>>();
  readonly dataMembers = new Map<Class, readonly OtherDeclaration[]>();
  closureCount = 0;
  #depth = 0;

  constructor(
    readonly project: Program,
    readonly offloading: Offloading,
  ) {
    this.lookup = new Lookup(project);
    this.sources = new Sources(project);
    this.resolver = new Resolver(this.lookup, this.sources);
    this.callables = new Callables(project, this.lookup);
    this.overloads = new Overloads(this.lookup, this.sources, this.resolver, this.callables);
    this.frames = new Frames(this.sources, this.resolver, this.callables);
  }

  /** The frame of a function whose caller is unknown. */
  frameOf(declaration: FunctionDeclaration): Frame {
    return this.frames.ofFunction(this.callables.of(declaration), ANY_ARGUMENTS);
  }

  run(frame: Frame): Run {
    if (!frame.run) {
      const { definition } = frame.callable;
      const code = frame.closure?.code ?? (definition?.body && this.sources.codeOf(definition));
      frame.run = { code, locals: new Map(), edges: [], results: [] };
      this.#depth++;
      new BodyEvaluation(this, frame, frame.run).evaluateBody();
      this.#depth--;
    }
    return frame.run;
  }

  resultOf(frame: Frame): Value {
    const declaration = frame.callable.definition ?? frame.callable.declarations[0];
    const type = declaration && this.sources.returnTypeOf(declaration);
    if (type?.base && type.base.kind !== "unevaluated") return this.resolver.type(type, frame);
    const isDeduced = !declaration || declaration.outline.words.includes("auto");
    return isDeduced && (frame.run || this.#depth < DEEPEST_DEDUCTION) ? either(this.run(frame).results) : undefined;
  }
}
