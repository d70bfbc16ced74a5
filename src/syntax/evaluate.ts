import type { Condition } from "./model.ts";

/** `undefined` is unknown. */
export type Truth = boolean | undefined;

/** The values that an expression may take. An exact value has `low === high`. */
export interface Range {
  readonly low: number;
  readonly high: number;
}

export const ANY: Range = { low: -Infinity, high: Infinity };
export const exactly = (value: number): Range => ({ low: value, high: value });
export const hull = (a: Range, b: Range): Range => ({ low: Math.min(a.low, b.low), high: Math.max(a.high, b.high) });

export const not = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);
export const and = (a: Truth, b: Truth): Truth => (a === false || b === false ? false : a && b);
export const or = (a: Truth, b: Truth): Truth => not(and(not(a), not(b)));

export function truthOf({ low, high }: Range): Truth {
  if (low > 0 || high < 0) return true;
  return low === 0 && high === 0 ? false : undefined;
}

export const rangeOf = (truth: Truth): Range => (truth === undefined ? { low: 0, high: 1 } : exactly(Number(truth)));

function less(a: Range, b: Range): Truth {
  if (a.high < b.low) return true;
  return a.low >= b.high ? false : undefined;
}

const equal = (a: Range, b: Range): Truth => and(not(less(a, b)), not(less(b, a)));
const isExact = ({ low, high }: Range): boolean => low === high;

const EXACT_OPERATIONS: Record<string, (a: bigint, b: bigint) => bigint | undefined> = {
  "%": (a, b) => (b === 0n ? undefined : a % b),
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "<<": (a, b) => (b >= 0n && b < 32n ? a << b : undefined),
  ">>": (a, b) => (b >= 0n && b < 32n ? a >> b : undefined),
};

function arithmetic(operator: string, a: Range, b: Range): Range {
  if (operator === "+") return { low: a.low + b.low, high: a.high + b.high };
  if (operator === "-") return { low: a.low - b.high, high: a.high - b.low };
  if (isExact(b) && b.low > 0) {
    if (operator === "*") return { low: a.low * b.low, high: a.high * b.low };
    if (operator === "/") return { low: Math.trunc(a.low / b.low), high: Math.trunc(a.high / b.low) };
  }
  if (!isExact(a) || !isExact(b) || !Number.isSafeInteger(a.low) || !Number.isSafeInteger(b.low)) return ANY;
  const value = EXACT_OPERATIONS[operator]?.(BigInt(a.low), BigInt(b.low));
  return value === undefined ? ANY : exactly(Number(value));
}

function binary(operator: string, a: Range, b: Range): Range {
  if (operator === "&&") return rangeOf(and(truthOf(a), truthOf(b)));
  if (operator === "||") return rangeOf(or(truthOf(a), truthOf(b)));
  if (operator === "==") return rangeOf(equal(a, b));
  if (operator === "!=") return rangeOf(not(equal(a, b)));
  if (operator === "<") return rangeOf(less(a, b));
  if (operator === ">") return rangeOf(less(b, a));
  if (operator === "<=") return rangeOf(not(less(b, a)));
  if (operator === ">=") return rangeOf(not(less(a, b)));
  return arithmetic(operator, a, b);
}

export type MacroUse = Extract<Condition, { kind: "defined" | "name" | "call" }>;

/** `lookUp` gives the range of a macro's name, of a call of one, or of `defined(NAME)`. */
export function evaluate(condition: Condition, lookUp: (use: MacroUse) => Range): Range {
  switch (condition.kind) {
    case "number":
      return exactly(condition.value);
    case "opaque":
      return ANY;
    case "unary": {
      const operand = evaluate(condition.operand, lookUp);
      if (condition.operator === "!") return rangeOf(not(truthOf(operand)));
      return condition.operator === "+"
        ? operand
        : arithmetic("-", exactly(condition.operator === "~" ? -1 : 0), operand);
    }
    case "binary":
      return binary(condition.operator, evaluate(condition.left, lookUp), evaluate(condition.right, lookUp));
    case "choice": {
      const test = truthOf(evaluate(condition.test, lookUp));
      if (test !== undefined) return evaluate(test ? condition.yes : condition.no, lookUp);
      return hull(evaluate(condition.yes, lookUp), evaluate(condition.no, lookUp));
    }
    default:
      return lookUp(condition);
  }
}
