import type { Clang } from "./clang.ts";
import { type Compilation, withFlags } from "./compilation.ts";
import type { Overlay } from "./overlay.ts";

/** Pins each way that code learns its place. The builtins serve `source_location`, which takes a null one as unknown. */
export const CONSTANT_LINE: readonly string[] = [
  "-U__LINE__",
  "-D__LINE__=1",
  "-D__builtin_LINE()=1",
  "-D__builtin_source_location()=nullptr",
];

// Optimized, so that a branch on a constant is the same code as no branch.
const IR_FLAGS = ["-O2", "-g0", "-fuse-cuid=none", "-Wno-builtin-macro-redefined"];

/** IR that is the same for two versions of a source that make the same code, or nothing if the pass fails. */
export async function comparableIr(
  clang: Clang,
  pass: Compilation,
  version: Overlay,
  flags: readonly string[],
): Promise<string | undefined> {
  const ir = await clang.ir(withFlags(pass, [...IR_FLAGS, ...flags]), version);
  // Inline assembly carries its place in the source as metadata.
  const positions = new Set([...(ir?.matchAll(/!srcloc (!\d+)/g) ?? [])].map(([, id]) => id));
  return ir
    ?.replace(/^(!\d+) = .*\n/gm, (line, id: string) => (positions.has(id) ? "" : line))
    .replace(/, !srcloc !\d+/g, "");
}
