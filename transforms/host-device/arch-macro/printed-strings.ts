// HIP's device pass checks host code with the device's macros, and refuses an object that nvcc lets into a `printf`.
import { type Branch, closingBracket, type Project, spell, type Token } from "../../../src/unstable.ts";
import { localsFor } from "../../helpers/locals.ts";
import { cursorAt } from "../../helpers/places.ts";
import { isOnHost, wordsNamed } from "./blockers.ts";
import type { SeesAfterwards } from "./library-headers.ts";

function passesString(macro: Token): boolean {
  const { tokens = [], index = 0 } = cursorAt(macro) ?? {};
  const args = tokens[index + 1]?.text === "(" ? tokens.slice(index + 2, closingBracket(tokens, index + 1)) : [];
  const isString = (token: Token, at: number): boolean =>
    /^(?:string|to_string|str)$/.test(token.text) ||
    (!/^(?:\.|->|\[)$/.test(args[at + 1]?.text ?? "") &&
      localsFor(token).some(({ type }) => /\bstring\b/.test(spell(type))));
  return args.some(isString) && !args.some(({ text }) => text === "c_str");
}

/** A use in host code, with a string object, of a macro that the branch defines to print its arguments. */
export function printedStringBy(gained: Branch, project: Project, sees: SeesAfterwards): Token | undefined {
  const printers = gained.file
    .directivesIn(gained)
    .flatMap(({ name, subject, text }) => (name === "define" && /\bprintf\b/.test(text) ? subject : []));
  if (printers.length === 0) return undefined;
  return wordsNamed([...project.macros.expandingTo(printers)], gained.file, project).find(
    (use) => isOnHost(use, project) && passesString(use) && sees(use),
  );
}
