// Device code may read a host constant only if the compiler knows its value, and may not refer to the object.
import {
  codeOf,
  type FunctionDeclaration,
  isKeyword,
  looksLikeMacro,
  type OtherDeclaration,
  type Project,
  skipGroup,
  type Token,
  type Use,
} from "../../src/unstable.ts";
import { withMacroBodies } from "./expansion.ts";
import { storageOf } from "./host-variables.ts";
import { cursorAt } from "./places.ts";
import { isScalar } from "./scalar-types.ts";
import { hasWord } from "./specifiers.ts";
import { isUnknownLibraryName, TypeClosure } from "./type-closure.ts";
import { unevaluatedAmong } from "./unevaluated.ts";

const DEEPEST = 8;
export const LIBRARY_CLASS = /^(?:(?:make_)?[a-z]+[1-4]|array|pair|tuple|cu\w*Complex)$/;
const ASKS_FOR_LENGTH = /size|count|len/i;
const CONSTEXPR_IN_LIBRARY = /^(?:min|max|lowest|epsilon|infinity|quiet_NaN|denorm_min|offsetof|size)$/;

/** The words before the variable's name, and its initialiser. */
function partsOf(variable: OtherDeclaration, name: string): { head: Token[]; initialiser: Token[] } {
  const tokens = variable.file.tokensIn(variable);
  const at = tokens.findIndex(({ text }) => text === name);
  let end = at + 1;
  while (end < tokens.length && tokens[end]?.text !== ",") end = skipGroup(tokens, end);
  return { head: tokens.slice(0, at), initialiser: tokens.slice(at + 1, end) };
}

/** Whether the initialiser of a `const` variable calls a function or reads a variable when the program starts. */
export function isSetAtRunTime(variable: OtherDeclaration, name: string, project: Project, depth = 0): boolean {
  const { declarations, includes, macros } = project;
  const { head, initialiser } = partsOf(variable, name);
  if (head.some(({ text }) => macros.expandingTo(["constexpr"]).has(text))) return false;
  const isEvaluatedLate = ({ kind, text }: Token, index: number, tokens: readonly Token[]): boolean => {
    if (kind !== "word" || isKeyword(text) || variable.file.shapes(text)) return false;
    const others = includes.inSight(declarations.othersNamed(text), variable.file);
    const isLate = (other: OtherDeclaration): boolean =>
      other.kind === "variable" &&
      (!/^constant/.test(storageOf(other, text, project)) ||
        depth > DEEPEST ||
        isSetAtRunTime(other, text, project, depth + 1));
    if (tokens[index + 1]?.text !== "(")
      return tokens[index - 1]?.text !== "." && text !== name && others.length > 0 && others.every(isLate);
    const functions = includes.inSight(declarations.functionsNamed(text), variable.file);
    if (functions.length > 0) return !functions.some((each) => hasWord(each, ["constexpr", "consteval"], project));
    const isType =
      others.length + includes.inSight(declarations.classesNamed(text), variable.file).length > 0 ||
      text.endsWith("_t");
    return !isType && !looksLikeMacro(text) && !CONSTEXPR_IN_LIBRARY.test(text);
  };
  const constructors = head
    .flatMap(({ text }) => declarations.functionsNamed(text))
    .filter((each) => each.isConstructor);
  const isConstructedLate =
    constructors.length > 0 && !constructors.some((each) => !each.body || hasWord(each, ["constexpr"], project));
  return isConstructedLate || withMacroBodies(initialiser, project).some(isEvaluatedLate);
}

function isNumber(variable: OtherDeclaration, name: string, project: Project): boolean {
  const { head } = partsOf(variable, variable.names[0] ?? name);
  const aliases = [...new TypeClosure(project, variable).add(head).names].flatMap((each) =>
    project.declarations.othersNamed(each).filter(({ kind }) => kind === "alias"),
  );
  const declarator = partsOf(variable, name).head.at(-1)?.text ?? "";
  const mayPoint =
    withMacroBodies(head, project).some(({ text }) => text === "*") ||
    aliases.some((each) => codeOf(each).includes("*"));
  return isScalar(head, project) && !mayPoint && !/^[*&]$/.test(declarator);
}

