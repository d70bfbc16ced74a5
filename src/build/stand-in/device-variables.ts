// Where clang's `const` and `static` device variables must be as nvcc's.
import { withoutUnitSuffix } from "../../toolchain/binaries.ts";
import type { ElfObject } from "./elf.ts";

/** With these, a device pass has every constant. Together they may not fit into constant memory. */
export const KEEP_CONSTANTS = ["-Xclang", "-fkeep-static-consts"];

const DEFINITION = /^(?:\.\w+ )?\.(?:const|global) [^=\n]*?(_Z[\w$]+).*;$/gm;

export const variablesIn = (ptx: string): string[] => [...ptx.matchAll(DEFINITION)].map(([, name = ""]) => name);

/**
 * clang leaves a `const __device__` variable out of the device code unless that reads it at run time. The host may
 * still ask for it, as with `cudaGetSymbolAddress`.
 */
export function lostConstants(object: ElfObject, passes: readonly ReadonlySet<string>[]): string[] {
  if (!object.symbols.some(({ name }) => /^cuda\w+Symbol/.test(name))) return [];
  const defined = new Set(object.symbols.flatMap(({ name, section }) => (section === 0 ? [] : name)));
  return object.literals
    .filter((name) => name.startsWith("_Z") && defined.has(withoutUnitSuffix(name)))
    .filter((name) => passes.some((variables) => !variables.has(name)));
}

/** `whole` is the same pass with `KEEP_CONSTANTS`. In relocatable code, only the host has put the unit into the `names`. */
export function withConstants(ptx: string, whole: string, names: readonly string[]): string {
  const present = new Set(variablesIn(ptx));
  const wanted = new Map(names.filter((name) => !present.has(name)).map((name) => [withoutUnitSuffix(name), name]));
  const added = [...whole.matchAll(DEFINITION)].filter(([, name = ""]) => wanted.has(name) && !present.has(name));
  return [ptx, ...added.map(([line]) => line), ""]
    .join("\n")
    .replace(DEFINITION, (line, name) => (wanted.has(name) ? line.replace(/^(?=\.const|\.global)/, ".visible ") : line))
    .replace(/\b_Z\w+/g, (name) => wanted.get(name) ?? name);
}

/** A program that loads device code asks for variables by name, and nvcc does not mangle a `const` or `static` one. */
export function withPlainNames(ptx: string): string {
  const declared = new Set(ptx.match(/^\.[^=\n]*/gm)?.flatMap((line) => line.split(/[^\w$]+/)));
  const plain = new Map(variablesIn(ptx).map((name) => [name, /^_ZL\d+(\w+)$/.exec(name)?.[1]]));
  return ptx.replace(/\b_ZL\w+/g, (name) => {
    const own = plain.get(name);
    return own === undefined || declared.has(own) ? name : own;
  });
}
