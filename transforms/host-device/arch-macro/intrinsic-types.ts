// The intrinsics and vectors that HIP has too, but with other types than CUDA's.
import {
  type Branch,
  closingBracket,
  isVectorName,
  type Project,
  sideOfBuiltin,
  skipGroup,
  spell,
  splitAtCommas,
  type Token,
} from "../../../src/unstable.ts";
import { typePartsOf } from "../../helpers/declared-types.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { localsFor } from "../../helpers/locals.ts";
import { cursorAt } from "../../helpers/places.ts";
import { statementAt } from "../../helpers/statements.ts";
import { TypeClosure } from "../../helpers/type-closure.ts";
import { useWithType } from "../helpers/instance-types.ts";
import { wordsNamed } from "./blockers.ts";
import type { SeesAfterwards } from "./library-headers.ts";
import { typesOf } from "./operand-types.ts";
import { isDeduced, isNarrowed, type Operand, placesOf, receiversOf, targetTypesOf } from "./operands.ts";
import { showsSign } from "./unsigned-counts.ts";
import { opensShortList } from "./vector-lists.ts";

const UNSIGNED_IN_HIP = /^__(?:popc|ffs)(?:ll)?$/;
/** CUDA overloads these for `float`. */
const DOUBLE_IN_HIP = /^(?:rsqrt|rcbrt|exp10|(?:sin|cos)pi|erf(?:c?inv|cx)|normcdf(?:inv)?|cyl_bessel_i[01])$/;
const COORDINATES = /^(?:(?:thread|block)Idx|(?:block|grid)Dim)$/;
/** The library's functions that are templates, take any argument, or have no overload for `unsigned`. */
const takesOnlyNumbers = ({ text }: Token): boolean =>
  /^(?:printf|min|max|clamp|abs)$/.test(text) ||
  (!text.startsWith("__") && sideOfBuiltin(`${text}f`) === "host-device");
const LONG_LONG = /\blong long\b/;

/** The functions of an address, the types for which HIP has no overload, and which argument is the address. */
const MISSING_OVERLOADS: readonly [name: RegExp, type: RegExp, position?: number][] = [
  [/^sincos(?:pi)?$/, /\bfloat[2-4]?\b/, 1],
  [/^atomic(?:Min|Max|And|Or|Xor)(?:_system)?$/, /(?<!unsigned )\blong long\b(?! unsigned)/],
  [/^atomicCAS(?:_system)?$/, /\b(?:u?short|uint16_t)\b/],
  [/^__ldg$/, /\bushort4\b/],
];

