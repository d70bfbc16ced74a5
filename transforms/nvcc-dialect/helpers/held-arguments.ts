// Calls that may hold on to an argument by its address, so that a temporary cannot stand in for it.
import {
  type ClassDeclaration,
  closingBracket,
  type FunctionDeclaration,
  itemsIn,
  type Project,
  skipGroup,
  splitAtCommas,
  type Token,
} from "../../../src/unstable.ts";
import { outermost } from "../../helpers/constructors.ts";
import { enclosingBracket } from "../../helpers/places.ts";
import { classNamesBehind } from "../../helpers/type-spellings.ts";
import { widestAround } from "./operands.ts";

const LIBRARY_HOLDERS = /^(?:tie|c?ref|forward_as_tuple|addressof)$/;
const BEFORE_ADDRESS = /^(?:[(,={?:]|return)$/;

/** Whether the name is that of a class with a member that a temporary binds to. */
function holdsReference(name: string, project: Project): boolean {
  const classesBehind = (word: string): ClassDeclaration[] =>
    classNamesBehind(word, project).flatMap((each) => project.declarations.classesNamed(each));
  const classes = new Set(classesBehind(name));
  for (const { bases } of classes) for (const base of bases.flatMap(classesBehind)) classes.add(base);
  return [...classes].some(({ file, body }) =>
    itemsIn(file.outline.others, body).some((member) => {
      const words = outermost(file.tokensIn(member)).map(({ text }) => text);
      return member.kind === "variable" && words.includes("&") && words.includes("const");
    }),
  );
}

const namesHolder = (tokens: readonly Token[], project: Project): boolean =>
  tokens.some(
    ({ kind, text }, index) =>
      kind === "word" &&
      (holdsReference(text, project) || (LIBRARY_HOLDERS.test(text) && tokens[index + 1]?.text === "(")),
  );

export interface Call {
  readonly callee: Token;
  readonly position: number;
}

/** The call that has the variable at `index` as a whole argument. */
export function callWith(tokens: readonly Token[], index: number): Call | undefined {
  let [from, to] = [index, index];
  while (/^[(,]\(\)$/.test([from - 2, from - 1, to + 1].map((at) => tokens[at]?.text).join("")))
    [from, to] = [from - 1, to + 1];
  const open = enclosingBracket(tokens, from);
  if (tokens[open]?.text !== "(") return undefined;
  const args = splitAtCommas(tokens.slice(open + 1, closingBracket(tokens, open)));
  const position = args.findIndex((each) => each[0] === tokens[from] && each.at(-1) === tokens[to]);
  const start = tokens.findLastIndex(({ text }, at) => at < open && /^[;{}]$/.test(text)) + 1;
  const callee = tokens
    .slice(start, open)
    .findLast(({ kind }, at) => kind === "word" && [start + at + 1, skipGroup(tokens, start + at + 1)].includes(open));
  return callee && position >= 0 ? { callee, position } : undefined;
}

/** The parameters that were followed, since functions may pass an argument round in a circle. */
type Followed = Set<string>;

function mayHold(callee: FunctionDeclaration, position: number, project: Project, followed: Followed): boolean {
  const { file, outline, parameters, returnType, end } = callee;
  const parameter = parameters[position];
  const key = `${file.path} ${end} ${position}`;
  if (!parameter || followed.has(key) || !outermost(parameter.type).some(({ text }) => /^&&?$/.test(text)))
    return false;
  followed.add(key);
  // With a constructor's initialisers.
  const code = file.tokensIn({ start: outline.signatureEnd, end });
  const escapes = ({ text }: Token, index: number): boolean => {
    if (text !== parameter.name?.text) return false;
    const whole = widestAround({ tokens: code, first: index, next: index + 1 });
    const [third = "", second = "", first] = [3, 2, 1].map((back) => code[whole.first - back]?.text);
    const isAddress = first === "&" && BEFORE_ADDRESS.test(second);
    // `(&v.x)[axis]` only reads.
    if (code[index + 1]?.text === ".")
      return isAddress && !(code[index + 3]?.text === ")" && code[index + 4]?.text === "[");
    const call = callWith(code, index);
    return (
      isAddress ||
      (first === "=" && third.startsWith("&")) ||
      (call !== undefined && mayHoldArgument(call.callee, call.position, project, followed))
    );
  };
  const mayReturnLambda =
    returnType.some(({ text }) => text === "auto") &&
    callee.lambdas.some(({ captures }) => captures.some(([first]) => first?.text === "&"));
  return mayReturnLambda || code.some(escapes) || namesHolder([...returnType, ...code], project);
}

/** Whether the argument at `position` may be referred to after the call, by the callee or by a holder of that name. */
export const mayHoldArgument = (
  callee: Token,
  position: number,
  project: Project,
  followed: Followed = new Set(),
): boolean =>
  project.includes
    .inSight(project.declarations.functionsNamed(callee.text), callee.file)
    .some(
      (each) =>
        mayHold(each, position, project, followed) || (each.isConstructor && holdsReference(each.name, project)),
    );

/** The operators beside `index`. Which parameter takes the operand depends on whether they are members. */
export const operationsWith = (tokens: readonly Token[], index: number): Call[] =>
  [tokens[index - 1] ?? [], tokens[index + 1] ?? []]
    .flat()
    .filter(({ text }) => /^(?:[-+*/%&|^]|<<|>>)$/.test(text))
    .flatMap((sign) => [0, 1].map((position) => ({ callee: { ...sign, text: `operator${sign.text}` }, position })));
