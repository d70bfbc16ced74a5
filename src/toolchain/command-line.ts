import { readFileSync } from "node:fs";
import path from "node:path";
import { join as joinPosix, split as splitPosix } from "shlex";
import { UserError } from "../user-error.ts";

/** The conventions of the machine that a command was written for, which need not be this one. */
export interface Platform {
  readonly windows: boolean;
  readonly path: path.PlatformPath;
  split(line: string): string[];
  join(words: readonly string[]): string;
}

const POSIX: Platform = {
  windows: false,
  path: path.posix,
  split(line) {
    try {
      return splitPosix(line);
    } catch (error) {
      throw new UserError(`cannot split the command (${(error as Error).message}): ${line.slice(0, 200)}`);
    }
  },
  join: joinPosix,
};

const WINDOWS: Platform = {
  windows: true,
  path: path.win32,
  split: (line) => (line.match(/(?:\\+"|[^\s"]|"(?:\\.|[^"\\])*"?)+/g) ?? []).map(unquoteWindows),
  join: (words) => words.map(quoteWindows).join(" "),
};

/** Backslashes are literal, except that before a quote they pair up and an odd one escapes it. */
function unquoteWindows(word: string): string {
  return word.replace(
    /(\\*)"/g,
    (_, slashes: string) => "\\".repeat(slashes.length >> 1) + '"'.repeat(slashes.length % 2),
  );
}

function quoteWindows(word: string): string {
  const escaped = word.replace(/(\\*)"/g, '$1$1\\"');
  return /^$|[\s&|<>^]/.test(word) ? `"${escaped.replace(/\\+$/, "$&$&")}"` : escaped;
}

export function platformOf(directory: string): Platform {
  return /^([A-Za-z]:[\\/]|\\\\)/.test(directory) ? WINDOWS : POSIX;
}

/** `C:\CUDA\bin\NVCC.exe` is `nvcc`. */
export function programName(program: string): string {
  return path.win32
    .basename(program)
    .toLowerCase()
    .replace(/\.(exe|bat|bin)$/, "");
}

const LAUNCHERS = new Set(["ccache", "sccache", "buildcache", "distcc", "icecc", "env", "time", "nice"]);
const SHELL_OPERATOR = /^(&&|\|\||[;|]|\d?>.*)$/;

/** Drops what wraps a compiler's own words: launchers, environment settings, and the rest of a shell line. */
export function compilerWords(words: readonly string[]): string[] {
  const from = words[0] === "cd" && words[2] === "&&" ? words.slice(3) : words;
  const start = from.findIndex((word) => !LAUNCHERS.has(programName(word)) && !/^\w+=/.test(word));
  const end = from.findIndex((word) => SHELL_OPERATOR.test(word));
  return start < 0 ? [] : from.slice(start, end < 0 ? undefined : end);
}

const RESPONSE_FILE_DEPTH = 16;

/** nvcc takes off one level of backslashes, and then each double quote that has none left. Single quotes are letters. */
const splitOptionsFile = (text: string): string[] =>
  (text.replace(/\\\r?\n/g, " ").match(/(?:\\.|"(?:\\.|[^"\\])*"|\S)+/g) ?? []).map((word) =>
    word.replace(/\\(.)/g, "$1").replace(/(?<!\\)"/g, ""),
  );

/** Replaces `@file`, and nvcc's `--options-file file,…`, with the words in those files. */
export function expandResponseFiles(args: readonly string[], directory: string, depth = 0): string[] {
  const platform = platformOf(directory);
  const wordsOf = (name: string, split = platform.split): string[] => {
    const file = platform.path.resolve(directory, name);
    if (depth === RESPONSE_FILE_DEPTH) throw new UserError(`the response file ${file} includes itself`);
    return expandResponseFiles(split(readResponseFile(file)), directory, depth + 1);
  };
  const expanded: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const word = args[index] as string;
    const option = /^(?:--options-file|-optf)(?:=(.*))?$/.exec(word);
    const names = option && (option[1] ?? args[++index] ?? "").split(",");
    if (names)
      expanded.push(...names.flatMap((name) => wordsOf(name, platform.windows ? undefined : splitOptionsFile)));
    else if (/^@./.test(word)) expanded.push(...wordsOf(word.slice(1)));
    else expanded.push(word);
  }
  return expanded;
}

function readResponseFile(file: string): string {
  try {
    const bytes = readFileSync(file);
    // MSBuild writes UTF-16.
    return new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(`cannot read the response file ${file} (${code}): configure the build again`);
  }
}
