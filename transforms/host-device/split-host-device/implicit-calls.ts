// Calls that the text does not spell out: operators, constructors, destructors, conversions, and a range's begin and end.
import {
  type FunctionDeclaration,
  itemsIn,
  type Place,
  type Project,
  type Scope,
  type Side,
  type Token,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { isUnknownLibraryName, TypeClosure } from "../../helpers/type-closure.ts";
import type { NameFacts } from "./name-facts.ts";

export interface ImplicitCall {
  readonly name: string;
  readonly at: Place;
}

export const HOST_CLASS =
  /^(?:(?:basic_)?string|vector|list|deque|(?:unordered_)?(?:map|set)|function|(?:shared|unique)_ptr|\w*stream)$/;
const BUILTIN_VARIABLE = /^(?:thread|block)Idx$|^(?:block|grid)Dim$/;

function namespacesOf({ files }: Project): Set<string> {
  const scopes = new Set<readonly Scope[]>();
  for (const { outline } of files)
    for (const list of [outline.functions, outline.classes, outline.others])
      for (const { scope } of list) scopes.add(scope);
  return new Set([...scopes].flat().flatMap(({ kind, name }) => (kind === "namespace" ? name : [])));
}

/** The names of the operators that the tokens may call. `>>=` comes as several tokens. */
export function operatorsAmong(tokens: readonly Token[]): Set<string> {
  const symbols = tokens
    .filter(({ kind, text }) => kind === "punctuation" || /^(?:new|delete)$/.test(text))
    .map(({ text }) => text);
  const shifts = symbols.includes(">") ? [">>", ">=", ">>="] : [];
  const names = [...symbols, ...shifts].map(
    (symbol) => ({ "(": "()", "[": "[]", new: " new", delete: " delete" })[symbol] ?? symbol,
  );
  return new Set([
    ...names.map((symbol) => `operator${symbol}`),
    ...(tokens.some(({ text }) => text === "for") ? ["begin", "end", "operator++", "operator*", "operator!="] : []),
  ]);
}

/** A container or the like of the host's library, if the code's own words lead to one. */
export function hostClassIn(
  definition: FunctionDeclaration,
  code: readonly Token[],
  project: Project,
): ImplicitCall | undefined {
  const name = [...new TypeClosure(project, definition).add(code).foreign].find((each) => HOST_CLASS.test(each));
  return name === undefined ? undefined : { name, at: definition.namePlace };
}

/**
 * A function that `code`, which both passes compiled, may call unseen although the side lacks it. Types are not worked
 * out: any class that the code can get at counts.
 */
export function implicitCallIn(
  definition: FunctionDeclaration,
  code: readonly Token[],
  side: Side,
  facts: NameFacts,
  project: Project,
): ImplicitCall | undefined {
  const { parameters, returnType, isConstructor, owners, namePlace } = definition;
  const byValue = parameters.filter(({ type }) => !type.some(({ text }) => text === "&" || text === "*"));
  const shallow = new TypeClosure(project, definition).add(code);
  const unknown = [...shallow.foreign].find(
    (name) => isUnknownLibraryName(name) && !project.derive(namespacesOf).has(name),
  );
  if (unknown) return { name: unknown, at: code.find(({ text }) => text === unknown) ?? namePlace };

  const closure = new TypeClosure(project, definition, true).add([
    ...returnType,
    ...byValue.flatMap(({ type }) => type),
    ...code,
  ]);
  if (isConstructor || code.some(({ text }) => text === "this"))
    for (const own of project.declarations.classesNamed(owners.at(-1)?.name ?? "")) closure.addClass(own);
  if (closure.isCutShort) return { name: "one of the many types that it uses", at: namePlace };
  const hostClass = side === "device" ? [...closure.foreign].find((name) => HOST_CLASS.test(name)) : undefined;
  if (hostClass) return { name: hostClass, at: namePlace };

  const operators = operatorsAmong(withMacroBodies(code, project));
  const isLacking = (each: FunctionDeclaration): boolean => each !== definition && !facts.hasFormFor(each, side);
  const members = [...closure.classes].flatMap(({ file, body }) => itemsIn(file.functions.items, body));
  const isImplicit = (each: FunctionDeclaration): boolean =>
    each.isDestructor ||
    (each.isConstructor && (each.owners.at(-1)?.name !== owners.at(-1)?.name || closure.names.has(each.name))) ||
    /^operator (?!new|delete)/.test(each.name) ||
    operators.has(each.name);
  const types = new Set(
    [...closure.names].flatMap((name) =>
      BUILTIN_VARIABLE.test(name) ? ["uint3", "dim3"] : [name, name.replace(/^make_/, "")],
    ),
  );
  const mayFit = (each: FunctionDeclaration): boolean =>
    types.has(each.owners.at(-1)?.name ?? "") ||
    each.parameters.some(({ type }) => type.some(({ text }) => types.has(text))) ||
    (types.size > 0 &&
      each.parameters.every(
        ({ type }) =>
          type.some(({ text }) => each.templateParameters.includes(text)) && !type.some(({ text }) => text === "<"),
      ) &&
      !each.isInClass) ||
    /^operator (?:new|delete)/.test(each.name);
  const free = [...operators]
    .flatMap((name) => facts.functions(name))
    .filter((each) => !each.isInClass && mayFit(each));
  const lacking = [...members.filter(isImplicit), ...free].find(isLacking);
  return lacking && { name: lacking.qualifiedName, at: lacking.namePlace };
}
