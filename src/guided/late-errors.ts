// What a quick check of a pass that compiles still misses.
import type { Clang } from "../toolchain/clang.ts";
import { type Compilation, offloads } from "../toolchain/compilation.ts";
import type { Overlay } from "../toolchain/overlay.ts";
import type { CompilerError } from "../toolchain/parse-diagnostics.ts";

const UNDEFINED_ALLOCATOR = /^declare .*@(_Z(?:n[wa]|d[la])\w+)\(/m;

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
  // The device's operator new is in clang's <new>. Relocatable code that lacks it fails only in the link.
  const mayLackAllocator =
    unit.language === "cuda" &&
    unit.flags.includes("-fgpu-rdc") &&
    ![...files].some((path) => /cuda_wrappers[\\/]new$/.test(path)) &&
    mentions(/\b(?:new|delete|virtual)\b/) &&
    !mentions(/\boperator\s+(?:new|delete)\b/);
  const symbol = mayLackAllocator && UNDEFINED_ALLOCATOR.exec((await clang.ir(pass, version)) ?? "")?.[1];
  return symbol ? [{ message: `undefined symbol: ${symbol}`, ranges: [], fixIts: [], notes: [] }] : [];
}
