// A constant that is a template argument chooses a type, so its value must be the same in every configuration too.
import {
  enclosingBranches,
  isKeyword,
  looksLikeMacro,
  type MacroDefinition,
  type Place,
  type Project,
  type Token,
} from "../../src/unstable.ts";
import { localsFor } from "./locals.ts";

const MOST_NAMES = 200;

/** The macros of the standard headers and the toolkit, which no build sets. */
export const PLAIN_CONSTANT = /^(?:NULL|M_\w+|\w+_(?:MAX|MIN|EPSILON)|CUDART_\w+)$/;

/** Whether an `#if` decides on the definition, be it the macro's own `#ifndef`. */
export const isConditional = ({ name, directive: { branch } }: MacroDefinition): boolean =>
  enclosingBranches(branch).length > 0 || branch?.conditional.branches[0]?.directive.subject === name;

const branchOf = ({ file, start }: Place): unknown => enclosingBranches(file.branchAt(start))[0];

/** The constants, enumerators and constexpr functions by that name. */
function constantsNamed(word: Token, { declarations, includes }: Project): Place[] {
  const isConstant = (place: Place): boolean => /\b(?:const|constexpr|enum)\b/.test(place.file.codeIn(place));
  const functions = includes.inSight(declarations.functionsNamed(word.text), word.file);
  return [
    ...includes.inSight(declarations.othersNamed(word.text), word.file).filter(isConstant),
    ...functions.filter(({ body, outline }) => body && outline.words.includes("constexpr")),
    ...localsFor(word)
      .filter(({ type }) => type.some(({ text }) => text === "const" || text === "constexpr"))
      .map(({ name, rest }) => word.file.place({ start: name.start, end: (rest.at(-1) ?? name).end })),
  ];
}

/** Whether the word names a constant to which another configuration may give another value. */
export const valueMayVary = (word: Token, project: Project): boolean =>
  constantsNamed(word, project).length > 0 && numberMayVary(word, project);

/** As `valueMayVary`, for a word that stands where a number must, and so may be a macro too. */
export function numberMayVary(word: Token, project: Project): boolean {
  const { macros, declarations, includes } = project;
  const reached = new Map([[word.text, word]]);
  for (const [name, token] of reached) {
    const definitions = includes.inSight(macros.definitionsOf(name), word.file);
    if (token.file.shapes(name)?.role === "specifier") continue;
    if (definitions.length > 1 || definitions.some(isConditional) || reached.size > MOST_NAMES) return true;
    const aliases = includes.inSight(declarations.othersNamed(name), word.file).filter(({ kind }) => kind === "alias");
    const meanings = [...constantsNamed(token, project), ...aliases];
    if (new Set(meanings.map(branchOf)).size > 1) return true;
    const isParameter = token.file.functionAt(token.start)?.templateParameters.includes(name);
    if (isParameter && token.file.functionAt(token.start) === word.file.functionAt(word.start)) return true;
    const isFromBuild = meanings.length + definitions.length === 0 && looksLikeMacro(name) && !isParameter;
    if (isFromBuild && !PLAIN_CONSTANT.test(name) && !/^__\w+__$/.test(name)) return true;
    for (const next of [
      ...meanings.flatMap((each) => each.file.tokensIn(each)),
      ...definitions.flatMap(({ body }) => body),
    ]) {
      if (next.kind === "directive") return true;
      if (next.kind === "word" && !isKeyword(next.text) && !reached.has(next.text)) reached.set(next.text, next);
    }
  }
  return false;
}
