import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const require = createRequire(import.meta.url);

export const VERSION = (require("clangify/package.json") as { version: string }).version;

/** The path of a file of the installed package. */
export function packageFile(...path: string[]): string {
  return join(dirname(require.resolve("clangify/package.json")), ...path);
}

/** A text that ships with clangify, by its path among the sources. */
export const readAsset = (path: string): string => readFileSync(packageFile(`dist/${path}`), "latin1");
