// Compares generated files with a folder, and brings the folder up to date.
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { UserError } from "../src/index.ts";
import type { Wrappers } from "./generate.ts";
import { isGenerated } from "./render.ts";

const LARGEST_WRAPPER = 2 ** 20;

export interface Update {
  readonly path: string;
  readonly state: "missing" | "stale" | "obsolete" | "foreign";
  readonly text?: string;
}

/** `undefined` if nothing is there. A link or a folder has no text of the generator's. */
function textAt(path: string): string | undefined {
  const entry = lstatSync(path, { throwIfNoEntry: false });
  // Git on Windows may have checked the file out with CRLF.
  return entry && (entry.isFile() ? readFileSync(path, "utf8").replaceAll("\r\n", "\n") : "");
}

/** The wrappers that `--header` wrote. Each includes the name that it has in this folder, as a copy would not. */
function headerWrappers(folder: string, prefix = ""): string[] {
  return readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((entry) => {
    const name = prefix + entry.name;
    if (entry.name.startsWith(".")) return [];
    try {
      if (entry.isDirectory()) return headerWrappers(folder, `${name}/`);
      const isSmall = entry.isFile() && statSync(join(folder, name)).size < LARGEST_WRAPPER;
      return isSmall && textAt(join(folder, name))?.includes(`\n#include_next <${name}>\n`) ? [name] : [];
    } catch {
      // What cannot be read is somebody else's.
      return [];
    }
  });
}

export function pendingUpdates(folder: string, { files, obsolete, isWholeFolder }: Wrappers): Update[] {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new UserError(`${folder} is not a folder`);
  const updates: Update[] = [];
  for (const { name, text } of files) {
    const path = join(folder, name);
    const present = textAt(path);
    if (present === undefined) updates.push({ path, text, state: "missing" });
    else if (present !== text) updates.push({ path, text, state: isGenerated(present) ? "stale" : "foreign" });
  }
  const earlier = isWholeFolder && existsSync(folder) ? headerWrappers(folder) : [];
  const unwanted = new Set([...obsolete, ...earlier.filter((name) => !files.some((file) => file.name === name))]);
  for (const path of [...unwanted].map((name) => join(folder, name)))
    if (isGenerated(textAt(path) ?? "")) updates.push({ path, state: "obsolete" });
  return updates;
}

/** Writes nothing at all if one file in the way is somebody else's. */
export function applyUpdates(updates: readonly Update[]): void {
  const foreign = updates.filter(({ state }) => state === "foreign").map(({ path }) => path);
  if (foreign.length > 0)
    throw new UserError(
      `nothing was written, since clangify did not write ${foreign.join(", ")}.\nChoose another --out, or move what is in the way.`,
    );
  for (const { path, text } of updates) {
    mkdirSync(dirname(path), { recursive: true });
    if (text === undefined) rmSync(path);
    else writeFileAtomic.sync(path, text);
  }
}
