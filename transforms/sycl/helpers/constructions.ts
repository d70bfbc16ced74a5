// Where a function makes an object of one of the project's classes, and from what.
import {
  type ClassDeclaration,
  closingBracket,
  type FunctionDeclaration,
  isKeyword,
  type Place,
  type Project,
  skipGroup,
  splitAtCommas,
  type Token,
} from "../../../src/unstable.ts";
import { outermost } from "../../helpers/constructors.ts";
import { typePartsOf } from "../../helpers/declared-types.ts";
import { declaresAt, localsFor } from "../../helpers/locals.ts";
import { typesOf } from "../../host-device/arch-macro/operand-types.ts";
import { targetTypesOf } from "../../host-device/arch-macro/operands.ts";
import { classesHeldBy, classesNamedBy } from "./held-classes.ts";

export interface Construction {
  readonly at: Token;
  /** What the type's name may mean. */
  readonly classes: readonly ClassDeclaration[];
  /** Those, with their bases and members at any depth. */
  readonly held: readonly ClassDeclaration[];
  readonly values: readonly (readonly Token[])[];
  /** The call graph has the class's own constructor if it is `named` or `returned`. An `element` is an array's. */
  readonly form: "named" | "returned" | "unnamed" | "element" | "assigned";
}

type Draft = Pick<Construction, "values" | "form"> & { readonly type: readonly Token[] };

function valuesIn(tokens: readonly Token[], open: number): Token[][] {
  const list = tokens.slice(open + 1, Math.max(closingBracket(tokens, open), 0));
  return list.length > 0 ? splitAtCommas(list) : [];
}

/** The list or the expression that starts at `first`. */
export function valuesFrom(tokens: readonly Token[], first: number): Token[][] {
  if (tokens[first]?.text === "{") return valuesIn(tokens, first);
  let end = first;
  while (!/^[;,)}]$/.test(tokens[end]?.text ?? ";")) end = skipGroup(tokens, end);
  return [tokens.slice(first, end)];
}

/** `T(…)`, `T{…}`, or a declaration of a variable or an array. */
function ofTypeAt(tokens: readonly Token[], index: number): Draft[] {
  const end = tokens[index + 1]?.text === "<" ? skipGroup(tokens, index + 1) : index + 1;
  const isDeclared = tokens[end]?.kind === "word" && !isKeyword(tokens[end].text);
  let next = isDeclared ? end + 1 : end;
  const form = isDeclared && tokens[next]?.text === "[" ? "element" : "named";
  while (isDeclared && tokens[next]?.text === "[") next = skipGroup(tokens, next);
  const type = tokens.slice(index, end);
  if (/^[({]$/.test(tokens[next]?.text ?? "")) return [{ type, form, values: valuesIn(tokens, next) }];
  return isDeclared ? [{ type, form, values: tokens[next]?.text === "=" ? valuesFrom(tokens, next + 1) : [] }] : [];
}

function declaredTypesOf(word: Token, { declarations, includes }: Project): (readonly Token[])[] {
  const locals = localsFor(word).map(({ type }) => type);
  const variables = includes.inSight(declarations.othersNamed(word.text), word.file);
  return locals.length > 0 ? locals : variables.flatMap((v) => (v.kind === "variable" ? [typePartsOf(v).tokens] : []));
}

const without = (symbol: RegExp, type: readonly Token[]): Token[] => type.filter(({ text }) => !symbol.test(text));

/** The value after `return` or `=`, or a list that is an argument. Its type is written elsewhere. */
function ofValueAt(tokens: readonly Token[], first: number, project: Project): Draft[] {
  const before = tokens[first - 1]?.text ?? "";
  const isList = tokens[first]?.text === "{";
  if (!/^(?:return|=)$/.test(before) && !(isList && /^[(,]$/.test(before))) return [];
  const values = valuesFrom(tokens, first);
  const last = isList ? closingBracket(tokens, first) : first + (values[0]?.length ?? 0) - 1;
  const targets = targetTypesOf({ tokens, first, last }, project);
  if (before !== "=")
    return targets.map((type) => ({
      type: isList ? without(/^&&?$/, type) : type,
      form: before === "return" ? "returned" : "unnamed",
      values,
    }));
  const name = targets[0]?.[0];
  const at = name ? tokens.lastIndexOf(name, first) : -1;
  const isStarred = tokens[at - 1]?.text === "*" && /^[;{})]$/.test(tokens[at - 2]?.text ?? "");
  if (name?.kind !== "word" || (!isStarred && declaresAt(tokens, at))) return [];
  const removed = isStarred || at < first - 2 ? /^[*&]$/ : /^&$/;
  return declaredTypesOf(name, project).map((type) => ({ type: without(removed, type), form: "assigned", values }));
}

/** The members in a constructor's list of initialisers. */
function ofInitialisers({ file, outline, body, isConstructor }: FunctionDeclaration, project: Project): Construction[] {
  const tokens = isConstructor && body ? file.tokensIn({ start: outline.parameterList.end, end: body.start }) : [];
  return outermost(tokens).flatMap((at) => {
    const open = tokens.indexOf(at) + 1;
    if (at.kind !== "word" || !/^[({]$/.test(tokens[open]?.text ?? "")) return [];
    return project.includes
      .inSight(project.declarations.othersNamed(at.text), file)
      .filter(({ kind, scope }) => kind === "variable" && scope.at(-1)?.name === outline.name)
      .flatMap((each) =>
        made(at, { type: typePartsOf(each).tokens, form: "named", values: valuesIn(tokens, open) }, project),
      );
  });
}

export function made(at: Token, { type, values, form }: Draft, project: Project): Construction[] {
  const held = classesHeldBy(type, project);
  return held.length > 0 ? [{ at, held, classes: classesNamedBy(type, project), values, form }] : [];
}

/** `code` is a lambda's body, or the definition. A parameter that is passed by value counts as a copy. */
export function constructionsIn(code: Place | FunctionDeclaration, project: Project): Construction[] {
  const definition = "outline" in code ? code : undefined;
  const tokens = code.file.tokensIn({ start: definition?.outline.parameterList.end ?? code.start, end: code.end });
  const inBody = tokens.flatMap((at, index) => {
    const mayBeType = at.kind === "word" && !isKeyword(at.text) && !/^(?:\.|->|~)$/.test(tokens[index - 1]?.text ?? "");
    const drafts = [...(mayBeType ? ofTypeAt(tokens, index) : []), ...ofValueAt(tokens, index, project)];
    return drafts.flatMap((draft) => made(at, draft, project));
  });
  const copies = (definition?.parameters ?? []).flatMap(({ type }) =>
    type[0] ? made(type[0], { type, form: "named", values: [type] }, project) : [],
  );
  return [...inBody, ...copies, ...(definition ? ofInitialisers(definition, project) : [])];
}

/** Whether the expression is seen to be of one of the classes. */
export function isOneOf(classes: readonly ClassDeclaration[], value: readonly Token[], project: Project): boolean {
  const types = [...value.map(({ text }) => text), ...typesOf(value, project)];
  return classes.some(({ scope }) => types.includes(scope.at(-1)?.name ?? ""));
}

export const isCopy = ({ classes, values: [only, another] }: Construction, project: Project): boolean =>
  only !== undefined && !another && isOneOf(classes, only, project);

export const takes = ({ parameters }: FunctionDeclaration, count: number): boolean =>
  (count <= parameters.length || parameters.some(({ isVariadic }) => isVariadic)) &&
  parameters.slice(count).every(({ hasDefault, isVariadic }) => hasDefault || isVariadic);
