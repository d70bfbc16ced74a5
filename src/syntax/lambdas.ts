import { FUNCTION_SUFFIXES, looksLikeMacro, wordSet } from "../text/keywords.ts";
import { chooseBranches } from "./branch-choice.ts";
import type { Lambda, Place, Token } from "./model.ts";
import { TokenReader } from "./token-reader.ts";
import { between, splitAtCommas } from "./tokens.ts";

const BEFORE_EXPRESSION = wordSet("return co_return co_yield else do throw");

function mayStartLambda(reader: TokenReader, index: number): boolean {
  const { kind, text } = reader.at(index - 1);
  if (reader.text(index + 1) === "[" || (text === "[" && reader.partner(index - 1) === reader.partner(index) + 1))
    return false;
  if (kind === "word") return BEFORE_EXPRESSION.has(text);
  if (text === ")") return /^(?:if|for|while)$/.test(reader.text(reader.partner(index - 1) - 1));
  return kind === "punctuation" && !["]", ">", "*", "&"].includes(text);
}

export function lambdaAt(reader: TokenReader, tokens: readonly Token[], first: number): Lambda | undefined {
  const isMacro = reader.isWord(first);
  const afterIntroducer = isMacro ? reader.afterMacro(first) : reader.after(first);
  let index = afterIntroducer;
  for (let before = -1; before < index; ) {
    before = index;
    index = reader.afterAngles(reader.afterAttributes(index));
    if (looksLikeMacro(reader.text(index))) index++;
  }
  const afterAttributes = index;
  const hasParameters = reader.text(index) === "(";
  if (hasParameters) index = reader.after(index);
  const suffixStart = index;
  for (let inType = false; reader.text(index) !== "{"; ) {
    const text = reader.text(index);
    inType ||= text === "->" || text === "requires";
    const fits = inType ? !/^[;,=)\]}]?$/.test(text) : FUNCTION_SUFFIXES.has(text) || looksLikeMacro(text);
    const afterAttribute = reader.afterAttribute(index);
    if (afterAttribute === index && !fits) return undefined;
    index = afterAttribute > index ? afterAttribute : Math.max(reader.afterAngles(index), reader.afterCall(index));
  }
  const close = reader.partner(index);
  if (close < 0) return undefined;
  const range = (from: number, to: number): Place => between(tokens[from] as Token, tokens[to] as Token);
  return {
    ...range(first, close),
    introducer: range(first, afterIntroducer - 1),
    introducerMacro: isMacro ? reader.text(first) : undefined,
    captures: isMacro ? [] : splitAtCommas(tokens.slice(first + 1, afterIntroducer - 1)),
    attributes: tokens.slice(afterIntroducer, afterAttributes),
    parameterList: hasParameters ? range(afterAttributes, suffixStart - 1) : undefined,
    suffix: tokens.slice(suffixStart, index),
    body: range(index, close),
  };
}

/** The lambdas among the tokens, outer ones first. */
export function findLambdas(allTokens: readonly Token[]): Lambda[] {
  const file = allTokens[0]?.file;
  const mayStart = ({ kind, text }: Token): boolean =>
    kind === "word" ? file?.shapes(text)?.role === "lambda" : text === "[";
  if (!file || !allTokens.some(mayStart)) return [];
  const tokens = chooseBranches(allTokens).tokens.filter(({ kind }) => kind !== "directive");
  const reader = new TokenReader(file.text, tokens, file.shapes);
  const lambdas: Lambda[] = [];
  tokens.forEach((token, index) => {
    const starts = mayStart(token) && (token.kind === "word" || mayStartLambda(reader, index));
    const lambda = starts ? lambdaAt(reader, tokens, index) : undefined;
    if (lambda) lambdas.push(lambda);
  });
  return lambdas;
}
