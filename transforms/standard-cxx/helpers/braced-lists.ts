import { closingBracket, openingBracket, splitAtCommas, type Token } from "../../../src/unstable.ts";
import { type Cursor, enclosingBracket } from "../../helpers/places.ts";

/** One value in a braced list. */
export interface Element {
  readonly value: readonly Token[];
  /** How many values its own braces hold. */
  readonly siblings: number;
  /** How many braces are open around it. */
  readonly depth: number;
  /** What says which type the outermost braces make: the statement before them, or the function's return type. */
  readonly head: readonly Token[];
  /** All in the outermost braces that stands before the value. */
  readonly earlier: readonly Token[];
  /** The list that holds the value, and the rest of the call that it may be an argument of. */
  readonly context: readonly Token[];
}

function headBefore({ tokens, token }: Cursor, brace: number): readonly Token[] {
  // A list that an operator or a comma follows is an earlier argument or initialiser of the same statement.
  const endsStatement = (at: number): boolean =>
    /^[;{]$/.test(tokens[at]?.text ?? "") ||
    tokens[at]?.kind === "directive" ||
    (tokens[at]?.text === "}" && /^[\w{]/.test(tokens[at + 1]?.text ?? ""));
  let start = brace;
  for (; start > 0 && !endsStatement(start - 1); start--) {
    if (!/^[)}]$/.test(tokens[start - 1]?.text ?? "")) continue;
    const open = openingBracket(tokens, start - 1);
    if (/^(?:if|for|while)$/.test(tokens[open - 1]?.text ?? "")) break;
    start = Math.max(open, 0) + 1;
  }
  const statement = tokens.slice(start, brace);
  const previous = tokens.findLast(({ kind }, at) => at < start && kind !== "directive");
  // The statement starts further up, under an #if.
  if (tokens[start - 1]?.kind === "directive" && previous && !/^[;{}]$/.test(previous.text)) return [];
  // Rows in a file of their own: the declaration is in the file that includes them.
  if (
    enclosingBracket(tokens, brace) < 0 &&
    !token.file.functionAt(token.start) &&
    !tokens.slice(brace).some(({ text }) => text === ";")
  )
    return [];
  if (statement.at(-1)?.text !== "return") return statement;
  const owner = token.file.functionAt(token.start);
  const isInLambda = owner?.lambdas.some(({ start, end }) => start < token.start && token.start < end);
  if (!owner?.body || isInLambda) return [];
  // The members of a local class have return types of their own.
  const earlier = token.file.codeIn({ start: owner.body.start, end: token.start });
  return /\b(?:struct|class|union)\b[^;=]*\{/.test(earlier) ? [] : owner.returnType;
}

/** The whole element that starts at the cursor, and in which clang's expression ends at `end`. */
export function elementAt(cursor: Cursor, end: number | undefined): Element | undefined {
  const { tokens, index, token } = cursor;
  const brace = enclosingBracket(tokens, index);
  if (tokens[brace]?.text !== "{") return undefined;
  const list = tokens.slice(brace + 1, closingBracket(tokens, brace));
  if (list.some(({ kind, text }) => kind === "directive" || text === ";")) return undefined;
  const elements = splitAtCommas(list);
  const widest = elements.find((each) => each.includes(token)) ?? [];
  // `a < b, c > d` reads like a template's arguments, and only clang knows whether it is two elements.
  const isOne = widest.at(-1)?.end === end && (widest[0] === token || tokens[index - 1]?.text === "=");
  const pieces = isOne ? [widest] : splitAtCommas(widest, { angles: false });
  const element = pieces.find((each) => each.includes(token)) ?? [];
  if (pieces.length > 1 && element.at(-1)?.end !== end) return undefined;
  // A designator may precede the value.
  if (element[0] !== token && element[element.indexOf(token) - 1]?.text !== "=") return undefined;

  let [outermost, depth] = [brace, 1];
  for (; /^[{,]$/.test(tokens[outermost - 1]?.text ?? ""); depth++) {
    const outer = enclosingBracket(tokens, outermost);
    if (tokens[outer]?.text !== "{" || tokens[outer - 1]?.text === ")") break;
    outermost = outer;
  }
  const value = element.slice(element.indexOf(token));
  const call = enclosingBracket(tokens, outermost);
  const rest =
    tokens[call]?.text === "(" ? tokens.slice(closingBracket(tokens, outermost), closingBracket(tokens, call)) : [];
  return {
    value,
    siblings: elements.length,
    depth,
    head: headBefore(cursor, outermost),
    earlier: tokens.slice(outermost, index),
    context: [...list, ...rest],
  };
}
