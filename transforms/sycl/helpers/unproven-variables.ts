// The device has a variable from outside the function only if it is a constant whose value the compiler knows.
import {
  type ClassDeclaration,
  codeOf,
  type FunctionDeclaration,
  isKeyword,
  looksLikeMacro,
  memo,
  type OtherDeclaration,
  type Place,
  type Project,
  sideOfBuiltin,
  skipGroup,
  type Token,
  type Use,
} from "../../../src/unstable.ts";
import { outermost } from "../../helpers/constructors.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { unusualDeclarationsOf } from "../../helpers/hidden-declarations.ts";
import { localsFor } from "../../helpers/locals.ts";
import { declarationsOf } from "../../helpers/names.ts";
import { hasWord } from "../../helpers/specifiers.ts";
import { classesHeldBy } from "./held-classes.ts";
import { FOR_KERNELS, isDeclaredInFunction, type Restriction } from "./restrictions.ts";
import { isStdName } from "./std-names.ts";
import { surelyUnevaluated } from "./unevaluated-operands.ts";

/** The libraries' functions and types that a constant expression may call. */
const FOLDED =
  /^(?:min|max|clamp|lowest|epsilon|infinity|quiet_NaN|denorm_min|offsetof|size|make_(?:pair|tuple)|to_array|complex|u?(?:char|short|int|long|float|double|half)\d*|\w+_t|__builtin_\w+|__attribute__|aligned|alignas)$/;
const ALLOCATING =
  /^(?:vector|w?string|list|deque|valarray|function|(?:unordered_)?(?:multi)?(?:map|set)|(?:shared|unique)_ptr)$/;

/** The specifiers, and the declarator that has the name with its initialiser. */
function partsOf(variable: OtherDeclaration, name: string): { head: Token[]; own: Token[] } {
  const tokens = variable.file.tokensIn(variable);
  const top = outermost(tokens);
  const indexOf = (wanted: string | undefined): number => {
    const isIt = ({ text }: Token): boolean => text === wanted;
    return tokens.indexOf((top.find(isIt) ?? tokens.find(isIt)) as Token);
  };
  const first = indexOf(name) + 1;
  let end = first;
  while (end < tokens.length && (tokens[end]?.text !== "," || variable.names.length === 1))
    end = skipGroup(tokens, end);
  return { head: tokens.slice(0, Math.max(indexOf(variable.names[0]), 0)), own: tokens.slice(first, end) };
}

/** Whether a constant points to a variable or has a `mutable` member. The device would silently get its own copy. */
function leadsToVariable(head: readonly Token[], own: readonly Token[], project: Project): boolean {
  const { declarations, includes } = project;
  const hasMutable = ({ file, body }: ClassDeclaration): boolean => /[;{}:]\s*mutable\b/.test(file.codeIn(body));
  const type = head.filter(({ text }) => text !== "static");
  const isPointer = head.some(({ text }) => text === "*");
  const isVariable = ({ text, file }: Token, index: number): boolean => {
    if (!isPointer && own[index - 1]?.text !== "&") return false;
    const others = includes.inSight(declarations.othersNamed(text), file);
    const isFixed = (each: OtherDeclaration): boolean =>
      each.kind !== "variable" || each.scope.at(-1)?.kind === "class" || isShownConstant(each, text, project);
    return others.length > 0 && !others.some(isFixed);
  };
  return classesHeldBy(type, project).some(hasMutable) || own.some(isVariable);
}

