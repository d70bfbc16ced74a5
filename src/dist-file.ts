import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The path of a built file. This file and the bundles both lie one folder below the package's top. */
export function distFile(...path: string[]): string {
  return join(fileURLToPath(import.meta.url), "..", "..", "dist", ...path);
}
