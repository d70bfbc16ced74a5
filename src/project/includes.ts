import { basename, dirname, resolve, sep } from "node:path";
import { memo } from "../memo.ts";
import type { Directive, SourceFile } from "../syntax/model.ts";
import { displayText } from "../text/layout.ts";

export interface Include {
  readonly directive: Directive;
  /** As written, without the quotes or angle brackets. */
  readonly name: string;
  readonly isQuoted: boolean;
  /** `#include MACRO`, where `name` is the macro. */
  readonly isComputed: boolean;
}

const INCLUDE = /^#\s*include(?:_next)?\s*(?:"([^"]+)"|<([^>]+)>)/;
const includesByFile = new WeakMap<SourceFile, readonly Include[]>();

export function includeOf(directive: Directive, quoted: string | undefined, angled?: string): Include {
  const name = displayText(quoted ?? angled ?? "").replaceAll("\\", "/");
  return { directive, name, isQuoted: quoted !== undefined, isComputed: false };
}

function readInclude(directive: Directive): Include | undefined {
  const match = INCLUDE.exec(directive.text);
  if (match) return includeOf(directive, match[1], match[2]);
  return directive.subject ? { directive, name: directive.subject, isQuoted: false, isComputed: true } : undefined;
}

export function includesOf(file: SourceFile): readonly Include[] {
  return memo(includesByFile, file, () =>
    file.directives.items
      .filter(({ name }) => name.startsWith("include"))
      .map(readInclude)
      .filter((include) => include !== undefined),
  );
}

function sharedFolders(first: string, second: string): number {
  let count = 0;
  for (let index = 0; index < first.length && first[index] === second[index]; index++)
    if (first[index] === sep) count++;
  return count;
}

/** The paths that share the most folders with `folder`. */
export function nearestTo(folder: string, paths: readonly string[]): string[] {
  const nearness = paths.map((path) => sharedFolders(path, folder + sep));
  const best = nearness.reduce((a, b) => Math.max(a, b), 0);
  return paths.filter((_, index) => nearness[index] === best);
}

/** What each name means in one folder, between quotes and between angle brackets. */
interface FolderCache {
  readonly folder: string;
  readonly quoted: Map<string, readonly string[]>;
  readonly angled: Map<string, readonly string[]>;
}

/** Lists of include folders for the sources in a folder: those of their own commands, and then ever less trusted ones. */
export type SearchPaths = (folder: string) => Iterable<readonly string[]>;

/** Finds the file that an `#include` means: by its ending, nearest first. Only a source's own command outranks that. */
export class IncludeResolver {
  readonly #paths = new Set<string>();
  readonly #byBasename = new Map<string, string[]>();
  readonly #byFolder = new Map<string, FolderCache>();
  readonly #byIncluder = new Map<string, FolderCache>();

  constructor(private readonly searchPaths: SearchPaths = () => []) {}

  add(path: string): void {
    if (this.#paths.has(path)) return;
    this.#paths.add(path);
    memo(this.#byBasename, basename(path), () => []).push(path);
    if (this.#byFolder.size === 0) return;
    this.#byFolder.clear();
    this.#byIncluder.clear();
  }

  /** Several paths if nothing tells them apart. */
  resolve(from: string, { name, isQuoted }: Include): readonly string[] {
    if (this.#paths.size === 0) return [];
    const { folder, quoted, angled } = memo(this.#byIncluder, from, () =>
      memo(this.#byFolder, dirname(from), () => ({ folder: dirname(from), quoted: new Map(), angled: new Map() })),
    );
    const paths = memo(isQuoted ? quoted : angled, name, () => this.search(folder, name, isQuoted));
    return paths.includes(from) ? paths.filter((path) => path !== from) : paths;
  }

  /** What any of the spellings of one `#include` may mean. */
  resolveAny(from: string, spellings: readonly Include[]): readonly string[] {
    const [only] = spellings;
    if (only && spellings.length === 1) return this.resolve(from, only);
    return [...new Set(spellings.flatMap((each) => this.resolve(from, each)))];
  }

  /** Whether the project has several files of the name, and none beside the includer. */
  needsSearchPath(from: string, name: string): boolean {
    return (this.#byBasename.get(name)?.length ?? 0) > 1 && !this.#paths.has(resolve(dirname(from), name));
  }

  /** The file of that name beside a source, unless the build gives that source's include path. */
  namesakeBeside(path: string, name: string): string | undefined {
    const [own = []] = this.searchPaths(dirname(path));
    const namesake = resolve(dirname(path), name);
    return own.length === 0 && this.#paths.has(namesake) ? namesake : undefined;
  }

  private search(folder: string, name: string, isQuoted: boolean): readonly string[] {
    const namesakes = this.#byBasename.get(basename(name));
    if (!namesakes) return [];
    const beside = isQuoted && resolve(folder, name);
    if (beside && this.#paths.has(beside)) return [beside];
    const ending = sep + name.replace(/^(?:\.\.?\/)+/, "").replaceAll("/", sep);
    const candidates = namesakes.filter((path) => path.endsWith(ending));
    if (candidates.length < 2) return candidates;
    const nearest = nearestTo(folder, candidates);
    const [own = []] = this.searchPaths(folder);
    const built = own.map((each) => resolve(each, name)).filter((path) => candidates.includes(path));
    if (built[0] && !nearest.includes(built[0])) return [...new Set(built)];
    for (const folders of nearest.length > 1 ? this.searchPaths(folder) : []) {
      const named = new Set(folders.map((each) => resolve(each, name)));
      if (nearest.some((path) => named.has(path))) return nearest.filter((path) => named.has(path));
    }
    return nearest;
  }
}