/** Whether a template deduces the result's type, or a difference may be negative where the sign counts. */
function needsSign(tokens: readonly Token[], index: number): boolean {
  const texts = statementAt(tokens, index).map(({ text }) => text);
  return (
    /\bstd :: (?:min|max|clamp) \(/.test(texts.join(" ")) ||
    (texts.includes("-") && texts.some((text) => /^(?:[<>]=?|[/%]|abs|min|max|auto|float|double)$/.test(text)))
  );
}

/** HIP overloads `__ffsll` on the two `long long` types, so that `uint64_t` and `size_t` fit neither better. */
function isAmbiguous(tokens: readonly Token[], index: number): boolean {
  if (tokens[index]?.text !== "__ffsll") return false;
  const argument = tokens.slice(index + 2, closingBracket(tokens, index + 1));
  const types = [argument, ...argument.flatMap(localsFor).map(({ type }) => type)];
  return !types.some((type) => LONG_LONG.test(spell(type)));
}

/** What says to which type an address points: its cast, or else its words but for offsets and subscripts. */
export function pointeeWords(address: readonly Token[]): Token[] {
  const isCast = /^\w+_cast$/.test(address[0]?.text ?? "");
  const group = address.slice(0, skipGroup(address, Number(isCast)));
  if (isCast || group.at(-2)?.text === "*") return group;
  const words: Token[] = [];
  for (let at = 0; at < address.length && !/^[-+]$/.test(address[at]?.text ?? ""); at++)
    if (address[at]?.text === "[") at = skipGroup(address, at) - 1;
    else words.push(address[at] as Token);
  return words;
}

function lacksOverload(tokens: readonly Token[], index: number, project: Project): boolean {
  const call = tokens[index] as Token;
  const [, missing, position = 0] = MISSING_OVERLOADS.find(([name]) => name.test(call.text)) ?? [];
  if (!missing || tokens[index + 1]?.text !== "(") return false;
  const { declarations, includes } = project;
  const words = pointeeWords(splitAtCommas(tokens.slice(index + 2, closingBracket(tokens, index + 1)))[position] ?? []);
  const closure = new TypeClosure(project, call).add(words);
  const declared = [...closure.names]
    .filter((name) => !words.some((word) => word.text === name && localsFor(word).length > 0))
    .flatMap((name) => includes.inSight(declarations.othersNamed(name), call.file))
    .map((each) => typePartsOf(each).tokens);
  const types = [words, ...words.flatMap(localsFor).map(({ type }) => type), ...declared];
  if (types.some((type) => missing.test(spell(withMacroBodies(type, project))))) return true;
  const { file, start } = call;
  const owner = file.functionAt(start);
  const isDependent = owner?.templateParameters.some((each) => closure.names.has(each));
  const user = file.directiveAt(start) ?? (isDependent ? owner : undefined);
  return user !== undefined && useWithType(user, missing, project) !== undefined;
}

/** HIP's vectors are classes, which take no designated initialiser and no structured binding. */
function needsAggregate(tokens: readonly Token[], index: number, project: Project): boolean {
  const token = tokens[index] as Token;
  if (token.text !== "{" && token.text !== "auto") return false;
  const ahead = tokens.slice(index, index + 4).map(({ text }) => text);
  if (!/^(?:\{ \. [xyzw] =|auto (?:const )?(?:&&? )?\[)/.test(ahead.join(" "))) return false;
  const statement = statementAt(tokens, index);
  const result = statement[0]?.text === "return" ? (token.file.functionAt(token.start)?.returnType ?? []) : [];
  return [...new TypeClosure(project, token).add([...statement, ...result]).foreign].some(isVectorName);
}

/** HIP's vectors are aliases, which `struct` cannot name. A trait tells them from CUDA's, and no constant can read them. */
function needsStruct(tokens: readonly Token[], index: number, project: Project): boolean {
  if (!isVectorName(tokens[index]?.text ?? "")) return false;
  const [outer = "", before = ""] = [tokens[index - 2]?.text, tokens[index - 1]?.text];
  const isAsked = before === "<" && /^is_(?:aggregate|pod|trivial)(?:_v)?$/.test(outer);
  return before === "struct" || isAsked || project.macros.expandingTo(["constexpr"]).has(before);
}

/** A vector that the branch uses as an aggregate. */
export function aggregateVectorIn(branch: Branch, project: Project, sees: SeesAfterwards): Token | undefined {
  const tokens = branch.file.tokensIn(branch);
  return tokens.find(
    (token, index) =>
      (needsAggregate(tokens, index, project) ||
        needsStruct(tokens, index, project) ||
        opensShortList(token, project)) &&
      sees(token),
  );
}

/** The first token that passes the test, in the branch's code or in the macros that it defines. */
export function findIn(
  branch: Branch,
  test: (token: Token, index: number, tokens: readonly Token[]) => boolean,
): Token | undefined {
  const { file } = branch;
  const inMacros = file.directivesIn(branch).flatMap(({ name, tokens }) => (name === "define" ? [tokens] : []));
  return [file.tokensIn(branch), ...inMacros].map((tokens) => tokens.find(test)).find(Boolean);
}

/** A shuffle or a vote in code that does not ask for the warp's size. HIP's `__ballot` has 64 bits in any case. */
export function warpCallIn(branch: Branch, sees: SeesAfterwards): Token | undefined {
  const asksForSize = /\bwarpSize\b/.test(branch.file.codeIn(branch));
  const isCall = asksForSize ? /^__ballot$/ : /^__(?:ballot|any|all|shfl(?:_up|_down|_xor)?)$/;
  return findIn(branch, (token) => isCall.test(token.text) && sees(token));
}

/** Where the operand of that length which starts with the token is used. */
function usesOf(token: Token, length: number, project: Project): Operand[] {
  const { tokens = [], index = 0 } = cursorAt(token) ?? {};
  const operand = { tokens, first: index, last: index + length - 1 };
  return placesOf(operand, (macro) => wordsNamed([macro], token.file, project));
}

/** The call that starts at `index`, or the calls of a macro that is another name for the function. */
function callsAt(tokens: readonly Token[], index: number, project: Project): Operand[] {
  const names =
    tokens[index + 1]?.text === "("
      ? [{ tokens, first: index, last: index }]
      : usesOf(tokens[index] as Token, 1, project);
  return names.flatMap((name) => {
    const last = name.tokens[name.last + 1]?.text === "(" ? closingBracket(name.tokens, name.last + 1) : -1;
    return last < 0 ? [] : { ...name, last };
  });
}

function needsExactType(tokens: readonly Token[], index: number, project: Project): boolean {
  const isCompared = (use: Operand): boolean =>
    DOUBLE_IN_HIP.test(tokens[index]?.text ?? "") &&
    receiversOf(use, project).some(({ text }) => /^(?:min|max|clamp)$/.test(text));
  return callsAt(tokens, index, project)
    .flatMap(({ tokens, first, last }) => usesOf(tokens[first] as Token, last - first + 1, project))
    .some((use) => isDeduced(use, project) || isNarrowed(use) || isCompared(use));
}

function meetsNegative(tokens: readonly Token[], index: number, project: Project): boolean {
  const { file } = tokens[index] as Token;
  return callsAt(tokens, index, project).some((call) => {
    // A branch's tokens lack the rest of the function.
    const { tokens = [], index = 0 } = cursorAt(call.tokens[call.first] as Token) ?? {};
    const count = { tokens, first: index, last: index + call.last - call.first };
    return tokens.length > 0 && showsSign(count, (macro) => wordsNamed([macro], file, project), project);
  });
}

/** A call that HIP's declaration would make fail, or give another value. */
export function retypedCallIn(branch: Branch, project: Project, sees: SeesAfterwards): Token | undefined {
  return findIn(
    branch,
    (token, index, tokens) =>
      (UNSIGNED_IN_HIP.test(token.text)
        ? needsSign(tokens, index) ||
          isAmbiguous(tokens, index) ||
          needsExactType(tokens, index, project) ||
          meetsNegative(tokens, index, project)
        : lacksOverload(tokens, index, project) ||
          (DOUBLE_IN_HIP.test(token.text) && needsExactType(tokens, index, project))) && sees(token),
  );
}

/** A `threadIdx.x` or the like where only a number will do. In HIP it is an object that converts to one. */
export function unconvertedCoordinateIn(branch: Branch, project: Project, sees: SeesAfterwards): Token | undefined {
  const isClass = (type: readonly Token[]): boolean =>
    typesOf(type, project).some((name) => project.declarations.classesNamed(name).length > 0);
  // C++ makes no two conversions of classes in a row.
  const becomesClass = (use: Operand): boolean => {
    const targets = targetTypesOf(use, project);
    return targets.length > 0 && targets.every(isClass);
  };
  const isAddressed = ({ tokens, first }: Operand): boolean =>
    tokens[first - 1]?.text === "&" && /^(?:[=(,]|return)$/.test(tokens[first - 2]?.text ?? "");
  const isAskedForType = ({ tokens, first, last }: Operand): boolean =>
    /^(?:decltype|(?:__)?typeof(?:__)?)$/.test(tokens[first - 2]?.text ?? "") && tokens[last + 1]?.text === ")";
  const needsNumber = (use: Operand): boolean =>
    becomesClass(use) ||
    isAddressed(use) ||
    isAskedForType(use) ||
    isDeduced(use, project) ||
    isNarrowed(use) ||
    receiversOf(use, project).some(takesOnlyNumbers);
  return findIn(
    branch,
    (token, index, tokens) =>
      COORDINATES.test(token.text) &&
      tokens[index + 1]?.text === "." &&
      sees(token) &&
      usesOf(token, 3, project).some(needsNumber),
  );
}
