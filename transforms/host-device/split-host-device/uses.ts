// What the rest of the project does with a function. Only a plain call in a function body goes on working with a pair.
import {
  closingAngle,
  closingBracket,
  codeOf,
  contains,
  type FunctionDeclaration,
  isKeyword,
  lastStartingBy,
  memo,
  openingBracket,
  type Place,
  type Project,
  type SourceFile,
  spell,
  type Token,
} from "../../../src/unstable.ts";
import { macroAround } from "../../helpers/expansion.ts";
import { extentOf } from "../../helpers/extent.ts";
import { findMention } from "../../helpers/first-mention.ts";
import { declaresAt, isLocal } from "../../helpers/locals.ts";
import { pastingOf } from "../../helpers/pasting.ts";
import { hasWord } from "../../helpers/specifiers.ts";
import { MOVE_TO_HELPER, obstacle } from "./obstacle.ts";
import type { Trap } from "./subject.ts";

let latest: { place?: object; tokens: readonly Token[] } = { tokens: [] };

/** The tokens of the function, declaration or macro around a mention, and the mention's index among them. */
export function tokensAround(mention: Place): { tokens: readonly Token[]; index: number } {
  const { file, start } = mention;
  const directive = file.directiveAt(start);
  const place =
    directive ??
    file.functionAt(start) ??
    file.outline.others.find((other) => contains(other, mention)) ??
    file.outline;
  // Mentions come in order, and one function often has many.
  if (latest.place !== place)
    latest = { place, tokens: directive?.tokens ?? ("start" in place ? file.tokensIn(place) : file.tokens) };
  const { tokens } = latest;
  const index = lastStartingBy(tokens, start);
  return { tokens, index: tokens[index]?.start === start ? index : -1 };
}

function isInOtherDirective({ file, start }: Place): boolean {
  const directive = file.directiveAt(start);
  return directive !== undefined && directive.name !== "define";
}

const isDeclaredName = ({ file, start }: Place): boolean => file.functionAt(start)?.outline.nameStart === start;

