// nvcc lets device code read the value of a host constant, but not bind a reference to it.
import {
  type Callable,
  closingBracket,
  type FunctionDeclaration,
  isKeyword,
  itemsIn,
  type OtherDeclaration,
  openingBracket,
  type Project,
  skipGroup,
  type Token,
  type Use,
} from "../../../src/unstable.ts";
import { typePartsOf } from "../../helpers/declared-types.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { LIBRARY_CLASS, shapeOf } from "../../helpers/host-constants.ts";
import { type Local, localsFor } from "../../helpers/locals.ts";
import { cursorAt, enclosingBracket } from "../../helpers/places.ts";
import { TypeClosure } from "../../helpers/type-closure.ts";
import { mayCallByReference, symbolAt } from "./reference-operators.ts";

const DEEPEST = 4;

/** The ends of the whole `a ? b : c` of which the tokens are `b` or `c`, since that stands for the object too. */
function withChoice(tokens: readonly Token[], first: number, last: number): [first: number, last: number] {
  const textAt = (at: number): string => tokens[at]?.text ?? ";";
  if (last < 0 || !/^[?:]$/.test(textAt(first - 1)) || !/^[:;,)]$/.test(textAt(last + 1))) return [first, last];
  let [start, end] = [first, last + 1];
  while (!/^(?:[;,({}=]|return)$/.test(textAt(start - 1)))
    start = /^[)\]]$/.test(textAt(start - 1)) ? openingBracket(tokens, start - 1) : start - 1;
  while (!/^[;,)}]$/.test(textAt(end)))
    end = /^[([]$/.test(textAt(end)) ? closingBracket(tokens, end) + 1 || tokens.length : end + 1;
  return [Math.max(start, 0), end - 1];
}

/** As `withChoice`, and with any parentheses that only group. */
function wholeOperand(tokens: readonly Token[], first: number, last: number): [first: number, last: number] {
  const [start, end] = withChoice(tokens, first, last);
  const isGrouped =
    tokens[start - 1]?.text === "(" &&
    tokens[end + 1]?.text === ")" &&
    /^(?:return|[^\w>)\]]+)$/.test(tokens[start - 2]?.text ?? "");
  return isGrouped ? wholeOperand(tokens, start - 1, end + 1) : [start, end];
}

/** Whether the type is a reference, perhaps through a macro or an alias. */
function isReference(type: readonly Token[], project: Project, depth = 0): boolean {
  const isAliasOfOne = (word: Token): boolean =>
    project.includes
      .inSight(project.declarations.othersNamed(word.text), word.file)
      .some((each) => each.kind === "alias" && isReference(typePartsOf(each).tokens, project, depth + 1));
  return withMacroBodies(type, project).some(
    (token) => /^&&?$/.test(token.text) || (depth < DEEPEST && token.kind === "word" && isAliasOfOne(token)),
  );
}

/** Whether the type's own name is a class's. That of `Traits<Vec>::type` is `type`. */
function isClass(type: readonly Token[], { declarations }: Project): boolean {
  let name = "";
  for (let at = 0; at < type.length; at = skipGroup(type, at)) {
    const { kind, text } = type[at] as Token;
    if (kind === "word" && !isKeyword(text)) name = text;
  }
  return (
    declarations.othersNamed(name).length === 0 &&
    (LIBRARY_CLASS.test(name) || declarations.classesNamed(name).length > 0)
  );
}

/** The words before `end` that say what is called or initialised there, as in `ns::Range<int> range =`. */
function headBefore(tokens: readonly Token[], end: number): Token[] {
  // `(std::min)(a, b)`
  if (tokens[end - 1]?.text === ")" && tokens[end]?.text === "(") return headBefore(tokens, end - 1);
  const head: Token[] = [];
  for (let at = end - 1; at >= 0; at--) {
    const { kind, text } = tokens[at] as Token;
    const stop = at + 1;
    if (text === ">") at = tokens.findLastIndex((each, open) => each.text === "<" && skipGroup(tokens, open) === stop);
    else if (kind === "word") head.unshift(tokens[at] as Token);
    else if (text !== "::" && !(text === "=" && at === end - 1)) break;
  }
  return head;
}

/** With those of its lambdas. */
function callsIn(callable: Callable, project: Project): Use[] {
  return project
    .callGraph()
    .usesOf(callable)
    .flatMap((use) => (use.kind === "lambda" ? use.callees.flatMap((inner) => callsIn(inner, project)) : use))
    .filter(({ kind }) => kind === "call");
}

/** The data members that a braced list may initialise, if one of the words names their class. */
function membersOf(words: readonly Token[], project: Project): OtherDeclaration[] {
  const [first] = words;
  return [...(first ? new TypeClosure(project, first).add(words).classes : [])]
    .flatMap(({ file, body }) => itemsIn(file.outline.others, body).map((each) => ({ ...each, file })))
    .filter(({ kind }) => kind === "variable");
}

