// clang names a relocatable unit by its source's path as the command spells it. A device link refuses two of one name.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import type { ElfSymbol } from "./elf.ts";

/**
 * As with nvcc, a source and what it defines make the name, so that one device link serves a unit with and
 * without `-fPIC`. It cannot if a `static` kernel or variable has `unitId` in its name.
 */
function idOf(source: string, symbols: readonly ElfSymbol[], bytes: string, unitId: string): string {
  const defined = symbols
    .filter(({ name, binding, section }) => binding === "global" && section !== 0 && !name.includes("__nv_"))
    .map(({ name }) => name)
    .sort();
  if (defined.length === 0 || /__(?:static|intern)__/.test(bytes)) return unitId;
  return createHash("sha256")
    .update(`${source} ${defined.join(" ")}`)
    .digest("hex");
}

/** Puts another name in clang's place. It keeps its length, so nothing else in the object moves. */
export function renameModule(object: string, source: string, symbols: readonly ElfSymbol[], unitId: string): void {
  const bytes = readFileSync(object, "latin1");
  const old = bytes.startsWith("\x7fELF") && /__fatbinwrap__nv_([0-9a-f]+)\0/.exec(bytes)?.[1];
  if (!old) return;
  const id = idOf(source, symbols, bytes, unitId).slice(0, old.length);
  writeFileSync(object, bytes.replaceAll(`__nv_${old}\0`, `__nv_${id}\0`), "latin1");
}
