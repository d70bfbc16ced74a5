import { memo } from "../../memo.ts";
import type { FunctionDeclaration } from "../../syntax/model.ts";
import type { Callables } from "./callables.ts";
import type { LambdaCode, Type } from "./code.ts";
import type { Closure, Frame, Value } from "./frame.ts";
import type { Class } from "./lookup.ts";
import { type Arguments, parameterNamedBy, settingOf } from "./overloads.ts";
import type { Resolver } from "./resolver.ts";
import type { Sources } from "./sources.ts";
import type { Callable } from "./types.ts";
import { closuresIn, keyOf, several, withPointers } from "./values.ts";

/** Past these counts a function's further frames forget their plain types, then their callables. Cost stays linear. */
const [MOST_PLAIN_FRAMES, MOST_FRAMES] = [8, 20000];
/** How many differently wrapped forms of one lambda a function is given. */
const MOST_WRAPPINGS = 8;

export const ANY_ARGUMENTS: Arguments = { values: [], isOpen: true };

const isAuto = ({ base }: Type): boolean => base === undefined;

/** Makes one frame for each function and set of generic arguments. */
export class Frames {
  readonly #frames = new Map<Callable, Map<string, Frame>>();
  readonly #generic = new Map<Callable, Frame>();
  readonly #wrappings = new Map<Callable, Map<LambdaCode, Set<string>>>();
  readonly #owners = new Map<Callable, Class | undefined>();

  constructor(
    private readonly sources: Sources,
    private readonly resolver: Resolver,
    private readonly callables: Callables,
  ) {}

  ofFunction(callable: Callable, args: Arguments): Frame {
    const { values, templateArguments, self } = args;
    const generic = memo(this.#generic, callable, () => this.instantiate(callable, ANY_ARGUMENTS));
    const isFull = (this.#frames.get(callable)?.size ?? 0) >= MOST_PLAIN_FRAMES;
    const matters = (value: Value): unknown => (isFull || generic.types.size === 0 ? value?.isCallable : value);
    const isBound = values.some(matters) || templateArguments?.some(matters) || self?.args.some(matters);
    return isBound ? this.instantiate(callable, args) : generic;
  }

  private instantiate(callable: Callable, { values, templateArguments = [], self: object, isOpen }: Arguments): Frame {
    const declaration = (callable.definition ?? callable.declarations[0]) as FunctionDeclaration;
    const owner = memo(this.#owners, callable, () => this.callables.classOf(callable));
    const setting = settingOf(declaration);
    const keep = this.filterFor(callable);
    const types = new Map(setting.types);
    const self = owner && this.resolver.instanceOf(owner, object?.class === owner ? object.args.map(keep) : []);
    if (self) this.resolver.bindClass(self, types);
    const args = (values.length > 0 ? this.sources.parametersOf(declaration) : []).map(({ type }, index) => {
      const value = keep(type.isPack ? (isOpen ? undefined : several("pack", values.slice(index))) : values[index]);
      const name = parameterNamedBy(type, setting);
      if (name && !type.isPack) types.set(name, types.get(name) ?? withPointers(value, -type.pointers));
      const isTemplateId = type.base?.kind === "name" && type.base.path.at(-1)?.args && value?.kind === "instance";
      return name !== undefined || isAuto(type) || isTemplateId || value?.kind === "functions" ? value : undefined;
    });
    for (const [index, name] of (declaration.outline.templates.at(-1) ?? []).entries())
      if (keep(templateArguments[index])) types.set(name, templateArguments[index]);
    const bound = [...types.values(), ...args];
    return this.intern(callable, keyOf(bound), () => ({
      scope: owner?.path ?? setting.scope,
      file: setting.file,
      types,
      callable,
      args,
      self,
      closure: undefined,
      isCallableBound: bound.some((value) => value?.isCallable),
    }));
  }

  ofClosure(closure: Closure, { values, isOpen }: Arguments): Frame {
    const { scope, file, types, self } = closure.frame;
    const callable = this.callables.ofLambda(closure.code, closure.frame.callable);
    const keep = this.filterFor(callable);
    const args = closure.code.parameters.map(({ type }, index) => {
      if (type.isPack) return isOpen ? undefined : keep(several("pack", values.slice(index)));
      return isAuto(type) ? keep(values[index]) : undefined;
    });
    const isCallableBound = args.some((value) => value?.isCallable);
    const create = (): Frame => ({ scope, file, types, callable, args, self, closure, isCallableBound });
    return this.intern(callable, closure.key + keyOf(args), create);
  }

  private filterFor(callable: Callable): (value: Value) => Value {
    const count = this.#frames.get(callable)?.size ?? 0;
    return (value) => {
      if (!value?.isCallable) return count < MOST_PLAIN_FRAMES ? value : undefined;
      return count < MOST_FRAMES && closuresIn(value).every((each) => this.admits(callable, each)) ? value : undefined;
    };
  }

  /** A function that is given its own lambda, in however many wrappers, would be instantiated without end. */
  private admits(callable: Callable, { makers, core, key }: Closure): boolean {
    if (makers.has(callable)) return false;
    const known = memo(
      memo(this.#wrappings, callable, () => new Map()),
      core,
      () => new Set(),
    );
    if (known.size < MOST_WRAPPINGS) known.add(key);
    return known.has(key);
  }

  private intern(callable: Callable, key: string, create: () => Frame): Frame {
    return memo(
      memo(this.#frames, callable, () => new Map()),
      key.replace(/,+$/, ""),
      create,
    );
  }
}
