import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { UserError } from "../user-error.ts";
import { compilerWords, expandResponseFiles, platformOf, programName } from "./command-line.ts";
import { isFile } from "./locate.ts";

/** Whose options a command holds. `gnu` covers clang, g++, hipcc and icpx. */
export type Driver = "nvcc" | "gnu" | "msvc";

export interface Invocation {
  readonly directory: string;
  readonly compiler: string;
  readonly driver: Driver;
  /** Without the compiler, and with response files expanded. */
  readonly args: readonly string[];
}

export interface CompileCommand extends Invocation {
  /** Absolute. */
  readonly file: string;
  readonly output?: string;
}

export function toInvocation(words: readonly string[], directory: string): Invocation {
  const [compiler, ...args] = compilerWords(words);
  if (compiler === undefined) throw new UserError("the command names no compiler");
  return { directory, compiler, driver: driverOf(compiler, args), args: expandResponseFiles(args, directory) };
}

function driverOf(compiler: string, args: readonly string[]): Driver {
  const name = programName(compiler);
  if (name.includes("nvcc")) return "nvcc";
  return /^(.*-)?cl(-\d+)?$/.test(name) || args.includes("--driver-mode=cl") ? "msvc" : "gnu";
}

/** `location` is a build folder or the JSON file itself. */
export function readDatabase(location: string): CompileCommand[] {
  const file = resolve(isFile(location) ? location : join(location, "compile_commands.json"));
  if (!existsSync(file))
    throw new UserError(
      `there is no ${file}\nCMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON; for other builds, run them under bear.`,
    );
  return parseEntries(file).map((entry, index) => {
    try {
      return toCommand(entry, dirname(file));
    } catch (error) {
      throw error instanceof UserError ? new UserError(`${file}, entry ${index + 1}: ${error.message}`) : error;
    }
  });
}

function parseEntries(file: string): unknown[] {
  const text = new TextDecoder().decode(readFileSync(file));
  if (text.includes("\0"))
    throw new UserError(`${file} is saved as UTF-16, which PowerShell's > writes. Save it as UTF-8`);
  let entries: unknown;
  try {
    entries = JSON.parse(text);
  } catch (error) {
    throw new UserError(`${file} is not JSON: ${(error as Error).message}`);
  }
  if (!Array.isArray(entries)) throw new UserError(`${file} must hold an array of compile commands`);
  if (entries.length === 0) throw new UserError(`${file} lists no compile command`);
  return entries;
}

function toCommand(entry: unknown, databaseFolder: string): CompileCommand {
  const { directory, file, command, arguments: list, output } = (entry ?? {}) as Record<string, unknown>;
  if (typeof directory !== "string" || typeof file !== "string") throw new UserError('needs "directory" and "file"');
  const folder = platformOf(directory).windows ? directory : resolve(databaseFolder, directory);
  const platform = platformOf(folder);
  const isList = Array.isArray(list) && list.every((word) => typeof word === "string");
  if (!isList && typeof command !== "string") throw new UserError('needs "command" or "arguments"');
  return {
    ...toInvocation(isList ? list : platform.split(command as string), folder),
    file: platform.path.resolve(folder, file),
    ...(typeof output === "string" && { output }),
  };
}
