import { existsSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Runner } from "./process.ts";

/** File texts by absolute path with links resolved, one character per byte. */
export type Texts = ReadonlyMap<string, string>;

/** Resolves links in a path whose last parts need not exist. */
export function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

/** A version of the sources: some texts, over the files on disk. */
export class Overlay {
  readonly #lineStarts = new Map<string, number[]>();
  readonly #read = new Map<string, string | undefined>();
  /** Other paths of the new files, with the real one of each. */
  readonly #spellings = new Map<string, string>();
  #flags: string[] | undefined;

  constructor(readonly texts: Texts) {}

  text(path: string): string | undefined {
    if (!this.#read.has(path))
      this.#read.set(path, this.texts.get(path) ?? (existsSync(path) ? readFileSync(path, "latin1") : undefined));
    return this.#read.get(path);
  }

  /** clang counts lines and byte columns from 1. */
  offset(path: string, line: number, column: number): number | undefined {
    const start = this.#starts(path)[line - 1];
    return start === undefined ? undefined : start + Math.max(column, 1) - 1;
  }

  line(path: string, offset: number): number {
    return this.#starts(path).findLastIndex((start) => start <= offset) + 1;
  }

  #starts(path: string): number[] {
    let starts = this.#lineStarts.get(path);
    if (!starts) {
      const text = this.text(path);
      starts =
        text === undefined ? [] : [0, ...[...text.matchAll(/\r\n?|\n/g)].map((end) => end.index + end[0].length)];
      this.#lineStarts.set(path, starts);
    }
    return starts;
  }

  /** If the path leads through a linked folder to a new file, `flags` shows that file there too. */
  addSpelling(path: string): void {
    const real = realPath(path);
    if (!this.texts.has(real) || existsSync(real) || this.#spellings.has(resolve(path))) return;
    this.#spellings.set(resolve(path), real);
    this.#flags = undefined;
  }

  /**
   * The flags that show clang this version. A virtual file system goes by spelling, so a header reached through a link
   * would keep its old text. `-remap-file` goes by the file's identity, but cannot add a file or name one with a `;`.
   */
  flags(runner: Runner): readonly string[] {
    if (this.texts.size === 0) return [];
    if (this.#flags) return this.#flags;
    const flags: string[] = [];
    const roots: object[] = [];
    for (const [path, text] of this.texts) {
      const copy = runner.scratch("text");
      writeFileSync(copy, text, "latin1");
      if (existsSync(path) && !path.includes(";")) flags.push("-Xclang", "-remap-file", "-Xclang", `${path};${copy}`);
      else
        for (const [name, real] of [[path, path], ...this.#spellings])
          if (real === path) roots.push({ type: "file", name, "external-contents": copy });
    }
    if (roots.length > 0) {
      const description = runner.scratch("overlay.yaml");
      writeFileSync(description, JSON.stringify({ version: 0, "use-external-names": false, roots }));
      flags.push("-ivfsoverlay", description);
    }
    // Thousands of changed files would not fit on a command line.
    const response = runner.scratch("overlay.rsp");
    const quoted = (flag: string): string =>
      `"${flag.replace(process.platform === "win32" ? /"/g : /["\\]/g, "\\$&")}"`;
    writeFileSync(response, flags.map(quoted).join("\n"));
    this.#flags = [`@${response}`];
    return this.#flags;
  }
}
