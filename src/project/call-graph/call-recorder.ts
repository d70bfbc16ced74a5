import { memo } from "../../memo.ts";
import { areAlternatives } from "../../syntax/directives.ts";
import type { FunctionDeclaration } from "../../syntax/model.ts";
import { codeOf } from "../../syntax/place.ts";
import { itemsIn } from "../../text/span.ts";
import type { OtherDeclaration } from "../declarations.ts";
import type { Declaration, Word } from "./code.ts";
import type { Evaluation } from "./evaluation.ts";
import type { Instance, Value } from "./frame.ts";
import { type Edge, type Frame, MOST_CANDIDATES, type Run, type Setting } from "./frame.ts";
import { ANY_ARGUMENTS } from "./frames.ts";
import { inheritedConstructorsOf } from "./inherited-constructors.ts";
import type { Class } from "./lookup.ts";
import { type Arguments, areVersions, isConstrainedOperator, settingOf } from "./overloads.ts";
import type { Callable, Doubt } from "./types.ts";
import { closuresIn, either, named } from "./values.ts";

export interface Site {
  readonly word: Word;
  readonly name: string;
  readonly kind?: Edge["kind"];
  readonly doubt?: Doubt | undefined;
  /** The name is qualified, or the object is no pointer or reference. */
  readonly isStatic?: boolean;
}

export const NO_ARGUMENTS: Arguments = { values: [] };
const NONE: readonly never[] = [];
const DEEPEST_MEMBER = 8;

/** Evaluates a default argument or a member's initialiser where it is written. */
export type EvaluateDefault = (declaration: Declaration, setting: Setting, self: Instance | undefined) => void;

