import { defineTransform, isKeyword, type Project, type Token } from "../../src/index.ts";
import { isDisabled, tokenRuns } from "../helpers/token-runs.ts";

/** `register long x asm("r8")` needs the keyword, and clang accepts it there. */
function namesARegister(tokens: readonly Token[], keyword: number): boolean {
  for (let index = keyword; index < tokens.length && !/^[;={]$/.test(tokens[index]?.text ?? ""); index++)
    if (/^(?:__)?asm(?:__)?$/.test(tokens[index]?.text ?? "")) return true;
  return false;
}

function isNeededThroughMacro({ files }: Project, { file, start }: Token): boolean {
  const macro = file.directiveAt(start)?.subject;
  const use = macro && new RegExp(`\\b${macro}\\b[^;={#\\n]*\\b(?:__)?asm(?:__)?\\b`);
  return Boolean(use && files.some(({ text }) => use.test(text)));
}

/** Neither a macro's argument, nor the only type of an old C declaration. */
function isSpecifier(tokens: readonly Token[], index: number): boolean {
  const [before, next, afterNext] = [tokens[index - 1], tokens[index + 1], tokens[index + 2]];
  if (before?.text === "##" || before?.text === "#") return false;
  if (next?.kind !== "word") return !next || /^(?:::|\*|&)$/.test(next.text);
  return before?.kind === "word" || isKeyword(next.text) || !/^[=;]$/.test(afterNext?.text ?? "");
}

export default defineTransform({
  name: "drop-register",
  summary: "Remove the register keyword, which C++17 forbids",
  safety: "safe",
  explanation: `nvcc and g++ accept \`register\` under C++17, and clang does not. It has no effect on the generated code.

C files are left, and so are variables that name their register with \`asm("…")\`.`,
  example: {
    before: "__device__ int twice(int x) { register int y = 2 * x; return y; }\n",
    after: "__device__ int twice(int x) { int y = 2 * x; return y; }\n",
  },
  triggers: ["register"],
  lexical: true,
  run(file) {
    if (file.path.endsWith(".c")) return;
    for (const tokens of tokenRuns(file.source, /\bregister\b/))
      tokens.forEach((token, index) => {
        if (token.text !== "register" || !isSpecifier(tokens, index) || isDisabled(token)) return;
        if (namesARegister(tokens, index) || isNeededThroughMacro(file.project, token)) return;
        file.fix(token, "C++17 has no register storage class", (edit) => edit.remove(token));
      });
  },
});
