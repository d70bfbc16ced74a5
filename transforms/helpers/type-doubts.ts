// What a declaration must look like for its type to count as the same in every configuration.
import {
  type ClassDeclaration,
  closingAngle,
  closingBracket,
  contains,
  type FunctionDeclaration,
  isReadWith,
  itemsIn,
  namesOfClass,
  type OtherDeclaration,
  type Place,
  type Project,
  type Scope,
  sideOfBuiltin,
  spell,
  splitAtCommas,
  type Token,
} from "../../src/unstable.ts";
import { STANDARD_TYPE } from "./scalar-types.ts";
import { isConditional, numberMayVary, PLAIN_CONSTANT } from "./varying-values.ts";

/** The declarations that a word may mean. */
export interface Meanings {
  readonly others: readonly OtherDeclaration[];
  readonly classes: readonly ClassDeclaration[];
  readonly functions: readonly FunctionDeclaration[];
}

const LIBRARY_NAME =
  /^(?:std|cuda|thrust|cub|(?:cuda|hip|cu)[A-Z]\w*|CU[a-z]\w*|__\w+__|(?:__)?half2?|uint|ushort|ulong|ssize_t|FILE)$/;

/** Whether the name is the standard's or the toolkit's. Any other may come from `-D`, or from a header that the build picks. */
export const isFixedByLibrary = (name: string): boolean =>
  STANDARD_TYPE.test(name) ||
  LIBRARY_NAME.test(name) ||
  PLAIN_CONSTANT.test(name) ||
  (sideOfBuiltin(name) !== undefined && !name.endsWith("_t"));

const hasDirective = (tokens: readonly Token[]): boolean => tokens.some(({ kind }) => kind === "directive");
const headOf = ({ file, start, body }: ClassDeclaration): Token[] => file.tokensIn({ start, end: body.start });

/** Whether an `#if` stands in the part of a declaration that gives the type. */
export function isAnyCut({ others, classes, functions }: Meanings): boolean {
  const typePart = (other: OtherDeclaration): Token[] => {
    const tokens = other.file.tokensIn(other);
    const end = other.kind === "alias" ? -1 : tokens.findIndex(({ text }) => text === "=" || text === "{");
    return end < 0 ? tokens : tokens.slice(0, end);
  };
  return (
    [...others.map(typePart), ...classes.map(headOf)].some(hasDirective) ||
    functions.some(({ outline }) => outline.isCut)
  );
}

/** Whether several namespaces declare the name differently, among which a `using` or a macro may choose. */
export function differByNamespace({ others, classes, functions }: Meanings): boolean {
  const all: (readonly [readonly Scope[], readonly Token[]])[] = [
    ...others.filter(({ kind }) => kind !== "using").map((each) => [each.scope, each.file.tokensIn(each)] as const),
    ...classes.map((each) => [each.scope.slice(0, -1), each.file.tokensIn(each)] as const),
    ...functions.map(({ owners, returnType }) => [owners, returnType] as const),
  ];
  const outsideClasses = all.filter(([scope]) => scope.every(({ kind }) => kind === "namespace"));
  const namespaces = new Set(outsideClasses.map(([scope]) => scope.map(({ name }) => name).join("::")));
  return namespaces.size > 1 && new Set(outsideClasses.map(([, tokens]) => spell(tokens))).size > 1;
}

/** Whether a configuration may compile the place without one of these types, and take the name from elsewhere. */
export const mayBeMissingAt = (at: Place, { others, classes }: Meanings): boolean =>
  [...others.filter(({ kind }) => kind !== "variable"), ...classes].some((each) => !isReadWith(each, at));

/** The default arguments in the `template <…>` that a declaration starts with. */
export function templateDefaultsOf(declaration: Place): Token[] {
  const tokens = declaration.file.tokensIn(declaration);
  const parameters = tokens[0]?.text === "template" ? tokens.slice(2, closingAngle(tokens, 1)) : [];
  return splitAtCommas(parameters).flatMap((each) => {
    const equals = each.findIndex(({ text }) => text === "=");
    return equals < 0 ? [] : each.slice(equals + 1);
  });
}

export function underlyingTypeOf(other: OtherDeclaration): Token[] {
  const tokens = other.kind === "enum" ? other.file.tokensIn(other) : [];
  const colon = tokens.findIndex(({ text }) => text === ":" || text === "{");
  const end = tokens.findIndex(({ text }) => text === "{" || text === ";");
  return colon < 0 ? [] : tokens.slice(colon + 1, end);
}

/** Whether a directive, a macro or an array's bound may change which member the nth value of a list initialises. */
export function membersMayShift({ file, body }: ClassDeclaration, project: Project): boolean {
  const functions = itemsIn(file.functions.items, body);
  const tokens = file.tokensIn(body).filter((token) => !functions.some((each) => contains(each, token)));
  return tokens.some(({ kind, text }, index) => {
    if (text === "[")
      return tokens
        .slice(index, closingBracket(tokens, index))
        .some((each) => each.kind === "word" && numberMayVary(each, project));
    const definitions = file.shapes(text)?.takesArguments ? project.macros.definitionsOf(text) : [];
    return kind === "directive" || definitions.length > 1 || definitions.some(isConditional);
  });
}

const OPERATOR_NAMES: Readonly<Record<string, string>> = { "[": "operator[]", "(": "operator()" };

/** The overloads of an operator that belong to one of the classes, or take one. */
export function operatorsFor(
  symbol: string,
  classes: ReadonlySet<ClassDeclaration>,
  near: Place,
  { declarations, includes }: Project,
): FunctionDeclaration[] {
  const names = new Set([...classes].flatMap(namesOfClass));
  const overloads = classes.size > 0 ? declarations.functionsNamed(OPERATOR_NAMES[symbol] ?? `operator${symbol}`) : [];
  return includes
    .inSight(overloads, near.file)
    .filter(({ isInClass, owners, parameters }) =>
      isInClass
        ? names.has(owners.at(-1)?.name ?? "")
        : parameters.some(({ type }) => type.some(({ text }) => names.has(text))),
    );
}
