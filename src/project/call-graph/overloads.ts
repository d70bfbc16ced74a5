import { memo } from "../../memo.ts";
import type { FunctionDeclaration } from "../../syntax/model.ts";
import { isVectorType } from "../builtin-sides.ts";
import { signatureOf } from "../signature.ts";
import type { Callables } from "./callables.ts";
import type { Local, Segment, Type } from "./code.ts";
import type { Instance, Setting, Value } from "./frame.ts";
import { type Lookup, pathOf } from "./lookup.ts";
import type { Resolver } from "./resolver.ts";
import type { Sources } from "./sources.ts";
import type { Callable } from "./types.ts";

export interface Arguments {
  readonly values: readonly Value[];
  /** A pack of unknown length follows them. */
  readonly isOpen?: boolean;
  /** Which of them are existing objects, which a parameter that is no reference copies. */
  readonly areLvalues?: readonly boolean[] | undefined;
  readonly templateArguments?: readonly Value[] | undefined;
  readonly self?: Instance | undefined;
}

const [IMPOSSIBLE, UNKNOWN, CONVERTS, DEDUCED, EXACT] = [0, 1, 2, 3, 4];

const settings = new WeakMap<FunctionDeclaration, Setting>();

export function settingOf(declaration: FunctionDeclaration): Setting {
  return memo(settings, declaration, () => ({
    scope: pathOf(declaration.owners),
    file: declaration.file,
    types: new Map(declaration.templateParameters.map((name) => [name, undefined])),
  }));
}

/** The template parameter that the type is, but for pointers and references. */
export function parameterNamedBy({ base }: Type, { types }: Setting): string | undefined {
  const [only, more] = base?.kind === "name" ? base.path : ([] as Segment[]);
  return only && !more && types.has(only.name) ? only.name : undefined;
}

/** Whether they are one function to a reader: `const` and not, a template and its specialisations, or `#if` versions. */
export function areVersions(callables: readonly Callable[]): boolean {
  const general = callables.flatMap(({ declarations: [first] }) => (first && !first.isSpecialization ? [first] : []));
  const [first] = general;
  const typesOf = (each: FunctionDeclaration): string =>
    signatureOf(each).types.slice(0, each.parameters.length).join("|");
  const isAlike = (each: FunctionDeclaration): boolean =>
    first !== undefined &&
    each.qualifiedName === first.qualifiedName &&
    (!each.isInClass || each.outline.scope.at(-1) === first.outline.scope.at(-1)) &&
    !mayDropOut(each) &&
    typesOf(each) === typesOf(first);
  return general.length < 2 || general.every(isAlike);
}

/** An operator for all types that pass some test. The text cannot tell whether it or the language's own is meant. */
export function isConstrainedOperator({ declarations: [first] }: Callable): boolean {
  if (!first || first.isInClass || !/^operator\W/.test(first.name) || !mayDropOut(first)) return false;
  return first.parameters.every(({ type }) =>
    type.every(({ kind, text }) => kind !== "word" || text === "const" || first.templateParameters.includes(text)),
  );
}

/** Overload resolution that drops a candidate only when it surely loses. */
export class Overloads {
  readonly #parameterTypes = new Map<FunctionDeclaration, readonly Value[]>();

  constructor(
    private readonly lookup: Lookup,
    private readonly sources: Sources,
    private readonly resolver: Resolver,
    private readonly callables: Callables,
  ) {}

  /** `operands`: for an operator, the arguments of the candidates that are no members. */
  choose(functions: readonly FunctionDeclaration[], args: Arguments, operands = args): Callable[] {
    const rated: { declaration: FunctionDeclaration; ranks: number[] }[] = [];
    for (const declaration of functions) {
      const { isInClass } = declaration;
      const ranks = this.rate(declaration, isInClass ? args : operands);
      if (ranks) rated.push({ declaration, ranks: isInClass && operands !== args ? [EXACT, ...ranks] : ranks });
    }
    if (rated.length < 2) return rated.map(({ declaration }) => this.callables.of(declaration));
    // Each specialisation of a class has its own overloads, and the text does not say which one is meant.
    const isComparable =
      new Set(
        rated.filter((each) => each.declaration.isInClass).map(({ declaration }) => declaration.outline.scope.at(-1)),
      ).size < 2;
    const perfect = rated.filter(
      ({ ranks, declaration }) => ranks.every((rank) => rank >= DEDUCED) && !mayDropOut(declaration),
    );
    const beats = (winner: number[], loser: number[]): boolean =>
      winner.every((rank, index) => rank >= (loser[index] ?? 0) && (rank === EXACT || loser[index] !== UNKNOWN)) &&
      winner.some((rank, index) => rank > (loser[index] ?? 0));
    const best =
      isComparable && !args.isOpen
        ? rated.filter(({ ranks }) => !perfect.some((each) => beats(each.ranks, ranks)))
        : rated;
    const chosen = [...new Set(best.map(({ declaration }) => this.callables.of(declaration)))];
    const onDevice = chosen.filter(({ marking }) => marking.space === "device");
    // Of a pair that differs only in its side, device code takes the device's.
    const isHostTwin = (each: Callable): boolean =>
      each.marking.space === "host" ||
      (each.marking.space === "unmarked" && onDevice.some((other) => areVersions([each, other])));
    return onDevice.length > 0 ? chosen.filter((each) => !isHostTwin(each)) : chosen;
  }

