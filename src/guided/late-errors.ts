// What a quick check of a pass that compiles still misses.
import { sideOfBuiltin } from "../project/builtin-sides.ts";
import type { Clang } from "../toolchain/clang.ts";
import { type Compilation, offloads } from "../toolchain/compilation.ts";
import type { Overlay } from "../toolchain/overlay.ts";
import type { CompilerError } from "../toolchain/parse-diagnostics.ts";

const DECLARED = /^declare .*?@(\w+)\(/gm;
const ALLOCATOR = /^_Z(?:n[wa]|d[la])/;
/** What clang's headers declare for the device and leave undefined, as the source and as the IR name it. */
const BODILESS = /\b(?:nanf?\s*\(|__nv_bswap|__isGridConstant)/;
const BODILESS_SYMBOL = /^(?:_ZL\dnanf?PKc|__nv_(?:bswap\d+|isGridConstant)_impl)$/;

/** `files` are all that the pass read, and `own` those of the project. */
export async function lateErrors(
  clang: Clang,
  pass: Compilation,
  version: Overlay,
  { files, own }: { files: ReadonlySet<string>; own: readonly string[] },
): Promise<readonly CompilerError[]> {
  const { unit, side } = pass;
  const mentions = (pattern: RegExp): boolean => own.some((path) => pattern.test(version.text(path) ?? ""));
  if (!offloads(unit)) return [];
  // Only the back end reads the host's assembly.
  if (side === "host") return mentions(/\b_*asm_*\b/) ? (await clang.check(pass, version, "object")).errors : [];
  // Relocatable code that calls what no unit can define fails only in the link.
  if (unit.language !== "cuda" || !unit.flags.includes("-fgpu-rdc")) return [];
  // The device's operator new is in clang's <new>.
  const mayLackAllocator =
    ![...files].some((path) => /cuda_wrappers[\\/]new$/.test(path)) &&
    mentions(/\b(?:new|delete|virtual)\b/) &&
    !mentions(/\boperator\s+(?:new|delete)\b/);
  // For some math builtins clang calls the C library, which the device lacks.
  const fromLibrary = own
    .flatMap((path) => version.text(path)?.match(/(?<=\b__builtin_)\w+/g) ?? [])
    .filter((name) => sideOfBuiltin(name) === "host-device" && !/^(?:malloc|free|printf|mem\w+)$/.test(name));
  if (!mayLackAllocator && fromLibrary.length === 0 && !mentions(BODILESS)) return [];
  return [...((await clang.ir(pass, version)) ?? "").matchAll(DECLARED)]
    .map(([, symbol = ""]) => symbol)
    .filter(
      (each) => (mayLackAllocator && ALLOCATOR.test(each)) || BODILESS_SYMBOL.test(each) || fromLibrary.includes(each),
    )
    .map((symbol) => ({ message: `undefined symbol: ${symbol}`, ranges: [], fixIts: [], notes: [] }));
}
