// Whether an argument that suits one parameter may suit another, as far as the text shows.
import {
  BUILTIN_TYPES,
  type FunctionDeclaration,
  isKeyword,
  itemsIn,
  type Project,
  type Token,
} from "../../src/unstable.ts";
import { STANDARD_TYPE } from "./scalar-types.ts";

/** An argument's type. `any` is a template's parameter, or an alias that may stand for a number or a class. */
export type Operand = { kind: "any" | "number" | "pointer" } | { kind: "class"; name: string };

export const isConversion = ({ name }: FunctionDeclaration): boolean =>
  /^operator\s+(?!new\b|delete\b)[\w:]/.test(name);

export function membersOf(name: string, { declarations }: Project): FunctionDeclaration[] {
  return declarations.classesNamed(name).flatMap(({ file, body }) => itemsIn(file.functions.items, body));
}

export function operandOf(type: readonly Token[], owner: FunctionDeclaration, project: Project): Operand {
  const texts = type.map(({ text }) => text);
  if (texts.includes("*") || texts.includes("[")) return { kind: "pointer" };
  const head = texts.includes("<") ? texts.slice(0, texts.indexOf("<")) : texts;
  const name = head.findLast((text) => /^\w/.test(text) && !isKeyword(text) && !BUILTIN_TYPES.has(text));
  if (texts.includes("auto") || owner.templateParameters.includes(name ?? "")) return { kind: "any" };
  if (!name || STANDARD_TYPE.test(name)) return { kind: "number" };
  const others = project.declarations.classesNamed(name).length > 0 ? [] : project.declarations.othersNamed(name);
  if (others.some(({ kind }) => kind === "alias") || owner.file.shapes(name)) return { kind: "any" };
  return others.some(({ kind }) => kind === "enum") ? { kind: "number" } : { kind: "class", name };
}

export function mayConvert(from: Operand, to: Operand, project: Project): boolean {
  if (from.kind === "any" || to.kind === "any") return true;
  if (from.kind === "class" && membersOf(from.name, project).some(isConversion)) return true;
  if (to.kind !== "class") return from.kind === to.kind;
  const heirs = from.kind === "class" ? project.declarations.classesNamed(from.name) : [];
  const takesOther = (each: FunctionDeclaration): boolean =>
    each.isConstructor &&
    !each.outline.words.includes("explicit") &&
    each.parameters.length > 0 &&
    each.parameters.slice(1).every(({ hasDefault }) => hasDefault) &&
    !each.parameters[0]?.type.some(({ text }) => text === to.name);
  return (
    (from.kind === "class" && from.name === to.name) ||
    heirs.some(({ bases }) => bases.includes(to.name)) ||
    membersOf(to.name, project).some(takesOther)
  );
}
