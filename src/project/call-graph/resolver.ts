import { memo } from "../../memo.ts";
import { wordSet } from "../../text/keywords.ts";
import type { OtherDeclaration } from "../declarations.ts";
import { type Expression, type Name, type Segment, spellName, type Type } from "./code.ts";
import type { Instance, Setting, Value } from "./frame.ts";
import { libraryValue } from "./libraries.ts";
import { type Class, type Found, type Lookup, parentOf, pathOf } from "./lookup.ts";
import type { Sources } from "./sources.ts";
import { instance, keyOf, named, withPointers } from "./values.ts";

/** What a name turned out to be. With no `found` and no `type`, the project does not declare it. */
export interface Meaning {
  readonly found?: Found | undefined;
  /** Set, if only to unknown, for a template parameter or a local alias. */
  readonly type?: { readonly value: Value };
  /** The class that qualifies the name. */
  readonly owner?: Instance | undefined;
  /** It is qualified by a type that is unknown. */
  readonly isDependent?: boolean;
}

/** A setting inside a body, where `decltype` can be answered. */
export interface Context extends Setting {
  readonly evaluate?: (expression: Expression) => Value;
}

const INTEGER_TYPE = /^(?:std::)?(?:u?int\w*_t|s?size_t|ptrdiff_t|uint|ulong|ushort|uchar)$/;
const TRANSPARENT = wordSet(`std::decay_t std::decay::type std::remove_reference_t std::remove_reference::type
  std::remove_cv_t std::remove_const_t std::remove_cvref_t`);
const DEEPEST_ALIAS = 12;

/** Of a template of `std` the project has only its specialisations, and none of them names one of these arguments. */
function mayBeLibrarys({ path, declarations }: Class, args: readonly Value[]): boolean {
  if (!path.includes("::std::")) return false;
  const names = args.map((arg) => (arg?.kind === "instance" ? arg.class.name : arg && "name" in arg && arg.name));
  return declarations.every(({ scope }) => {
    const words = scope.at(-1)?.templateArguments?.match(/\w+/g);
    return words && !words.some((word) => names.includes(word));
  });
}

/** Resolves names and types. */
export class Resolver {
  readonly #otherTypes = new Map<OtherDeclaration, Map<string, Value>>();
  #depth = 0;

  constructor(
    private readonly lookup: Lookup,
    private readonly sources: Sources,
  ) {}

