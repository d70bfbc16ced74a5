// Where an operand's exact type matters. In arithmetic, or for a written type, any number will do.
import {
  closingBracket,
  contains,
  isKeyword,
  openingBracket,
  type Project,
  sideOfBuiltin,
  skipGroup,
  splitAtCommas,
  type Token,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { localsFor } from "../../helpers/locals.ts";
import { cursorAt, enclosingBracket } from "../../helpers/places.ts";

/** The tokens from `first` to `last`, among those of their function or directive. */
export interface Operand {
  readonly tokens: readonly Token[];
  readonly first: number;
  readonly last: number;
}

const hasAuto = (type: readonly Token[]): boolean => type.some(({ text }) => text === "auto");

function withParentheses({ tokens, first, last }: Operand): Operand {
  const isGrouped =
    tokens[first - 1]?.text === "(" &&
    tokens[last + 1]?.text === ")" &&
    (/^(?:return|[^\w>)\]]+)$/.test(tokens[first - 2]?.text ?? "") || isMacroName(tokens, first - 2));
  return isGrouped ? withParentheses({ tokens, first: first - 1, last: last + 1 }) : { tokens, first, last };
}

const isMacroName = (tokens: readonly Token[], index: number): boolean =>
  index === 0 && tokens[0]?.file.directiveAt(tokens[0].start) !== undefined;

/** The operand and, if it is all that a macro stands for, the uses of that macro. */
export function placesOf(written: Operand, usesOf: (macro: string) => readonly Token[]): Operand[] {
  const operand = withParentheses(written);
  const { tokens, first, last } = operand;
  const isWholeBody = last === tokens.length - 1 && isMacroName(tokens, 0) && /^\)?$/.test(textBefore(operand));
  const uses = isWholeBody && first > 0 ? usesOf(tokens[0]?.text ?? "") : [];
  return [
    operand,
    ...uses.flatMap((use) => {
      const cursor = cursorAt(use);
      if (!cursor) return [];
      const end = first === 1 ? cursor.index : closingBracket(cursor.tokens, cursor.index + 1);
      return withParentheses({ tokens: cursor.tokens, first: cursor.index, last: end });
    }),
  ];
}

const textBefore = ({ tokens, first }: Operand): string => (first > 1 ? (tokens[first - 1]?.text ?? "") : "");

/** The function or macro whose whole argument it is, unless the call gives template arguments. */
function calleeOf({ tokens, first, last }: Operand): Token | undefined {
  if (!/^[(,]$/.test(tokens[first - 1]?.text ?? "") || !/^[),]$/.test(tokens[last + 1]?.text ?? "")) return undefined;
  const open = enclosingBracket(tokens, first);
  const callee = tokens[open]?.text === "(" ? tokens[open - 1] : undefined;
  return callee?.kind === "word" && !isKeyword(callee.text) ? callee : undefined;
}

/** The functions that get the operand: the callee, or those that it calls if it is a macro. */
export function receiversOf(operand: Operand, project: Project): Token[] {
  const callee = calleeOf(operand);
  return withMacroBodies(callee ? [callee] : [], project).filter(
    (token, index, all) => index === 0 || (token.kind === "word" && all[index + 1]?.text === "("),
  );
}

/** The types that it may be converted to: its function's result, the target of an assignment, or a parameter. */
export function targetTypesOf(operand: Operand, project: Project): (readonly Token[])[] {
  const { tokens, first, last } = operand;
  const { file, start } = tokens[first] as Token;
  const before = tokens[first - 1]?.text ?? "";
  if (!/^[;,)]$/.test(tokens[last + 1]?.text ?? "")) return [];
  const owner = file.functionAt(start);
  if (before === "return")
    return owner && !owner.lambdas.some((each) => contains(each, tokens[first] as Token)) ? [owner.returnType] : [];
  if (/^[-+*/%&|^]?=$/.test(before)) {
    let at = first - 2;
    while (tokens[at]?.text === "]") at = openingBracket(tokens, at) - 1;
    return [tokens.slice(at, at + 1)];
  }
  const callee = calleeOf(operand);
  const position = splitAtCommas(tokens.slice(enclosingBracket(tokens, first) + 1, last + 1)).length - 1;
  return project.includes
    .inSight(project.declarations.functionsNamed(callee?.text ?? ""), file)
    .flatMap(({ parameters }) => parameters.slice(position, position + 1).map(({ type }) => type));
}

/** Whether `auto` or a template of the project takes on the operand's type. */
export function isDeduced(operand: Operand, project: Project): boolean {
  const { tokens, first, last } = operand;
  const { file, start } = tokens[first] as Token;
  const [before, after = ""] = [tokens[first - 1]?.text, tokens[last + 1]?.text];
  if (before === "return" && after === ";") return hasAuto(file.functionAt(start)?.returnType ?? []);
  const target = tokens[first - 2];
  if (before === "=" && target && /^[;,)]$/.test(after))
    return localsFor(target).some(({ name, type }) => name.start === target.start && hasAuto(type));
  return receiversOf(operand, project).some(
    ({ text }) =>
      !sideOfBuiltin(text) &&
      project.includes
        .inSight(project.declarations.functionsNamed(text), file)
        .some(({ parameters, templateParameters, hasOwnTemplate }) =>
          parameters.some(
            ({ type }) =>
              hasAuto(type) ||
              (hasOwnTemplate &&
                type.some(({ text }) => templateParameters.includes(text)) &&
                !type.some(({ text }) => text === "*" || text === "<")),
          ),
        ),
  );
}

/** Whether it stands in a braced list that may hold signed numbers, where clang refuses an unsigned one. */
export function isNarrowed({ tokens, first }: Operand): boolean {
  const open = enclosingBracket(tokens, first);
  const close = tokens[open]?.text === "{" ? closingBracket(tokens, open) : -1;
  if (close < 0 || /^(?:\)|else|do)$/.test(tokens[open - 1]?.text ?? "")) return false;
  for (let at = open + 1; at < close; at = skipGroup(tokens, at)) if (tokens[at]?.text === ";") return false;
  const head = tokens.slice(Math.max(open - 6, 0), open).map(({ text }) => text);
  const own = head.slice(head.findLastIndex((text) => /^[;{}(,]$/.test(text)) + 1);
  return tokens[first - 1]?.text !== ")" && !own.some((text) => /^(?:unsigned|uint\w*|size_t|dim3)$/.test(text));
}
