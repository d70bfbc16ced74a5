import type { FunctionDeclaration } from "../../syntax/function-declaration.ts";
import type { LambdaCode } from "./code.ts";
import type { Frame } from "./frame.ts";
import type { Class } from "./lookup.ts";

import type { Callable } from "./types.ts";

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

/** Templates can wrap each other without end. */
const DEEPEST_VALUE = 6;

export const keyOf = (values: readonly Value[]): string =>
  values.map((value) => (value ? `${value.key}*${value.pointers}` : "")).join();

const depthOf = (values: readonly Value[]): number =>
  values.reduce((deepest, value) => Math.max(deepest, value?.depth ?? 0), 0);

export function named(kind: "builtin" | "foreign", name: string): Value {
  return { kind, name, key: name, pointers: 0, isCallable: false, depth: 0 };
}

export function several(kind: "pack" | "either", items: readonly Value[]): Value {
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
