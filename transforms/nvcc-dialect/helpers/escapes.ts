// Whether device code gives away a variable's address, which the host may then pick up.
import {
  BUILTIN_TYPES,
  type FunctionDeclaration,
  isKeyword,
  itemsIn,
  type OtherDeclaration,
  type Place,
  type Project,
  sideOfBuiltin,
  skipGroup,
  spell,
  type Token,
} from "../../../src/unstable.ts";
import { outermost } from "../../helpers/constructors.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { declaresAt, localsFor, startOfStatement } from "../../helpers/locals.ts";
import { cursorAt } from "../../helpers/places.ts";
import { STANDARD_TYPE } from "../../helpers/scalar-types.ts";
import { classNamesBehind } from "../../helpers/type-spellings.ts";
import {
  type Argument,
  asArgument,
  endsOperand,
  type Operand,
  sameObjectAround,
  standsAlone,
  startOfName,
} from "./operands.ts";

/** An atomic keeps the address to itself. */
const KEEPS_ADDRESS = /^(?:atomic[A-Z]\w*|__ldg|sizeof)$/;
const GIVES_ARGUMENT = /^(?:min|max|clamp|move|forward)$/;
const LIBRARY_HOLDERS = /^(?:tie|c?ref|forward_as_tuple|_*(?:builtin_)?addressof)$/;
const REFERENCE = /^(?:&&?|decltype)$/;
const DEEPEST = 8;

function subscriptsAt(tokens: readonly Token[], index: number): { count: number; next: number } {
  let [count, next] = [0, index];
  for (; tokens[next]?.text === "["; count++) next = Math.max(skipGroup(tokens, next), next + 1);
  return { count, next };
}

const aliasesOf = ({ text, file }: Token, { includes, declarations }: Project): OtherDeclaration[] =>
  includes.inSight(declarations.othersNamed(text), file).filter(({ kind }) => kind === "alias");

const fieldsNamed = ({ text, file }: Token, { includes, declarations }: Project): OtherDeclaration[] =>
  includes
    .inSight(declarations.othersNamed(text), file)
    .filter(({ kind, scope }) => kind === "variable" && scope.at(-1)?.kind === "class");

const functionsNamed = ({ text, file }: Token, { includes, declarations }: Project): FunctionDeclaration[] =>
  includes.inSight(declarations.functionsNamed(text), file);

/** How many subscripts lead to an element, with those that an alias of its type adds. */
function rankOf(declaration: OtherDeclaration, name: string, project: Project, depth = 0): number {
  const tokens = declaration.file.tokensIn(declaration);
  const index = tokens.findIndex(({ text }) => text === name);
  const isUsing = tokens[0]?.text === "using";
  const own = subscriptsAt(tokens, isUsing ? tokens.findIndex(({ text }) => text === "[") : index + 1).count;
  const type = depth < DEEPEST ? (isUsing ? tokens.slice(index + 1) : tokens.slice(0, index)) : [];
  const inherited = type.flatMap((word) =>
    aliasesOf(word, project).map((alias) => rankOf(alias, word.text, project, depth + 1)),
  );
  return own + Math.max(0, ...inherited);
}

function isReference(type: readonly Token[], project: Project, depth = 0): boolean {
  return withMacroBodies(outermost(type), project).some(
    (token) =>
      REFERENCE.test(token.text) ||
      (depth < DEEPEST &&
        aliasesOf(token, project).some((alias) => {
          const meaning = alias.file.tokensIn(alias).filter(({ text }) => text !== token.text);
          return isReference(meaning, project, depth + 1);
        })),
  );
}

/** Of the innermost lambda around the token, or else of its function. */
function returnsReference({ file, start }: Token, project: Project): boolean {
  const lambda = file.lambdas.items.findLast((each) => each.start < start && start < each.end);
  const owner = file.functionAt(start);
  const head = file.codeIn({ start: (lambda ?? owner)?.start ?? start, end: start }).split("{")[0] ?? "";
  return /->.*(?:&|decltype)/s.test(head) || (!lambda && isReference(owner?.returnType ?? [], project));
}

const knownAnswers = (): Map<string, boolean> => new Map();

/** Each parameter and method is read once, which also ends a recursion. */
function once({ file, start }: Place, project: Project, answer: () => boolean): boolean {
  const [known, key] = [project.derive(knownAnswers), `${file.path}:${start}`];
  if (!known.has(key)) known.set(key, false).set(key, answer());
  return known.get(key) === true;
}

