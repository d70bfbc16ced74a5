import type { Callables } from "./callables.ts";
import type { Type } from "./code.ts";
import type { Frame } from "./frame.ts";
import { memo } from "./memo.ts";
import { type Arguments, parameterNamedBy, settingOf } from "./overloads.ts";
import type { Resolver } from "./resolver.ts";
import type { Sources } from "./sources.ts";
import type { Callable } from "./types.ts";
import { type Closure, DEEPEST_VALUE, depthOf, keyOf, several, type Value, withPointers } from "./values.ts";

/** Past these counts a function's further frames forget their plain types, then their callables. Cost stays linear. */
const [MOST_PLAIN_FRAMES, MOST_FRAMES] = [12, 20000];

const isAuto = ({ base }: Type): boolean => base === undefined;

/** Makes one frame for each function and set of generic arguments. */
export class Frames {
  readonly #frames = new Map<Callable, Map<string, Frame>>();
  #count = 0;

  constructor(
    private readonly sources: Sources,
    private readonly resolver: Resolver,
    private readonly callables: Callables,
  ) {}

  ofFunction(callable: Callable, { values, templateArguments = [], self: object, isOpen }: Arguments): Frame {
    const declaration = callable.definition ?? callable.declarations[0];
    if (!declaration) throw new Error("a function has no declaration");
    const owner = this.callables.classOf(callable);
    const setting = settingOf(declaration, owner?.path);
    const { types } = setting;
    const self = owner && (object?.class === owner ? { ...object, pointers: 0 } : this.resolver.instanceOf(owner, []));
    if (self) this.resolver.bindClass(self, types);
    const parameters = this.sources.parametersOf(declaration);
    const args = parameters.map(({ type }, index) => {
      const value = type.isPack ? (isOpen ? undefined : several("pack", values.slice(index))) : values[index];
      const name = parameterNamedBy(type, setting);
      if (name && !type.isPack) types.set(name, types.get(name) ?? withPointers(value, -type.pointers));
      const takesAny = name !== undefined || isAuto(type);
      const isTemplateId = type.base?.kind === "name" && type.base.path.at(-1)?.args && value?.kind === "instance";
      return takesAny || isTemplateId || value?.kind === "functions" ? value : undefined;
    });
    const own = declaration.outline.templates.at(-1) ?? [];
    own.forEach((name, index) => void (templateArguments[index] && types.set(name, templateArguments[index])));
    return this.intern({ ...setting, callable, args, self, closure: undefined }, "");
  }

  ofClosure(closure: Closure, { values, isOpen }: Arguments): Frame {
    const { code, frame } = closure;
    const args = code.parameters.map(({ type }, index) => {
      if (type.isPack) return isOpen ? undefined : several("pack", values.slice(index));
      return isAuto(type) ? values[index] : undefined;
    });
    const { scope, file, types, self } = frame;
    const callable = this.callables.ofLambda(code, frame.callable);
    return this.intern({ scope, file, types, self, callable, args, closure }, closure.key);
  }

  private intern(draft: Omit<Frame, "id" | "isCallableBound" | "depth">, prefix: string): Frame {
    const frames = memo(this.#frames, draft.callable, () => new Map());
    const make = (keep: (value: Value) => unknown): [string, () => Frame] => {
      const kept = (value: Value): Value => (value && value.depth < DEEPEST_VALUE && keep(value) ? value : undefined);
      const args = draft.args.map(kept);
      const types = draft.closure ? draft.types : new Map([...draft.types].map(([name, value]) => [name, kept(value)]));
      const bound = draft.closure ? args : [...args, ...types.values()];
      const self =
        draft.closure || !draft.self
          ? draft.self
          : this.resolver.instanceOf(draft.self.class, draft.self.args.map(kept));
      const isCallableBound = bound.some((value) => value?.isCallable);
      const depth = Math.max(depthOf(bound), draft.closure?.depth ?? 0);
      return [
        prefix + keyOf(bound),
        () => ({ ...draft, args, types, self, id: this.#count++, isCallableBound, depth }),
      ];
    };
    let [key, create] = make(() => true);
    if (!frames.has(key) && frames.size >= MOST_PLAIN_FRAMES)
      [key, create] = make((value) => frames.size < MOST_FRAMES && value?.isCallable);
    return memo(frames, key, create);
  }
}
