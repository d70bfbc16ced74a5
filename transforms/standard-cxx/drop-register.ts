import { BUILTIN_TYPES, defineTransform, isKeyword, type Project, skipGroup, type Token } from "../../src/unstable.ts";
import { keywordDefinitions } from "../helpers/keyword-macros.ts";
import { isDisabled, tokenRuns } from "../helpers/token-runs.ts";

const ASM = ["asm", "__asm", "__asm__"];

/** `register long x asm("r8")` needs the keyword, and clang accepts it there. */
function namesARegister(tokens: readonly Token[], keyword: number, { macros }: Project): boolean {
  const labels = macros.expandingTo(ASM);
  let isInitialiser = false;
  for (let index = keyword; index < tokens.length && !/^[;)}]$/.test(tokens[index]?.text ?? ""); ) {
    const { text } = tokens[index] as Token;
    if (!isInitialiser && labels.has(text)) return true;
    if (text === "=" || text === ",") isInitialiser = text === "=";
    index = text === "<" ? index + 1 : skipGroup(tokens, index);
  }
  return false;
}

/** Whether a use of the macro that holds the keyword goes on to name a register. */
function isNeededThroughMacro(project: Project, { file, start, end }: Token): boolean {
  const { macros } = project;
  const directive = file.directiveAt(start);
  if (!directive) return false;
  const isOpenEnded = !/[;=]/.test(file.codeIn({ start: end, end: directive.end }));
  const names = isOpenEnded ? [...macros.expandingTo([directive.subject])] : [directive.subject];
  // An asm with operands is a statement, and no register's name.
  const isLabel = (name: string): boolean =>
    macros.definitionsOf(name).every((each) => !each.directive.text.includes(":"));
  const labels = [...macros.expandingTo(ASM)].filter((name) => isOpenEnded || isLabel(name));
  const onItsLine = String.raw`[^;={#\n]*`;
  const amongArguments = String.raw`\s*\((?:[^();{#]|\([^()]*\))*`;
  const use = new RegExp(
    String.raw`\b(?:${names.join("|")})\b(?:${onItsLine}|${amongArguments})\b(?:${labels.join("|")})\b`,
  );
  return project.filesWith(names).some((each) => use.test(each.code));
}

/** To define the keyword as nothing is only another way to drop it. */
const redefinesRegister = (project: Project): boolean =>
  keywordDefinitions(project, ["register"]).some(({ tokens }) => tokens.some(({ text }) => text !== "register"));

/** Old C lets `register` stand for `register int`. */
function hasType(tokens: readonly Token[], index: number): boolean {
  const isType = (token: Token | undefined): boolean =>
    token?.kind === "word" &&
    (BUILTIN_TYPES.has(token.text) || /^(?:struct|enum|union|typename|decltype|_*typeof_*)$/.test(token.text));
  const isQualifier = ({ text }: Token): boolean => text === "const" || text === "volatile";
  const before = tokens.slice(Math.max(index - 3, 0), index).findLast((token) => !isQualifier(token));
  const [next, afterNext] = tokens.slice(index + 1, index + 6).filter((token) => !isQualifier(token));
  if (isType(before) || isType(next) || next?.text === "::") return true;
  if (before?.kind === "word" && !isKeyword(before.text)) return true;
  const isMacro = next !== undefined && next.file.shapes(next.text) !== undefined;
  return (
    next?.kind === "word" && (isMacro || afterNext?.kind === "word" || /^(?:::|[<*&]|##)$/.test(afterNext?.text ?? ""))
  );
}

/** Not a macro's argument, and not pasted or quoted. */
function isSpecifier(tokens: readonly Token[], index: number): boolean {
  const [before, next] = [tokens[index - 1]?.text ?? "", tokens[index + 1]?.text ?? ""];
  return !/^##?$/.test(before) && !/^(?:[,)]|##)$/.test(next);
}

export default defineTransform({
  name: "drop-register",
  summary: "Remove the register keyword, which C++17 forbids",
  safety: "safe",
  explanation: `nvcc and g++ accept \`register\` under C++17, and clang does not. It has no effect on the generated code.

C files and the headers that only they include are left, and so are variables that name their register with \`asm("…")\`. If the project defines the word as a macro for something else, its uses are reported.`,
  example: {
    before: "__device__ int twice(int x) { register int y = 2 * x; return y; }\n",
    after: "__device__ int twice(int x) { int y = 2 * x; return y; }\n",
  },
  triggers: ["register"],
  lexical: true,
  run(file) {
    const language = file.project.languageOf(file.source);
    const isMacro = file.project.derive(redefinesRegister);
    for (const tokens of tokenRuns(file.source, /\bregister\b/))
      tokens.forEach((token, index) => {
        if (token.text !== "register" || !isSpecifier(tokens, index) || isDisabled(token)) return;
        if (namesARegister(tokens, index, file.project) || isNeededThroughMacro(file.project, token)) return;
        const message = "C++17 has no register storage class";
        // C++ needs a type wherever a macro for the keyword is used.
        if (language === "c") {
          if (file.source.isHeader)
            file.report(token, `${message}. Not changed, because only C includes this header`, {
              severity: "note",
              reason: "c-header",
              help: "If C++ includes it too, write the type in place of the keyword.",
            });
        } else if (isMacro)
          file.report(token, `${message}, but the project also defines the word as a macro`, {
            reason: "own-definition",
            help: "Give the macro another name, and define it as nothing where it is the keyword today.",
          });
        else if (hasType(tokens, index) || (index === tokens.length - 1 && language === "c++"))
          file.fix(token, message, (edit) => edit.remove(token));
        else
          file.report(token, `${message}, but here the keyword may stand for the type too`, {
            reason: "implicit-int",
            help: "Write int in its place.",
          });
      });
  },
});
