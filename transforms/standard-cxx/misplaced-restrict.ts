import { asKind, defineTransform } from "../../src/unstable.ts";
import { cursorAt, writtenAt } from "../helpers/places.ts";
import { typeMayVary } from "../helpers/type-closure.ts";
import { namesValueType } from "./helpers/value-types.ts";

export default defineTransform({
  name: "misplaced-restrict",
  summary: "Remove a __restrict__ that stands on a type that is no pointer",
  safety: "safe",
  explanation: `nvcc ignores \`__restrict__\` on the alias of a type that is no pointer, and clang refuses it. The rule removes the word if the type is no pointer in any configuration. Moving it behind the \`*\` would promise what nvcc's program does not rely on, so that is yours to decide. Needs \`-p\`.`,
  example: {
    before: "typedef unsigned word;\n__device__ word first(const __restrict__ word* p) { return *p; }\n",
    after: "typedef unsigned word;\n__device__ word first(const word* p) { return *p; }\n",
    options: ["-p", "."],
  },
  targets: ["cuda"],
  repair(diagnostic, context) {
    const type = asKind(diagnostic, "restrict-on-value")?.type;
    const cursor = type === undefined ? undefined : cursorAt(writtenAt(context.project, diagnostic));
    if (!cursor || !/^__restrict(?:__)?$/.test(cursor.token.text)) return;
    const { tokens, index, token } = cursor;
    const name = tokens
      .slice(Math.max(index - 2, 0), index + 3)
      .find(({ text }) => text === type?.replace(/^const /, ""));
    const message = `${type} is no pointer, so ${token.text} means nothing here`;
    if (name && (!typeMayVary(context.project, name) || namesValueType(name, context.project)))
      context.fix(token, message, (edit) => edit.remove(token));
    else
      context.report(token, message, {
        reason: "type-may-vary",
        help: "Remove the word, or move it behind the * if the pointers never overlap. In another configuration the type may be a pointer.",
      });
  },
});
