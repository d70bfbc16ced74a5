import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** The path of a built file, whether this code runs from the bundle or from the sources. */
export function distFile(...path: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve("clangify/package.json")), "dist", ...path);
}