  parameterTypesOf(declaration: FunctionDeclaration): readonly Value[] {
    return memo(this.#parameterTypes, declaration, () =>
      this.sources.parametersOf(declaration).map(({ type }) => this.resolver.type(type, settingOf(declaration))),
    );
  }

  private rate(
    declaration: FunctionDeclaration,
    { values, isOpen, templateArguments }: Arguments,
  ): number[] | undefined {
    const { parameters, outline } = declaration;
    if (templateArguments && outline.templates.length === 0) return undefined;
    const isVariadic = parameters.some((each) => each.isVariadic);
    if (values.length > parameters.length && !isVariadic) return undefined;
    if (!isOpen && parameters.slice(values.length).some((each) => !each.hasDefault && !each.isVariadic))
      return undefined;
    if (values.every((value) => !value)) return values.map(() => UNKNOWN);
    const locals = this.sources.parametersOf(declaration);
    const setting = settingOf(declaration);
    const types = this.parameterTypesOf(declaration);
    const own = outline.templates.at(-1) ?? [];
    const ranks = values.map((value, index) => {
      const position = Math.min(index, locals.length - 1);
      const type = (locals[position] as Local | undefined)?.type;
      if (type && !templateArguments && this.failsDeduction(value, type, types[position], own, setting))
        return IMPOSSIBLE;
      if (!type || !own.includes(parameterNamedBy(type, setting) ?? "")) return this.match(value, types[position]);
      if (!value) return UNKNOWN;
      if (value.pointers < type.pointers)
        return value.kind === "foreign" || (value.kind === "builtin" && value.name === "string") ? UNKNOWN : IMPOSSIBLE;
      return type.pointers > 0 ? EXACT : DEDUCED;
    });
    return ranks.includes(IMPOSSIBLE) ? undefined : ranks;
  }

  /** No conversion makes an argument fit `Box<T>` where `T` is to be deduced. */
  private failsDeduction(
    value: Value,
    { base }: Type,
    wanted: Value,
    own: readonly string[],
    setting: Setting,
  ): boolean {
    const args = base?.kind === "name" ? base.path.at(-1)?.args : undefined;
    if (wanted?.kind !== "instance" || !args?.some((arg) => own.includes(parameterNamedBy(arg, setting) ?? "")))
      return false;
    if (value?.kind !== "instance") return value?.kind === "builtin";
    return value.class.path !== wanted.class.path && value.class.declarations.every(({ bases }) => bases.length === 0);
  }

  private match(value: Value, type: Value): number {
    if (!value || !type) return UNKNOWN;
    if (value.kind === "instance" && type.kind === "instance") {
      if (value.pointers !== type.pointers) return this.converts(type) ? UNKNOWN : IMPOSSIBLE;
      if (value.class.path === type.class.path)
        return value.class.declarations[0]?.scope.at(-1)?.templateParameters?.length && value.key !== type.key
          ? UNKNOWN
          : EXACT;
      const hasBases = value.class.declarations.some(({ bases }) => bases.length > 0);
      return hasBases || this.converts(type) || this.lookup.conversionsOf(value.class).length > 0
        ? CONVERTS
        : IMPOSSIBLE;
    }
    if (value.kind === "builtin" && type.kind === "builtin") {
      if (["number", "string", "function"].some((name) => name === value.name || name === type.name)) return UNKNOWN;
      if (value.pointers === type.pointers && value.name === type.name) return EXACT;
      const isOther = value.pointers > 0 && type.name !== "void" && type.name !== "bool";
      return isOther ? IMPOSSIBLE : CONVERTS;
    }
    if (value.kind === "foreign" && type.kind === "foreign") {
      if (value.name === type.name && value.pointers === type.pointers) return EXACT;
      return isVector(value) && isVector(type) ? IMPOSSIBLE : UNKNOWN;
    }
    if (type.kind === "instance" && (value.kind === "builtin" || value.kind === "closure" || isVector(value)))
      return type.pointers > 0 || this.converts(type) ? CONVERTS : IMPOSSIBLE;
    if (value.kind === "instance" && (type.kind === "builtin" || isVector(type)))
      return value.pointers > 0 ||
        this.lookup.conversionsOf(value.class).length > 0 ||
        this.lookup.basesOf(value.class).length > 0
        ? CONVERTS
        : IMPOSSIBLE;
    if ((isVector(value) && type.kind === "builtin") || (isVector(type) && value.kind === "builtin"))
      return value.pointers + type.pointers > 0 ? CONVERTS : IMPOSSIBLE;
    return UNKNOWN;
  }

  /** Whether it has a constructor that takes one argument and is not explicit. */
  private converts({ class: type, pointers }: Instance): boolean {
    const constructors = this.lookup.ownMember(type, type.name)?.functions ?? [];
    return (
      pointers === 0 &&
      constructors.some(
        ({ parameters: [first, second], outline }) =>
          first && (!second || second.hasDefault || second.isVariadic) && !outline.words.includes("explicit"),
      )
    );
  }
}

const isVector = (value: Value): boolean => value?.kind === "foreign" && isVectorType(value.name);

const dropsOut = new WeakMap<object, boolean>();

/** Whether substitution may take the template out of the running. */
function mayDropOut({ outline, file, start }: FunctionDeclaration): boolean {
  const test = (): boolean => /enable_?if|decltype|requires/i.test(file.codeIn({ start, end: outline.signatureEnd }));
  return outline.templates.length > 0 && memo(dropsOut, outline, test);
}
