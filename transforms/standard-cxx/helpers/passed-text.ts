// What may give a declaration another meaning further up, though no word of the declaration shows it.
import {
  classesAround,
  contains,
  itemsIn,
  looksLikeMacro,
  namesOfClass,
  type Place,
  type Project,
  skipGroup,
  spell,
  type Token,
} from "../../../src/unstable.ts";
import { isDefault } from "../../helpers/default-macros.ts";
import { isMadeOf, withMacroBodies } from "../../helpers/expansion.ts";
import { isFixedByLibrary } from "../../helpers/type-doubts.ts";
import { FOR_NEXT } from "./place-above.ts";

/** Pragmas that end with the next statement, or mean nothing to a compiler. */
const WITHOUT_STATE =
  /^(?:(?:no)?unroll|(?:GCC\s+)?(?:unroll|ivdep)|clang\s+loop|(?:omp|acc)\s+(?!declare|begin|end|requires)\w+|once|message|mark|(?:end)?region)\b/;

const hasState = (pragma: string): boolean => !WITHOUT_STATE.test(pragma) && !FOR_NEXT.test(pragma);

/** Whether a pragma in the text may hold for what follows it, as `pack`, `pop_macro` and those for warnings do. */
export function hasLastingPragma(text: Place, project: Project): boolean {
  const { file } = text;
  if (file.directivesIn(text).some(({ name, tokens }) => name === "pragma" && hasState(spell(tokens)))) return true;
  // In a function, a macro's pragma is for a loop, or is taken back there.
  const isInBody = (token: Token): boolean => {
    const body = file.functionAt(token.start)?.body;
    return body !== undefined && contains(body, token);
  };
  const outsideBodies = file.tokensIn(text).filter((token) => !isInBody(token));
  return withMacroBodies(outsideBodies, project).some(
    ({ text }, index, all) => /^_(?:P|_p)ragma$/.test(text) && hasState(all[index + 2]?.text.replace(/^"/, "") ?? ""),
  );
}

export const hasUsingDirective = (text: Place): boolean =>
  text.file.outline.others.some((each) => each.kind === "using-namespace" && contains(text, each));

/** Whether `-D` may make the word stand for a name: it is a macro that only the build defines, or may define first. */
function mayComeFromBuild({ kind, text, file, start }: Token, { macros, declarations }: Project): boolean {
  if (kind !== "word" || file.shapes(text)?.role === "specifier") return false;
  const definitions = macros.definitionsOf(text);
  if (definitions.length > 0)
    return definitions.some((each) => !/^\(?-?\d[\w.]*\)?$/.test(spell(each.body)) && isDefault(each));
  if (!looksLikeMacro(text) || isFixedByLibrary(text) || file.functionAt(start)?.templateParameters.includes(text))
    return false;
  const declared = [declarations.othersNamed(text), declarations.classesNamed(text), declarations.functionsNamed(text)];
  return declared.every(({ length }) => length === 0);
}

/** The names of `struct Node;` and its like outside classes and functions. Each hides a namesake of an outer namespace. */
export function forwardDeclarationsIn(text: Place): string[] {
  const { file } = text;
  const isNested = (name: Token): boolean =>
    file.functionAt(name.start) !== undefined || classesAround(name).length > 0;
  const tokens = file.tokensIn(text);
  return tokens.flatMap((key, index) => {
    if (!/^(?:struct|class|union)$/.test(key.text)) return [];
    // Attributes may stand between the key and the name.
    let end = index + 1;
    while (tokens[end]?.kind === "word" || /^[([]$/.test(tokens[end]?.text ?? "")) end = skipGroup(tokens, end);
    const name = tokens[end - 1] as Token;
    return tokens[end]?.text === ";" && name.kind === "word" && !isNested(name) ? name.text : [];
  });
}

/** The types, variables and enumerators that the text declares outside classes. */
export function typesAndValuesIn(text: Place): string[] {
  const { classes, others } = text.file.outline;
  return [
    ...forwardDeclarationsIn(text),
    ...classes.filter((each) => contains(text, each)).flatMap(namesOfClass),
    ...others.flatMap((each) => (contains(text, each) && each.scope.at(-1)?.kind !== "class" ? each.names : [])),
  ];
}

/** A name of the passed text that a macro in the moved code may stand for, by pasting or by the build's choice. */
export function nameBehindMacro(moved: readonly Token[], passed: Place, project: Project): string | undefined {
  const tokens = withMacroBodies(moved, project);
  const names = typesAndValuesIn(passed);
  const isFromBuild = (token: Token): boolean => mayComeFromBuild(token, project);
  if (names.length > 0 && tokens.some(isFromBuild)) return names[0];
  const functions = itemsIn(passed.file.functions.items, passed);
  // The text starts with the template that the code is moved for.
  const callee = functions.find(({ start, isInClass }) => start > passed.start && !isInClass);
  if (callee && tokens.some((token, index) => tokens[index + 1]?.text === "(" && isFromBuild(token)))
    return callee.name;
  const pieces = new Set(tokens.map(({ text }) => text));
  if (!pieces.has("##")) return undefined;
  return [...names, ...functions.map(({ name }) => name)].find((name) => !pieces.has(name) && isMadeOf(name, pieces));
}
