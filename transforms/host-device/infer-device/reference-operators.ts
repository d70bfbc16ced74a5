// The call graph shows an operator only where it knows the operands' types, and only for the device's instances.
import {
  type FunctionDeclaration,
  isKeyword,
  openingBracket,
  type Project,
  sideOfBuiltin,
  skipGroup,
  type Token,
} from "../../../src/unstable.ts";
import { typePartsOf } from "../../helpers/declared-types.ts";
import { localsFor } from "../../helpers/locals.ts";
import type { Cursor } from "../../helpers/places.ts";
import { isScalar } from "../../helpers/scalar-types.ts";
import { statementAt } from "../../helpers/statements.ts";
import { TypeClosure } from "../../helpers/type-closure.ts";
import { namesNearCalls } from "../helpers/call-names.ts";
import { useWithType } from "../helpers/instance-types.ts";

const OPERATOR = /^(?:[-+*/%^&|<>=!]=?|<<=?|>>=?|&&|\|\||\[)$/;

const FACTOR = /^[*/%]$/;

/** The operator that has the token at `index`. `>>=` comes as several tokens. */
export function symbolAt(tokens: readonly Token[], index: number): string {
  const isJoined = (at: number): boolean =>
    tokens[at]?.text === ">" &&
    tokens[at].end === tokens[at + 1]?.start &&
    /^(?:>=?|=)$/.test(tokens[at + 1]?.text ?? "");
  let [first, last] = [index, index];
  while (isJoined(first - 1)) first--;
  while (isJoined(last)) last++;
  return tokens
    .slice(Math.max(first, 0), last + 1)
    .map(({ text }) => text)
    .join("");
}

/** The product of which the token at `index` is a factor. */
function productAt(tokens: readonly Token[], index: number): readonly Token[] {
  const textAt = (at: number): string => tokens[at]?.text ?? ";";
  const isEnd = (at: number): boolean =>
    /^[;=]$/.test(textAt(at)) || (/^[-+]$/.test(textAt(at)) && /[\w)\].]$/.test(textAt(at - 1)));
  let [start, end] = [index, index];
  while (!isEnd(start - 1) && !/^[([{]$/.test(textAt(start - 1)))
    start = /^[)\]}]$/.test(textAt(start - 1)) ? openingBracket(tokens, start - 1) : start - 1;
  while (!isEnd(end) && !/^[)\]}]$/.test(textAt(end))) end = skipGroup(tokens, end);
  return tokens.slice(Math.max(start, 0), end);
}

/** Whether the word may give an operand a class type. In `a.b` only `b` does. */
function mayBeObject(word: Token, index: number, statement: readonly Token[], project: Project): boolean {
  if (word.kind !== "word" || isKeyword(word.text) || /^(?:\.|->|::)$/.test(statement[index + 1]?.text ?? ""))
    return false;
  const locals = /^(?:\.|->|::)$/.test(statement[index - 1]?.text ?? "") ? [] : localsFor(word);
  const { declarations, includes } = project;
  const types =
    locals.length > 0
      ? locals.map(({ type }) => type)
      : includes.inSight(declarations.othersNamed(word.text), word.file).map((each) => typePartsOf(each).tokens);
  // A pointer is as good as what it points to.
  const isNumber = (type: readonly Token[]): boolean =>
    isScalar(
      type.filter(({ text }) => !/^[*&,;]$/.test(text)),
      project,
    );
  return types.length > 0 ? !types.every(isNumber) : !sideOfBuiltin(word.text);
}

/** Whether one of the symbols, in the statement at the cursor, may call an operator that takes a reference. */
export function mayCallByReference(
  symbols: readonly string[],
  { tokens, index, token }: Cursor,
  takesReference: (operator: FunctionDeclaration) => boolean,
  project: Project,
): boolean {
  // A product binds first.
  const isFactor = symbols.some((each) => FACTOR.test(each));
  const names = symbols
    .filter((each) => (isFactor ? FACTOR : OPERATOR).test(each))
    .map((each) => `operator${each === "[" ? "[]" : each}`);
  const statement = (isFactor ? productAt : statementAt)(tokens, index);
  if (names.length === 0 || !statement.some((word, at) => mayBeObject(word, at, statement, project))) return false;
  const classes = project.includes
    .inSight(
      names.flatMap((name) => project.declarations.functionsNamed(name)),
      token.file,
    )
    .filter(takesReference)
    .flatMap((each) => namesNearCalls(each, project));
  const type = new RegExp(`\\b(?:${[...new Set(classes), "complex", "valarray"].join("|")})\\b`);
  const closure = new TypeClosure(project, token).add(statement).complete();
  const owner = token.file.functionAt(token.start);
  const isDependent = owner?.templateParameters.some((each) => closure.names.has(each));
  return (
    [...closure.names].some((name) => type.test(name)) ||
    (owner !== undefined && isDependent === true && useWithType(owner, type, project) !== undefined)
  );
}
