import {
  anyWordOf,
  asKind,
  closingAngle,
  closingBracket,
  type Diagnostic,
  defineTransform,
  isKeyword,
  isKind,
  openingAngle,
  type Project,
  type Scope,
  type Token,
  wordSet,
} from "../../src/unstable.ts";
import { type Cursor, cursorAt, unknownName, writtenAt } from "../helpers/places.ts";
import { tokenRuns } from "../helpers/token-runs.ts";
import { declaresType } from "./helpers/inherited-members.ts";

const ACCESS = wordSet(". -> ::");
const BEFORE_DECLARED_NAME = wordSet("* & && const volatile __restrict__");
const NO_TYPENAME_AFTER = wordSet("typename using struct class : :: public protected private virtual");
const BEFORE_TYPE = wordSet("; { } ( const volatile static constexpr typedef __shared__");

/** The first token of the qualified name, such as `a::B<T>::C`, that ends at `last`. */
function startOfQualifiedName(tokens: readonly Token[], last: number): number | undefined {
  let index = last;
  let isQualified = false;
  for (;;) {
    if (tokens[index]?.text === ">") index = openingAngle(tokens, index) - 1;
    const token = tokens[index];
    if (token?.kind !== "word" || isKeyword(token.text)) return undefined;
    if (tokens[index - 1]?.text === "template") index--;
    if (tokens[index - 1]?.text !== "::") return isQualified ? index : undefined;
    isQualified = true;
    index -= 2;
  }
}

/** Without `typename`, clang reads `A<T>::B x` and `A<T>::B* x` as expressions, and complains of `x`. */
function typeOfMisreadDeclaration({ tokens, index, token }: Cursor): Token | undefined {
  if (token.kind !== "word" || !token.file.functionAt(token.start)?.templateParameters.length) return undefined;
  let last = index - 1;
  while (BEFORE_DECLARED_NAME.has(tokens[last]?.text ?? "")) last--;
  const first = startOfQualifiedName(tokens, last);
  if (first === undefined || (tokens[first]?.text === "std" && tokens[first + 3]?.text !== "<")) return undefined;
  const before = tokens[first - 1];
  // In other parentheses than those of a loop, `A<T>::n * x` is a product.
  if (before?.text === "(" && tokens[first - 2]?.text !== "for") return undefined;
  const name = tokens.slice(first, last + 1);
  // `std::vector<T> v` fails for want of a header: its last part has the only template arguments.
  const qualifier = name.slice(
    0,
    name.findLastIndex(({ text }) => text === "::"),
  );
  const isDependent = qualifier.some(({ text }) => text === ">") || mayBeDependent(qualifier[0] as Token);
  return isDependent && (before?.kind === "directive" || BEFORE_TYPE.has(before?.text ?? ""))
    ? tokens[first]
    : undefined;
}

/** A template parameter, or a name that a typedef or alias of this file introduces. */
function mayBeDependent({ file, start, text }: Token): boolean {
  if (file.functionAt(start)?.templateParameters.includes(text)) return true;
  return new RegExp(String.raw`\btypedef\b[^;]*\b${text}\s*;|\busing\s+${text}\s*=`).test(file.code);
}

function lacksTypename(diagnostic: Diagnostic, cursor: Cursor): Token | undefined {
  if (isKind(diagnostic, "missing-typename"))
    return cursor.token.kind === "word" || cursor.token.text === "::" ? cursor.token : undefined;
  if (isKind(diagnostic, "using-needs-typename"))
    return cursor.tokens[cursor.tokens.findLastIndex(({ text }, at) => at < cursor.index && text === "using") + 1];
  const isMisread = isKind(diagnostic, "missing-semicolon") || unknownName(diagnostic) === cursor.token.text;
  return isMisread ? typeOfMisreadDeclaration(cursor) : undefined;
}