const isUseAt = (tokens: readonly Token[], index: number): boolean =>
  !/^(?:\.|->|#)$/.test(tokens[startOfName(tokens, index) - 1]?.text ?? "");

/** The initialisers and the body. */
const codeOfFunction = ({ file, outline, end }: FunctionDeclaration): Token[] =>
  file.tokensIn({ start: outline.signatureEnd, end });

const escapesAs = (name: string, tokens: readonly Token[], project: Project): boolean =>
  tokens.some(({ text }, index) => text === name && isUseAt(tokens, index) && escapesAt(tokens, index, [], project));

/** Whether one of the overloads takes the argument by reference, and is not seen to keep it to itself. */
function escapesInto(overloads: readonly FunctionDeclaration[], position: number, project: Project): boolean {
  return overloads.some((callee) => {
    const { parameters } = callee;
    const parameter = parameters[position] ?? parameters.find(({ isVariadic }) => isVariadic);
    if (!parameter) return false;
    // The argument may be converted to a class that refers to it.
    if (!isReference(parameter.type, project))
      return once(parameter, project, () => escapesIntoType(parameter.type, 0, project));
    if (!callee.body) return !project.declarations.redeclarationsOf(callee).same.some(({ body }) => body);
    const { name, isVariadic } = parameter;
    return (
      name !== undefined &&
      (isVariadic || once(name, project, () => escapesAs(name.text, codeOfFunction(callee), project)))
    );
  });
}

/** Whether a method may give away its object or a part of it. */
function methodGivesObject(name: Token, project: Project): boolean {
  const methods = functionsNamed(name, project).filter(({ body }) => body);
  const givesObject = (method: FunctionDeclaration): boolean =>
    codeOfFunction(method).some((token, index, tokens) => {
      if (token.text === "this") return tokens[index + 1]?.text !== "->";
      if (token.kind !== "word" || !isUseAt(tokens, index)) return false;
      const fields = fieldsNamed(token, project);
      if (fields.length > 0) return escapesAt(tokens, index, fields, project);
      const isMethod = functionsNamed(token, project).some(
        ({ isInClass, isConstructor }) => isInClass && !isConstructor,
      );
      return isMethod && methodGivesObject(token, project);
    });
  return methods.length === 0 || methods.some((each) => once(each, project, () => givesObject(each)));
}

/** Whether an object of the type may refer to what it is made from. */
function escapesIntoType(type: readonly Token[], position: number, project: Project): boolean {
  if (isReference(type, project)) return true;
  const { declarations, includes } = project;
  return withMacroBodies(outermost(type), project).some(({ text, file }) =>
    classNamesBehind(text, project)
      .flatMap((name) => includes.inSight(declarations.classesNamed(name), file))
      .some(({ file: home, body }) => {
        const constructors = itemsIn(home.functions.items, body).filter(({ isConstructor }) => isConstructor);
        const hasReference = itemsIn(home.outline.others, body).some(
          (each) => each.kind === "variable" && isReference(home.tokensIn(each), project),
        );
        const overloads = constructors.flatMap((each) => declarations.redeclarationsOf(each).same);
        return hasReference || escapesInto(overloads, position, project);
      }),
  );
}

/** The type of the variable that is declared at `index`, or nothing if the name is only used there. */
function declaredTypeAt(tokens: readonly Token[], index: number): readonly Token[] {
  const isAfterType = /^(?:&&?|>+)$/.test(tokens[index - 1]?.text ?? "") && tokens[index + 1]?.text !== "(";
  const isReferenceToo = /^&&?$/.test(tokens[index - 1]?.text ?? "") && isKeyword(tokens[index - 2]?.text ?? "");
  return tokens[index]?.kind === "word" && (declaresAt(tokens, index) || isAfterType || isReferenceToo)
    ? tokens.slice(startOfStatement(tokens, index), index)
    : [];
}

function escapesAsArgument({ head, position, call, isBraced }: Argument, project: Project): boolean {
  const { tokens, first } = call;
  if (head?.text.endsWith("_cast")) return /&&? ?>/.test(spell(tokens.slice(tokens.indexOf(head), call.next)));
  if (isBraced && (!head || head.text === "return")) {
    const owner = tokens[first]?.file.functionAt(tokens[first].start);
    const type = head ? (owner?.returnType ?? []) : tokens.slice(startOfStatement(tokens, first), first);
    return /^[(,]$/.test(tokens[first - 1]?.text ?? "")
      ? escapesFrom(call, project)
      : escapesIntoType(type, position, project);
  }
  // What a pointer, a lambda or an element of an array calls is out of sight.
  if (!head) return /^[\])}]$/.test(tokens[first - 1]?.text ?? "");
  const { kind, text } = head;
  if (kind === "string" || isKeyword(text) || BUILTIN_TYPES.has(text) || STANDARD_TYPE.test(text)) return false;
  const macros = project.includes.inSight(project.macros.definitionsOf(text), head.file);
  if (macros.length > 0)
    return (
      escapesFrom(call, project) ||
      macros.some((macro) => {
        const { parameters = [], body } = macro.read();
        const name = parameters[position];
        const use = body.find((each) => each.text === name);
        if (name === undefined || !/^\w+$/.test(name) || name === "__VA_ARGS__") return body.length > 0;
        return use !== undefined && once(use, project, () => escapesAs(name, body, project));
      })
    );
  const declared = declaredTypeAt(tokens, first);
  if (declared.length > 0) return escapesIntoType(declared, position, project);
  if (localsFor(head).length > 0) return true;
  if (classNamesBehind(text, project).length + aliasesOf(head, project).length > 0)
    return escapesIntoType([head], position, project);
  const overloads = functionsNamed(head, project);
  if (overloads.length > 0) return escapesInto(overloads, position, project);
  // A constructor's initialiser.
  const fields = fieldsNamed(head, project);
  if (fields.length > 0) return fields.some((each) => escapesIntoType(each.file.tokensIn(each), position, project));
  if (GIVES_ARGUMENT.test(text)) return escapesFrom({ ...call, first: startOfName(tokens, first) }, project);
  const isKnown = sideOfBuiltin(text) !== undefined || /^(?:__|swap$)/.test(text);
  return LIBRARY_HOLDERS.test(text) || !isKnown;
}

