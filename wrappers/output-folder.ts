// Compares generated files with a folder, and brings the folder up to date.
import { lstatSync, mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { UserError } from "../src/unstable.ts";
import type { Wrappers } from "./generate.ts";
import { isGenerated } from "./render.ts";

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

export function pendingUpdates(folder: string, { files, obsolete }: Wrappers): Update[] {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new UserError(`${folder} is not a folder`);
  const updates: Update[] = [];
  for (const { name, text } of files) {
    const path = join(folder, name);
    const present = textAt(path);
    if (present === undefined) updates.push({ path, text, state: "missing" });
    else if (present !== text) updates.push({ path, text, state: isGenerated(present) ? "stale" : "foreign" });
  }
  for (const path of obsolete.map((name) => join(folder, name)))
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
