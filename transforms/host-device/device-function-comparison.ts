import {
  asKind,
  between,
  defineTransform,
  type FunctionDeclaration,
  indentationAt,
  isKeyword,
  type OtherDeclaration,
  type Project,
  type SourceFile,
  type Span,
  spell,
  type Token,
  withoutAttributes,
} from "../../src/unstable.ts";
import { macroAround, withMacroBodies } from "../helpers/expansion.ts";
import { addLines, compilesAtRunTime, includeSites } from "../helpers/include-site.ts";
import { localsFor } from "../helpers/locals.ts";
import { mayBeCxx98 } from "../helpers/old-standard.ts";
import { CLANG_ONLY } from "../helpers/pass-conditions.ts";
import { cursorAt, writtenAt } from "../helpers/places.ts";

/** What may stand beside a comparison without taking one of its operands, as a cast or a call would. */
const BEFORE = /^(?:[(,;=?:]|&&|\|\||return)$/;
const AFTER = /^(?:[),;?:]|&&|\|\|)$/;

const TRAIT_WORDS = ["std", "is_same", "integral_constant", "value"];

const constant = (type: string, value: string): string => `::std::integral_constant<decltype(${type}), ${value}>`;

/** Where the function's template parameters, and those of its classes, are declared. */
function headsOf({ file, start, outline }: FunctionDeclaration): Span[] {
  const classes = file.outline.classes.filter((each) => each.start < start && start < each.end);
  return [...classes.map((each) => ({ start: each.start, end: each.body.start })), { start, end: outline.nameStart }];
}

/** A pointer to a `noexcept` function compares with any other, but takes no other as its value. */
function mayBeNoexcept(owner: FunctionDeclaration, project: Project): boolean {
  const wordsOf = (tokens: readonly Token[]): string[] => withMacroBodies(tokens, project).map(({ text }) => text);
  const words = new Set(headsOf(owner).flatMap((head) => wordsOf(owner.file.tokensIn(head))));
  for (const word of words)
    for (const alias of project.includes.inSight(project.declarations.othersNamed(word), owner.file))
      if (alias.kind === "alias") for (const each of wordsOf(alias.file.tokensIn(alias))) words.add(each);
  return words.has("noexcept") || words.has("throw");
}

/** Whether each alias of that name stands for a function, or for a pointer or reference to one. */
function isFunctionAlias(name: string, file: SourceFile, project: Project, seen: readonly string[] = []): boolean {
  const aliases = project.includes.inSight(project.declarations.othersNamed(name), file);
  const isOfFunction = (alias: OtherDeclaration): boolean => {
    const tokens = withoutAttributes(alias.file.tokensIn(alias));
    if (tokens.some(({ kind, text }) => kind === "directive" || project.macros.definitionsOf(text).length > 1))
      return false;
    if (tokens.some(({ text }) => text === "(")) return true;
    const target = tokens.findLast(({ kind, text }) => kind === "word" && text !== name && !isKeyword(text));
    return target !== undefined && isFunctionAlias(target.text, file, project, [...seen, name]);
  };
  const types = aliases.filter(({ kind }) => kind === "alias");
  return !seen.includes(name) && !file.shapes(name) && types.length > 0 && types.every(isOfFunction);
}