/** In tokens, of which `operator()` and `operator[]` have three. */
function lengthOfName(tokens: readonly Token[], index: number): number {
  if (tokens[index]?.text !== "operator") return 1;
  return /^[([]$/.test(tokens[index + 1]?.text ?? "") ? 3 : 2;
}

/** The caret is on the name, or on the expression that leads to it. */
function lacksTemplate(diagnostic: Diagnostic, { tokens, index }: Cursor): Token | undefined {
  const name = asKind(diagnostic, "missing-template")?.name;
  if (!isKind(diagnostic, "missing-template", "uncalled-member")) return undefined;
  for (let at = index; at < tokens.length && tokens[at]?.text !== ";"; at++) {
    const token = tokens[at] as Token;
    const open = at + lengthOfName(tokens, at);
    if (!ACCESS.has(tokens[at - 1]?.text ?? "") || tokens[open]?.text !== "<") continue;
    if (name ? token.text === name : tokens[closingAngle(tokens, open) + 1]?.text === "(") return token;
  }
  return undefined;
}

function needlessKeyword(diagnostic: Diagnostic, { tokens, index }: Cursor): Token | undefined {
  const near = (keyword: string): number => [index - 1, index].find((at) => tokens[at]?.text === keyword) ?? -1;
  if (isKind(diagnostic, "needless-typename")) return tokens[near("typename")];
  if (!isKind(diagnostic, "needless-template")) return undefined;
  // Without a call, the name is a template template argument, which needs the keyword.
  const keyword = near("template");
  return tokens[keyword + 2]?.text === "(" ? tokens[keyword] : undefined;
}

/** The indices of the parts of the qualified name that starts here, or after this `typename`. */
function partsOf(first: Token, tokens: readonly Token[]): number[] {
  const parts: number[] = [];
  let at = tokens.indexOf(first) + Number(first.text === "typename" || first.text === "::");
  for (;;) {
    parts.push(at);
    const next = tokens[at + 1]?.text === "<" ? closingAngle(tokens, at + 1) + 1 : at + 1;
    if (next <= at || tokens[next]?.text !== "::") return parts;
    at = next + (tokens[next + 1]?.text === "template" ? 2 : 1);
  }
}

/** In `T::name(x)`, `sizeof(T::name)` and `using T::name`, nvcc takes a type in one instantiation and a value in another. */
function mayBeValue(first: Token, { tokens }: Cursor, { declarations, includes }: Project): boolean {
  const parts = partsOf(first, tokens);
  const last = parts.at(-1) as number;
  const [owner = "", name = ""] = [parts.at(-2) ?? -1, last].map((at) => tokens[at]?.text);
  const next = tokens[tokens[last + 1]?.text === "<" ? closingAngle(tokens, last + 1) + 1 : last + 1]?.text;
  const isImport = tokens[tokens.indexOf(first) - 1]?.text === "using";
  if ((!isImport && next !== "(" && next !== ")") || first.text === "std") return false;
  // A class template without bases has only its own members. Any other qualifier may be any class.
  const templates = tokens[last - 2]?.text === ">" ? declarations.classesNamed(owner) : [];
  const isClosed = templates.length > 0 && templates.every(({ bases }) => bases.length === 0);
  const mayBeMeant = (scope: Scope | undefined): boolean =>
    scope?.kind === "class" && (!isClosed || scope.name === owner);
  const functions = includes.inSight(declarations.functionsNamed(name), first.file);
  const others = includes.inSight(declarations.othersNamed(name), first.file);
  return (
    functions.some(
      ({ isInClass, isConstructor, owners }) => isInClass && !isConstructor && mayBeMeant(owners.at(-1)),
    ) || others.some((each) => mayBeMeant(each.scope.at(-1)) && !declaresType(each, name))
  );
}

/** Whether the name that starts here, or after this `typename`, ends in a macro or in a macro's parameter. */
function dependsOnMacroUse(first: Token, { tokens }: Cursor): boolean {
  const name = tokens[partsOf(first, tokens).at(-1) as number]?.text ?? "";
  const isDefinition = first.file.directiveAt(first.start) && tokens[1]?.text === "(";
  const parameters = isDefinition ? tokens.slice(2, closingBracket(tokens, 1)) : [];
  return first.file.shapes(name) !== undefined || parameters.some(({ text }) => text === name);
}

/** Whether the name opens a macro's body, and some use of the macro stands where no `typename` may go before it. */
function opensMacroUsedOtherwise(first: Token, { tokens }: Cursor, project: Project): boolean {
  const { subject } = first.file.directiveAt(first.start) ?? {};
  if (!subject || !project.macros.definitionsOf(subject).some(({ body }) => body[0]?.start === first.start))
    return false;
  const takesArguments = tokens[1] !== first;
  const isUnsuited = (code: readonly Token[], index: number): boolean => {
    const next = code[(takesArguments ? closingBracket(code, index + 1) : index) + 1]?.text;
    // At the start of another macro's body, that macro's uses decide.
    return index === 0 || NO_TYPENAME_AFTER.has(code[index - 1]?.text ?? "") || next === "::" || next === "{";
  };
  const word = anyWordOf([subject]);
  return project
    .filesWith([subject])
    .flatMap((file) => tokenRuns(file, word))
    .some((code) => code.some(({ text }, index) => text === subject && isUnsuited(code, index)));
}

export default defineTransform({
  name: "dependent-keyword",
  summary: "Add typename and template where a dependent name needs them, and remove them where they are wrong",
  safety: "safe",
  explanation: `Older nvcc releases and MSVC look a dependent name up when the template is instantiated, so they need no \
\`typename\` or \`template\` before it, and ignore one that does not belong. clang parses the template first. The rule \
adds or removes the keyword at the place of clang's error, which may be in a macro. It also knows the errors that do \
not name the cause, such as the missing \`;\` that clang sees in \`Tile<T>::Storage storage\`. It reports a name in a call, a \`sizeof\` or a \`using\` if another class of the project may give it a function or a value. Needs \`-p\`.`,
  example: {
    before: `template <class T> __device__ int first(T tile) { return tile.at<0>() + T::template size(); }\n`,
    after: `template <class T> __device__ int first(T tile) { return tile.template at<0>() + T::size(); }\n`,
    options: ["-p", "."],
  },
  repair(diagnostic, context) {
    const cursor = cursorAt(writtenAt(context.project, diagnostic));
    if (!cursor) return;
    const needless = needlessKeyword(diagnostic, cursor);
    const type = lacksTypename(diagnostic, cursor);
    const template = lacksTemplate(diagnostic, cursor);
    const doubtful = [type, needless?.text === "typename" ? needless : undefined].find(
      (each) => each && dependsOnMacroUse(each, cursor),
    );
    if (doubtful)
      context.report(doubtful, `${diagnostic.message}, but the macro may stand for other names elsewhere`, {
        severity: "error",
        reason: "in-macro",
        help: "Write typename in the macro's argument, where the name is dependent.",
      });
    else if (type && opensMacroUsedOtherwise(type, cursor, context.project))
      context.report(type, `${diagnostic.message}, but another use of the macro may allow no typename`, {
        severity: "error",
        reason: "in-macro",
        help: "Write typename before the macro, where the name is dependent.",
      });
    else if (type && mayBeValue(type, cursor, context.project))
      context.report(type, `${diagnostic.message}, but another class has a function or a value of that name`, {
        severity: "error",
        reason: "other-meaning",
        help: "Write typename if the name is a type in every instantiation. Otherwise give the two cases an overload each.",
      });
    else if (needless)
      context.fix(needless, `The keyword ${needless.text} does not belong here`, (edit) => edit.remove(needless));
    else if (type) context.fix(type, "A dependent type needs typename", (edit) => edit.insertBefore(type, "typename "));
    else if (template)
      context.fix(template, `The dependent template ${template.text} needs the keyword template`, (edit) =>
        edit.insertBefore(template, "template "),
      );
  },
});
