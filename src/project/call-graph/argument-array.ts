// `void* args[] = {&a, &b};`, as cudaLaunchKernel takes it.
import type { Code, Expression } from "./code.ts";

/** What stands under any casts and `&`. */
export function withoutAddress(expression: Expression): Expression {
  const isAddress = expression.kind === "operator" && expression.operator === "&";
  const operands = expression.kind === "cast" ? expression.args : isAddress ? expression.operands : [];
  return operands.length === 1 ? withoutAddress(operands[0] as Expression) : expression;
}

const flattened = (expressions: readonly Expression[]): Expression[] =>
  expressions.flatMap((each) => (each.kind === "list" ? flattened(each.items) : each));

/** The objects whose addresses a local array is initialised with, or else is assigned in turn. */
export function argumentsInArray(array: Expression | undefined, code: Code | undefined): Expression[] {
  const name = array && withoutAddress(array);
  const local = name?.kind === "name" ? name.local : undefined;
  const isElement = (each: Expression | undefined): boolean =>
    each?.kind === "operator" &&
    each.operator === "[]" &&
    each.operands[0]?.kind === "name" &&
    each.operands[0].local === local;
  return flattened(local && code ? code.statements : [])
    .flatMap((each) => {
      if (each.kind === "declare") return each.local === local ? flattened(each.args) : [];
      return each.kind === "operator" && each.operator === "=" && isElement(each.operands[0])
        ? each.operands.slice(1)
        : [];
    })
    .map(withoutAddress);
}
