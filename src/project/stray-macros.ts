// Macros shape the reading of all files, since a build may bring in a header in ways that no `#include` shows.
// One with the name of an ordinary word, such as zlib's `local`, does so only in the units that define it.
import type { MacroShape } from "../syntax/macro-shape.ts";
import type { Project } from "./project.ts";

const ORDINARY_WORD = /^[a-z]+$/;

function reachOfWordMacros({ macros, includes }: Project): Map<string, (path: string) => boolean> {
  const names = [...macros.names].filter((name) => ORDINARY_WORD.test(name) && macros.shapes(name)?.role !== "other");
  return new Map(
    names.map((name) => {
      const homes = [...new Set(macros.definitionsOf(name).map(({ file }) => file))];
      const mates = homes.map((home) => includes.unitMatesOf(home));
      return [name, (path) => mates.some((each) => each.has(path))];
    }),
  );
}

/** The macros that are ordinary words in the file. */
export const strayMacrosIn = (path: string, project: Project): string[] =>
  [...project.derive(reachOfWordMacros)].flatMap(([name, reaches]) => (reaches(path) ? [] : name));

export function shapeIn(path: string, name: string, project: Project): MacroShape | undefined {
  const shape = project.macros.shapes(name);
  const mayStray = shape !== undefined && shape.role !== "other" && ORDINARY_WORD.test(name);
  return mayStray && project.derive(reachOfWordMacros).get(name)?.(path) === false ? undefined : shape;
}