function hasKnownValue(variable: OtherDeclaration, name: string, project: Project): boolean {
  const { declarations, includes } = project;
  const { file } = variable;
  const { head, own } = partsOf(variable, name);
  const specifiers = withMacroBodies(outermost(head), project).map(({ text }) => text);
  // A constant reference is another name for what it is bound to.
  if (specifiers.includes("&") && !specifiers.includes("const")) return false;
  if (!isDeclaredInFunction(variable, project) && leadsToVariable(head, own, project)) return false;
  if (FOR_KERNELS.test(specifiers.join(" ")) || isDeclaredInFunction(variable, project)) return true;
  if (!specifiers.includes("const")) return false;
  const folds = (each: FunctionDeclaration): boolean =>
    hasWord(each, ["constexpr", "consteval"], project) || /=\s*default\b/.test(codeOf(each));
  const isMade = ({ text }: Token): boolean => {
    const constructors = includes.inSight(declarations.functionsNamed(text), file).filter((f) => f.isConstructor);
    if (constructors.length > 0) return !constructors.some(folds);
    return ALLOCATING.test(text) && includes.inSight(declarations.classesNamed(text), file).length === 0;
  };
  if (!specifiers.includes("*") && withMacroBodies(head, project).some(isMade)) return false;
  const tokens = withMacroBodies(own, project);
  const unevaluated = surelyUnevaluated(tokens);
  return tokens.every((token, index) => {
    const { kind, text } = token;
    if (kind !== "word" || isKeyword(text) || file.shapes(text) || unevaluated.has(token)) return true;
    const others = includes.inSight(declarations.othersNamed(text), file);
    if (tokens[index + 1]?.text !== "(")
      return (
        tokens[index - 1]?.text === "." ||
        others.length === 0 ||
        others.some((each) => each.kind !== "variable" || isShownConstant(each, text, project))
      );
    const functions = includes.inSight(declarations.functionsNamed(text), file);
    const isType = others.length + includes.inSight(declarations.classesNamed(text), file).length > 0;
    return functions.some(folds) || FOLDED.test(text) || (functions.length === 0 && (isType || looksLikeMacro(text)));
  });
}

const verdicts = (): Map<string, boolean> => new Map();

function isShownConstant(variable: OtherDeclaration, name: string, project: Project): boolean {
  const known = project.derive(verdicts);
  const key = `${variable.file.path}:${variable.start}:${name}`;
  return memo(known, key, () => {
    // An initialiser may name its own variable.
    known.set(key, true);
    return hasKnownValue(variable, name, project);
  });
}

/** A library's variable, or one whose name a macro pastes together. */
function isUndeclared({ name, spelledAt }: Use, definition: FunctionDeclaration, project: Project): boolean {
  const [word] = spelledAt.file.tokensIn(spelledAt);
  return (
    /^[A-Za-z]\w*$/.test(name) &&
    !(looksLikeMacro(name) || isKeyword(name) || isStdName(name) || sideOfBuiltin(name) || FOLDED.test(name)) &&
    !definition.templateParameters.includes(name) &&
    !(word && localsFor(word).length + unusualDeclarationsOf(word).length > 0) &&
    declarationsOf(name, definition.file, project).length === 0
  );
}

/** The call graph takes `extern float gain;` in a function for a local variable. */
function externalsAmong(tokens: readonly Token[]): Token[] {
  return tokens.flatMap(({ text }, index) => {
    if (text !== "extern") return [];
    const end = tokens.findIndex((each, at) => at > index && /^[;,([]$/.test(each.text));
    return tokens[end]?.text === "(" ? [] : (tokens[end - 1] ?? []);
  });
}

/** `tokens` are those of the definition that the device sees. */
export function unprovenVariablesOf(
  definition: FunctionDeclaration,
  uses: readonly Use[],
  tokens: readonly Token[],
  project: Project,
): Restriction[] {
  const isUnproven = (use: Use): boolean =>
    use.variable
      ? !isShownConstant(use.variable, use.name.replace(/.*::/, ""), project)
      : use.kind === "variable" && isUndeclared(use, definition, project);
  const found: { at: Place; name: string }[] = [
    ...uses.filter(isUnproven),
    ...externalsAmong(tokens).map((at) => ({ at, name: at.text })),
  ];
  return found.map(({ at, name }) => ({
    at,
    reason: "variable",
    message: `the text does not show that ${name} is a constant with a value at compile time`,
    help: "Make it constexpr, pass it to the kernel, or run with -p, so that the compiler settles it.",
  }));
}
