import { lastStartingBy, type Place, type Project, type Token } from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";

/** Pragmas that apply to whichever declaration comes next. */
export const FOR_NEXT = /exec_check_disable|hd_warning_disable|\bomp\s+declare\s+(?:simd|variant)|\bacc\s+routine/i;

/**
 * Where a new declaration can go above this one without taking over its pragmas.
 * There is no such place if one of them stands under an `#if` of its own, or behind other directives.
 */
export function placeAbove({ file, start }: Place, project: Project): Place | undefined {
  const { tokens } = file;
  const isForNext = (token: Token): boolean =>
    !/^#\s*define/.test(token.text) && withMacroBodies([token], project).some(({ text }) => FOR_NEXT.test(text));
  let first = lastStartingBy(tokens, start);
  while (tokens[first - 1]?.kind === "directive" && isForNext(tokens[first - 1] as Token)) first--;
  for (let at = first - 1; at >= 0 && !/^[;{}]$/.test(tokens[at]?.text ?? ""); at--)
    if (isForNext(tokens[at] as Token)) return undefined;
  const top = tokens[first]?.start ?? start;
  return file.place({ start: top, end: top });
}
