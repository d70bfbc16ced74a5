import { defineTransform, type Token } from "../../src/index.ts";
import { cursorAt, placeOf } from "../helpers/places.ts";

/** The types that nvcc gives them. */
const TYPES: Readonly<Record<string, string>> = {
  threadIdx: "uint3",
  blockIdx: "uint3",
  blockDim: "dim3",
  gridDim: "dim3",
};
const CLANG_TYPE = /__cuda_builtin_(threadIdx|blockIdx|blockDim|gridDim)_t/g;

export default defineTransform({
  name: "builtin-variable",
  summary: "Convert threadIdx and its kin where they are used as a whole",
  safety: "safe",
  explanation: `For nvcc, \`threadIdx\` and \`blockIdx\` are a \`uint3\`, and \`blockDim\` and \`gridDim\` a \`dim3\`. clang gives \
each a type of its own that cannot be copied and converts to both, so \`auto\`, templates and overloads fail on them. The \
rule casts the variable to nvcc's type in the statement that clang refuses. Needs \`-p\`.`,
  example: {
    before: "__global__ void mark(int* p) { auto thread = threadIdx; p[thread.x] = 1; }\n",
    after: "__global__ void mark(int* p) { auto thread = static_cast<uint3>(threadIdx); p[thread.x] = 1; }\n",
    options: ["-p", "."],
  },
  targets: ["cuda"],
  repair(diagnostic, context) {
    const { message, notes } = diagnostic;
    const names = new Set(
      [message, ...notes.map((note) => note.message)].flatMap((text) =>
        [...text.matchAll(CLANG_TYPE)].map(([, name]) => name),
      ),
    );
    const isAmbiguous = /^(?:call to|use of overloaded operator|ambiguous conversion).* (?:is ambiguous|to ')/.test(
      message,
    );
    const cursor = names.size > 0 || isAmbiguous ? cursorAt(placeOf(context.project, diagnostic.at)) : undefined;
    if (!cursor) return;
    const { tokens, index } = cursor;
    const isBoundary = ({ text }: Token): boolean => text === ";";
    const start = tokens.findLastIndex((token, at) => at < index && (isBoundary(token) || token.text === "{")) + 1;
    for (let at = start; at < tokens.length && !isBoundary(tokens[at] as Token); at++) {
      const token = tokens[at] as Token;
      const type = Object.hasOwn(TYPES, token.text) && (isAmbiguous || names.has(token.text)) && TYPES[token.text];
      const before = tokens
        .slice(Math.max(at - 5, 0), at)
        .map(({ text }) => text)
        .join("");
      // Neither a member, a declaration of that name, nor cast already.
      if (
        !type ||
        tokens[at + 1]?.text === "." ||
        !/(?:[(,={?:*+-]|return)$/.test(before) ||
        /(?:<(?:uint3|dim3)>\(|::)$/.test(before)
      )
        continue;
      context.fix(token, `clang's ${token.text} is no ${type}`, (edit) =>
        edit.replace(token, `static_cast<${type}>(${token.text})`),
      );
    }
  },
});
