// What `build` and `compare` found last, kept beside a recorded build so that a later report can show it.
import { existsSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { RECORD_FOLDER } from "../build/record.ts";
import type { Comparison } from "../compare/comparison.ts";
import { readJson } from "../config/load-config.ts";
import type { FileResult } from "../engine/change-set.ts";
import type { BuildResult, Dated } from "../output/report/data.ts";
import { UserError } from "../user-error.ts";

interface Results {
  build: BuildResult;
  compare: Comparison;
}

const LISTS = { build: ["linked", "faults"], compare: ["branches", "kernels", "failures"] };
const pathOf = (command: keyof Results): string => join(RECORD_FOLDER, `${command}.json`);

export function keepResult<Command extends keyof Results>(command: Command, result: Results[Command]): void {
  if (existsSync(RECORD_FOLDER)) writeFileSync(pathOf(command), `${JSON.stringify(result)}\n`);
}

/** It is out of date if one of the files has changed since, or changes in this run. */
export function lastResult<Command extends keyof Results>(
  command: Command,
  files: readonly FileResult[],
  named?: string,
): Dated<Results[Command]> | undefined {
  const path = named ?? pathOf(command);
  if (named === undefined && !existsSync(path)) return undefined;
  const result = readJson(path, path, "file") as Record<string, unknown> | null;
  if (!LISTS[command].every((key) => Array.isArray(result?.[key])))
    throw new UserError(`${path} is not the JSON of clangify ${command}`);
  const { mtime } = statSync(path);
  const isOutOfDate = files.some(
    ({ absolutePath, before, after }) => before !== after || statSync(absolutePath).mtime > mtime,
  );
  return { result: result as unknown as Results[Command], time: mtime.toISOString(), isOutOfDate };
}
