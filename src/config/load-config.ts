import { existsSync, readFileSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { commonFolder, displayPath, folderAt, foldersUpFrom, isInside, repositoryOf } from "../text/paths.ts";
import { UserError } from "../user-error.ts";
import type { ConfigValues } from "./schema.ts";

const CONFIG_NAME = "clangify.config.json";

/** Paths among the values are absolute. */
export interface Config extends ConfigValues {
  /** Absent if there is no file. */
  readonly file?: string;
  readonly folder: string;
}

function nearestTo(folder: string): string | undefined {
  const top = repositoryOf(folder);
  return foldersUpFrom(folder)
    .filter((each) => !top || isInside(each, top))
    .map((each) => join(each, CONFIG_NAME))
    .find((path) => existsSync(path));
}

export function readJson(path: string, shownPath: string, what = "configuration file"): unknown {
  if (folderAt(path) === path || !existsSync(path)) throw new UserError(`${shownPath}: no such ${what}`);
  const text = new TextDecoder().decode(readFileSync(path));
  if (text.includes("\0")) throw new UserError(`${shownPath} is saved as UTF-16. Save it as UTF-8`);
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    const position = /at position (\d+)/.exec(message)?.[1];
    const line = position ? `:${text.slice(0, Number(position)).split("\n").length}` : "";
    throw new UserError(`${shownPath}${line} is not JSON, which has no comments or trailing commas: ${message}`);
  }
}

/** `choice` is the value of `--config`. Without one, the file is looked for above the paths, then above here. */
export async function loadConfig(choice: string | false | undefined, paths: readonly string[]): Promise<Config> {
  const shared = commonFolder(paths.map((path) => folderAt(resolve(path))));
  const path = choice === undefined ? (nearestTo(shared) ?? nearestTo(process.cwd())) : choice && resolve(choice);
  if (!path) return { folder: process.cwd() };

  const file = displayPath(path) || ".";
  const json = readJson(path, file);
  const problems = (await import("./schema.ts")).problemsIn(json);
  if (problems.length > 0) throw new UserError(problems.map((problem) => `${file}: ${problem}`).join("\n"));

  const values = json as ConfigValues;
  const folder = dirname(path);
  for (const [index, pattern] of values.exclude?.entries() ?? [])
    if (isAbsolute(pattern) && isInside(resolve(pattern), folder) && !existsSync(join(folder, pattern)))
      console.error(
        `clangify: ${file}: "exclude"[${index}] is an absolute path and so matches nothing. Patterns start at the configuration's folder: write "/${relative(folder, pattern).replaceAll(sep, "/")}"`,
      );
  const located = (key: "paths" | "transforms"): string[] | undefined =>
    values[key]?.map((each, index) => {
      if (!existsSync(resolve(folder, each)))
        throw new UserError(`${file}: "${key}"[${index}]: ${each} does not exist`);
      return resolve(folder, each);
    });
  return { ...values, file, folder, paths: located("paths"), transforms: located("transforms") };
}