function escapesFrom(operand: Operand, project: Project): boolean {
  const { tokens, first, next } = operand;
  const [before, earlier] = [tokens[first - 1], tokens[first - 2]];
  if (before?.text === "&" && !endsOperand(earlier))
    return !(earlier?.text === "(" && KEEPS_ADDRESS.test(tokens[first - 3]?.text ?? ""));
  // A cast to a reference.
  if (before?.text === ")" && /^&&?$/.test(earlier?.text ?? "")) return true;
  const wider = sameObjectAround(operand);
  if (wider) return escapesPart(wider, [], project);
  if (!standsAlone(operand)) return false;
  if (before?.text === "return") return returnsReference(before, project);
  // A capture, a later declarator or `decltype(auto)`.
  if (before?.text === "=" && /(?:&|auto ?\))$/.test(spell(tokens.slice(Math.max(first - 4, 0), first - 2))))
    return true;
  if (before?.text === "=")
    return earlier?.text === "]"
      ? /&&? ?\[[^=]*$/.test(spell(tokens.slice(startOfStatement(tokens, first - 1), first - 1)))
      : escapesIntoType(declaredTypeAt(tokens, first - 2), 0, project);
  if (before?.text === ":" && tokens[next]?.text === ")") return /^&&?$/.test(tokens[first - 3]?.text ?? "");
  const argument = asArgument(operand);
  return argument !== undefined && escapesAsArgument(argument, project);
}

/** Follows the subscripts and members after the operand. `declared` is what its last name may stand for. */
function escapesPart(operand: Operand, declared: readonly OtherDeclaration[], project: Project): boolean {
  const { tokens, first } = operand;
  const name = tokens[operand.next - 1]?.text ?? "";
  const { count, next } = subscriptsAt(tokens, operand.next);
  // An array that lacks a subscript turns into its address, be it the variable or a member.
  if (declared.some((each) => rankOf(each, name, project) > count))
    return !(tokens[first - 1]?.text === "(" && KEEPS_ADDRESS.test(tokens[first - 2]?.text ?? ""));
  const member = tokens[next]?.text === "." && tokens[next + 1];
  if (!member) return escapesFrom({ tokens, first, next }, project);
  if (tokens[skipGroup(tokens, tokens[next + 2]?.text === "<" ? next + 2 : next + 1)]?.text === "(")
    return methodGivesObject(member, project);
  return escapesPart({ tokens, first, next: next + 2 }, fieldsNamed(member, project), project);
}

function escapesAt(
  tokens: readonly Token[],
  index: number,
  declared: readonly OtherDeclaration[],
  project: Project,
): boolean {
  return escapesPart({ tokens, first: startOfName(tokens, index), next: index + 1 }, declared, project);
}

/** Whether the code may keep the address of what the operand refers to, or a reference to it. */
export const mayBeReferredTo = (operand: Operand, project: Project): boolean => escapesPart(operand, [], project);

export function mayEscape(mention: Place, variable: OtherDeclaration, project: Project): boolean {
  const cursor = cursorAt(mention);
  return !cursor || escapesAt(cursor.tokens, cursor.index, [variable], project);
}
