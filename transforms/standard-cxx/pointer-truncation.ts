import {
  between,
  closingAngle,
  closingBracket,
  defineTransform,
  isKind,
  placeOf,
  type Token,
} from "../../src/unstable.ts";
import { cursorAt, isReadByGpuUnitsAlone, writtenAt } from "../helpers/places.ts";
import { isFitForPlainCompiler } from "../helpers/readers.ts";
import { isAlwaysPointer, typeMayVary } from "../helpers/type-closure.ts";

export default defineTransform({
  name: "pointer-truncation",
  summary: "Cast a pointer to a 32-bit integer by way of size_t",
  safety: "safe",
  explanation: `nvcc lets device code cast a pointer to a smaller integer, as in a test of its alignment; clang refuses. \
The rule goes through \`size_t\`, which keeps the same low bits. It leaves a cast whose operand or result may have another type in \
another configuration, instantiation of its template, or use of its macro. Needs \`-p\`.`,
  example: {
    before: "__device__ bool isAligned(float* p) { return ((unsigned)p & 15) == 0; }\n",
    after: "__device__ bool isAligned(float* p) { return ((unsigned)(size_t)p & 15) == 0; }\n",
    options: ["-p", "."],
  },
  repair(diagnostic, context) {
    if (!isKind(diagnostic, "pointer-truncated")) return;
    const cursor = cursorAt(writtenAt(context.project, diagnostic));
    if (!cursor) return;
    const { tokens, index, token } = cursor;
    const message = "clang does not cast a pointer to a smaller integer";
    const isNamedCast = token.text === "reinterpret_cast";
    const open = isNamedCast ? closingAngle(tokens, index + 1) + 1 : token.text === "(" ? index : index + 1;
    const close = closingBracket(tokens, open);
    const whole = placeOf(context.project, diagnostic.ranges[0]);
    const isCStyle = open === index;
    const operand = {
      start: tokens[isCStyle ? close + 1 : open + 1]?.start ?? 0,
      end: isCStyle ? (whole?.end ?? 0) : (tokens[close]?.start ?? 0),
    };
    const isReadable =
      tokens[open]?.text === "(" && close >= 0 && operand.start < operand.end && !token.file.directiveAt(token.start);
    const target = between(token, tokens[isCStyle ? close : open] ?? token);
    if (
      !isReadable ||
      !isAlwaysPointer(context.project, token.file.place(operand)) ||
      typeMayVary(context.project, target)
    ) {
      const help = "Cast the pointer to size_t first.";
      return context.report(token, message, { severity: "error", reason: "unclear-operand", help });
    }
    // Only a GPU compiler declares size_t unasked.
    const isForPlainToo = isFitForPlainCompiler(token.file, context.project);
    const wide =
      !isForPlainToo && isReadByGpuUnitsAlone(token.file, context.project, diagnostic)
        ? "size_t"
        : "unsigned long long";
    const parentheses = between(tokens[open] as Token, tokens[close] as Token);
    context.fix(token, message, (edit) => {
      if (isCStyle) edit.insertAfter(parentheses, `(${wide})`);
      else edit.insertBefore(parentheses, `(reinterpret_cast<${wide}>`).insertAfter(parentheses, ")");
      if (isNamedCast) edit.replace(token, "static_cast");
    });
  },
});
