// What single declarations say about the type of a name.
import {
  type ClassDeclaration,
  enclosingBranches,
  type FunctionDeclaration,
  memo,
  type OtherDeclaration,
  type Place,
  spell,
  type Token,
} from "../../src/unstable.ts";
import type { Meanings } from "./type-doubts.ts";

interface TypeParts {
  /** The class that it defines, as `struct { … } name;` does. */
  readonly defined?: ClassDeclaration | undefined;
  readonly tokens: readonly Token[];
}

const knownParts = new WeakMap<OtherDeclaration, TypeParts>();

/** What decides the type that a variable has, or that an alias is. */
export function typePartsOf(other: OtherDeclaration): TypeParts {
  return memo(knownParts, other, () => {
    const { file, kind, names, classStart } = other;
    if (kind === "enum") return { tokens: [] };
    const tokens = file.tokensIn(other);
    const equals = tokens.findIndex(({ text }) => text === "=");
    const isWhole = kind !== "variable" || equals < 0 || tokens.some(({ text }) => text === "auto");
    const isOwnName = ({ text }: Token, index: number): boolean =>
      names.includes(text) && tokens[index - 1]?.text !== "::";
    const defined =
      classStart === undefined ? undefined : file.outline.classes.find(({ start }) => start === classStart);
    return {
      defined: defined && { ...defined, file },
      tokens: (isWhole ? tokens : tokens.slice(0, equals)).filter((token, index) => !isOwnName(token, index)),
    };
  });
}

/** Whether configurations may choose among declarations that give the name different types. */
export function haveAlternatives(
  name: string,
  { others, classes, functions }: Meanings,
  { isDeep, isInSeveralScopes }: { isDeep: boolean; isInSeveralScopes: boolean },
): boolean {
  const mayBeChosen = (first: Place, second: Place): boolean =>
    first.file === second.file
      ? isInSeveralScopes || first.file.branchAt(first.start) !== second.file.branchAt(second.start)
      : functions.length === 0 || enclosingBranches(first.file.branchAt(first.start)).length > 0;
  const differ = <T extends Place>(all: readonly T[], textOf: (each: T) => string): boolean => {
    const texts = all.length > 1 ? all.map(textOf) : [];
    return all.some((first, a) => all.some((second, b) => texts[a] !== texts[b] && mayBeChosen(first, second)));
  };
  const signatureOf = ({ returnType, parameters }: FunctionDeclaration): string =>
    [returnType, ...(isDeep ? parameters.map(({ type }) => type) : [])].map(spell).join();
  const declaredType = (place: Place): string =>
    spell(place.file.tokensIn(place))
      .replace(/^extern /, "")
      .replace(new RegExp(`(?<!(?:using|namespace|auto) )\\b${name} ?[=;[].*`), name);
  return differ([...others, ...classes], declaredType) || differ(functions, signatureOf);
}
