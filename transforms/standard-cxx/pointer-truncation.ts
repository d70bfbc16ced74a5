import { between, closingAngle, closingBracket, defineTransform, type Token } from "../../src/index.ts";
import { cursorAt, isInInstantiation, writtenAt } from "../helpers/places.ts";

export default defineTransform({
  name: "pointer-truncation",
  summary: "Cast a pointer to a 32-bit integer by way of size_t",
  safety: "safe",
  explanation: `nvcc lets device code cast a pointer to a smaller integer, as in a test of its alignment; clang refuses. \
The rule goes through \`size_t\`, which keeps the same low bits. It leaves a cast whose operand may be no pointer in \
another instantiation of its template, or in another use of its macro. Needs \`-p\`.`,
  example: {
    before: "__device__ bool isAligned(float* p) { return ((unsigned)p & 15) == 0; }\n",
    after: "__device__ bool isAligned(float* p) { return ((unsigned)(size_t)p & 15) == 0; }\n",
    options: ["-p", "."],
  },
  repair(diagnostic, context) {
    if (!diagnostic.message.startsWith("cast from pointer to smaller type")) return;
    const cursor = cursorAt(writtenAt(context.project, diagnostic));
    if (!cursor) return;
    const { tokens, index, token } = cursor;
    const message = "clang does not cast a pointer to a smaller integer";
    const isNamedCast = token.text === "reinterpret_cast";
    const open = isNamedCast ? closingAngle(tokens, index + 1) + 1 : token.text === "(" ? index : index + 1;
    const close = closingBracket(tokens, open);
    const isShared = token.file.directiveAt(token.start) || (isInInstantiation(diagnostic) && !isNamedCast);
    if (isShared || tokens[open]?.text !== "(" || close < 0) {
      const help = "Cast the pointer to size_t first.";
      return context.report(token, message, { severity: "error", reason: "unclear-operand", help });
    }
    const parentheses = between(tokens[open] as Token, tokens[close] as Token);
    context.fix(token, message, (edit) => {
      if (open === index) edit.insertAfter(parentheses, "(size_t)");
      else edit.insertBefore(parentheses, "(reinterpret_cast<size_t>").insertAfter(parentheses, ")");
      if (isNamedCast) edit.replace(token, "static_cast");
    });
  },
});
