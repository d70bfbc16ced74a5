// CUDA's vectors are aggregates, and HIP's have constructors. A list must give one all its values, in braces of its own.
import {
  type ClassDeclaration,
  closingBracket,
  isKeyword,
  isVectorName,
  isVectorType,
  itemsIn,
  openingBracket,
  type Project,
  splitAtCommas,
  type Token,
} from "../../../src/unstable.ts";
import { outermost } from "../../helpers/constructors.ts";
import { typePartsOf } from "../../helpers/declared-types.ts";
import { declaresAt } from "../../helpers/locals.ts";
import { cursorAt, enclosingBracket } from "../../helpers/places.ts";
import { typesOf } from "./operand-types.ts";
import { targetTypesOf } from "./operands.ts";

interface Target {
  readonly type: readonly Token[];
  /** For an array, how many bounds it has. */
  readonly rank: number;
}

/** The bases and data members of an aggregate, in their order. */
function partsOf({ file, start, body, scope, bases }: ClassDeclaration): Target[] {
  if (itemsIn(file.functions.items, body).some(({ isConstructor, body }) => isConstructor && body)) return [];
  const head = file.tokensIn({ start, end: body.start });
  const members = itemsIn(file.outline.others, body)
    .filter((each) => each.kind === "variable" && each.scope.length === scope.length)
    .filter((each) => !/\bstatic\b/.test(file.codeIn(each)))
    .flatMap((each) =>
      each.names.map((member) => ({
        type: typePartsOf({ ...each, file }).tokens,
        rank: Number(new RegExp(`\\b${member}\\s*\\[`).test(file.codeIn(each))),
      })),
    );
  return [...bases.map((base) => ({ type: head.filter(({ text }) => text === base), rank: 0 })), ...members];
}

function isNumber(value: readonly Token[], project: Project): boolean {
  const isObject = (name: string): boolean => isVectorName(name) || project.declarations.classesNamed(name).length > 0;
  const types = typesOf(value, project);
  const isWritten = types.length > 0 || value.some(({ kind }) => kind === "number");
  return isWritten && !types.some(isObject);
}

const DEEPEST = 4;

function misfits(value: readonly Token[], { type, rank }: Target, project: Project, depth = 0): boolean {
  const [name = "", another] = typesOf(type, project);
  if (another || depth > DEEPEST || type.some(({ text }) => text === "*")) return false;
  const isList = value[0]?.text === "{";
  const values = !isList
    ? [value]
    : value.length > 2
      ? splitAtCommas(value.slice(1, -1)).filter(({ length }) => length > 0)
      : [];
  if (rank > 0) return values.some((each) => misfits(each, { type, rank: rank - 1 }, project, depth + 1));
  const [first, second] = values;
  if (!first || (!second && first[0]?.text !== "{" && !isNumber(first, project))) return false;
  if (isVectorType(name)) return !isList || values.length < Number(name.at(-1));
  return project.includes
    .inSight(project.declarations.classesNamed(name), (value[0] as Token).file)
    .some((each) => partsOf(each).some((part, at) => values[at] && misfits(values[at], part, project, depth + 1)));
}

function targetsOf(tokens: readonly Token[], first: number, last: number, project: Project): Target[] {
  const before = tokens[first - 1]?.text ?? "";
  if (before === "return" || (/^[(,]$/.test(before) && tokens[enclosingBracket(tokens, first)]?.text === "("))
    return targetTypesOf({ tokens, first, last }, project).map((type) => ({ type, rank: 0 }));
  let [at, rank] = [first - (before === "=" ? 2 : 1), 0];
  for (; tokens[at]?.text === "]"; at = openingBracket(tokens, at) - 1) rank++;
  const name = tokens[at];
  if (name?.kind !== "word" || isKeyword(name.text)) return [];
  return [{ type: [name], rank: declaresAt(tokens, at) ? rank : 0 }];
}

/** Whether the brace opens a list that gives some vector too few values. HIP refuses that, or gives one value to all. */
export function opensShortList(brace: Token, project: Project): boolean {
  const { tokens = [], index = 0 } = (brace.text === "{" && cursorAt(brace)) || {};
  const last = tokens.length > 0 ? closingBracket(tokens, index) : -1;
  const list = tokens.slice(index, last + 1);
  if (list.length < 3 || outermost(list.slice(1, -1)).some(({ text }) => text === ";")) return false;
  const targets = targetsOf(tokens, index, last, project);
  return targets.length > 0 && targets.every((target) => misfits(list, target, project));
}
