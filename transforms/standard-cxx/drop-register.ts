import {
  BUILTIN_TYPES,
  closingBracket,
  defineTransform,
  isKeyword,
  looksLikeMacro,
  type Place,
  type Project,
  skipGroup,
  type Token,
} from "../../src/unstable.ts";
import { allMentionsOf } from "../helpers/all-mentions.ts";
import { keywordDefinitions } from "../helpers/keyword-macros.ts";
import { mayBePasted, mayBeQuoted } from "../helpers/macro-arguments.ts";
import { cursorAt, enclosingBracket } from "../helpers/places.ts";
import { isDisabled, tokenRuns } from "../helpers/token-runs.ts";

const ASM = ["asm", "__asm", "__asm__"];
const QUALIFIER = /^(?:const|volatile)$/;

/** The first token outside the initialisers of the keyword's declaration that passes the test. */
function findInDeclarators(
  tokens: readonly Token[],
  keyword: number,
  test: (index: number) => boolean,
): Token | undefined {
  let isInitialiser = false;
  for (let index = keyword; index < tokens.length && !/^[;)}]$/.test(tokens[index]?.text ?? ""); ) {
    const { text } = tokens[index] as Token;
    if (!isInitialiser && test(index)) return tokens[index];
    if (text === "=" || text === ",") isInitialiser = text === "=";
    index = text === "<" ? index + 1 : skipGroup(tokens, index);
  }
  return undefined;
}

/** A macro that may go on with the keyword's declaration, as in `PIN(register long x, "r8")`, and its closing bracket. */
function continuingMacro(tokens: readonly Token[], keyword: number): { macro: Token; close: number } | undefined {
  let end = keyword;
  while (end < tokens.length && !/^[;=,)}]$/.test(tokens[end]?.text ?? ""))
    end = Math.max(skipGroup(tokens, end), end + 1);
  const open = /^[,)]$/.test(tokens[end]?.text ?? "") && /^[(,]$/.test(tokens[keyword - 1]?.text ?? "");
  const bracket = open ? enclosingBracket(tokens, keyword) : -1;
  const macro = tokens[bracket]?.text === "(" ? tokens[bracket - 1] : undefined;
  return macro && (macro.file.shapes(macro.text) || looksLikeMacro(macro.text))
    ? { macro, close: closingBracket(tokens, bracket) }
    : undefined;
}

/** `register long x asm("r8")` needs the keyword, and clang accepts it there. */
function namesARegister(tokens: readonly Token[], keyword: number, { macros }: Project): boolean {
  const labels = macros.expandingTo(ASM);
  const isLabel = (index: number): boolean => labels.has(tokens[index]?.text ?? "");
  const around = continuingMacro(tokens, keyword);
  if (around && (labels.has(around.macro.text) || isLabel(around.close + 1))) return true;
  return findInDeclarators(tokens, keyword, isLabel) !== undefined;
}

/** A macro of a library or the build that gets the declaration and a string, which may be a register's name. */
function unknownWrapper(tokens: readonly Token[], keyword: number): Token | undefined {
  const { macro, close } = continuingMacro(tokens, keyword) ?? {};
  const isUnknown = macro && !macro.file.shapes(macro.text);
  return isUnknown && tokens.slice(tokens.indexOf(macro), close).some(({ text }) => text.startsWith('"'))
    ? macro
    : undefined;
}

/** A macro of a library or the build behind the variable's name, as in `register long x __ASM("r8")`. */
function unknownSuffix(tokens: readonly Token[], keyword: number): Token | undefined {
  const isName = (token: Token | undefined): boolean =>
    token?.kind === "word" && !isKeyword(token.text) && !token.file.shapes(token.text);
  const isOfType = ({ kind, text }: Token): boolean =>
    BUILTIN_TYPES.has(text) || text === "*" || (kind === "word" && !isKeyword(text));
  return findInDeclarators(tokens, keyword, (index) => {
    const [name, word, next] = [tokens[index - 1], tokens[index] as Token, tokens[index + 1]];
    const hasText = next?.text === "(" && tokens[index + 2]?.text.startsWith('"');
    const isSuffix = hasText || (looksLikeMacro(word.text) && /^[=;,(]$/.test(next?.text ?? ""));
    // In `register T X` and `register a::T X`, the two words are the type and the name.
    const followsType = tokens[index - 2]?.text !== "::" && tokens.slice(keyword + 1, index - 1).some(isOfType);
    return isName(name) && isName(word) && isSuffix && followsType;
  });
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
  // A declaration that the macro leaves open goes on past line breaks and conditions.
  const behind = isOpenEnded ? String.raw`(?:[^;={#]|#\s*(?:if|el|endif))*` : String.raw`[^;={#\n]*`;
  const amongArguments = String.raw`\s*\((?:[^();{#]|\([^()]*\))*`;
  const [name, label] = [names, labels].map((words) => String.raw`\b(?:${words.join("|")})\b`);
  const before = new RegExp(String.raw`${name}(?<!#\s*define\s+\w+)(?:${behind}|${amongArguments})${label}`);
  const inside = new RegExp(`${label}${amongArguments}${name}`);
  return project.filesWith(names).some(({ code }) => before.test(code) || (isOpenEnded && inside.test(code)));
}

/** A use of `#define ACTION register` that another macro may paste into a name or turn into a string. */
function useAsText(keyword: Token, project: Project): Place | undefined {
  const directive = keyword.file.directiveAt(keyword.start);
  if (directive?.tokens.length !== 2) return undefined;
  const uses = [...project.macros.expandingTo([directive.subject])]
    .filter((name) => project.macros.definitionsOf(name).some(({ body }) => body.length === 1))
    .flatMap((name) => allMentionsOf(project, name));
  return project.includes.inSight(uses, keyword.file).find((use) => {
    // Only a whole argument is no part of a declaration.
    const isWhole = /^\s*[,)]/.test(use.file.code.slice(use.end, use.end + 80));
    const cursor = isWhole ? cursorAt(use) : undefined;
    return cursor !== undefined && (mayBePasted(cursor, project) || mayBeQuoted(cursor, project));
  });
}

