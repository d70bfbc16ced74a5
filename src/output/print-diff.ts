import type { FileResult } from "../engine/change-set.ts";
import { colorsFor } from "./colors.ts";
import { isChanged, unifiedDiff } from "./diff.ts";

/** A source file's escape characters would command the terminal. */
const defused = (bytes: string): string => bytes.replaceAll("\x1b", "^[");

/** Exact bytes for a pipe or a file; on a terminal, for reading. */
export function diffFor(stream: NodeJS.WriteStream, files: readonly FileResult[]): Buffer {
  const shown = stream.isTTY
    ? files.filter(isChanged).map((file) => ({ ...file, before: defused(file.before), after: defused(file.after) }))
    : files;
  return unifiedDiff(shown, colorsFor(stream));
}