/** Whether the words may name one of the templates of `std` that device code can call. They all take references. */
function isLibraryTemplate(head: readonly Token[], hasArguments: boolean, project: Project): boolean {
  const target = head.at(-1) as Token;
  const { text, file } = target;
  if (!/^m(?:in|ax)$/.test(text)) return /^(?:clamp|move|forward|get|size|data|(?:make_)?(?:pair|tuple))$/.test(text);
  // CUDA's own take values, and win over those of `std` unless a using-declaration hides them.
  const hides = ({ kind, scope }: OtherDeclaration): boolean => kind === "using" && scope.length > 0;
  return (
    head.at(-2)?.text === "std" ||
    hasArguments ||
    project.includes.inSight(project.declarations.othersNamed(text), file).some(hides) ||
    new RegExp(`\\busing\\b[^;]*::\\s*${text}\\b`).test(file.codeIn(file.functionAt(target.start) ?? target))
  );
}

/** Whether this use of the constant `name` may take its address, or bind a reference to it. */
export function mayReferTo({ at, variable }: Use, name: string, project: Project): boolean {
  const { declarations, includes } = project;
  const cursor = cursorAt(at);
  if (!cursor || !variable) return false;
  const { tokens } = cursor;
  const own = tokens.findIndex(({ text }, next) => next >= cursor.index && text === name);
  const [index, last] = wholeOperand(tokens, cursor.index, own < 0 ? cursor.index : own);
  const [before = "", after = ""] = [tokens[index - 1]?.text, tokens[last + 1]?.text];
  if (before === "&" && /^(?:return$|[^\w\]])/.test(tokens[index - 2]?.text ?? "")) return true;
  // `[&k = limit]` and `static_cast<const T&>(limit)`
  const lead = tokens.slice(Math.max(index - 3, 0), index).map(({ text }) => text);
  if (/^&&? (?:\w+ =|> \()$/.test(lead.join(" ")) && /^[\],)]$/.test(after)) return true;

  const owner = at.file.functionAt(at.start);
  // A reference to a class takes a number only through a temporary.
  const binds = (type: readonly Token[]): boolean =>
    isReference(type, project) && (!isClass(type, project) || shapeOf(variable, name, project) !== "number");
  const takesReference = ({ parameters }: FunctionDeclaration): boolean => parameters.some(({ type }) => binds(type));
  const isCalledAt = (sites: readonly (Token | undefined)[]): boolean =>
    (owner ? callsIn(project.callGraph().callableOf(owner), project) : []).some(
      (call) =>
        sites.some((site) => site?.start === call.at.start) &&
        call.callees.some(
          ({ declarations, lambda }) =>
            declarations.some(takesReference) ||
            (lambda?.parameterList !== undefined && isReference(lambda.file.tokensIn(lambda.parameterList), project)),
        ),
    );
  if (isCalledAt([tokens[index - 1], tokens[last + 1]])) return true;
  const symbols = [symbolAt(tokens, index - 1), symbolAt(tokens, last + 1)];
  if (mayCallByReference(symbols, cursor, takesReference, project)) return true;
  if (before === "return") return isReference(owner?.returnType ?? [], project);

  const isArgument = /^[({[,]$/.test(before) && /^[)}\],]$/.test(after);
  if (!isArgument && !(before === "=" && /^[;,)]$/.test(after))) return false;
  const open = isArgument ? enclosingBracket(tokens, index) : index - 1;
  const head = headBefore(tokens, open);
  const target = head.at(-1);
  if (!target) return false;
  if (isCalledAt([...head, tokens[open]])) return true;
  if (localsFor(target).some((local) => local.name.start === target.start && binds(local.type))) return true;
  // Another instance of the template may call a functor that takes references.
  const isAnyFunctor = ({ name, type }: Local): boolean =>
    name.start !== target.start && type.some(({ text }) => owner?.templateParameters.includes(text));
  if (tokens[open]?.text === "(" && localsFor(target).some(isAnyFunctor)) return true;
  const isMemberInitialiser = isArgument && owner?.isConstructor && target.start < (owner.body?.start ?? 0);
  const members = [
    ...(isMemberInitialiser ? includes.inSight(declarations.othersNamed(target.text), at.file) : []),
    ...(tokens[open]?.text === "{"
      ? membersOf(target.text === "return" ? (owner?.returnType ?? []) : head, project)
      : []),
  ];
  if (members.some((each) => binds(typePartsOf(each).tokens))) return true;
  // The call graph does not know the standard library, nor every receiver.
  return (
    tokens[open]?.text === "(" &&
    !isKeyword(target.text) &&
    (isLibraryTemplate(head, tokens[open - 1]?.text === ">", project) ||
      declarations
        .functionsNamed(target.text)
        .some(({ parameters }) => parameters.some(({ type }) => isReference(type, project))))
  );
}
