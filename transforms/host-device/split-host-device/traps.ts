import {
  contains,
  type FunctionDeclaration,
  isKeyword,
  openingBracket,
  type Place,
  type Project,
  type Span,
  type Token,
  textOf,
} from "../../../src/index.ts";
import { extentOf } from "./candidates.ts";
import type { Mentions } from "./mentions.ts";
import { MOVE_TO_HELPER, type Obstacle, obstacle } from "./obstacle.ts";

/** What the checks for a function's kind and its uses need. Its body is checked in hazards.ts. */
export interface Subject {
  readonly definition: FunctionDeclaration;
  readonly declarations: readonly FunctionDeclaration[];
  readonly project: Project;
  readonly mentions: Mentions;
}

type Trap = (subject: Subject) => Obstacle | false | undefined;

/** Whether the head or the suffix has one of the words, perhaps through a macro. */
export function hasWord(declaration: FunctionDeclaration, words: readonly string[], { macros }: Project): boolean {
  const spellings = macros.expandingTo(words);
  return declaration.outline.words.some((word) => spellings.has(word));
}

const destructor: Trap = ({ definition }) =>
  definition.isDestructor && obstacle("destructor", "clang allows a class only one destructor", MOVE_TO_HELPER);

const constant: Trap = ({ declarations, project }) =>
  declarations.some((each) => hasWord(each, ["constexpr", "consteval"], project)) &&
  obstacle(
    "constexpr",
    "outside functions clang evaluates the host overload of a constexpr function, even for the device",
    "Remove constexpr if no constant expression needs it.",
  );

const multiversioned: Trap = ({ declarations, project }) => {
  const spellings = project.macros.expandingTo([
    "target",
    "__target__",
    "target_clones",
    "cpu_specific",
    "cpu_dispatch",
  ]);
  const isVersion = ({ headTokens, suffixTokens }: FunctionDeclaration): boolean =>
    [...headTokens, ...suffixTokens].some(({ text }) => spellings.has(text));
  return (
    declarations.some(isVersion) &&
    obstacle("multiversioned", "its target attribute belongs to the host alone", MOVE_TO_HELPER)
  );
};

function mayOverride(member: FunctionDeclaration, project: Project): boolean {
  const { declarations } = project;
  const classes = new Set([member.owners.at(-1)?.name ?? ""]);
  for (const name of classes) {
    const found = declarations.classesNamed(name).filter(({ file }) => project.includes.shareAUnit(file, member.file));
    if (found.length === 0) return true;
    for (const { bases } of found) for (const base of bases) classes.add(base);
  }
  return declarations
    .functionsNamed(member.name)
    .some((other) => classes.has(other.owners.at(-1)?.name ?? "") && hasWord(other, ["virtual"], project));
}

const virtual: Trap = ({ declarations, project }) => {
  const member = declarations.find(({ isInClass }) => isInClass);
  if (!member || member.isConstructor || member.outline.templates.length > 0 || hasWord(member, ["static"], project))
    return false;
  const isVirtual = hasWord(member, ["virtual", "override", "final"], project);
  const because = `${isVirtual ? "it is virtual" : "it may override a function of a base class"}, and two overloads would change the vtable`;
  return (isVirtual || mayOverride(member, project)) && obstacle("virtual", because, MOVE_TO_HELPER);
};

const namesATemplate = (each: FunctionDeclaration): boolean =>
  each.isSpecialization ||
  each.outline.form === "instantiation" ||
  /^\w+\s*</.test(textOf(each.namePlace).replace(/^operator/, ""));

const specialised: Trap = ({ definition, project }) => {
  const { file, isInClass, name, templateParameters } = definition;
  const { declarations, includes } = project;
  const namesakes = isInClass ? declarations.overloadsOf(definition) : declarations.functionsNamed(name);
  const isRival = (other: FunctionDeclaration): boolean =>
    namesATemplate(other) && includes.shareAUnit(other.file, file);
  const rival = namesATemplate(definition) ? definition : templateParameters.length > 0 && namesakes.find(isRival);
  return (
    rival &&
    obstacle(
      "specialised",
      "a specialisation or explicit instantiation would match neither overload",
      MOVE_TO_HELPER,
      rival,
    )
  );
};

const isAnyMention = (): boolean => true;

/** clang gives an implicit constructor or assignment one side, so it cannot call a pair. */
const specialMember: Trap = ({ definition, declarations, mentions }) => {
  const { parameters } = declarations.find(({ isInClass }) => isInClass) ?? definition;
  const owner = definition.owners.at(-1)?.name ?? "";
  const required = parameters.filter(({ hasDefault, isVariadic }) => !hasDefault && !isVariadic);
  const copies = required.length === 1 && required[0]?.type.some(({ text }) => text === owner);
  if (!(definition.isConstructor ? required.length === 0 || copies : definition.name === "operator=" && copies))
    return false;
  const isPart = (mention: Place): boolean => {
    const { file, start } = mention;
    const isOwnName = file.text.slice(Math.max(start - 12, 0), start).search(/(?:class|struct)\s+$/) >= 0;
    const isInOtherClass = file.outline.classes.some(
      (each) => contains(each, mention) && each.scope.at(-1)?.name !== owner,
    );
    return (
      !isOwnName &&
      ((isInOtherClass && !file.functionAt(start)) || /[<,]\s*$/.test(file.text.slice(Math.max(start - 8, 0), start)))
    );
  };
  const part = mentions.find(owner, definition.file, isAnyMention, isPart);
  const mayBeWrapped =
    declarations.some(({ file }) => file.isHeader) ||
    definition.file.outline.classes.some(
      ({ scope }) => scope.at(-1)?.name !== owner && scope.at(-1)?.templateParameters?.length,
    );
  const because = `the implicit members of a class that holds a ${owner} cannot call a pair of overloads`;
  return (part !== undefined || mayBeWrapped) && obstacle("special-member", because, MOVE_TO_HELPER, part);
};

