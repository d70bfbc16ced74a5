import { basename, dirname, resolve, sep } from "node:path";
import { type Directive, enclosingBranches } from "../syntax/directives.ts";
import type { Place } from "../syntax/place.ts";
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

/** Which files include which, whatever `#if`s stand around the `#include`s. */
export class IncludeGraph {
  readonly #included = new Map<string, string[]>();
  readonly #includers = new Map<string, string[]>();
  readonly #upward = new Map<string, ReadonlySet<string>>();
  readonly #sharing = new Map<string, ReadonlySet<string>>();

  constructor(
    files: Iterable<SourceFile>,
    private readonly resolver: IncludeResolver,
  ) {
    for (const file of files) {
      const targets = includesOf(file).flatMap((include) => resolver.resolve(file.path, include));
      this.#included.set(file.path, targets);
      for (const target of targets) {
        const includers = this.#includers.get(target);
        if (includers) includers.push(file.path);
        else this.#includers.set(target, [file.path]);
      }
    }
  }

  /** The paths of the file and of all that include it, directly or not. */
  includersOf(file: SourceFile): ReadonlySet<string> {
    return remember(this.#upward, file.path, () => reach([file.path], this.#includers));
  }

  /** Whether `file` is `header`, or includes it directly or not. */
  includes(file: SourceFile, header: SourceFile): boolean {
    return this.includersOf(header).has(file.path);
  }

  /** Whether an `#include` above the place, and under no other `#if` than the place is, brings in `header`. */
  includesBefore({ file, start }: Place, header: SourceFile): boolean {
    const includers = this.includersOf(header);
    const around = enclosingBranches(file.branchAt(start));
    return includesOf(file).some(
      (include) =>
        include.directive.start < start &&
        enclosingBranches(include.directive.branch).every((branch) => around.includes(branch)) &&
        this.resolver.resolve(file.path, include).some((path) => includers.has(path)),
    );
  }

  /** Whether some translation unit may hold both. This covers headers that rely on an umbrella header. */
  shareAUnit(first: SourceFile, second: SourceFile): boolean {
    if (first === second || this.#included.get(first.path)?.includes(second.path)) return true;
    if (this.#included.get(second.path)?.includes(first.path)) return true;
    return this.unitMatesOf(second).has(first.path);
  }

  /** The paths of all files that some translation unit may hold together with this one. */
  unitMatesOf(file: SourceFile): ReadonlySet<string> {
    return remember(this.#sharing, file.path, () => reach(this.includersOf(file), this.#included));
  }
}

function reach(starts: Iterable<string>, edges: ReadonlyMap<string, readonly string[]>): Set<string> {
  const reached = new Set(starts);
  for (const path of reached) for (const next of edges.get(path) ?? []) reached.add(next);
  return reached;
}

/** Each set can be as large as the project, so only the latest are kept. */
const REMEMBERED_SETS = 512;

function remember<T>(cache: Map<string, T>, key: string, compute: () => T): T {
  const value = cache.get(key) ?? compute();
  cache.delete(key);
  cache.set(key, value);
  if (cache.size > REMEMBERED_SETS) cache.delete(cache.keys().next().value as string);
  return value;
}
