import { defineTransform, type Token } from "../../src/unstable.ts";
import { enclosingBracket } from "../helpers/places.ts";

const MACRO = "__CUDACC__";

/** A macro expands its arguments first, and would leave `defined(1)`. */
function isInArgument(tokens: readonly Token[], index: number): boolean {
  const open = enclosingBracket(tokens, index);
  return open >= 0 && (tokens[open - 1]?.kind === "word" || isInArgument(tokens, open));
}

export default defineTransform({
  name: "cudacc-value",
  summary: "Ask whether __CUDACC__ is defined, since clang gives it no value",
  safety: "safe",
  explanation: `nvcc defines \`${MACRO}\` as 1, and clang as nothing, so \`#if ${MACRO}\` is an error there. \`defined(${MACRO})\` has the same value for every other compiler, unless a build passes \`-D${MACRO}=0\`. A project that defines the macro itself gets a finding instead, and so do an expression that is a macro's argument and one that clang can read, such as \`${MACRO} + 0\`.`,
  example: {
    before: `#if ${MACRO}\n#define BOTH __host__ __device__\n#endif\n`,
    after: `#if defined(${MACRO})\n#define BOTH __host__ __device__\n#endif\n`,
  },
  targets: ["cuda"],
  triggers: [MACRO],
  lexical: true,
  run(file) {
    const isOwn = file.project.macros.definitionsOf(MACRO).some(({ body }) => body.some(({ text }) => text !== "1"));
    for (const { tokens } of file.directives.filter(
      ({ name, text }) => /^(?:el)?if$/.test(name) && text.includes(MACRO),
    ))
      for (const [index, token] of tokens.entries()) {
        const [before, earlier] = [tokens[index - 1], tokens[index - 2]];
        const isArgument = before?.text === "," || (before?.text === "(" && earlier?.kind === "word");
        if (token.text !== MACRO || before?.text === "defined" || isArgument) continue;
        const message = `clang defines ${MACRO} with no value`;
        if (isOwn)
          file.report(token, message, {
            reason: "own-definition",
            help: `Test defined(${MACRO}), if that suits the project's own definition.`,
          });
        else if (isInArgument(tokens, index))
          file.report(token, `${message}, and a macro's argument cannot hold defined`, {
            reason: "macro-argument",
            help: `Define a macro of your own as 1 under #ifdef ${MACRO}, and pass that.`,
          });
        else if (/^[-+]$/.test(tokens[index + 1]?.text ?? ""))
          file.report(token, `${message}, and so may take another branch here than nvcc`, {
            reason: "valid-when-empty",
            help: `Test defined(${MACRO}), if clang should take nvcc's branch.`,
          });
        else file.fix(token, message, (edit) => edit.replace(token, `defined(${MACRO})`), { severity: "error" });
      }
  },
});
