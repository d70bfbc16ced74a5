// What a quick check of a pass that compiles still misses.
import { sideOfBuiltin } from "../project/builtin-sides.ts";
import type { Clang } from "../toolchain/clang.ts";
import { type Compilation, offloads } from "../toolchain/compilation.ts";
import type { Overlay } from "../toolchain/overlay.ts";
import type { CompilerError } from "../toolchain/parse-diagnostics.ts";
import { ALIGNED_ALLOCATOR, ALLOCATOR, BODILESS_SYMBOL, VIRTUAL_PLACEHOLDER } from "../toolchain/undefined-symbols.ts";

const DECLARED = /^declare .*?@(\w+)\(/gm;
/** `BODILESS_SYMBOL`, as the source names it. */
const BODILESS = /\b(?:nanf?\s*\(|__nv_bswap|__isGridConstant)/;
const EXTERN_CONST = /\bextern\b[^;("]*\bconst\b|\bconst\b[^;("]*\bextern\b/;
/** In global memory, though clang puts its definition into constant memory. `_ZT…` is a virtual table or the like. */
const FOREIGN_CONSTANT = /^@(?!_ZT)(\w+) = external (?:\w+ )*addrspace\(1\) (?:\w+ )*constant /gm;

const mentions = (texts: readonly string[], pattern: RegExp): boolean => texts.some((text) => pattern.test(text));

/** The symbols that the pass may use and no unit can define. With relocatable code, that fails only in the link. */
function missingSymbols(files: ReadonlySet<string>, texts: readonly string[]): RegExp[] {
  const has = (pattern: RegExp): boolean => mentions(texts, pattern);
  const allocates = has(/\b(?:new|delete|virtual)\b/) && !has(/\boperator\s+(?:new|delete)\b/);
  // The device's operator new is in clang's <new>, but for the form that takes an alignment.
  const hasNew = [...files].some((path) => /cuda_wrappers[\\/]new$/.test(path));
  // For some math builtins clang calls the C library, which the device lacks.
  const fromLibrary = texts
    .flatMap((text) => text.match(/(?<=\b__builtin_)\w+/g) ?? [])
    .filter((name) => sideOfBuiltin(name) === "host-device" && !/^(?:malloc|free|printf|mem\w+)$/.test(name));
  return [
    allocates && !hasNew && ALLOCATOR,
    allocates && has(/\b(?:alignas|__align__|aligned)\b/) && ALIGNED_ALLOCATOR,
    has(/\bvirtual\b/) && !has(/\b__cxa_\w+_virtual\b/) && VIRTUAL_PLACEHOLDER,
    has(BODILESS) && BODILESS_SYMBOL,
    fromLibrary.length > 0 && new RegExp(`^(?:${fromLibrary.join("|")})$`),
  ].filter((each) => each !== false);
}

/** `files` are all that the pass read, and `own` those of the project. */
export async function lateErrors(
  clang: Clang,
  pass: Compilation,
  version: Overlay,
  { files, own }: { files: ReadonlySet<string>; own: readonly string[] },
): Promise<readonly CompilerError[]> {
  const { unit, side } = pass;
  if (!offloads(unit)) return [];
  const texts = own.map((path) => version.text(path) ?? "");
  // Only the back end reads the host's assembly.
  if (side === "host") return mentions(texts, /\b_*asm_*\b/) ? (await clang.check(pass, version, "object")).errors : [];
  if (unit.language !== "cuda") return [];
  const isRelocatable = unit.flags.includes("-fgpu-rdc");
  const missing = isRelocatable ? missingSymbols(files, texts) : [];
  const mayShareConstant = isRelocatable && mentions(texts, EXTERN_CONST);
  const mayBeInexact = mentions(texts, /\b__builtin_fmodf?\b/);
  if (missing.length === 0 && !mayBeInexact && !mayShareConstant) return [];
  const ir = (await clang.ir(pass, version)) ?? "";
  const symbols = [...ir.matchAll(DECLARED)].map(([, symbol = ""]) => symbol);
  return [
    ...symbols
      .filter((symbol) => missing.some((pattern) => pattern.test(symbol)))
      .map((each) => `undefined symbol: ${each}`),
    ...[...(mayShareConstant ? ir.matchAll(FOREIGN_CONSTANT) : [])].map(
      ([, name]) => `${name} is declared in global memory and defined in constant memory`,
    ),
    // The back end divides and truncates, which is far off for a large quotient.
    ...(mayBeInexact && / = frem /.test(ir) ? ["inexact device code for __builtin_fmod"] : []),
  ].map((message) => ({ message, ranges: [], fixIts: [], notes: [] }));
}
