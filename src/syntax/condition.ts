import { type Lexeme, lexFragment } from "../text/lexer.ts";
import { LIMITS } from "./limits.ts";
import type { Condition } from "./model.ts";
import { closingBracket, spell } from "./tokens.ts";

const PRECEDENCE = new Map(
  ["||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"].flatMap((operators, level) =>
    operators.split(" ").map((operator): [string, number] => [operator, level + 1]),
  ),
);
const ALTERNATIVE_SPELLINGS = new Map(Object.entries({ and: "&&", or: "||", not: "!", not_eq: "!=" }));
const MOST_TOKENS = LIMITS.macroTokens / 4;

class MalformedCondition extends Error {}

function numberValue(text: string): number {
  const digits = text.replaceAll("'", "").replace(/[uUlL]+$/, "");
  return /^0\d+$/.test(digits) ? Number.parseInt(digits, 8) : Number(digits);
}

class ConditionParser {
  private index = 0;

  constructor(private readonly tokens: readonly Lexeme[]) {}

  whole(): Condition {
    const condition = this.choice();
    if (this.index < this.tokens.length) throw new MalformedCondition();
    return condition;
  }

  private peek(): string {
    const token = this.tokens[this.index];
    const next = this.tokens[this.index + 1];
    if (token?.text === ">" && next?.text === ">" && next.start === token.end) return ">>";
    return ALTERNATIVE_SPELLINGS.get(token?.text ?? "") ?? token?.text ?? "";
  }

  private accept(text: string): boolean {
    const found = this.peek() === text;
    if (found) this.index += text === ">>" ? 2 : 1;
    return found;
  }

  private expect(text: string): void {
    if (!this.accept(text)) throw new MalformedCondition();
  }

  private textFrom(first: number): string {
    return spell(this.tokens.slice(first, this.index));
  }

  private choice(): Condition {
    const first = this.index;
    const test = this.binary(1);
    if (!this.accept("?")) return test;
    const yes = this.choice();
    this.expect(":");
    const no = this.choice();
    return { kind: "choice", test, yes, no, text: this.textFrom(first) };
  }

  private binary(lowest: number): Condition {
    const first = this.index;
    let left = this.operand();
    for (;;) {
      const operator = this.peek();
      const level = PRECEDENCE.get(operator) ?? 0;
      if (level < lowest) return left;
      this.accept(operator);
      const right = this.binary(level + 1);
      left = { kind: "binary", operator, left, right, text: this.textFrom(first) };
    }
  }

  private operand(): Condition {
    const first = this.index;
    const operator = this.peek();
    const token = this.tokens[this.index++];
    if (operator === "!" || operator === "-" || operator === "+" || operator === "~") {
      const operand = this.operand();
      return { kind: "unary", operator, operand, text: this.textFrom(first) };
    }
    if (operator === "(") {
      const inner = this.choice();
      this.expect(")");
      return { ...inner, text: this.textFrom(first) };
    }
    if (token?.kind === "number" && Number.isSafeInteger(numberValue(token.text)))
      return { kind: "number", value: numberValue(token.text), text: token.text };
    if (token?.kind !== "word") throw new MalformedCondition();
    return this.afterWord(token.text, first);
  }

  private afterWord(name: string, first: number): Condition {
    if (name === "true" || name === "false") return { kind: "number", value: Number(name === "true"), text: name };
    if (name === "defined") {
      const parenthesised = this.accept("(");
      const macro = this.tokens[this.index++];
      if (macro?.kind !== "word") throw new MalformedCondition();
      if (parenthesised) this.expect(")");
      return { kind: "defined", name: macro.text, text: this.textFrom(first) };
    }
    if (this.peek() !== "(") return { kind: "name", name, text: name };
    const close = closingBracket(this.tokens, this.index);
    if (close < 0) throw new MalformedCondition();
    const args = this.tokens.slice(this.index + 1, close);
    this.index = close + 1;
    return { kind: "call", name, args, text: this.textFrom(first) };
  }
}

/** What cannot be read becomes `opaque`, which is neither true nor false. */
export function parseCondition(source: string | readonly Lexeme[]): Condition {
  const tokens = typeof source === "string" ? lexFragment(source) : source;
  try {
    if (tokens.length <= MOST_TOKENS) return new ConditionParser(tokens).whole();
  } catch (error) {
    if (!(error instanceof MalformedCondition)) throw error;
  }
  return { kind: "opaque", text: spell(tokens) };
}

function isParenthesised({ text }: Condition): boolean {
  const tokens = lexFragment(text);
  return tokens[0]?.text === "(" && closingBracket(tokens, 0) === tokens.length - 1;
}

function asOperand(condition: Condition, operator: string): string {
  const compound = condition.kind === "binary" || condition.kind === "choice" || condition.kind === "opaque";
  const bindsTighter =
    condition.kind === "binary" &&
    operator !== "!" &&
    (condition.operator === operator || (PRECEDENCE.get(condition.operator) ?? 0) > (PRECEDENCE.get("&") ?? 0));
  return compound && !bindsTighter && !isParenthesised(condition) ? `(${condition.text})` : condition.text;
}

export function negate(operand: Condition): Condition {
  if (operand.kind === "unary" && operand.operator === "!") return operand.operand;
  return { kind: "unary", operator: "!", operand, text: `!${asOperand(operand, "!")}` };
}

export function join(operator: "&&" | "||", left: Condition, right: Condition): Condition {
  const text = `${asOperand(left, operator)} ${operator} ${asOperand(right, operator)}`;
  return { kind: "binary", operator, left, right, text };
}

/** The macro names that a condition mentions. */
export function namesIn({ text }: Condition): string[] {
  return text.match(/\b(?!defined\b)[A-Za-z_]\w*/g) ?? [];
}

/**
 * Rebuilds the `!`, `&&` and `||` of a condition around new leaves, folding true and false away.
 * Parts that do not change keep their spelling.
 */
export function mapTests(condition: Condition, replace: (test: Condition) => Condition | boolean): Condition | boolean {
  if (condition.kind === "unary" && condition.operator === "!") {
    const operand = mapTests(condition.operand, replace);
    if (typeof operand === "boolean") return !operand;
    return operand === condition.operand ? condition : negate(operand);
  }
  if (condition.kind !== "binary" || (condition.operator !== "&&" && condition.operator !== "||"))
    return replace(condition);
  const deciding = condition.operator === "||";
  const left = mapTests(condition.left, replace);
  const right = mapTests(condition.right, replace);
  if (left === deciding || right === deciding) return deciding;
  if (typeof left === "boolean") return right;
  if (typeof right === "boolean") return left;
  return left === condition.left && right === condition.right ? condition : join(condition.operator, left, right);
}