  type({ base, pointers }: Type, place: Context): Value {
    if (!base || this.#depth > DEEPEST_ALIAS) return undefined;
    this.#depth++;
    const value =
      base.kind === "builtin"
        ? named("builtin", base.name)
        : base.kind === "name"
          ? this.typeNamed(base, this.meaning(base, place), place)
          : place.evaluate?.(base);
    this.#depth--;
    return withPointers(value, pointers);
  }

  /** `undefined` also if the name is no type. */
  typeNamed(name: Name, meaning: Meaning, place: Context): Value {
    const spelling = spellName(name);
    const [wrapped] = name.path[1]?.args ?? [];
    if (wrapped && TRANSPARENT.has(spelling)) return this.type(wrapped, place);
    const known = libraryValue(spelling);
    if (known || meaning.type || meaning.isDependent) return known ?? meaning.type?.value;
    if (meaning.found) return this.typeOfFound(meaning, name.path.at(-1) as Segment, place);
    return INTEGER_TYPE.test(spelling) ? named("builtin", "number") : named("foreign", spelling);
  }

  private typeOfFound({ found, owner }: Meaning, { name, args }: Segment, place: Context): Value {
    // Inside a class, its own name finds the constructors.
    const type = found?.class ?? (found?.owner?.name === name ? found.owner : undefined);
    if (type) {
      const own = args ? undefined : type.declarations[0]?.scope.at(-1)?.templateParameters;
      const isInside = `${place.scope}::`.startsWith(`${type.path}::`);
      const written = args?.map((arg) => this.type(arg, place));
      if (written && !isInside && mayBeLibrarys(type, written)) return undefined;
      return this.instanceOf(type, written ?? (isInside ? own : [])?.map((each) => place.types.get(each)) ?? []);
    }
    const [alias, another] = found?.others ?? [];
    if (alias?.kind === "enum") return named("builtin", "number");
    if (alias?.kind !== "alias" || args) return undefined;
    const value = this.typeOfOther(alias, name, found?.owner, owner, place);
    // `real` is `float` in one branch and `double` in the other.
    return another
      ? value?.kind === "builtin"
        ? withPointers(named("builtin", "number"), value.pointers)
        : undefined
      : value;
  }

  instanceOf(type: Class, args: readonly Value[]): Instance {
    return instance(
      type,
      args,
      this.lookup.member(type, "operator()") !== undefined || this.lookup.isPlaceholder(type),
    );
  }

  /** The type of an object that is built of the values. A class template with no arguments written holds a lambda. */
  deduced(type: Value, values: readonly Value[]): Value {
    if (type?.kind !== "instance" || type.args.length > 0 || !values.some((each) => each?.kind === "closure"))
      return type;
    const isTemplate = type.class.declarations.some(({ scope }) => scope.at(-1)?.templateParameters?.length);
    return isTemplate ? this.instanceOf(type.class, values) : type;
  }

  /** The type of a variable or alias, which `holder` declares and which is reached through `object`. */
  typeOfOther(
    other: OtherDeclaration,
    name: string,
    holder: Class | undefined,
    object: Instance | undefined,
    from: Setting,
  ): Value {
    const types = new Map<string, Value>();
    const isInside = !object && holder && `${from.scope}::`.startsWith(`${holder.path}::`);
    for (const { templateParameters = [] } of other.scope)
      for (const parameter of templateParameters)
        types.set(parameter, isInside ? from.types.get(parameter) : undefined);
    if (object && object.class === holder) this.bindClass(object, types);
    // Aliases name each other many times over. How deep they may still go is part of the question.
    return memo(
      memo(this.#otherTypes, other, () => new Map()),
      `${this.#depth} ${name} ${keyOf([...types.values()])}`,
      () => this.type(this.sources.typeOf(other, name), { scope: pathOf(other.scope), file: other.file, types }),
    );
  }

  /** A specialisation has parameters of its own, which stay unknown. */
  bindClass({ class: type, args }: Instance, types: Map<string, Value>): void {
    const own = type.declarations.length === 1 ? type.declarations[0]?.scope.at(-1) : undefined;
    if (own?.templateArguments === undefined)
      own?.templateParameters?.forEach((parameter, index) => void types.set(parameter, args[index]));
  }

  meaning(name: Name, place: Context): Meaning {
    const { path, local, isGlobal } = name;
    if (local?.role === "using" && local.type.base?.kind === "name" && path.length === 1)
      return this.meaning(local.type.base, place);
    let meaning: Meaning = {};
    let namespace = "";
    for (const [index, segment] of path.entries()) {
      if (index > 0 && (meaning.found?.class || meaning.type || meaning.found?.owner || this.isTypeAlias(meaning))) {
        const owner = meaning.type ? meaning.type.value : this.typeOfFound(meaning, path[index - 1] as Segment, place);
        const found = owner?.kind === "instance" ? this.lookup.member(owner.class, segment.name) : undefined;
        if (owner?.kind !== "instance" || !found) return { isDependent: true };
        meaning = { found, owner };
        continue;
      }
      if (index > 0) namespace += `${namespace && "::"}${path[index - 1]?.name}`;
      if (index === 0 && local) meaning = { type: { value: this.type(local.type, place) } };
      else if (index === 0 && !isGlobal && place.types.has(segment.name))
        meaning = { type: { value: place.types.get(segment.name) } };
      else meaning = { found: this.find(namespace, segment.name, isGlobal ? { ...place, scope: "" } : place) };
    }
    return meaning;
  }

  private isTypeAlias({ found }: Meaning): boolean {
    const [other] = found?.others ?? [];
    return other?.kind === "enum" || (other?.kind === "alias" && !other.file.text.startsWith("namespace", other.start));
  }

  /** Follows using-declarations. */
  private find(namespace: string, name: string, { scope, file, namespaces }: Setting): Found | undefined {
    const found = namespace
      ? this.lookup.qualified(namespace, name, scope, file)
      : this.lookup.unqualified(name, scope, file, namespaces);
    const using = found?.owner ? undefined : found?.others.find(({ kind }) => kind === "using");
    const base = using && this.sources.typeOf(using, name).base;
    if (!found || !using || base?.kind !== "name" || this.#depth > DEEPEST_ALIAS) return found;
    this.#depth++;
    const named = this.meaning(base, { scope: pathOf(using.scope), file, types: new Map() }).found;
    this.#depth--;
    if (!named) return found.functions.length > 0 ? found : undefined;
    return { ...named, functions: [...found.functions, ...named.functions] };
  }

  /** The namespaces of the arguments' classes. */
  associatedNamespaces(args: readonly Value[]): string[] {
    const namespaces = new Set<string>();
    for (const arg of args)
      for (const { declarations, path } of arg?.kind === "instance"
        ? [arg.class, ...this.lookup.basesOf(arg.class)]
        : []) {
        const scope = declarations[0]?.scope;
        namespaces.add(scope ? pathOf(scope.filter(({ kind }) => kind === "namespace")) : parentOf(path));
      }
    return [...namespaces];
  }
}
