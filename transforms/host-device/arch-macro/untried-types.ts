// Where HIP has types of its own, or alone builds the file, no compiler has read the device branch with those types.
import {
  type Branch,
  enclosingBranches,
  type FunctionDeclaration,
  isKeyword,
  openingBracket,
  type Place,
  type Project,
  sideOfBuiltin,
  skipGroup,
  type Token,
} from "../../../src/unstable.ts";
import { isForHipAlone } from "../../helpers/hip-units.ts";
import { declaresAt, localsFor } from "../../helpers/locals.ts";
import { statementAt } from "../../helpers/statements.ts";
import { TypeClosure } from "../../helpers/type-closure.ts";
import { findIn, pointeeWords } from "./intrinsic-types.ts";
import type { SeesAfterwards } from "./library-headers.ts";
import { isProvenByCuda } from "./losses.ts";
import { argumentsOf, FOR_FEW_TYPES, NUMBER, typesFor, typesOf } from "./operand-types.ts";

const ARITHMETIC = /^(?:[-+*/]=?|[=!]=|[<>]=|\+\+|--)$/;
const FOR_INTEGERS = /^(?:[%^|&]=?|<<=?|>>=|~)$/;
/** These take any number of any type that the host's would. */
const TAKES_ANYTHING = /^(?:printf|assert|mem(?:cpy|set)|__builtin_\w+|move|forward)$/;

/** Whether a type of the code is, or may be, another one than nvcc has seen there. */
function hasOwnTypeInHip(code: readonly Token[], at: Token, project: Project, sees: SeesAfterwards): boolean {
  const { declarations, includes, macros } = project;
  if (isForHipAlone(at.file, project)) return true;
  const isChosen = ({ file, start }: Place): boolean =>
    enclosingBranches(file.branchAt(start)).some(
      (branch) => !enclosingBranches(at.file.branchAt(at.start)).includes(branch),
    );
  return [...new TypeClosure(project, at).add(code).names].some((name) => {
    const all = includes.inSight<Place>(
      [...declarations.othersNamed(name), ...declarations.classesNamed(name), ...macros.definitionsOf(name)],
      at.file,
    );
    // Any switch may be the one that the build for HIP sets.
    return all.some((each) => sees(each) && (!isProvenByCuda(each, project) || (all.length > 1 && isChosen(each))));
  });
}

/** The code less the library's names and the arguments of calls, whose results alone are operands. */
function operandsOf(code: readonly Token[]): Token[] {
  const kept: Token[] = [];
  for (let at = 0; at < code.length; at++) {
    const token = code[at] as Token;
    if (!sideOfBuiltin(token.text) || code[at + 1]?.text !== "(") kept.push(token);
    if (token.kind === "word" && !isKeyword(token.text) && code[at + 1]?.text === "(") at = skipGroup(code, at + 1) - 1;
  }
  return kept;
}

const isAddress = (argument: readonly Token[]): boolean =>
  argument.length === 1 && localsFor(argument[0] as Token).some(({ type }) => type.at(-1)?.text === "*");

function fitsCall(tokens: readonly Token[], index: number, project: Project): boolean {
  const call = tokens[index] as Token;
  const given = argumentsOf(tokens, index);
  const typesIn = (code: readonly Token[]): string[] => typesOf(operandsOf(code), project);
  const takes = ({ parameters, templateParameters }: FunctionDeclaration, isExact: boolean): boolean =>
    templateParameters.length === 0 &&
    given.every((argument, at) => {
      const type = parameters[at]?.type ?? [];
      const [ours, theirs] = [typesIn(argument), typesIn(type)];
      const isPointer = type.some(({ text }) => text === "*");
      const converts = !isExact && !isPointer && [...ours, ...theirs].every((each) => NUMBER.test(each));
      return (converts || `${ours}` === `${theirs}`) && (isPointer || !isAddress(argument));
    });
  const own = project.includes.inSight(project.declarations.functionsNamed(call.text), call.file);
  if (own.length > 0) return own.some((each) => takes(each, typesFor(call, project) === undefined && own.length > 1));
  const known = typesFor(call, project);
  if (!known || TAKES_ANYTHING.test(call.text)) return true;
  if (FOR_FEW_TYPES.test(call.text))
    return typesOf(pointeeWords(given[0] ?? []), project).every((type) => known.test(type));
  return given.every((each) => typesIn(each).every((type) => known.test(type)));
}

/** The postfix expressions on the two sides of the operator at `index`. */
function sidesOf(tokens: readonly Token[], index: number): Token[][] {
  const isPart = (token: Token | undefined): boolean =>
    token !== undefined &&
    token.text !== "return" &&
    (/^(?:word|number)$/.test(token.kind) || /^(?:\.|->|::)$/.test(token.text));
  let [first, last] = [index, index + 1];
  while (first > 0 && (isPart(tokens[first - 1]) || /^[)\]]$/.test(tokens[first - 1]?.text ?? "")))
    first = isPart(tokens[first - 1]) ? first - 1 : Math.max(openingBracket(tokens, first - 1), 0);
  if (tokens[first - 1]?.text === "*") first--;
  if (/^[-*]$/.test(tokens[last]?.text ?? "")) last++;
  while (isPart(tokens[last]) || /^[([]$/.test(tokens[last]?.text ?? "")) last = skipGroup(tokens, last);
  return [tokens.slice(first, index), tokens.slice(index + 1, last)];
}

function fitsOperator(tokens: readonly Token[], index: number, project: Project): boolean {
  const { text, file } = tokens[index] as Token;
  const isBinary = /[\w)\]]$/.test(tokens[index - 1]?.text ?? "") && tokens[index - 1]?.text !== "return";
  if (/^[*&]$/.test(text) && (!isBinary || declaresAt(tokens, index + 1))) return true;
  const overloaded = project.includes
    .inSight(project.declarations.functionsNamed(`operator${text}`), file)
    .flatMap(({ owners, parameters }) => [
      ...owners.map(({ name }) => name),
      ...parameters.flatMap(({ type }) => type.map((word) => word.text)),
    ]);
  const fits = (type: string): boolean =>
    overloaded.includes(type) || (NUMBER.test(type) && !(FOR_INTEGERS.test(text) && /float|double/.test(type)));
  return sidesOf(tokens, index).every((side) => isAddress(side) || typesOf(operandsOf(side), project).every(fits));
}

/** A call or an operator that is not seen to fit such types. Templates and macros are judged by their users. */
export function misfitIn(gained: Branch, project: Project, sees: SeesAfterwards): Token | undefined {
  return findIn(gained, (token, index, tokens) => {
    const { kind, text, file, start } = token;
    const isCall = kind === "word" && !isKeyword(text) && tokens[index + 1]?.text === "(" && !declaresAt(tokens, index);
    if (!isCall && !ARITHMETIC.test(text) && !FOR_INTEGERS.test(text)) return false;
    const body = file.functionAt(start)?.body;
    if (!body || start < body.start || file.directiveAt(start) || !sees(token)) return false;
    const fits = isCall ? fitsCall(tokens, index, project) : fitsOperator(tokens, index, project);
    const operands = isCall ? argumentsOf(tokens, index).flat() : statementAt(tokens, index);
    return !fits && hasOwnTypeInHip(operands, token, project, sees);
  });
}
