import type { FunctionDeclaration } from "../../syntax/function-declaration.ts";
import { itemsIn } from "../../syntax/place.ts";
import type { Word } from "./code.ts";
import type { Evaluator } from "./evaluator.ts";
import { type Edge, type Frame, MOST_CANDIDATES, type Run } from "./frame.ts";
import { ANY_ARGUMENTS } from "./frames.ts";
import type { Class } from "./lookup.ts";
import { type Arguments, areVersions } from "./overloads.ts";
import type { Doubt } from "./types.ts";
import { either, type Instance, named, type Value } from "./values.ts";

export interface Site {
  readonly word: Word;
  readonly name: string;
  readonly kind?: Edge["kind"];
  readonly doubt?: Doubt | undefined;
  /** The name is qualified, or the object is no pointer or reference. */
  readonly isStatic?: boolean;
}

export const NO_ARGUMENTS: Arguments = { values: [] };
const DEEPEST_MEMBER = 8;

/** Records the calls of one frame, the implicit ones included. */
export class CallRecorder {
  /** How many `decltype`s and `sizeof`s lie around the expression at hand. */
  unevaluated = 0;

  constructor(
    private readonly evaluator: Evaluator,
    private readonly run: Run,
  ) {}

  add({ word, name, kind = "call", doubt }: Site, rest: Partial<Edge> = {}): void {
    this.run.edges.push({
      word,
      name,
      kind,
      doubt,
      targets: [],
      args: [],
      isUnevaluated: this.unevaluated > 0,
      ...rest,
    });
  }

  /** Calls the best of the functions, and returns `undefined` if none fits. The result is worked out on demand. */
  callBest(
    site: Site,
    functions: readonly FunctionDeclaration[],
    args: Arguments,
    operands = args,
  ): (() => Value) | undefined {
    const { overloads, frames, callables, lookup } = this.evaluator;
    const chosen = overloads.choose(functions, args, operands);
    const [first, second] = chosen;
    if (!first) return undefined;
    const isMember = ({ declarations }: typeof first): boolean => declarations.some(({ isInClass }) => isInClass);
    const targets = chosen.map((callable) =>
      frames.ofFunction(
        callable,
        chosen.length > MOST_CANDIDATES ? ANY_ARGUMENTS : isMember(callable) ? args : operands,
      ),
    );
    const family = second || site.isStatic ? undefined : callables.virtualFamily(first);
    const heirs = family && args.self ? lookup.heirsOf(args.self.class) : [];
    const overriders =
      family?.filter((each) => each !== first && heirs.includes(callables.classOf(each) as Class)) ?? [];
    this.add(site, {
      targets: [...targets, ...overriders.map((callable) => frames.ofFunction(callable, args))],
      args: operands.values,
      doubt: second && !areVersions(chosen) ? "overload" : site.doubt,
      dispatch: family && "virtual",
    });
    // Whichever of these device functions is meant, a placeholder is of no use to it unconverted.
    if (second && chosen.every(({ marking }) => marking.space === "device"))
      for (const value of operands.values)
        if (value?.kind === "instance" && lookup.isPlaceholder(value.class))
          this.convert(site.word, value, named("builtin", "number"));
    return () =>
      site.doubt || chosen.length > MOST_CANDIDATES
        ? undefined
        : either(targets.map((frame) => this.evaluator.resultOf(frame)));
  }

  /** Calls a lambda, a functor or a function that is held in a value. */
  callValue(site: Site, callee: Value, args: Arguments): () => Value {
    const { frames, lookup } = this.evaluator;
    const closures = callee?.kind === "either" ? callee.items : [callee];
    const targets = closures.flatMap((each): Frame[] =>
      each?.kind === "closure" ? [frames.ofClosure(each, args)] : [],
    );
    if (targets.length > 0) {
      this.add(site, { targets, args: args.values, doubt: targets.length > 1 ? "overload" : site.doubt });
      return () => either(targets.map((frame) => this.evaluator.resultOf(frame)));
    }
    const self = callee?.kind === "instance" ? callee : undefined;
    const functions =
      callee?.kind === "functions" ? callee.functions : self && lookup.member(self.class, "operator()")?.functions;
    const result = this.callBest(site, functions ?? [], { ...args, self });
    const isPointer = callee?.kind === "builtin" && callee.name === "function";
    if (!result) this.add(site, { args: args.values, dispatch: isPointer ? "pointer" : "unknown" });
    return result ?? (() => undefined);
  }

