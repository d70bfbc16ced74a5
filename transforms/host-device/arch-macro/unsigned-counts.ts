// HIP's `__popc` and `__ffs` are unsigned and CUDA's are not. That shows once a negative number meets one.
import {
  closingBracket,
  codeOf,
  isKeyword,
  openingBracket,
  type Project,
  spell,
  type Token,
} from "../../../src/unstable.ts";
import { localsFor } from "../../helpers/locals.ts";
import { PLAIN_CONSTANT } from "../../helpers/varying-values.ts";
import { typesOf } from "./operand-types.ts";
import { type Operand, placesOf, targetTypesOf } from "./operands.ts";

const ENDS_EXPRESSION = /^(?:[;,?:(){}[\]]|&&|\|\||(?:[-+*/%&|^]|<<|>>)?=|return|else|do|case)$/;
const READS_SIGN = /^(?:[<>]=?|[/%]|>>)$/;
const SMALL_INTEGER = /^(?:(?:(?:un)?signed|char|short|int|bool|u(?:char|short|int)|u?int(?:8|16|32)_t)\b ?)+$/;
/** These are never negative, or the count converts to them. */
const KEEPS_VALUE = /\b(?:unsigned|u(?:char|short|int|long)|uint\d+_t|size_t|bool|long|int64_t|float|double)\b/;
const NEVER_NEGATIVE = /^(?:__(?:popc|ffs|clz)(?:ll)?|warpSize|(?:thread|block)Idx|(?:block|grid)Dim)$/;

const isGroup = (tokens: readonly Token[], open: number): boolean =>
  tokens[open]?.text === "(" && /^(?:return|[^\w)\]]+|)$/.test(tokens[open - 1]?.text ?? "");

/** The arithmetic around the operand, through parentheses that only group. */
function expressionAround({ tokens, first, last }: Operand): Operand {
  const goesOn = (token: Token | undefined): boolean =>
    token !== undefined && token.kind !== "directive" && !ENDS_EXPRESSION.test(token.text);
  // A macro's name and parameters are no part of its body.
  const [name, next] = tokens;
  const isMacro = name !== undefined && name.file.directiveAt(name.start) !== undefined;
  const body = !isMacro ? 0 : next?.text === "(" && next.start === name.end ? closingBracket(tokens, 1) + 1 : 1;
  for (; first > body; first--) {
    const open = /^[)\]]$/.test(tokens[first - 1]?.text ?? "") ? openingBracket(tokens, first - 1) : -1;
    if (open < 0 ? !goesOn(tokens[first - 1]) : /^(?:if|for|while)$/.test(tokens[open - 1]?.text ?? "")) break;
    if (open >= 0) first = open + 1;
  }
  for (; ; last++)
    if (/^[([]$/.test(tokens[last + 1]?.text ?? "")) last = Math.max(closingBracket(tokens, last + 1) - 1, last);
    else if (!goesOn(tokens[last + 1])) break;
  const isGrouped =
    first > body && tokens[last + 1]?.text === ")" && (first - 1 === body || isGroup(tokens, first - 1));
  return isGrouped ? expressionAround({ tokens, first: first - 1, last: last + 1 }) : { tokens, first, last };
}

/** The expression without its subscripts and the arguments of its calls. */
function termsOf({ tokens, first, last }: Operand): Token[] {
  const terms: Token[] = [];
  for (let at = first; at <= last && at < tokens.length; at++) {
    const token = tokens[at] as Token;
    const isPostfix = token.text === "[" || (token.text === "(" && at > first && !isGroup(tokens, at));
    if (isPostfix) at = Math.max(closingBracket(tokens, at), at);
    else terms.push(token);
  }
  return terms;
}

/** Whether the variable starts at a plain number and is only counted up. */
function countsUp(word: Token, tokens: readonly Token[]): boolean {
  const locals = localsFor(word);
  const mayLower = (token: Token, at: number): boolean =>
    token.text === word.text &&
    (/^(?:--|&)$/.test(tokens[at - 1]?.text ?? "") ||
      (/^(?:--|[-+*^|]?=)$/.test(tokens[at + 1]?.text ?? "") &&
        !(
          tokens[at + 1]?.text !== "-=" &&
          tokens[at + 2]?.kind === "number" &&
          /^[;,)]$/.test(tokens[at + 3]?.text ?? "")
        )));
  return locals.length > 0 && locals.every(({ rest }) => rest[1]?.kind === "number") && !tokens.some(mayLower);
}

/** Whether each meaning of the name is a macro or a constant that is a plain number. */
function namesNumber(word: Token, { declarations, includes, macros }: Project): boolean {
  const { text, file } = word;
  const bodies = includes.inSight(macros.definitionsOf(text), file).map(({ body }) => spell(body));
  const constants = includes.inSight(declarations.othersNamed(text), file).map(codeOf);
  return (
    bodies.length + constants.length > 0 &&
    localsFor(word).length === 0 &&
    bodies.every((body) => /^[( ]*\d\w*[ )]*$/.test(body)) &&
    constants.every((code) => /\bconst(?:expr)?\b[^=]*=\s*\d\w*\s*;?$/.test(code))
  );
}

function mayBeNegative(expression: Operand, own: Token, project: Project): boolean {
  return termsOf(expression).some((term, at, terms) => {
    const { kind, text } = term;
    if (text === "-") return true;
    if (kind !== "word" || isKeyword(text) || text === own.text || PLAIN_CONSTANT.test(text)) return false;
    const isReceiver = /^(?:\.|->|::)$/.test(terms[at + 1]?.text ?? "");
    const receiver = terms[at - 1]?.text === "." ? (terms[at - 2]?.text ?? "") : "";
    if (isReceiver || NEVER_NEGATIVE.test(text) || NEVER_NEGATIVE.test(receiver) || namesNumber(term, project))
      return false;
    const types = typesOf([term], project);
    return !(types.length > 0 && types.every((type) => KEEPS_VALUE.test(type))) && !countsUp(term, expression.tokens);
  });
}

/** Whether a value that may be negative in CUDA is compared, divided or widened. Its low 32 bits are the same in HIP. */
export function showsSign(
  count: Operand,
  usesOf: (macro: string) => readonly Token[],
  project: Project,
  outer: readonly Operand[] = [],
): boolean {
  const { tokens, first } = count;
  const own = tokens[first] as Token;
  if (tokens[first - 1]?.text === ")" && tokens[first - 2]?.text === "int") return false;
  const expression = expressionAround(count);
  const isSigned = [...outer, expression].some((each) => mayBeNegative(each, own, project));
  const isWide = (type: readonly Token[]): boolean => {
    const types = typesOf(type, project);
    return types.length === 0 || !types.every((each) => SMALL_INTEGER.test(each));
  };
  const readsSign = termsOf(expression).some(({ text }) => READS_SIGN.test(text));
  if (isSigned && (readsSign || targetTypesOf(expression, project).some(isWide))) return true;
  const uses = outer.length > 0 ? [] : placesOf(expression, usesOf).slice(1);
  return uses.some((use) => showsSign(use, usesOf, project, [expression]));
}
