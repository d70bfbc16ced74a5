import { memo } from "../memo.ts";
import type { FunctionDeclaration } from "../syntax/model.ts";
import type { Scope } from "../syntax/outline-types.ts";
import { closingAngle, skipGroup, splitAtCommas } from "../syntax/tokens.ts";
import { BUILTIN_TYPES, isKeyword, wordSet } from "../text/keywords.ts";
import { type Lexeme, lexFragment } from "../text/lexer.ts";

/** What tells overloads apart, with the differences in spelling that the text alone can settle taken out. */
export interface Signature {
  /** Each parameter's type; for a template, also the return type and the template parameters. */
  readonly types: readonly (readonly string[])[];
  /** Equal for declarations that spell the same signature. */
  readonly key: string;
}

const NOISE = wordSet("typename struct class union enum register template");
const INTEGER_WORDS = wordSet("signed unsigned short long int");
const QUALIFIERS = wordSet("const volatile & &&");

type Renaming = (word: string) => string;

function canonicalInteger(words: readonly string[], next: string | undefined): string[] {
  if (next === "char" || next === "double" || words.length === 0) return [...words];
  return [
    ...words
      .filter((word) => word !== "signed" && word !== "int")
      .sort()
      .reverse(),
    "int",
  ];
}

function normalise(tokens: readonly Lexeme[], rename: Renaming): string[] {
  const words: string[] = [];
  const integer: string[] = [];
  for (const { text } of tokens) {
    if (INTEGER_WORDS.has(text)) integer.push(text);
    else if (!NOISE.has(text)) {
      if (integer.length > 0) words.push(...canonicalInteger(integer.splice(0), text));
      words.push(rename(text));
    }
  }
  return integer.length > 0 ? words.concat(canonicalInteger(integer, undefined)) : words;
}

