// The types of operands as far as the text shows them, and the types that a call is known to take in HIP.
import {
  BUILTIN_TYPES,
  closingBracket,
  isKeyword,
  type Project,
  sideOfBuiltin,
  skipGroup,
  splitAtCommas,
  type Token,
} from "../../../src/unstable.ts";
import { typePartsOf } from "../../helpers/declared-types.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { localsFor } from "../../helpers/locals.ts";
import { PLAIN_CONSTANT } from "../../helpers/varying-values.ts";

export const FOR_FEW_TYPES = /^(?:__ldg|atomic[A-Z]\w+)$/;
export const NUMBER =
  /^(?:(?:(?:un)?signed|char|short|int|long|float|double|bool|u(?:char|short|int|long)|u?int\d+_t|size_t|ptrdiff_t)\b ?)+$/;
const INTEGER = "int|unsigned(?: long long)?(?: int)?|uint|u?int32_t";

/** The types for which HIP's functions have an overload. The others that it has take any number. */
const OVERLOADS: readonly [name: RegExp, types: RegExp][] = [
  [/^atomic(?:Add|Sub|Exch|Min|Max)(?:_system)?$/, new RegExp(`^(?:${INTEGER}|float|double)$`)],
  [/^atomic(?:Inc|Dec)/, /^(?:unsigned(?: int)?|uint|uint32_t)$/],
  [/^atomic/, new RegExp(`^(?:${INTEGER})$`)],
  [/^__ldg$/, new RegExp(`(?!bool)${NUMBER.source}|^(?:(?:u?char|short|u?int|float)[24]|ushort2|double2)$`)],
  [/^(?:abs|modf|sincos\w*)$/, /^(?:int|float|double)$/],
];

/** The types that the call is known to take, whichever the arguments are. */
export function typesFor({ kind, text, file }: Token, { declarations, includes }: Project): RegExp | undefined {
  const own = includes.inSight(declarations.functionsNamed(text), file);
  if (own.length === 0)
    return kind !== "word" || sideOfBuiltin(text) || text.startsWith("__")
      ? (OVERLOADS.find(([name]) => name.test(text))?.[1] ?? NUMBER)
      : undefined;
  const lists = own.map(({ parameters }) => parameters.flatMap(({ type }) => type.map((word) => word.text)));
  const takesNumbers = lists.every(
    (words) => `${words}` === `${lists[0]}` && words.every((word) => BUILTIN_TYPES.has(word) || word === "const"),
  );
  return takesNumbers ? NUMBER : undefined;
}

/** What a type or an operand comes down to, with pointers and qualifiers left aside. */
export function typesOf(code: readonly Token[], project: Project, seen = new Set<string>()): string[] {
  const { declarations, includes } = project;
  const found: string[] = [];
  const builtIn = code.filter(({ text }) => BUILTIN_TYPES.has(text)).map(({ text }) => text);
  for (let at = 0; at < code.length; at++) {
    const word = code[at] as Token;
    const { kind, text, file, start } = word;
    if (text === "[") at = skipGroup(code, at) - 1;
    const next = code[code[at + 1]?.text === "[" ? skipGroup(code, at + 1) : at + 1]?.text ?? "";
    if (kind !== "word" || isKeyword(text) || text.startsWith("__") || /^(?:\.|->|::)$/.test(next)) continue;
    // The users of an outer template are asked in turn.
    if (seen.has(text) || !seen.add(text) || file.functionAt(start)?.templateParameters.includes(text)) continue;
    const locals = localsFor(word).map(({ type, rest }) => (type.some((each) => each.text === "auto") ? rest : type));
    const meanings =
      locals.length > 0
        ? locals
        : [
            ...includes.inSight(declarations.othersNamed(text), file).map((each) => typePartsOf(each).tokens),
            ...includes
              .inSight(declarations.functionsNamed(text), file)
              .filter((each) => !each.isConstructor)
              .map(({ returnType }) => returnType),
            ...(file.shapes(text) ? [withMacroBodies([word], project).slice(1)] : []),
          ];
    if (meanings.length > 0) found.push(...meanings.flatMap((each) => typesOf(each, project, seen)));
    else found.push(/^(?:[xyzw]|warpSize)$/.test(text) || PLAIN_CONSTANT.test(text) ? "int" : text);
  }
  return builtIn.length > 0 ? [builtIn.join(" "), ...found] : found;
}

/** The template arguments and the arguments that follow the name. */
export function argumentsOf(tokens: readonly Token[], index: number): Token[][] {
  const open = tokens[index + 1]?.text === "<" ? skipGroup(tokens, index + 1) : index + 1;
  const values = tokens[open]?.text === "(" ? tokens.slice(open + 1, closingBracket(tokens, open)) : [];
  return [tokens.slice(index + 2, Math.max(open - 1, 0)), values].flatMap((list) =>
    list.length > 0 ? splitAtCommas(list) : [],
  );
}
