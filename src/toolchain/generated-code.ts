// Compares what nvcc and the host compiler generate for two versions of a source.
import { createHash } from "node:crypto";
import type { Compilation } from "./compilation.ts";

type Side = Compilation["side"];

interface SymbolCode {
  readonly side: Side;
  /** Of the code, without its labels' numbers and its strings. */
  readonly hash: string;
  /** Whether other units may link to this one definition. */
  readonly isExported: boolean;
}

/** Each function and variable, by its symbol. */
export type Symbols = ReadonlyMap<string, SymbolCode>;

type Definition = readonly [name: string, code: string, isExported: boolean];

const INTERNAL = /_INTERNAL_|_GLOBAL__N_|__nv_static_/;

/** Calls `rename` with each word that matches, and with how many others came before it. */
function renumbered(code: string, words: RegExp, rename: (word: string, number: number) => string): string {
  const numbers = new Map<string, number>();
  return code.replace(words, (word) => rename(word, numbers.get(word) ?? numbers.set(word, numbers.size).size - 1));
}

/** nvcc puts a hash, and at times its process id, into the names of internal symbols. */
export function withStableNames(ptx: string): string {
  return renumbered(
    ptx,
    new RegExp(`(?<![\\w$])[\\w$]*(?:${INTERNAL.source})[\\w$]*`, "g"),
    (_, at) => `internal${at}`,
  );
}

/** The unit's id stands behind its length, and the lengths of the names around it vary with it. */
function withoutUnitId(name: string): string {
  const id = /(\d+)(?=_INTERNAL_|_GLOBAL__N_)|__nv_static_(\d+)_/.exec(name);
  if (!id) return name.replace(/\d+/g, "");
  const rest = name.slice(id.index + id[0].length + Number(id[1] ?? id[2]));
  return withoutUnitId(`${name.slice(0, id.index)}unit${rest}`);
}

const withoutUnitIds = (code: string): string =>
  code.replace(/[\w$]+/g, (name) => (INTERNAL.test(name) ? withoutUnitId(name) : name));

const PTX_HEAD = /^(?=\.(?:visible|weak|extern|common|entry|func|global|const|shared)\b)/m;
const PTX_FUNCTION = /^[^(]*\.(?:entry|func)\s+(?:\([^)]*\)\s*)?([\w$]+)[^{;]*\{/;
const PTX_VARIABLE = /^[^(=;]*\s([\w$]+)(?:\[\d*\])*\s*[=;]/;

const COMMUTATIVE = /^(\s*(?:add|mul|mad|fma|and|or|xor)\.[\w.]+\s+%\w+, )(%\w+), (%\w+)(?=[,;])/gm;

/** nvcc orders such operands by where their values first stand, which an equal spelling can move. */
const withSortedOperands = (ptx: string): string =>
  ptx.replace(
    COMMUTATIVE,
    (_, head: string, first: string, second: string) => head + [first, second].sort().join(", "),
  );

function ptxDefinitions(ptx: string): Definition[] {
  const code = withoutUnitIds(ptx.replace(/\/\/.*/g, "")).replace(/\$str(?:\$\d+)?|\b__unnamed_\d+/g, "$string");
  const target = /^\.target (\w+)/m.exec(code)?.[1];
  return code.split(PTX_HEAD).flatMap((text) => {
    const name = (PTX_FUNCTION.exec(text) ?? PTX_VARIABLE.exec(text))?.[1];
    if (!name || name === "$string") return [];
    const body = renumbered(text, /\$L__\w+|\b(?:prototype_|__local_depot)\d+/g, (_, at) => `local${at}`);
    return [
      [`${target} ${name}`, withSortedOperands(body).replace(/\s+/g, " ").trim(), text.startsWith(".visible")] as const,
    ];
  });
}

const BOOKKEEPING =
  /^[ \t]*(?:#|\.(?:cfi_\w+|size|type|section|text|data|bss|globl|weak|hidden|local|comm|set|p2align|align|file|ident|addrsig\w*)\b).*\n/gm;
/** What registers the device code, and so holds all of it. */
const REGISTRY = /fatbin|cudaRegister|cudaEntityRegister|^hostRef|__module_id/;

function hostDefinitions(assembly: string): Definition[] {
  const blocks = withoutUnitIds(assembly.replace(BOOKKEEPING, ""))
    .replace(/(?:^\s*\.(?:string|ascii|asciz|base64)\s.*\n)+/gm, "string\n")
    // The compiler numbers its clones and tables through the whole unit.
    .replace(/(?<=[A-Za-z_])\.\d+\b/g, "")
    .split(/^(?=(?:[A-Za-z_][\w.$]*|\.LC\w+):)/m)
    .map((text) => [text.slice(0, text.indexOf(":")), text.slice(text.indexOf(":") + 1)] as const);
  const constants = new Map(blocks.filter(([name]) => name.startsWith(".LC")));
  const exported = new Set([...assembly.matchAll(/^\s*\.globl\s+(\S+)/gm)].map(([, name]) => name));
  return blocks
    .filter(([name]) => !constants.has(name) && !REGISTRY.test(name))
    .map(([name, text]) => [
      name.replace(/^(_GLOBAL__sub_I_).*/, "$1"),
      renumbered(text, /\.L\w+/g, (label, at) => constants.get(label) ?? `local${at}`),
      exported.has(name),
    ]);
}

function symbolsOn(side: Side, definitions: readonly Definition[]): [string, SymbolCode][] {
  const hashes = new Map<string, string[]>();
  const exported = new Set<string>();
  for (const [name, code, isExported] of definitions) {
    hashes.set(name, [...(hashes.get(name) ?? []), createHash("sha256").update(code).digest("base64")]);
    if (isExported) exported.add(name);
  }
  return [...hashes].map(([name, all]) => [name, { side, hash: all.sort().join(), isExported: exported.has(name) }]);
}

export const symbolsOf = (ptx: readonly string[], assembly: string): Symbols =>
  new Map([...symbolsOn("device", ptx.flatMap(ptxDefinitions)), ...symbolsOn("host", hostDefinitions(assembly))]);

/** A symbol may come, or go unless it was exported: if the unit itself uses it, its user differs. */
export function sameCode(before: Symbols, after: Symbols, only?: Side): boolean {
  return [...before].every(([name, { side, hash, isExported }]) => {
    if (only && side !== only) return true;
    const now = after.get(name) ?? { hash, isExported: false };
    return now.hash === hash && now.isExported === isExported;
  });
}
