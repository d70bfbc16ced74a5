// Types that the device refuses once it meets a value of them, though no variable is declared so.
import { classesAround, namesOfClass, type Project, type Token } from "../../../src/unstable.ts";
import { typeSpellingsOf } from "../../helpers/type-spellings.ts";
import type { Restriction } from "./restrictions.ts";

const EMPTY_ARRAY = /\w\s+\w+\s*\[\s*0\s*\]\s*;/g;

/** For each name of a class that has or inherits an array of length 0, the files that define one. */
function withEmptyArrays(project: Project): Map<string, { file: Token["file"] }[]> {
  const found = new Map<string, { file: Token["file"] }[]>();
  for (const file of project.files.filter(({ text }) => text.search(EMPTY_ARRAY) >= 0))
    for (const { index } of file.code.matchAll(EMPTY_ARRAY)) {
      const around = file.functionAt(index) ? [] : classesAround(file.place({ start: index, end: index + 1 }));
      for (const name of around.flatMap(namesOfClass).flatMap((each) => [each, ...typeSpellingsOf(each, project)]))
        found.set(name, [...(found.get(name) ?? []), { file }]);
    }
  const heirs = found.size > 0 ? project.files.flatMap(({ outline }) => outline.classes) : [];
  for (const [name, homes] of found)
    for (const heir of heirs.filter(({ bases }) => bases.includes(name)).flatMap(namesOfClass))
      if (!found.has(heir)) found.set(heir, homes);
  return found;
}

function castsToLongDouble(tokens: readonly Token[], index: number): boolean {
  if (tokens[index]?.text !== "long" || tokens[index + 1]?.text !== "double") return false;
  const [outer = "", before, after] = [-2, -1, 2].map((step) => tokens[index + step]?.text);
  return before === "(" ? after === ")" && !/^(?:sizeof|alignof)$/.test(outer) : outer === "static_cast";
}

export function unfitTypesAmong(tokens: readonly Token[], project: Project): Restriction[] {
  return tokens.flatMap((at, index) => {
    const refuse = (message: string, instead: string): Restriction => ({
      at,
      reason: "keyword",
      message: `${message}, which the device may lack`,
      help: `${instead}, or run with -p, so that the compiler settles it.`,
    });
    if (castsToLongDouble(tokens, index)) return refuse("it casts to long double", "Use double");
    const homes = project.derive(withEmptyArrays).get(at.text);
    return homes && project.includes.inSight(homes, at.file).length > 0
      ? refuse(`${at.text} has an array of length 0`, "Give the array a length")
      : [];
  });
}
