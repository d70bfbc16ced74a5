import type { Closure, Instance, Value } from "./frame.ts";
import type { Class } from "./lookup.ts";

/** Templates can wrap each other without end. */
const DEEPEST_VALUE = 6;
/** A variadic function may call an overload of itself with one more argument, and so seem to do without end. */
const LONGEST_PACK = 32;

export const keyOf = (values: readonly Value[]): string =>
  values.map((value) => (value ? `${value.key}*${value.pointers}` : "")).join();

const depthOf = (values: readonly Value[]): number =>
  values.reduce((deepest, value) => Math.max(deepest, value?.depth ?? 0), 0);

export function named(kind: "builtin" | "foreign", name: string): Value {
  return { kind, name, key: name, pointers: 0, isCallable: false, depth: 0 };
}

export function several(kind: "pack" | "either", items: readonly Value[]): Value {
  if (items.length > LONGEST_PACK) return undefined;
  const isCallable = items.some((item) => item?.isCallable);
  return { kind, items, key: `${kind}(${keyOf(items)})`, pointers: 0, isCallable, depth: depthOf(items) };
}

export function instance(type: Class, allArgs: readonly Value[], isFunctor: boolean): Instance {
  const args = allArgs.map((arg) =>
    arg && arg.depth < (arg.isCallable ? DEEPEST_VALUE : 2) && arg.key.length < 200 ? arg : undefined,
  );
  const isCallable = isFunctor || args.some((arg) => arg?.isCallable);
  const key = `#${type.id}<${keyOf(args)}>`;
  return { kind: "instance", class: type, args, key, pointers: 0, isCallable, depth: depthOf(args) + 1 };
}

export function withPointers(value: Value, change: number): Value {
  if (!value || change === 0) return value;
  if (value.kind === "closure") return undefined;
  return value.pointers + change < 0 ? undefined : { ...value, pointers: value.pointers + change };
}

/** What a call gives if it is one of several. */
export function either(values: readonly Value[]): Value {
  const distinct = [...new Map(values.map((value) => [keyOf([value]), value])).values()];
  if (distinct.length < 2) return distinct[0];
  return distinct.every((value) => value?.kind === "closure") ? several("either", distinct) : undefined;
}

/** The lambdas that the value is, or has in its type. */
export function closuresIn(value: Value): Closure[] {
  if (!value?.isCallable) return [];
  if (value.kind === "closure") return [value];
  return value.kind === "instance"
    ? value.args.flatMap(closuresIn)
    : "items" in value
      ? value.items.flatMap(closuresIn)
      : [];
}
