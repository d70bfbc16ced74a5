// clang names a relocatable unit by its source's path as the command spells it. A device link refuses two of one name.
import { createHash } from "node:crypto";
import type { ElfObject } from "./elf.ts";

/**
 * As with nvcc, a source and what it defines make the name, so that one device link serves a unit with and
 * without `-fPIC`. It cannot if a `static` kernel or variable has `unitId` in its name.
 */
function idOf(object: ElfObject, source: string, unitId: string): string {
  const defined = object.symbols
    .filter(({ name, binding, section }) => binding === "global" && section !== 0 && !name.includes("__nv_"))
    .map(({ name }) => name)
    .sort();
  if (defined.length === 0 || object.includes("__static__") || object.includes("__intern__")) return unitId;
  return createHash("sha256")
    .update(`${source} ${defined.join(" ")}`)
    .digest("hex");
}

/** Puts another name of the same length in clang's place. */
export function renameModule(object: ElfObject, source: string, unitId: string): void {
  const [old] = object.symbols.flatMap(({ name }) => /^__fatbinwrap__nv_([0-9a-f]+)$/.exec(name)?.[1] ?? []);
  if (old) object.replaceEnding(`__nv_${old}`, `__nv_${idOf(object, source, unitId).slice(0, old.length)}`);
}
