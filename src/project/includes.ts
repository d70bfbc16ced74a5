import { basename, dirname, resolve, sep } from "node:path";
import type { Directive } from "../syntax/directives.ts";
import type { SourceFile } from "../syntax/source-file.ts";

export interface Include {
  readonly directive: Directive;
  /** As written, without the quotes or angle brackets. */
  readonly name: string;
  readonly isQuoted: boolean;
}

const INCLUDE = /^#\s*include(?:_next)?\s*(?:"([^"]+)"|<([^>]+)>)/;
const includesByFile = new WeakMap<SourceFile, readonly Include[]>();

export function includesOf(file: SourceFile): readonly Include[] {
  let includes = includesByFile.get(file);
  includes ??= file.directives.items.flatMap((directive) => {
    const match = directive.name.startsWith("include") ? INCLUDE.exec(directive.text) : null;
    const name = Buffer.from(match?.[1] ?? match?.[2] ?? "", "latin1")
      .toString()
      .replaceAll("\\", "/");
    return match ? [{ directive, name, isQuoted: match[1] !== undefined }] : [];
  });
  includesByFile.set(file, includes);
  return includes;
}

function sharedFolders(first: string, second: string): number {
  let count = 0;
  for (let index = 0; index < first.length && first[index] === second[index]; index++)
    if (first[index] === sep) count++;
  return count;
}

/** Finds the file that an `#include` means without knowing the include path: by its ending, nearest first. */
export class IncludeResolver {
  readonly #paths = new Set<string>();
  readonly #byBasename = new Map<string, string[]>();
  readonly #cache = new Map<string, readonly string[]>();

  add(path: string): void {
    if (this.#paths.has(path)) return;
    this.#paths.add(path);
    const namesakes = this.#byBasename.get(basename(path));
    if (namesakes) namesakes.push(path);
    else this.#byBasename.set(basename(path), [path]);
    this.#cache.clear();
  }

  /** Several paths if several are equally near. */
  resolve(from: string, { name, isQuoted }: Include): readonly string[] {
    const folder = dirname(from);
    const key = `${folder}\0${isQuoted}${name}`;
    const paths = this.#cache.get(key) ?? this.search(folder, name, isQuoted);
    this.#cache.set(key, paths);
    return paths.includes(from) ? paths.filter((path) => path !== from) : paths;
  }

  private search(folder: string, name: string, isQuoted: boolean): readonly string[] {
    const beside = resolve(folder, name);
    if (isQuoted && this.#paths.has(beside)) return [beside];
    const ending = sep + name.replace(/^(?:\.\.?\/)+/, "").replaceAll("/", sep);
    const candidates = this.#byBasename.get(basename(name))?.filter((path) => path.endsWith(ending)) ?? [];
    const nearness = candidates.map((path) => sharedFolders(path, folder + sep));
    const best = nearness.reduce((a, b) => Math.max(a, b), 0);
    return candidates.filter((_, index) => nearness[index] === best);
  }
}