/** `(*)(int x)` without the `x`. */
function withoutInnerNames(declarator: readonly Lexeme[]): readonly Lexeme[] {
  const texts = declarator.map(({ text }) => text);
  if (!/^\**\([*&]\)\([^(<[]*$/.test(texts.join(""))) return declarator;
  const endsType = ({ kind, text }: Lexeme): boolean =>
    /^[*&]+$/.test(text) || (kind === "word" && (BUILTIN_TYPES.has(text) || !isKeyword(text)));
  return declarator.filter(({ kind, text }, at) => {
    const before = declarator[at - 1];
    return !(kind === "word" && !isKeyword(text) && before && endsType(before) && /^[,)]$/.test(texts[at + 1] ?? ""));
  });
}

/** Arrays become pointers, `T const` becomes `const T`, and a `const` on the parameter itself is dropped. */
function parameterType(tokens: readonly Lexeme[], rename: Renaming): string[] {
  const base: Lexeme[] = [];
  let isConst = false;
  let index = 0;
  for (; index < tokens.length && !/^[*&([]/.test(tokens[index]?.text ?? ""); index = skipGroup(tokens, index)) {
    if (tokens[index]?.text === "const") isConst = true;
    else base.push(...tokens.slice(index, skipGroup(tokens, index)));
  }
  const rest = normalise(withoutInnerNames(tokens.slice(index)), rename);
  const array = rest.includes("(") ? -1 : rest.indexOf("[");
  if (array >= 0) rest.splice(array, rest.indexOf("]") - array + 1, "*");
  if (rest.at(-1) === "const") rest.pop();
  return [...(isConst && rest.length > 0 ? ["const"] : []), ...normalise(base, rename), ...rest];
}

/** Empty for a primary template, whose arguments are its parameters in order. */
function specialisationOf({ templateArguments }: Scope, rename: Renaming): string {
  if (!templateArguments) return "";
  const args = splitAtCommas(lexFragment(templateArguments)).map((tokens) => normalise(tokens, rename).join(" "));
  const positions = args.map((text) => Number(/^\$(\d+)(?: \.\.\.)?$/.exec(text)?.[1]));
  return positions.every((position, index) => position === (positions[0] ?? 0) + index) ? "" : args.join(",");
}

/** The parameters of the function's own `template <…>`, if it has one that is not its class's. */
function ownTemplateParameters(declaration: FunctionDeclaration): Lexeme[][] | undefined {
  if (!declaration.hasOwnTemplate) return undefined;
  const { templates } = declaration.outline;
  const head = declaration.headTokens;
  let list: Lexeme[] = [];
  for (let index = 0; index < head.length; index = skipGroup(head, index))
    if (head[index]?.text === "<" && head[index - 1]?.text === "template" && head[index - 2]?.text !== "::")
      list = head.slice(index + 1, closingAngle(head, index));
  return splitAtCommas(list).map((tokens) => {
    const equals = tokens.findIndex(({ text }) => text === "=");
    const declared = equals < 0 ? tokens : tokens.slice(0, equals);
    return templates.at(-1)?.includes(declared.at(-1)?.text ?? "") ? declared.slice(0, -1) : declared;
  });
}

function renamingOf({ isFriend, outline, templateParameters }: FunctionDeclaration): Renaming {
  const names = isFriend ? outline.templates.flat() : templateParameters;
  return (word) => (names.includes(word) ? `$${names.lastIndexOf(word)}` : word);
}

function readShape(declaration: FunctionDeclaration): string {
  const { outline, owners, parameters, suffixTokens, file } = declaration;
  const rename = renamingOf(declaration);
  const ownCount = declaration.hasOwnTemplate ? outline.templates.at(-1)?.length : undefined;
  const arrow = suffixTokens.findIndex(({ text }) => text === "->" || text === "noexcept" || text === "requires");
  const qualifiers = suffixTokens.slice(0, arrow < 0 ? undefined : arrow).filter(({ text }) => QUALIFIERS.has(text));
  const explicitArguments =
    ownCount === 0
      ? /<.*>/s.exec(file.codeIn({ start: outline.nameStart, end: outline.parameterList.start }))?.[0]
      : "";
  return [
    owners
      .map((owner) => specialisationOf(owner, rename))
      .filter(Boolean)
      .join(),
    parameters.length,
    ownCount,
    qualifiers.map(({ text }) => text).join(),
    explicitArguments?.replace(/\s/g, ""),
  ].join("|");
}

const shapes = new WeakMap<FunctionDeclaration, string>();

/** The specialisations that it belongs to, its number of parameters and template parameters, its qualifiers. */
export function shapeOf(declaration: FunctionDeclaration): string {
  return memo(shapes, declaration, () => readShape(declaration));
}

function readSignature(
  declaration: FunctionDeclaration,
  resolve: (type: readonly Lexeme[]) => readonly Lexeme[] = (type) => type,
): Signature {
  const { parameters, suffixTokens } = declaration;
  const rename = renamingOf(declaration);
  const own = ownTemplateParameters(declaration);
  const constraint = suffixTokens.findIndex(({ text }) => text === "requires");
  const types = [
    ...parameters.map(({ type }) => parameterType(resolve(type), rename)),
    ...(own ? [declaration.returnType, ...own].map((tokens) => normalise(tokens, rename)) : []),
    normalise(constraint < 0 ? [] : suffixTokens.slice(constraint), rename),
  ];
  return { types, key: `${shapeOf(declaration)}|${types.map((words) => words.join(" ")).join(",")}` };
}

const signatures = new WeakMap<FunctionDeclaration, Signature>();

export function signatureOf(declaration: FunctionDeclaration): Signature {
  return memo(signatures, declaration, () => readSignature(declaration));
}

/** The signature with the names in its parameters' types replaced by what `aliased` gives for them. */
export function signatureWith(
  declaration: FunctionDeclaration,
  aliased: (name: string) => readonly Lexeme[] | undefined,
): Signature {
  const standsFor = ({ kind, text }: Lexeme, index: number, type: readonly Lexeme[]): readonly Lexeme[] | undefined =>
    kind === "word" && type[index - 1]?.text !== "::" && !declaration.templateParameters.includes(text)
      ? aliased(text)
      : undefined;
  if (!declaration.parameters.some(({ type }) => type.some(standsFor))) return signatureOf(declaration);
  const once = (type: readonly Lexeme[]): Lexeme[] =>
    type.flatMap((token, index) => standsFor(token, index, type) ?? token);
  return readSignature(declaration, (type) => once(once(type)));
}
