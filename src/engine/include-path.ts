import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { memo } from "../memo.ts";

const BUILD_FILES = ["Makefile", "makefile", "GNUmakefile", "CMakeLists.txt"];
const OWN_FOLDER = /\$\{CMAKE_CURRENT_(?:SOURCE|LIST)_DIR\}|\$\((?:CURDIR|PWD)\)/g;
const FLAG = /(?<![\w-])-I[ \t]*("[^"\n]*"|[^\s"]+)/g;
const COMMAND = /include_directories\s*\(([^)]*)/gi;

/** A word that holds another variable, or is one of CMake's keywords, gives a folder in which nothing is found. */
function foldersNamedIn(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return [];
  const text = readFileSync(path, "utf8").replace(/#.*/g, "").replace(OWN_FOLDER, ".");
  const words = [
    ...[...text.matchAll(FLAG)].map(([, folder = ""]) => folder),
    ...[...text.matchAll(COMMAND)].flatMap(([, args = ""]) => args.match(/"[^"]*"|[^\s"]+/g) ?? []),
  ];
  return words.map((word) => resolve(dirname(path), word.replace(/"|^\$<BUILD_INTERFACE:|>$/g, "")));
}

/** The include folders that the Makefiles and CMake files name, in a source's folder and in those above it. */
export class IncludePath {
  readonly #byFolder = new Map<string, readonly (readonly string[])[]>();

  /** One list for each level, the nearest first. */
  readonly around = (folder: string): readonly (readonly string[])[] =>
    memo(this.#byFolder, folder, () => {
      const isTop = folder === dirname(folder) || existsSync(join(folder, ".git"));
      const own = BUILD_FILES.flatMap((name) => foldersNamedIn(join(folder, name)));
      return [own, ...(isTop ? [] : this.around(dirname(folder)))];
    });
}
