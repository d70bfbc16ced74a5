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

/** The call that has the variable at `index` as a whole argument. */
export function callWith(tokens: readonly Token[], index: number): { callee: Token; position: number } | undefined {
  const open = enclosingBracket(tokens, index);
  if (tokens[open]?.text !== "(") return undefined;
  const args = splitAtCommas(tokens.slice(open + 1, closingBracket(tokens, open)));
  const position = args.findIndex(([first, more]) => first === tokens[index] && !more);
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
    if (text !== parameter.name?.text || code[index + 1]?.text === ".") return false;
    const [third = "", second = "", first] = [3, 2, 1].map((back) => code[index - back]?.text);
    const call = callWith(code, index);
    return (
      (first === "&" && BEFORE_ADDRESS.test(second)) ||
      (first === "=" && third.startsWith("&")) ||
      (call !== undefined && mayHoldArgument(call.callee, call.position, project, followed))
    );
  };
  return code.some(escapes) || namesHolder([...returnType, ...code], project);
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
