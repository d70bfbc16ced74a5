// A macro that the build supplies may be several values, whatever its default is.
import { looksLikeMacro, type Project, splitAtCommas, type Token } from "../../../src/unstable.ts";
import { outermost } from "../../helpers/constructors.ts";
import { isDefault } from "../../helpers/default-macros.ts";
import { localsFor } from "../../helpers/locals.ts";
import { PLAIN_CONSTANT } from "../../helpers/varying-values.ts";
import type { Element } from "./braced-lists.ts";

/** Whether `-D` may give the word its text, or that of a macro which it stands for outside brackets. */
function isSupplied(word: Token, project: Project): boolean {
  const { declarations, macros } = project;
  const reached = new Map([[word.text, word]]);
  for (const [name, token] of reached) {
    const definitions = token.kind === "word" ? macros.definitionsOf(name) : [];
    if (definitions.some(isDefault)) return true;
    const isUnknown =
      token === word &&
      definitions.length + declarations.othersNamed(name).length + localsFor(word).length === 0 &&
      !word.file.functionAt(word.start)?.templateParameters.includes(name);
    if (isUnknown && looksLikeMacro(name) && !PLAIN_CONSTANT.test(name)) return true;
    for (const next of definitions.flatMap(({ body }) => outermost(body)))
      if (!reached.has(next.text)) reached.set(next.text, next);
  }
  return false;
}

const isBare = ([word, more]: readonly Token[], project: Project): boolean =>
  word?.kind === "word" && !more && isSupplied(word, project);

/** Whether the list is that of an array which takes its length from it, or is declared with a greater one. */
function hasRoomForMore({ head, depth, siblings }: Element): boolean {
  const isLonger = (bound: string, at: number): boolean => bound === "]" || (at > 1 && Number(bound) > siblings);
  return depth === 1 && head.some(({ text }, at) => text === "[" && isLonger(head[at + 1]?.text ?? "", at));
}

/** A macro in arithmetic, as in `n / BLOCK`, is one number, unless an array has room for more. */
export function mayBeSuppliedList(element: Element, project: Project): boolean {
  const { value } = element;
  return (
    isBare(value, project) || (hasRoomForMore(element) && outermost(value).some((word) => isBare([word], project)))
  );
}

/** Whether a whole element before this one is such a macro. */
export const followsSuppliedList = ({ earlier }: Element, project: Project): boolean =>
  splitAtCommas(earlier.filter(({ text }) => text !== "{" && text !== "}")).some((each) => isBare(each, project));
