// clang names a relocatable unit by its source's path as the command spells it. A device link refuses two of one name.
import { readFileSync, writeFileSync } from "node:fs";

/** Puts `id` in that name's place. It keeps its length, so nothing else in the object moves. */
export function renameModule(object: string, id: string): void {
  const bytes = readFileSync(object, "latin1");
  const old = bytes.startsWith("\x7fELF") && /__fatbinwrap__nv_([0-9a-f]+)\0/.exec(bytes)?.[1];
  if (old) writeFileSync(object, bytes.replaceAll(`__nv_${old}\0`, `__nv_${id.slice(0, old.length)}\0`), "latin1");
}
