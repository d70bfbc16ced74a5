// Calls that may hold on to an argument by its address, so that a temporary cannot stand in for it.
import {
  type ClassDeclaration,
  type FunctionDeclaration,
  itemsIn,
  type Project,
  type Token,
} from "../../../src/unstable.ts";
import { outermost } from "../../helpers/constructors.ts";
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

function mayHold(callee: FunctionDeclaration, position: number, project: Project): boolean {
  const { type = [], name } = callee.parameters[position] ?? {};
  if (!outermost(type).some(({ text }) => /^&&?$/.test(text))) return false;
  const body = callee.body ? callee.file.tokensIn(callee.body) : [];
  const takesAddress = body.some(
    ({ text }, index) =>
      text === name?.text && body[index - 1]?.text === "&" && BEFORE_ADDRESS.test(body[index - 2]?.text ?? ""),
  );
  return takesAddress || namesHolder([...callee.returnType, ...body], project);
}

/** Whether the argument at `position` may be referred to after the call, by the callee or by a holder of that name. */
export const mayHoldArgument = (callee: Token, position: number, project: Project): boolean =>
  project.includes
    .inSight(project.declarations.functionsNamed(callee.text), callee.file)
    .some((each) => mayHold(each, position, project) || (each.isConstructor && holdsReference(each.name, project)));