/** Whether the template parameter is declared as a pointer to a function, so that every argument has one type. */
function isFunctionPointer(name: string, owner: FunctionDeclaration, project: Project): boolean {
  const { file, templateParameters } = owner;
  return headsOf(owner).some((head) =>
    file.tokensIn(head).some(({ text }, index, tokens) => {
      if (text !== name) return false;
      const type = tokens[index - 1]?.text ?? "";
      if (/^\( ?\*$/.test(spell(tokens.slice(Math.max(index - 2, 0), index))))
        return tokens[index - 3]?.text !== "auto";
      // `int F(int)` and `decltype(&f) F`
      if (tokens[index + 1]?.text === "(") return type !== "auto";
      if (type === ")")
        return tokens[index - 3]?.text === "&" && !templateParameters.includes(tokens[index - 2]?.text ?? "");
      const alias = type === "*" ? (tokens[index - 2]?.text ?? "") : type;
      return !templateParameters.includes(alias) && isFunctionAlias(alias, file, project);
    }),
  );
}

/** Whether the parameter is a pointer in every configuration. A reference to a function cannot be `nullptr`. */
function takesNull(name: string, owner: FunctionDeclaration, { declarations, macros }: Project): boolean {
  const tokens = headsOf(owner).flatMap((head) => owner.file.tokensIn(head));
  const type = tokens[tokens.findIndex(({ text }) => text === name) - 1]?.text ?? "";
  const aliases = macros.definitionsOf(type).length > 0 ? [] : declarations.othersNamed(type);
  const isPointer = (alias: (typeof aliases)[number]): boolean =>
    /^[^(<]*\(\s*\*\s*\w*\s*\)/.test(alias.file.codeIn(alias));
  return type === "*" || (aliases.length > 0 && aliases.every(isPointer));
}

const exampleWith = (test: string): string => `__device__ int twice(int x) { return 2 * x; }
constexpr int WARP = 32;
template <int (*F)(int)> __global__ void apply(int* p) { *p = F(*p); }
template <int (*F)(int)> void start(int* p) { apply<F><<<1, ${test} ? 2 * WARP : WARP>>>(p); }
void run(int* p) { start<twice>(p); }
`;

export default defineTransform({
  name: "device-function-comparison",
  summary: "Compare a template argument with a device function without naming that in host code",
  safety: "safe",
  explanation: `nvcc lets host code ask whether a template's argument is a certain \`__device__\` function, or \`nullptr\`. clang refuses any expression there that names one, but takes it as a template argument. The rule asks the same question of two types, if the parameter is a pointer to a function in every configuration, and in none \`noexcept\`. In a project that uses NVRTC, which has no \`<type_traits>\`, where a macro or a variable has the function's name, and where a macro such as \`value\` would rewrite the new test, it reports the comparison. In a file that may be C++98, the new test is for clang alone, and one in a macro or in its arguments is reported. Needs \`-p\`.`,
  example: {
    before: exampleWith("F == &twice"),
    after: `#include <type_traits>\n${exampleWith(`(::std::is_same<${constant("F", "F")}, ${constant("F", "twice")}>::value)`)}`,
    options: ["-p", "."],
  },
  targets: ["cuda", "hip"],
  repair(diagnostic, context) {
    const { side, name } = asKind(diagnostic, "wrong-side-reference") ?? {};
    const cursor = side === "device" ? cursorAt(writtenAt(context.project, diagnostic)) : undefined;
    const owner = cursor?.token.file.functionAt(cursor.token.start);
    if (!cursor || !owner) return;
    const { tokens, index } = cursor;
    const operator = [-1, 1, -2, 2].map((step) => index + step).find((at) => /^[=!]=$/.test(tokens[at]?.text ?? ""));
    if (operator === undefined) return;
    const first = operator - (tokens[operator - 2]?.text === "&" ? 2 : 1);
    const last = operator + (tokens[operator + 1]?.text === "&" ? 2 : 1);
    const operands = [tokens[operator - 1], tokens[last]] as Token[];
    const parameter = operands.find(
      (each) => owner.templateParameters.includes(each.text) && localsFor(each).length === 0,
    );
    const other = operands.find((each) => each !== parameter);
    const isAlone = BEFORE.test(tokens[first - 1]?.text ?? "") && AFTER.test(tokens[last + 1]?.text ?? "");
    if (!parameter || !other || !isAlone || last - first > 3) return;
    const isNull = other.text === "nullptr" && last - first === 2 && takesNull(parameter.text, owner, context.project);
    if (other.text !== name && !isNull) return;
    const whole = between(tokens[first] as Token, tokens[last] as Token);
    const message = `clang lets host code name ${name} only as a template argument`;
    if (!isFunctionPointer(parameter.text, owner, context.project)) {
      const help = `Declare ${parameter.text} as a pointer to a function, or pass the answer as a template argument of its own.`;
      return context.report(whole, message, { severity: "error", reason: "type-varies", help });
    }
    if (!isNull && mayBeNoexcept(owner, context.project)) {
      const help = `Pass the answer as a template argument of its own: ${parameter.text} may be noexcept where ${name} is not.`;
      return context.report(whole, message, { severity: "error", reason: "type-varies", help });
    }
    const { declarations, includes, macros } = context.project;
    const namesakes = includes.inSight(declarations.othersNamed(other.text), other.file);
    const isVariable = ({ kind, scope }: OtherDeclaration): boolean =>
      kind === "variable" && (scope.at(-1)?.kind !== "class" || owner.owners.some((each) => each.kind !== "namespace"));
    if (other.file.shapes(other.text) || localsFor(other).length > 0 || namesakes.some(isVariable)) {
      const help = `Pass the answer as a template argument of its own: elsewhere ${name} may be no constant.`;
      return context.report(whole, message, { severity: "error", reason: "namesake", help });
    }
    const macro = TRAIT_WORDS.find((word) => includes.inSight(macros.definitionsOf(word), other.file).length > 0);
    if (macro) {
      const help = `Rename the macro ${macro}, which would rewrite the test of two types, and migrate again.`;
      return context.report(whole, message, { severity: "error", reason: "namesake", help });
    }
    if (context.project.derive(compilesAtRunTime)) {
      const help = "Pass the answer as a template argument of its own: a run-time compiler has no <type_traits>.";
      return context.report(whole, message, { severity: "error", reason: "run-time", help });
    }
    const isGuarded = !context.options.dropNvcc && mayBeCxx98(whole.file);
    if (isGuarded && (whole.file.directiveAt(whole.start) || macroAround(tokens, index))) {
      const help = "Compare outside the macro, and migrate again: the test for clang needs C++11, and so an #if.";
      return context.report(whole, message, { severity: "error", reason: "older-standard", help });
    }
    // Without `&`, the function suits a parameter whose alias is a reference in another configuration.
    const test = `::std::is_same<${constant(parameter.text, parameter.text)}, ${constant(parameter.text, other.text)}>::value`;
    const answer = `${tokens[operator]?.text === "!=" ? "!" : ""}(${test})`;
    const guard = `#if ${CLANG_ONLY[context.options.target]}`;
    const include = "#include <type_traits>";
    context.fix(whole, message, (edit) => {
      if (isGuarded)
        edit
          .insertLinesBefore(whole, `${guard}\n${indentationAt(whole.file.text, whole.start)}${answer}\n#else`)
          .insertLinesAfter(whole, "#endif");
      else edit.replace(whole, answer);
      for (const site of includeSites(diagnostic, context, "type_traits"))
        addLines(edit, site, isGuarded ? `${guard}\n${include}\n#endif` : include);
    });
  },
});
