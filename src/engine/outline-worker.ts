import { workerData } from "node:worker_threads";
import { LimitError } from "../syntax/limits.ts";
import type { MacroShape } from "../syntax/macro-shape.ts";
import { readOutline } from "../syntax/outline.ts";
import type { Outline } from "../syntax/outline-types.ts";

// tinypool puts its own data first.
const shapes = (workerData as [unknown, ReadonlyMap<string, MacroShape | undefined>])[1];

/** For a file that is past a limit it returns nothing, and the main thread finds the cause. */
export default function readOutlines(
  files: readonly { text: string; strays: readonly string[] }[],
): (Outline | undefined)[] {
  return files.map(({ text, strays }) => {
    try {
      return readOutline(text, (name) => {
        const shape = shapes.get(name);
        return shape && strays.includes(name) ? undefined : shape;
      });
    } catch (error) {
      if (error instanceof LimitError) return undefined;
      throw error;
    }
  });
}
