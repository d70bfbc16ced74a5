// The expression around a variable, read from tokens: how far it stays that variable, and which list takes it.
import { closingAngle, closingBracket, isKeyword, splitAtCommas, type Token } from "../../../src/unstable.ts";
import { enclosingBracket } from "../../helpers/places.ts";

/** The tokens from `first` up to, but without, `next`. */
export interface Operand {
  readonly tokens: readonly Token[];
  readonly first: number;
  readonly next: number;
}

export interface Argument {
  readonly position: number;
  /** The word before the list and any template arguments. */
  readonly head: Token | undefined;
  /** The head with its list. */
  readonly call: Operand;
  readonly isBraced: boolean;
}

const BEFORE_WHOLE = /^(?:[(,{;=:]|return)$/;

export const endsOperand = (token: Token | undefined): boolean =>
  token !== undefined && (token.kind === "punctuation" ? token.text === "]" : token.text !== "return");

/** With the qualifier or the `this->` before the name at `index`. */
export function startOfName(tokens: readonly Token[], index: number): number {
  let first = index;
  while (tokens[first - 1]?.text === "::" || (tokens[first - 1]?.text === "->" && tokens[first - 2]?.text === "this"))
    first -= tokens[first - 2]?.kind === "word" && tokens[first - 2]?.text !== "return" ? 2 : 1;
  return first;
}

/** The whole `c ? a : b`, if the operand is one of its arms. */
function choiceAround({ tokens, first, next }: Operand): Operand | undefined {
  const [before, after] = [tokens[first - 1]?.text, tokens[next]?.text ?? ";"];
  if (!(before === "?" && after === ":") && !(before === ":" && /^[;,):}]$/.test(after))) return undefined;
  const open = enclosingBracket(tokens, first);
  const isLimit = (pattern: RegExp, at: number): boolean =>
    pattern.test(tokens[at]?.text ?? ";") && (tokens[at]?.text === ";" || enclosingBracket(tokens, at) === open);
  let [start, end] = [first, next];
  while (start - 1 > open && !isLimit(/^(?:[;,=]|return)$/, start - 1)) start--;
  while (!isLimit(/^[;,)}\]]$/, end)) end++;
  return tokens.slice(start, first).some(({ text }) => text === "?") ? { tokens, first: start, next: end } : undefined;
}

/** The next larger expression that may still be the variable itself: in parentheses, or as an arm of `?:`. */
export function sameObjectAround(operand: Operand): Operand | undefined {
  const { tokens, first, next } = operand;
  const head = tokens[first - 2];
  // A template, a lambda or `(*pointer)` is called with it.
  const isCalled = /^(?:>|})$/.test(head?.text ?? "") || (head?.text === ")" && tokens[first - 4]?.text === "*");
  const isGrouped = tokens[first - 1]?.text === "(" && tokens[next]?.text === ")" && !endsOperand(head) && !isCalled;
  return isGrouped ? { tokens, first: first - 1, next: next + 1 } : choiceAround(operand);
}

export function widestAround(operand: Operand): Operand {
  const wider = sameObjectAround(operand);
  return wider ? widestAround(wider) : operand;
}

/** Whether no operator works on it. */
export const standsAlone = ({ tokens, first, next }: Operand): boolean =>
  BEFORE_WHOLE.test(tokens[first - 1]?.text ?? ";") && /^[;,)}\]]$/.test(tokens[next]?.text ?? ";");

/** The index of the word before the template arguments that end at `last`, or `last` if none do. */
function beforeTemplateList(tokens: readonly Token[], last: number): number {
  if (!tokens[last]?.text.startsWith(">")) return last;
  let found = last;
  for (let at = last - 1; at > 0 && tokens[at]?.text !== ";"; at--)
    if (tokens[at]?.text === "<" && tokens[at - 1]?.kind === "word" && closingAngle(tokens, at) === last)
      found = at - 1;
  return found;
}

export function asArgument({ tokens, first, next }: Operand): Argument | undefined {
  if (!/^[(,{]$/.test(tokens[first - 1]?.text ?? "") || !/^[),}]$/.test(tokens[next]?.text ?? "")) return undefined;
  const open = enclosingBracket(tokens, first);
  if (open < 0) return undefined;
  const at = beforeTemplateList(tokens, open - 1);
  const head = tokens[at];
  return {
    position: splitAtCommas(tokens.slice(open + 1, next)).length - 1,
    head: head?.kind === "word" || head?.kind === "string" ? head : undefined,
    call: {
      tokens,
      first: head?.kind === "word" && !isKeyword(head.text) ? at : open,
      next: closingBracket(tokens, open) + 1,
    },
    isBraced: tokens[open]?.text === "{",
  };
}
