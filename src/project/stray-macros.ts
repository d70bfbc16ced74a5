// A header's macros shape the reading of all files, since a build may bring it in where no `#include` shows.
// Those of a source file, and those with an ordinary word's name such as zlib's `local`, hold only in their own units.
import { memo } from "../memo.ts";
import type { MacroShape } from "../syntax/macro-shape.ts";
import type { SourceFile } from "../syntax/model.ts";
import type { MacroDefinition } from "./macro-definition.ts";
import type { Project } from "./project.ts";

const ORDINARY_WORD = /^[a-z]+$/;

const staysInItsUnits = ({ name, file }: MacroDefinition): boolean => !file.isHeader || ORDINARY_WORD.test(name);

const localByName = (): Map<string, boolean> => new Map();

const isLocalMacro = (name: string, project: Project): boolean =>
  memo(project.derive(localByName), name, () => project.macros.definitionsOf(name).every(staysInItsUnits));

const isStray = (name: string, file: SourceFile, { macros, includes }: Project): boolean =>
  includes.inSight(macros.definitionsOf(name), file).length === 0;

export function shapeIn(path: string, name: string, project: Project): MacroShape | undefined {
  const shape = project.macros.shapes(name);
  const file = shape && isLocalMacro(name, project) && project.file(path);
  return file && isStray(name, file, project) ? undefined : shape;
}

/** For each file, the words in it that are macros only elsewhere. */
export function strayMacros(project: Project): Map<SourceFile, string[]> {
  const strays = new Map<SourceFile, string[]>();
  for (const name of project.macros.names)
    for (const file of isLocalMacro(name, project) ? project.filesWith([name]) : [])
      if (isStray(name, file, project)) memo(strays, file, () => []).push(name);
  return strays;
}
