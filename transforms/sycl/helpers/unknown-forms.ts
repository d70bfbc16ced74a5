// Each literal, reserved word and type that a function names, itself or through a declaration, must be known to suit the device.
import {
  type ClassDeclaration,
  closingBracket,
  codeOf,
  type DeviceCode,
  type FunctionDeclaration,
  isKeyword,
  type OtherDeclaration,
  type Place,
  type Project,
  sideOfBuiltin,
  splitAtCommas,
  type Token,
} from "../../../src/unstable.ts";
import { typePartsOf } from "../../helpers/declared-types.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { declaresAt, localsFor } from "../../helpers/locals.ts";
import { declarationsOf } from "../../helpers/names.ts";
import { typesIn } from "./possible-calls.ts";
import type { Restriction } from "./restrictions.ts";
import { surelyUnevaluated } from "./unevaluated-operands.ts";

const PLAIN_NUMBER =
  /^(?:(?:0x[\da-f']+|0b[01']+|[\d']+)[ulz]*|(?:[\d'.]+(?:e[-+]?\d+)?|0x[\da-f'.]+p[-+]?\d+)(?:f|f16)?)$/i;
/** Attributes and the compiler's macros end as they start. */
const KNOWN_RESERVED =
  /__$|^__(?:restrict|inline|forceinline|half2?|fp16|u?int(?:8|16|32|64)(?:_t)?|(?:spirv|sycl)\w*)$/;
const WIDE_CONSTANT = /^(?:M_[A-Z\d_]+l|HUGE_VALL|LDBL_(?:MIN|MAX|EPSILON|TRUE_MIN))$/;
const EMPTY_ARRAY = /\w\s+\w+\s*\[\s*0\s*\]\s*;/;

function isLongDouble(tokens: readonly Token[], index: number): boolean {
  const text = (step: number): string => tokens[index + step]?.text ?? "";
  const beside = (step: number): string => (/^(?:const|volatile)$/.test(text(step)) ? text(2 * step) : text(step));
  // `is_same<T, long double>` makes no value.
  const isCompared = text(-2) === "," && text(-5).startsWith("is_same");
  return text(0) === "double" && [beside(-1), beside(1)].includes("long") && !isCompared;
}

/** Only a barrier for the optimiser means the same on every target, unless a test picks the target. */
function isAssembly(tokens: readonly Token[], index: number, definition: FunctionDeclaration): boolean {
  const { text, file, start } = tokens[index] as Token;
  if (!/^(?:__)?asm(?:__)?$/.test(text)) return false;
  const open = index + (tokens[index + 1]?.text === "(" ? 1 : 2);
  const branch = file.branchAt(start);
  const isForAll = branch === undefined || branch === definition.file.branchAt(definition.start);
  const parts = tokens.slice(open + 1, Math.max(closingBracket(tokens, open), 0));
  return isForAll && parts.some((each) => !/^(?:"(?:memory)?"|:+)$/.test(each.text));
}

/** Whether the macro that is used at `index` sizes an array by an argument that is no constant. */
function declaresVariableArray(tokens: readonly Token[], index: number, { macros }: Project): boolean {
  const isVariable = (word: Token): boolean =>
    localsFor(word).some(({ type }) => !type.some(({ text }) => /^(?:const|constexpr|using|typedef)$/.test(text)));
  const argumentAt = (position: number): readonly Token[] =>
    splitAtCommas(tokens.slice(index + 2, closingBracket(tokens, index + 1)))[position] ?? [];
  return macros.definitionsOf(tokens[index + 1]?.text === "(" ? (tokens[index] as Token).text : "").some((macro) => {
    const { parameters = [], body } = macro.read();
    return body
      .flatMap(({ kind }, at) =>
        kind === "word" && body[at + 1]?.text === "[" && body[at - 1]?.kind === "word" && declaresAt(body, at)
          ? body.slice(at + 2, closingBracket(body, at + 1))
          : [],
      )
      .some(({ text }) => argumentAt(parameters.indexOf(text)).some(isVariable));
  });
}

function unknownFormAt(
  tokens: readonly Token[],
  index: number,
  definition: FunctionDeclaration,
  project: Project,
): string | undefined {
  const token = tokens[index] as Token;
  const { kind, text, file, end } = token;
  const next = tokens[index + 1];
  if (kind === "number") return PLAIN_NUMBER.test(text) || isPasted(tokens, index) ? undefined : `the literal ${text}`;
  if (kind === "string" || kind === "character")
    return next?.start === end && next.text.startsWith("_") && !file.shapes(next.text)
      ? `the literal ${text}${next.text}`
      : undefined;
  if (kind !== "word") return undefined;
  if (isLongDouble(tokens, index)) return "long double";
  if (isAssembly(tokens, index, definition)) return "assembly";
  if (file.shapes(text))
    return declaresVariableArray(tokens, index, project) ? `${text} for an array of variable length` : undefined;
  // Calls are judged with the call graph.
  const isReserved = /^(?:__[a-z]|_Float(?!16))/.test(text) && (next?.text !== "(" || /128/.test(text));
  const isExplained = (): boolean =>
    KNOWN_RESERVED.test(text) ||
    sideOfBuiltin(text) !== undefined ||
    isPasted(tokens, index) ||
    /^(?:\.|->|::)$/.test(tokens[index - 1]?.text ?? "") ||
    localsFor(token).length + declarationsOf(text, file, project).length > 0;
  return WIDE_CONSTANT.test(text) || (isReserved && !/^__asm/.test(text) && !isExplained()) ? text : undefined;
}

const isPasted = (tokens: readonly Token[], index: number): boolean =>
  [-1, 1].some((step) => tokens[index + step]?.text === "##");

/** `code` is what the device sees of the definition, with the bodies of its macros. */
export function unknownFormsIn(
  definition: FunctionDeclaration,
  code: readonly Token[],
  project: Project,
): Restriction[] {
  const device = project.view({ compiler: "sycl", side: "device" }, definition);
  const isSeen = (place: Place): boolean => device.sees(place) !== false;
  const unevaluated = surelyUnevaluated(code);
  // A closure passes over subscripts.
  const evaluated = code.filter((token) => token.text !== "[" && !unevaluated.has(token));
  const { names, classes } = typesIn(definition, project, evaluated);
  const owners = new Set([...classes].map(({ scope }) => scope.at(-1)?.name));
  const isMeant = (each: OtherDeclaration): boolean =>
    (each.kind === "alias" || each.kind === "variable") &&
    (each.scope.at(-1)?.kind !== "class" || owners.has(each.scope.at(-1)?.name)) &&
    isSeen(each);
  const types = [...new Set([...names, ...evaluated.map(({ text }) => text)])]
    .filter((name) => !isKeyword(name))
    .flatMap((name) => project.includes.inSight(project.declarations.othersNamed(name), definition.file))
    .filter(isMeant)
    .map((each) => withMacroBodies(typePartsOf(each).tokens, project).filter(isSeen));
  const forms = [code, ...types].flatMap((tokens) => {
    const idle = tokens === code ? unevaluated : surelyUnevaluated(tokens);
    return tokens.flatMap((at, index) => {
      const what = idle.has(at) ? undefined : unknownFormAt(tokens, index, definition, project);
      return what ? [{ at, what }] : [];
    });
  });
  const hasEmptyArray = (each: ClassDeclaration): boolean => EMPTY_ARRAY.test(codeOf(each));
  const arrays = [...classes].filter(hasEmptyArray).map((at) => ({ at, what: "a class with an array of length 0" }));
  return [...forms, ...arrays].map(({ at, what }) => ({
    at,
    reason: "keyword",
    message: `it uses ${what}, which the device may lack`,
    help: "Write it with plain numbers and arrays, or run with -p, so that the compiler settles it.",
  }));
}

/** Those that only some configurations have, as through an alias under an `#if`. */
export function optionalFormsOf({ callable: { definition } }: DeviceCode, project: Project): Restriction[] {
  if (!definition) return [];
  const device = project.view({ compiler: "sycl", side: "device" }, definition);
  const seen = (tokens: readonly Token[]): Token[] => tokens.filter((token) => device.sees(token) !== false);
  const code = seen(withMacroBodies(seen(definition.file.tokensIn(definition)), project));
  return unknownFormsIn(definition, code, project).filter(({ at }) => device.sees(at) === undefined);
}