let latest: { place?: Span; tokens: readonly Token[] } = { tokens: [] };

/** The tokens of the function or declaration around a mention, and the mention's index among them. */
function tokensAround(mention: Place): { tokens: readonly Token[]; index: number } {
  const { file, start } = mention;
  const owner = file.functionAt(start) ?? file.outline.others.find((other) => contains(other, mention));
  const directive = file.directiveAt(start);
  if (directive && directive.name !== "define") return { tokens: [], index: -1 };
  const place = directive ?? owner;
  // Mentions come in order, and one function often has many.
  if (latest.place !== place) latest = { place, tokens: directive?.tokens ?? (owner ? file.tokensIn(owner) : []) };
  const { tokens } = latest;
  return { tokens, index: tokens.findIndex((token) => token.start === start) };
}

/** `(std::min)(a, b)`, `using std::min;` and a macro for the latter. */
function isCalledOrImported(tokens: readonly Token[], index: number, { macros }: Project): boolean {
  if (tokens[index + 1]?.text !== ")")
    return tokens.findLast(({ text }, at) => at < index && /^(?:using|[;{}=(])$/.test(text))?.text === "using";
  const outer = tokens[openingBracket(tokens, index + 1) - 1];
  const isArgument = outer?.kind === "word" ? !isKeyword(outer.text) : outer?.text === ">";
  return isArgument ? macros.expandingTo(["using"]).has(outer?.text ?? "") : tokens[index + 2]?.text === "(";
}

function isNotCalled(mention: Place, project: Project): boolean {
  if (!/^\s*(?:<[^;(){}]*>\s*)?[),>;}]/.test(mention.file.text.slice(mention.end, mention.end + 120))) return false;
  const { tokens, index } = tokensAround(mention);
  return index >= 0 && !isCalledOrImported(tokens, index, project);
}

/** A pointer is bound to one overload where it is taken, and may then travel to the other side. */
const addressTaken: Trap = ({ definition, declarations, project, mentions }) => {
  const { name, file, owners } = definition;
  const isMember = declarations.some(({ isInClass }) => isInClass);
  const isVariable = project.declarations.othersNamed(name).length > 0;
  const isValue = (mention: Place): boolean => {
    const { tokens, index } = tokensAround(mention);
    const previous = tokens[index - 1]?.text ?? "";

    if (previous === "::") return !isMember || [owners.at(-1)?.name, ">"].includes(tokens[index - 2]?.text);
    const isDeclared = tokens.some(
      (token, at) => token.text === name && declaresAt(tokens, at) && tokens[at + 1]?.text !== "(",
    );
    const isInScope = !isMember || mention.file.functionAt(mention.start)?.owners.at(-1)?.name === owners.at(-1)?.name;
    return isInScope && !isDeclared && !isVariable && /^(?:[&(,<={?:]|return)$/.test(previous);
  };
  const use = !definition.isConstructor && mentions.find(name, file, isNotCalled, isValue);
  return (
    use &&
    obstacle("address-taken", "its address is taken, which would fix one overload for both sides", MOVE_TO_HELPER, use)
  );
};

/** Whether the word at `index` follows a type, as the name in a declaration does. */
export function declaresAt(tokens: readonly Token[], index: number): boolean {
  let before = index - 1;
  while (/^(?:\*|&&?|\.\.\.)$/.test(tokens[before]?.text ?? "")) before--;
  const previous = tokens[before];
  if (previous?.kind !== "word")
    return (
      previous?.text === ">" && /^[=;,({[)]$/.test(tokens[index + 1]?.text ?? "") && tokens[index + 1]?.text !== "("
    );
  if (/^(?:return|else|case|new|delete|throw|goto|sizeof|do|template|typename)$/.test(previous.text)) return false;
  // `a * f(x)` is a product.
  return before === index - 1 || isKeyword(previous.text) || tokens[index + 1]?.text !== "(";
}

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
  const { file, start, end } = mention;
  const isAttribute = (word: string): boolean => macros.gpuSpecifiers.has(word);
  if (file.directiveAt(start)) return hasDeclarationHead(mention, (word) => isAttribute(word) || word === "template");
  if (!isInBody(mention)) return [...file.gaps, ...file.outline.hidden].some((span) => contains(span, mention));
  return (
    /\w[\s*&>]+$/.test(file.text.slice(Math.max(start - 20, 0), start)) &&
    /^\s*\([^;{}]*\)\s*;/.test(file.text.slice(end, end + 400)) &&
    hasDeclarationHead(mention, isAttribute)
  );
}

/** A declaration that the index cannot see would stay `__host__ __device__`. */
const hiddenDeclaration: Trap = ({ definition, declarations, mentions }) => {
  const isMember = declarations.some(({ isInClass }) => isInClass);
  const isElsewhere = (mention: Place): boolean =>
    !(isMember && isInBody(mention)) && !(mention.file === definition.file && contains(extentOf(definition), mention));
  const hidden = mentions.find(definition.name, definition.file, mayDeclareUnseen, isElsewhere);
  const because = "a macro, a function body or unparsed code may declare it again";
  return hidden && obstacle("hidden-declaration", because, MOVE_TO_HELPER, hidden);
};

const TRAPS = [
  destructor,
  constant,
  virtual,
  multiversioned,
  specialised,
  specialMember,
  addressTaken,
  hiddenDeclaration,
];

export function trapFor(subject: Subject): Obstacle | undefined {
  for (const trap of TRAPS) {
    const found = trap(subject);
    if (found) return found;
  }
  return undefined;
}