/** A mention of a class by which it may become a base, a member or a template argument, or get another name. */
function mayMakeItAPart(mention: Place): boolean {
  if (isInOtherDirective(mention) || isDeclaredName(mention)) return false;
  const { tokens, index } = tokensAround(mention);
  const [before, after] = [tokens[index - 1]?.text ?? "", tokens[index + 1]?.text ?? ""];
  if (index < 0 || (/^(?:class|struct)$/.test(before) && /^(?:[{:;]|final)$/.test(after))) return false;
  if (/^(?:[*&]|::)$/.test(after)) return isInherited(mention);
  if (!mention.file.functionAt(mention.start) || macroAround(tokens, index)) return true;
  const head = tokens.slice(0, index);
  const statement = head.slice(head.findLastIndex(({ text }) => /^[;{}]$/.test(text)) + 1);
  return (
    statement.some(({ text }) => /^(?:typedef|using|<)$/.test(text)) ||
    tokens.some(({ text }) => /^(?:struct|class|union|decltype)$/.test(text))
  );
}

/** `using Base::Base;` */
function isInherited(mention: Place): boolean {
  return mention.file.outline.others.some(
    (each) => each.kind === "using" && each.scope.at(-1)?.kind === "class" && contains(each, mention),
  );
}

/** clang gives an implicit constructor or assignment one side, so it cannot call a pair. */
const specialMember: Trap = ({ definition, declarations, project }) => {
  const { parameters } = declarations.find(({ isInClass }) => isInClass) ?? definition;
  const owner = definition.owners.at(-1)?.name ?? "";
  const required = parameters.filter(({ hasDefault, isVariadic }) => !hasDefault && !isVariadic);
  const copies = required.length === 1 && required[0]?.type.some(({ text }) => text === owner);
  const isAssignment = definition.name === "operator=";
  if (!definition.isConstructor && !isAssignment) return false;
  const isSpecial = isAssignment || copies || required.length === 0;
  const part = project.declarations
    .synonymsOf(owner)
    .map((name) => findMention(project, name, definition.file, isSpecial ? mayMakeItAPart : isInherited))
    .find(Boolean);
  // A lambda or a template may hold a copy without naming the class, and a header has users out of sight.
  const mayBeWrapped =
    isSpecial &&
    (isAssignment ||
      copies ||
      declarations.some(({ file }) => file.isHeader) ||
      definition.file.outline.classes.some(
        ({ scope }) => scope.at(-1)?.name !== owner && scope.at(-1)?.templateParameters?.length,
      ));
  const because = `the implicit members of a class that holds a ${owner} cannot call a pair of overloads`;
  return (part !== undefined || mayBeWrapped) && obstacle("special-member", because, MOVE_TO_HELPER, part);
};

/** `(std::min)(a, b)`, `using std::min;` and a macro for the latter. */
function isCalledOrImported(tokens: readonly Token[], index: number, { macros }: Project): boolean {
  const next = tokens[index + 1]?.text === "<" ? closingAngle(tokens, index + 1) + 1 || index + 1 : index + 1;
  if (tokens[next]?.text === "(") return true;
  if (tokens[next]?.text !== ")")
    return tokens.findLast(({ text }, at) => at < index && /^(?:using|[;{}=(])$/.test(text))?.text === "using";
  const open = openingBracket(tokens, next);
  const outer = tokens[open - 1];
  const isArgument = outer?.kind === "word" ? !isKeyword(outer.text) : outer?.text === ">";
  const isAlone = tokens.slice(open + 1, index).every(({ kind, text }) => kind === "word" || text === "::");
  return isArgument ? macros.expandingTo(["using"]).has(outer?.text ?? "") : isAlone && tokens[next + 1]?.text === "(";
}

/** A default argument or a member's initialiser chooses its overload once, for both sides. */
function isInDefault(mention: Place): boolean {
  const { file, start } = mention;
  const owner = file.functionAt(start);
  if (owner) return contains(owner.outline.parameterList, mention);
  const other = file.outline.others.find((each) => contains(each, mention));
  return other?.kind === "variable" && other.scope.at(-1)?.kind === "class";
}

/** Whether the mention may mean a function other than by a call in a body. */
function isNoPlainCall(mention: Place, project: Project): boolean {
  if (isInOtherDirective(mention) || isDeclaredName(mention)) return false;
  const { tokens, index } = tokensAround(mention);
  const token = tokens[index];
  if (!token || mention.file.branchAt(mention.start)?.isDisabled) return false;
  if (isCalledOrImported(tokens, index, project)) return isInDefault(mention);
  const before = tokens[index - 1]?.text ?? "";
  if (before === "." || before === "->" || tokens[index + 1]?.text === "::") return false;
  if (mention.file.directiveAt(mention.start)) {
    const hasParameters = tokens[1]?.text === "(" && tokens[1].start === tokens[0]?.end;
    const head = tokens.slice(0, hasParameters ? closingBracket(tokens, 1) : 1);
    return !head.some(({ text }) => text === token.text);
  }
  const isDeclared = mention.file.outline.others.some(
    (each) => contains(each, mention) && each.kind !== "using" && each.names.includes(token.text),
  );
  return before === "::" || !(isDeclared || isLocal(token) || isDataMember(token, project));
}

function isDataMember({ file, start, text }: Token, { declarations }: Project): boolean {
  const owner = file.functionAt(start)?.owners.at(-1)?.name;
  return declarations
    .othersNamed(text)
    .some((each) => each.scope.at(-1)?.kind === "class" && each.scope.at(-1)?.name === owner && each.file === file);
}

const SYMBOL = /\(\s*\)|\[\s*\]|\s(?:new|delete)(?:\s*\[\s*\])?|<=>|<<=?|>>=?|->\*?|&&|\|\||\+\+|--|[-+*/%^&|~!=<>,]=?/;
const OPERATOR_AS_VALUE = new RegExp(
  String.raw`\boperator\s*(${SYMBOL.source})\s*(?:<[^;(){}]*>\s*)?(?:[),;}]|>(?![>=]*\s*\())|\boperator(?<=::\s*operator)\s+(\w[^;(){}]*)`,
  "g",
);

const valuesByFile = new WeakMap<SourceFile, readonly [string, Place][]>();

function operatorValuesIn(file: SourceFile): [name: string, Place][] {
  const matches = file.text.search(OPERATOR_AS_VALUE) < 0 ? [] : [...file.code.matchAll(OPERATOR_AS_VALUE)];
  return matches.flatMap(({ index: start, 0: whole, 1: symbol, 2: type = "" }): [string, Place][] => {
    const at = file.place({ start, end: start });
    if (file.outline.others.some((each) => each.kind === "using" && contains(each, at))) return [];
    if (symbol) return [[`operator${symbol.replace(/\s/g, "")}`, at]];
    // A conversion's type ends at some comma or angle, or with the match if no call follows.
    const ends = [...type.matchAll(/[,>]/g)].map(({ index }) => index);
    if (file.code[start + whole.length] !== "(") ends.push(type.length);
    return ends.map((end) => [`operator${type.slice(0, end).replace(/\s/g, "")}`, at]);
  });
}

/** By the operator's name, uses such as `&Grid::operator+`, or `operator+` as an argument. */
function operatorValues({ files }: Project): Map<string, Place[]> {
  const uses = new Map<string, Place[]>();
  for (const file of files)
    for (const [name, at] of memo(valuesByFile, file, () => operatorValuesIn(file)))
      memo(uses, name, () => []).push(at);
  return uses;
}

function takesOperator({ file, name }: FunctionDeclaration, project: Project): Place | undefined {
  return project
    .derive(operatorValues)
    .get(name.replace(/\s/g, ""))
    ?.find((use) => project.includes.shareAUnit(use.file, file));
}

/** A pointer is bound to one overload where it is taken, and may then travel to the other side. */
export const addressTaken: Trap = ({ definition, declarations, project }) => {
  const { name, file, isConstructor } = definition;
  if (isConstructor) return false;
  const member = declarations.find(({ isInClass }) => isInClass);
  const mayMeanIt = (mention: Place): boolean => {
    const { tokens, index } = tokensAround(mention);
    // A member that is not static has an address only with its class's name, which a macro may add.
    const needsClass = member && !hasWord(member, ["static"], project) && !isInDefault(mention);
    return !needsClass || tokens[index - 1]?.text === "::" || macroAround(tokens, index) !== undefined;
  };
  const use =
    name.startsWith("operator") && !/^\w+$/.test(name)
      ? takesOperator(definition, project)
      : findMention(project, name, file, isNoPlainCall, mayMeanIt);
  const because = "it is used other than by a call in a function, which would fix one overload for both sides";
  return use && obstacle("address-taken", because, MOVE_TO_HELPER, use);
};

const pastedName: Trap = ({ definition, project }) => {
  const use = /^\w+$/.test(definition.name) && pastingOf(definition.name, definition.file, project);
  const because = "a macro may paste its name together, to declare it or to take its address";
  return use && obstacle("pasted-name", because, MOVE_TO_HELPER, use);
};

function hasDeclarationHead(mention: Place, isTelling: (word: string) => boolean): boolean {
  const { tokens, index } = tokensAround(mention);
  const head = tokens.slice(
    tokens.findLastIndex(({ text }, at) => at < index && /^[;{}(=]$/.test(text)) + 1,
    Math.max(index, 0),
  );
  return head.slice(0, -1).some(({ text }) => isTelling(text));
}

const isInBody = (mention: Place): boolean =>
  contains(mention.file.functionAt(mention.start)?.body ?? { start: 0, end: 0 }, mention);

function mayDeclareUnseen(mention: Place, { macros }: Project): boolean {
  const { file, start } = mention;
  const isAttribute = (word: string): boolean => macros.gpuSpecifiers.has(word);
  if (file.directiveAt(start)) return hasDeclarationHead(mention, (word) => isAttribute(word) || word === "template");
  if (!isInBody(mention)) return [...file.gaps, ...file.outline.hidden].some((span) => contains(span, mention));
  const { tokens, index } = tokensAround(mention);
  return (
    declaresAt(tokens, index) &&
    tokens[index + 1]?.text === "(" &&
    tokens[closingBracket(tokens, index + 1) + 1]?.text === ";" &&
    hasDeclarationHead(mention, isAttribute)
  );
}

const BODILESS_OPERATOR = new RegExp(
  String.raw`\boperator\s*(${SYMBOL.source}|\w+)\s*(?:<[^;(){}]*>\s*)?\([^;{}]*(?:;|$)`,
  "g",
);

/** By name, the macros that declare or specialise an operator. "operator" has those that take the symbol as an argument. */
function operatorsInMacros({ files }: Project): Map<string, Place[]> {
  const found = new Map<string, Place[]>();
  for (const directive of files.flatMap(({ directives }) => directives.items)) {
    if (directive.name !== "define" || !directive.text.includes("operator")) continue;
    const code = spell(directive.tokens);
    for (const { index, 1: symbol = "" } of code.matchAll(BODILESS_OPERATOR)) {
      const head = code.slice(Math.max(...[..."{};"].map((end) => code.lastIndexOf(end, index))) + 1, index);
      const isCall = /(?:\breturn\b|=).*$|(?:\.|->)\s*$/.test(head);
      const name = /^(?!new$|delete$)\w+$/.test(symbol) ? "" : symbol.trim().replace(/\s/g, "");
      if (!isCall) memo(found, `operator${name}`, () => []).push(directive);
    }
  }
  return found;
}

/** A member can be declared again only with its class's name. */
function macroThatDeclaresOperator(
  { name, file }: FunctionDeclaration,
  isMember: boolean,
  project: Project,
): Place | undefined {
  if (!/^operator\W/.test(name)) return undefined;
  const macros = project.derive(operatorsInMacros);
  return [name.replace(/\s/g, ""), "operator"]
    .flatMap((each) => macros.get(each) ?? [])
    .find(
      (macro) => (!isMember || /::\s*operator\b/.test(codeOf(macro))) && project.includes.shareAUnit(macro.file, file),
    );
}

/** The index takes `Signature f;` for a variable, which could not share the function's name and scope. */
function declaredByAlias({ name, file, owners }: FunctionDeclaration, project: Project): Place | undefined {
  const pathOf = (scope: readonly { name: string }[]): string => scope.map((each) => each.name).join("::");
  return project.includes
    .inSight(project.declarations.othersNamed(name), file)
    .find(({ kind, scope }) => kind === "variable" && pathOf(scope) === pathOf(owners));
}

/** A declaration that the index cannot see would stay `__host__ __device__`. */
const hiddenDeclaration: Trap = ({ definition, declarations, project }) => {
  const isMember = declarations.some(({ isInClass }) => isInClass);
  const isElsewhere = (mention: Place): boolean =>
    !(isMember && isInBody(mention)) && !(mention.file === definition.file && contains(extentOf(definition), mention));
  const hidden =
    findMention(project, definition.name, definition.file, mayDeclareUnseen, isElsewhere) ??
    declaredByAlias(definition, project) ??
    macroThatDeclaresOperator(
      definition,
      declarations.some(({ isInClass, isFriend }) => isInClass && !isFriend),
      project,
    );
  const because = "a macro, a type's alias, a function body or unparsed code may declare it again";
  return hidden && obstacle("hidden-declaration", because, MOVE_TO_HELPER, hidden);
};

export const USE_TRAPS: readonly Trap[] = [specialMember, addressTaken, pastedName, hiddenDeclaration];
