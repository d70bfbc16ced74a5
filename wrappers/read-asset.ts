import { readFileSync } from "node:fs";

/** A template or header that lies in this folder. */
export const readAsset = (path: string): string => readFileSync(new URL(path, import.meta.url), "utf8");
