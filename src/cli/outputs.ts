import { existsSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { ChangeSet } from "../engine/change-set.ts";
import { hasSourceName } from "../engine/discover.ts";
import type { Transform } from "../engine/transform.ts";
import { folderAt } from "../text/paths.ts";
import { UserError } from "../user-error.ts";

/** Reaches standard output after `divertPrints` too. */
export const writeData = process.stdout.write.bind(process.stdout);

/** Refuses before the run what would fail after it, and `--patch a.cu b.cu`, which would overwrite a source. */
export function checkOutputFile(option: string, path: string | undefined): void {
  if (path === undefined) return;
  const absolute = resolve(path);
  if (hasSourceName(path)) throw new UserError(`--${option} needs a file to write, but ${path} is named like a source`);
  if (folderAt(absolute) === absolute)
    throw new UserError(`--${option} needs a file to write, but "${path}" is a folder`);
  if (!existsSync(dirname(absolute))) throw new UserError(`--${option}: the folder ${dirname(path)} does not exist`);
}

/** A failed write does not say by itself which file it was. */
export function saveOutput(path: string, contents: string | Buffer): void {
  try {
    writeFileSync(path, contents);
  } catch (error) {
    throw new UserError(`${path} cannot be written: ${(error as Error).message}\nNo source was changed.`);
  }
}

export async function printData(
  format: "json" | "sarif",
  changes: ChangeSet,
  rules: readonly Transform[],
): Promise<void> {
  if (format === "json") {
    writeData((await import("../output/json.ts")).jsonReport(changes));
    return;
  }
  const { sarifReport, sarifWarning } = await import("../output/sarif.ts");
  writeData(sarifReport(changes, rules));
  const warning = sarifWarning(changes);
  if (warning) console.error(`clangify: warning: ${warning}`);
}

/** Where standard output is for data, what a user's transform prints goes to standard error, also at exit. */
export function divertPrints(): void {
  process.stdout.write = process.stderr.write.bind(process.stderr);
}