/** The variable in the host's memory to which a constant points or refers. */
export function hostObjectBehind(
  variable: OtherDeclaration,
  name: string,
  project: Project,
  depth = 0,
): Token | undefined {
  const { declarations, includes } = project;
  const { head, initialiser } = partsOf(variable, name);
  if (isNumber(variable, name, project) || depth > DEEPEST) return undefined;
  const tokens = withMacroBodies(initialiser, project);
  const unevaluated = new Set(unevaluatedAmong(tokens, project));
  return tokens.find((token, index) => {
    const [before, after] = [tokens[index - 1]?.text, tokens[index + 1]?.text];
    if (token.kind !== "word" || token.text === name || before === "." || unevaluated.has(token)) return false;
    if (before === "(" && ASKS_FOR_LENGTH.test(tokens[index - 2]?.text ?? "")) return false;
    const isAddressed = head.at(-1)?.text === "&" || (before === "&" && /^[=({,]$/.test(tokens[index - 2]?.text ?? ""));
    const isOnHost = (other: OtherDeclaration): boolean => {
      const storage = other.kind === "variable" && storageOf(other, token.text, project);
      if (storage === "host") return true;
      // clang copies constants to the device.
      if (project.target !== "hip" && storage === "constant-array" && (isAddressed || after !== "[")) return true;
      if (storage !== "constant") return false;
      return (project.target !== "hip" && isAddressed) || !!hostObjectBehind(other, token.text, project, depth + 1);
    };
    const others = includes.inSight(declarations.othersNamed(token.text), variable.file);
    return others.length > 0 && others.every(isOnHost);
  });
}

/** What a variable or a data member may be, through any alias or macro. */
export function shapeOf(variable: OtherDeclaration, name: string, project: Project): "array" | "object" | "number" {
  const { head } = partsOf(variable, variable.names[0] ?? name);
  const { initialiser } = partsOf(variable, name);
  if (initialiser[0]?.text === "[") return "array";
  if (isScalar(head, project)) return "number";
  const isDeduced = head.some(({ text }) => text === "auto");
  const { names, classes, foreign } = new TypeClosure(project, variable).add(isDeduced ? initialiser : head);
  const aliases = [...names].flatMap((each) => project.declarations.othersNamed(each));
  if (aliases.some((each) => each.kind === "alias" && /\]\s*;$/.test(codeOf(each)))) return "array";
  const isLibraryClass = (each: string): boolean => LIBRARY_CLASS.test(each) || isUnknownLibraryName(each);
  return classes.size > 0 || [...foreign].some(isLibraryClass) ? "object" : "number";
}

/** The types that become another unasked, through a constructor that takes a reference or a conversion operator. */
function convertedTypes({ files }: Project): ReadonlySet<string | undefined> {
  const sourcesOf = ({
    name,
    isConstructor,
    owners,
    parameters,
    outline,
  }: FunctionDeclaration): (string | undefined)[] => {
    if (outline.words.includes("explicit")) return [];
    if (/^operator (?!new|delete)/.test(name)) return [owners.at(-1)?.name];
    const words =
      isConstructor && parameters[1]?.hasDefault !== false ? parameters[0]?.type.map(({ text }) => text) : [];
    return words?.includes("&") ? words.filter((word) => word !== name) : [];
  };
  return new Set(files.flatMap(({ functions }) => functions.items.flatMap(sourcesOf)));
}

function mayBeConverted(variable: OtherDeclaration, project: Project): boolean {
  const { names } = new TypeClosure(project, variable).add(variable.file.tokensIn(variable));
  return [...names].some((name) => project.derive(convertedTypes).has(name));
}

/** Whether the use needs the object. Only a number may be read in place, and an object of a class may be copied. */
export function needsObject({ at, variable }: Use, name: string, project: Project): boolean {
  const { tokens = [], index = 0 } = cursorAt(at) ?? {};
  const own = tokens.findIndex(({ text }, next) => next >= index && text === name);
  if (own < 0 || !variable) return false;
  let last = own;
  while (tokens[last + 1]?.text === ".") last += 2;
  const [before = "", part = "", after = ""] = [index - 1, last, last + 1].map((each) => tokens[each]?.text);
  if (after === "(" || after === "[") return true;
  const members = project.includes
    .inSight(project.declarations.othersNamed(part), at.file)
    .filter(({ kind, scope }) => kind === "variable" && scope.at(-1)?.kind === "class");
  const shapes = (last === own ? [variable] : members).map((each) => shapeOf(each, part, project));
  const isCopied = /^(?:[=({,]|return)$/.test(before) && /^[;)},]$/.test(after);
  return shapes.includes("array") || (shapes.includes("object") && (!isCopied || mayBeConverted(variable, project)));
}
