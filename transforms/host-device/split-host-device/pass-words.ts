// What the repairs of a head and of a macro share, where only the device pass has the attributes.
import type { EditBuilder, Place, ProjectContext } from "../../../src/unstable.ts";
import { clangGuard, type Language } from "./guard.ts";

export const BOTH = "__host__ __device__";
export const WHY = "in the device pass only, but clang checks host and device callers in both passes";

export const isSide = ({ text }: { text: string }): boolean => text === "__host__" || text === "__device__";
export const has = (words: readonly { text: string }[], word: string): boolean =>
  words.some(({ text }) => text === word);

export function isInFunctionHead({ file, start }: Place): boolean {
  const owner = file.functionAt(start);
  return owner !== undefined && start < owner.outline.declaratorStart;
}

/** Gives clang the text in place of the lines. */
export function overrideForClang(edit: EditBuilder, lines: Place, text: string, { options }: ProjectContext): void {
  edit
    .dependsOn(lines)
    .insertLinesBefore(lines, `#if ${clangGuard([options.target as Language]).text}\n${text}\n#else`)
    .insertLinesAfter(lines, "#endif");
}