const hasInitializer = (member: OtherDeclaration): boolean => /[={]/.test(codeOf(member));

/** Records the calls of one frame, the implicit ones included. */
export class CallRecorder {
  /** How many `decltype`s and `sizeof`s lie around the expression at hand. */
  unevaluated = 0;
  /** One conversion never leads to another. */
  #isPassing = false;

  constructor(
    private readonly evaluator: Evaluation,
    private readonly run: Run,
    private readonly evaluateDefault: EvaluateDefault,
  ) {}

  add(
    { word, name, kind = "call", doubt }: Site,
    {
      targets = NONE,
      args = NONE,
      dispatch,
      variable,
    }: Partial<Pick<Edge, "targets" | "args" | "dispatch" | "variable">> = {},
  ): void {
    this.run.edges.push({
      word,
      name,
      kind,
      doubt,
      targets,
      args,
      dispatch,
      variable,
      isUnevaluated: this.unevaluated > 0,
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
    const place = site.word.use ?? site.word;
    const best = overloads.choose(
      functions.filter((each) => !areAlternatives(each, place)),
      args,
      operands,
    );
    const chosen = [...new Set(best.map((each) => callables.calledFrom(place.file, each)))];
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
    const doubt = (second ? !areVersions(chosen) : isConstrainedOperator(first)) ? "overload" : site.doubt;
    this.add(
      { word: site.word, name: site.name, kind: site.kind, doubt },
      {
        targets: targets.concat(overriders.map((callable) => frames.ofFunction(callable, args))),
        args: operands.values,
        dispatch: family && "virtual",
      },
    );
    // Whichever of these device functions is meant, a placeholder is of no use to it unconverted.
    if (second && chosen.every(({ marking }) => marking.space === "device"))
      for (const value of operands.values)
        if (value?.kind === "instance" && lookup.isPlaceholder(value.class))
          this.convert(site.word, value, named("builtin", "number"));
    if (!second && !site.doubt && !site.kind) this.pass(site.word, first, isMember(first) ? args : operands);
    return () =>
      site.doubt || chosen.length > MOST_CANDIDATES
        ? undefined
        : either(targets.map((frame) => this.evaluator.resultOf(frame)));
  }

  /** The caller copies and converts the arguments, and evaluates the default ones. */
  private pass(word: Word, { declarations }: Callable, { values, areLvalues, isOpen, self }: Arguments): void {
    const { overloads, sources } = this.evaluator;
    const [first] = declarations;
    if (!first || this.#isPassing) return;
    this.#isPassing = true;
    values.forEach((value, index) => {
      if (value?.pointers !== 0 || closuresIn(value).length > 0) return;
      const type = sources.parametersOf(first)[index]?.type;
      const wanted = overloads.parameterTypesOf(first)[index];
      if (!type || type.pointers > 0 || type.isPack) return;
      if (value.kind === "builtin" && wanted?.kind === "instance") {
        this.construct(word, wanted, { values: [value] });
        this.destroy(word, wanted);
      } else if (wanted?.kind === "builtin") this.convert(word, value, wanted);
      else if (value.kind === "instance" && areLvalues?.[index] && !type.isReference)
        if (!wanted || (wanted.kind === "instance" && wanted.class === value.class))
          this.construct(word, value, { values: [value], areLvalues: [true] });
    });
    this.#isPassing = false;
    for (const declaration of isOpen ? [] : declarations)
      for (const parameter of declaration.parameters.slice(values.length))
        if (parameter.hasDefault)
          for (const each of sources.variablesAt(parameter)) this.evaluateDefault(each, settingOf(declaration), self);
  }

  /** Calls a lambda, a functor or a function that is held in a value. */
  callValue(site: Site, callee: Value, args: Arguments): () => Value {
    const { frames, lookup } = this.evaluator;
    const closures = callee?.kind === "either" ? callee.items : [callee];
    const targets = closures.flatMap((each): Frame[] =>
      each?.kind === "closure" ? [frames.ofClosure(each, args)] : [],
    );
    if (targets.length > 0) {
      this.add(targets.length > 1 ? { ...site, doubt: "overload" } : site, { targets, args: args.values });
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
    const takes = ({ parameters: [first] }: FunctionDeclaration, wanted: string): boolean =>
      first?.type.some(({ text }) => text === wanted) ?? false;
    const fitting = constructors.filter((each) =>
      copies
        ? takes(each, name) && !(args.areLvalues?.[0] && takes(each, "&&"))
        : !(only?.kind === "builtin" && !more && takes(each, name) && !takes(each, "*")),
    );
    // An argument of unknown type may be copied by the constructor that the compiler writes.
    const doubt = args.values.length === 1 && !only ? "overload" : undefined;
    const inherits = args.values.length > 0 && !copies;
    const inherited = inherits ? inheritedConstructorsOf(type.class, this.evaluator.lookup) : [];
    if (this.callBest({ word, name, doubt, isStatic: true }, [...fitting, ...inherited], { ...args, self: type })) {
      if (inherited.length > 0) this.initializeHeir(word, type, inherited, depth);
      return;
    }
    if (closuresIn(type).length === 0) this.store(word, args.values);
    if (args.values.length > 0 && !args.isOpen && !copies && !doubt)
      this.initializeRest(type, args.values.length, depth);
    if (args.values.length > 0 || args.isOpen) return;
    for (const [, part] of this.partsOf(type)) this.construct(word, part, NO_ARGUMENTS, depth + 1);
    this.initializeMembers(type, []);
  }

  /** An inherited constructor leaves the heir's other parts to their defaults. */
  private initializeHeir(word: Word, type: Instance, inherited: readonly FunctionDeclaration[], depth: number): void {
    for (const [name, part] of this.partsOf(type))
      if (!inherited.some((each) => each.name === name)) this.construct(word, part, NO_ARGUMENTS, depth + 1);
    this.initializeMembers(type, []);
  }

  /** An aggregate's list leaves the last members to their own initialisers. Returns how many values are left over. */
  private initializeRest(type: Instance, count: number, depth: number): number {
    const { lookup, resolver } = this.evaluator;
    if (
      depth > DEEPEST_MEMBER ||
      lookup.ownMember(type.class, type.class.name)?.functions.some(({ outline }) => outline.form !== "special")
    )
      return count - 1;
    let left = count;
    for (const base of lookup.basesOf(type.class))
      left = this.initializeRest(resolver.instanceOf(base, []), left, depth + 1);
    const names = this.dataMembersOf(type).flatMap((member) => member.names);
    if (names.length > left) this.initializeMembers(type, names.slice(0, Math.max(left, 0)));
    return left - names.length;
  }

  /** Records that lambdas go into an object whose type does not show them, so that their calls cannot be followed. */
  store(word: Word, args: readonly Value[]): void {
    if (args.some((value) => closuresIn(value).length > 0)) this.add({ word, name: "=", kind: "object" }, { args });
  }

  /** Evaluates the default initialisers of the data members, but for those named. */
  initializeMembers(object: Instance, except: readonly (string | undefined)[]): void {
    const { resolver, sources } = this.evaluator;
    for (const member of this.dataMembersOf(object).filter(hasInitializer)) {
      const types = new Map<string, Value>();
      resolver.bindClass(object, types);
      const setting = { scope: object.class.path, file: member.file, types };
      for (const each of sources.variablesAt(member))
        if (!except.includes(each.local.name)) this.evaluateDefault(each, setting, object);
    }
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
    const { lookup } = this.evaluator;
    const classes = new Set([value.class]);
    for (const each of classes)
      if (lookup.conversionsOf(each).length === 0) for (const base of lookup.basesOf(each)) classes.add(base);
    const all = [...classes].flatMap((each) => lookup.conversionsOf(each));
    const exact = all.filter(({ name }) => name === `operator ${wanted.name}`);
    this.callBest({ word, name: `operator ${wanted.name}` }, exact.length > 0 ? exact : all, {
      values: [],
      self: value,
    });
  }

  private dataMembersOf({ class: type }: Instance): readonly OtherDeclaration[] {
    return memo(this.evaluator.dataMembers, type, () => this.readDataMembers(type));
  }

  private readDataMembers(type: Class): OtherDeclaration[] {
    const [only, another] = type.declarations;
    if (
      !only ||
      another ||
      /^(?:template\s*<[^{]*>\s*)?union\b/.test(only.file.codeIn({ start: only.start, end: only.body.start }))
    )
      return [];
    const { file, body, scope } = only;
    return itemsIn(file.outline.others, body)
      .filter((other) => other.kind === "variable" && other.scope.length === scope.length)
      .map(({ kind, names, scope, start, end }) => ({ kind, names, scope, start, end, file }))
      .filter((other) => !/\bstatic\b/.test(codeOf(other)) && this.evaluator.lookup.isCompiled(other));
  }

  /** The bases and the data members that have no initialiser, by name. */
  partsOf(object: Instance): [string, Value][] {
    const { lookup, resolver } = this.evaluator;
    if (object.class.declarations.length !== 1) return [];
    const members = this.dataMembersOf(object)
      .filter((other) => !hasInitializer(other))
      .flatMap((other) => other.names.map((name) => [name, other] as const))
      .filter(([name, other]) => !this.evaluator.sources.typeOf(other, name).isReference)
      .map(([name, other]): [string, Value] => [
        name,
        resolver.typeOfOther(other, name, object.class, object, { scope: "", file: other.file, types: new Map() }),
      ]);
    const bases = lookup
      .basesOf(object.class)
      .map((base): [string, Value] => [base.name, resolver.instanceOf(base, [])]);
    return [...bases, ...members];
  }
}
