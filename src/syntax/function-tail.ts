// What follows a function's parameter list. All numbers are token indexes.

import { FUNCTION_SUFFIXES, looksLikeMacro } from "../text/keywords.ts";
import { conditionalStep } from "./branch-choice.ts";
import type { DeclarationHead } from "./declaration-head.ts";
import type { TokenReader } from "./token-reader.ts";

/** Reads from the parameter list to the `;`, `=`, `:` or body. Returns the signature's last token. */
export function readSuffix(reader: TokenReader, head: DeclarationHead): number {
  let inReturnType = false;
  for (head.index = reader.after(head.parameters); ; ) {
    const last = head.index - 1;
    const next = reader.afterDirectives(head.index);
    if (
      next > head.index &&
      [":", "{"].includes(reader.text(next)) &&
      head.openConditionals === 0 &&
      conditionalStep(reader.at(head.index)) === "open"
    ) {
      head.index = next;
      return last;
    }
    head.skipDirectives();
    if (head.skipAttribute()) continue;
    const { kind, text } = reader.at(head.index);
    if (["{", ";", "=", ":", ",", "}", "", "try"].includes(text) || reader.shapes(text)?.role === "statement")
      return last;
    inReturnType ||= text === "->" || text === "requires";
    const isKnown = kind !== "word" || inReturnType || FUNCTION_SUFFIXES.has(text) || text.startsWith("__");
    if (!isKnown && !looksLikeMacro(text) && !reader.shapes(text)) return last;
    if (kind === "word") head.words.push(text);
    const isRequirement = text === "requires" && reader.text(head.index - 1) === "requires";
    head.index = isRequirement
      ? reader.after(reader.afterCall(head.index))
      : Math.max(reader.afterAngles(head.index), reader.after(head.index));
  }
}

export function skipInitializers(reader: TokenReader, head: DeclarationHead): void {
  for (let previous = ":"; ; head.index = Math.max(reader.afterAngles(head.index), reader.after(head.index))) {
    const { kind, text } = reader.at(head.index);
    if (text === ";" || text === "}" || text === "") return;
    if (text === "{" && (["(", "{", "...", "try"].includes(previous) || reader.shapes(previous))) return;
    if (kind !== "directive") previous = text;
  }
}

/** Whether the `#if` branch that holds the signature ends before the function does. */
export function leavesItsBranch(reader: TokenReader, signature: number, last: number): boolean {
  let depth = 0;
  for (let index = signature; index < last; index++) {
    const step = conditionalStep(reader.at(index));
    if (step === "open") depth++;
    else if (step && depth === 0) return true;
    else if (step === "close") depth--;
  }
  return false;
}

/** An `#if` after the signature may give each of its branches a body. */
export function endOfAlternativeBodies(reader: TokenReader, signature: number, firstEnd: number): number {
  if (conditionalStep(reader.at(signature + 1)) !== "open") return firstEnd;
  let last = firstEnd;
  let depth = 0;
  for (
    let index = signature + 1;
    index < reader.tokens.length && (depth > 0 || index <= firstEnd);
    index = reader.after(index)
  ) {
    const step = conditionalStep(reader.at(index));
    depth += Number(step === "open") - Number(step === "close");
    if (reader.text(index) === ";") break;
    if (reader.text(index) === "{") last = Math.max(last, reader.partner(index));
  }
  return last;
}