  construct(word: Word, type: Value, args: Arguments, depth = 0): void {
    if (type?.kind === "foreign" && type.pointers === 0)
      this.add({ word, name: type.name, kind: "object" }, { args: args.values });
    if (type?.kind === "builtin" && args.values.length === 1) this.convert(word, args.values[0], type);
    if (type?.kind !== "instance" || type.pointers > 0 || depth > DEEPEST_MEMBER) return;
    const { name } = type.class;
    const constructors =
      this.evaluator.lookup
        .ownMember(type.class, name)
        ?.functions.filter(({ body, outline }) => body || outline.form !== "special") ?? [];
    const [only, more] = args.values;
    const copies = only?.kind === "instance" && only.class === type.class && only.pointers === 0 && !more;
    const fitting = copies
      ? constructors.filter(({ parameters: [first] }) => first?.type.some(({ text }) => text === name))
      : constructors;
    // An argument of unknown type may be copied by the constructor that the compiler writes.
    const doubt = args.values.length === 1 && !only ? "overload" : undefined;
    if (this.callBest({ word, name, doubt, isStatic: true }, fitting, { ...args, self: type })) return;
    if (args.values.length === 0 && !args.isOpen)
      for (const [, part] of this.partsOf(type)) this.construct(word, part, NO_ARGUMENTS, depth + 1);
  }

  destroy(word: Word, type: Value, isStatic = true, depth = 0): void {
    if (type?.kind !== "instance" || type.pointers > 0 || depth > DEEPEST_MEMBER) return;
    const name = `~${type.class.name}`;
    const destructors = this.evaluator.lookup
      .ownMember(type.class, name)
      ?.functions.filter(({ body, outline }) => body || outline.form !== "special");
    if (!this.callBest({ word, name, isStatic }, destructors ?? [], { values: [], self: type }))
      for (const [, part] of this.partsOf(type)) this.destroy(word, part, true, depth + 1);
  }

  /** Calls the conversion operator that gives a value the wanted type, or the constructor that does. */
  convert(word: Word, value: Value, wanted: Value): void {
    if (value?.kind !== "instance" || value.pointers > 0 || wanted?.kind !== "builtin") return;
    const all = this.evaluator.lookup.conversionsOf(value.class);
    const exact = all.filter(({ name }) => name === `operator ${wanted.name}`);
    this.callBest({ word, name: `operator ${wanted.name}` }, exact.length > 0 ? exact : all, {
      values: [],
      self: value,
    });
  }

  /** The bases and the data members of class type, by name. */
  partsOf(object: Instance): [string, Value][] {
    const { lookup, resolver } = this.evaluator;
    const [only, another] = object.class.declarations;
    if (
      !only ||
      another ||
      /^(?:template\s*<[^{]*>\s*)?union\b/.test(only.file.text.slice(only.start, only.body.start))
    )
      return [];
    const { file, body, scope } = only;
    const setting = { scope: "", file, types: new Map() };
    const members = itemsIn(file.outline.others, body)
      .filter((other) => other.kind === "variable" && other.scope.length === scope.length)
      .filter(
        ({ start, end }) =>
          !/\bstatic\b|[={]/.test(file.text.slice(start, end)) && lookup.isCompiled(file.place({ start, end })),
      )
      .flatMap((other) => other.names.map((name) => [name, { ...other, file }] as const))
      .filter(([name, other]) => !this.evaluator.sources.typeOf(other, name).isReference)
      .map(([name, other]): [string, Value] => [
        name,
        resolver.typeOfOther(other, name, object.class, object, setting),
      ]);
    const bases = lookup
      .basesOf(object.class)
      .map((base): [string, Value] => [base.name, resolver.instanceOf(base, [])]);
    return [...bases, ...members];
  }
}