/** To define the keyword as nothing is only another way to drop it. */
const redefinesRegister = (project: Project): boolean =>
  keywordDefinitions(project, ["register"]).some(({ tokens }) => tokens.some(({ text }) => text !== "register"));

/** Old C lets `register` stand for `register int`. */
function hasType(tokens: readonly Token[], index: number, project: Project): boolean {
  const isType = (token: Token | undefined): boolean =>
    token?.kind === "word" &&
    (BUILTIN_TYPES.has(token.text) || /^(?:struct|enum|union|typename|decltype|_*typeof_*)$/.test(token.text));
  // For C, a macro beside the keyword may be empty or a mere qualifier.
  const mayBeC = project.languageOf((tokens[index] as Token).file) !== "c++";
  const isQualifier = ({ text }: Token): boolean =>
    QUALIFIER.test(text) ||
    (mayBeC && project.macros.definitionsOf(text).some(({ body }) => body.every((each) => QUALIFIER.test(each.text))));
  const before = tokens.slice(Math.max(index - 3, 0), index).findLast((token) => !isQualifier(token));
  const [next, afterNext] = tokens.slice(index + 1, index + 6).filter((token) => !isQualifier(token));
  if (isType(before) || isType(next) || next?.text === "::") return true;
  if (before?.kind === "word" && !isKeyword(before.text)) return true;
  const isMacro = next !== undefined && next.file.shapes(next.text) !== undefined;
  return (
    next?.kind === "word" && (isMacro || afterNext?.kind === "word" || /^(?:::|[<*&]|##)$/.test(afterNext?.text ?? ""))
  );
}

/** Not a macro's argument or parameter, not pasted or quoted, and no selector of Objective-C. */
function isSpecifier(tokens: readonly Token[], index: number): boolean {
  const [before, next] = [tokens[index - 1]?.text ?? "", tokens[index + 1]?.text ?? ""];
  const { file, start } = tokens[index] as Token;
  const isParameter = /^#\s*define\s+\w+\([^)]*\bregister\b/.test(file.directiveAt(start)?.text ?? "");
  return !isParameter && !/^##?$/.test(before) && !/^(?:[,):\]]|##)$/.test(next);
}

export default defineTransform({
  name: "drop-register",
  summary: "Remove the register keyword, which C++17 forbids",
  safety: "safe",
  explanation: `nvcc and g++ accept \`register\` under C++17, and clang does not. It has no effect on the generated code.

C files and the headers that only they include are left, and so are variables that name their register with \`asm("…")\`. If the project defines the word as a macro for something else, its uses are reported. So is a variable with a macro behind its name, or around it and a string, that the project does not define, since that may name a register. A macro for the keyword is reported if another macro may paste it into a name or turn it into a string.`,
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
        const suffix = unknownSuffix(tokens, index) ?? unknownWrapper(tokens, index);
        const textUse = useAsText(token, file.project);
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
        else if (suffix)
          file.report(token, `${message}, but ${suffix.text} may name a register, which needs the keyword`, {
            reason: "unknown-macro",
            help: "Remove the keyword, unless the macro stands for an asm label.",
          });
        else if (textUse)
          file.report(token, `${message}, but another macro may use this one as text`, {
            reason: "used-as-text",
            help: "Give the text a macro of its own, and migrate again.",
            related: [{ at: textUse, message: "this may be pasted or quoted" }],
          });
        else if (hasType(tokens, index, file.project) || (index === tokens.length - 1 && language === "c++"))
          file.fix(token, message, (edit) => edit.remove(token));
        else
          file.report(token, `${message}, but here the keyword may stand for the type too`, {
            reason: "implicit-int",
            help: "Write int in its place.",
          });
      });
  },
});
