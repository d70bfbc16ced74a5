import { asKind, between, defineTransform, type Place, placeOf, textOf } from "../../src/unstable.ts";
import { mayEndElsewhere } from "../helpers/extent.ts";
import { cursorAt, writtenAt } from "../helpers/places.ts";
import { isAlwaysPointer } from "../helpers/type-closure.ts";

/** With the pointer on the left. */
const TESTS_FOR_NULL: Readonly<Record<string, string>> = { ">": "!=", "<=": "==" };
const MIRRORED: Readonly<Record<string, string>> = { "<": ">", ">=": "<=" };

/** `==` binds less tightly than `>`, which matters next to another comparison. */
function touchesComparison(whole: Place): boolean {
  const tokens = cursorAt(whole)?.tokens ?? [];
  const neighbours = [tokens.findLast(({ end }) => end <= whole.start), tokens.find(({ start }) => start >= whole.end)];
  return neighbours.some((token) => /^(?:[<>]=?|[=!]=)$/.test(token?.text ?? ""));
}

export default defineTransform({
  name: "pointer-comparison",
  summary: "Turn p > 0 into p != 0",
  safety: "safe",
  explanation: `nvcc lets device code order a pointer and zero, and compares them as unsigned numbers; clang refuses. \
\`p > 0\` becomes \`p != 0\`, and \`p <= 0\` becomes \`p == 0\`. The other two comparisons always give one answer, which \
suggests a missing \`*\`, so they are reported, as is one whose operand a macro, a template argument or an \`#if\` may make a number. Needs \`-p\`.`,
  example: {
    before: "__global__ void clear(int* p) { if (p > 0) *p = 0; }\n",
    after: "__global__ void clear(int* p) { if (p != 0) *p = 0; }\n",
    options: ["-p", "."],
  },
  repair(diagnostic, context) {
    const left = asKind(diagnostic, "pointer-ordered-with-zero")?.left;
    const operator = left ? cursorAt(writtenAt(context.project, diagnostic))?.token : undefined;
    if (!left || !operator) return;
    const isZeroFirst = /^(?:unsigned )?(?:int|long(?: long)?)$|nullptr_t$/.test(left);
    const test = TESTS_FOR_NULL[(isZeroFirst ? MIRRORED[operator.text] : operator.text) ?? ""];
    const message = "clang does not order a pointer and zero";
    const [pointer, zero] = (isZeroFirst ? diagnostic.ranges.toReversed() : diagnostic.ranges).map((range) =>
      placeOf(context.project, range),
    );
    const isProven =
      pointer && zero && /^(?:0[uUlL]*|NULL|nullptr)$/.test(textOf(zero)) && isAlwaysPointer(context.project, pointer);
    const whole = isProven && (isZeroFirst ? between(zero, pointer) : between(pointer, zero));
    const needsParentheses = whole && touchesComparison(whole);
    if (test && whole && !operator.file.directiveAt(operator.start) && !(needsParentheses && mayEndElsewhere(whole)))
      context.fix(operator, message, (edit) => {
        edit.replace(operator, test);
        if (needsParentheses) edit.insertBefore(whole, "(").insertAfter(whole, ")");
      });
    else
      context.report(operator, message, {
        severity: "error",
        reason: "unclear-intent",
        help: "Compare the pointer with == or !=, or add the * if the value that it points to was meant.",
      });
  },
});
