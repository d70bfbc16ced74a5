import picocolors from "picocolors";
import type { Colors } from "picocolors/types.js";

/** Colour only on a terminal, and never under `NO_COLOR`. */
export function colorsFor(stream: NodeJS.WriteStream): Colors {
  return picocolors.createColors(stream.isTTY === true && !process.env.NO_COLOR);
}
