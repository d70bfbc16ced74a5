import { existsSync, lstatSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { memo } from "../memo.ts";
import { isInside } from "../text/paths.ts";
import { UserError } from "../user-error.ts";
import type { Finding } from "./change-set.ts";
import { IgnoreRules } from "./ignore-rules.ts";
import { SkipError, skippedFile } from "./read-source.ts";

const SOURCE_NAME = /\.(?:c|cc|cpp|cxx|c\+\+|cu|hip|h|hh|hpp|hxx|h\+\+|cuh|cuhpp|inl|inc|ipp|tpp|tcc|txx|icc|impl)$/i;

export const hasSourceName = (path: string): boolean => SOURCE_NAME.test(path);

export const isBuildFile = (path: string): boolean => /(?:^|[\\/])CMakeLists\.txt$|\.cmake$/.test(path);

export interface DiscoverySettings {
  /** Files and folders. */
  readonly paths: readonly string[];
  /** Patterns in the syntax of `.gitignore`, relative to a folder. They hold for named files too. */
  readonly exclude?: { readonly folder: string; readonly patterns: readonly string[] };
  /** Whether a search of a folder leaves out what git ignores. True unless given. */
  readonly gitignore?: boolean;
}

/** All paths are real paths. */
export interface Discovery {
  /** The files to migrate. */
  readonly files: ReadonlySet<string>;
  /** Sources that are ignored or excluded. Those that others include are still read. */
  readonly leftOut: ReadonlySet<string>;
  /** The other files of the searched folders, each with the means to tell whether it is ignored or excluded. */
  readonly others: ReadonlyMap<string, () => boolean>;
  /** For a file that is linked to, the paths of those links. */
  readonly links: ReadonlyMap<string, readonly string[]>;
  readonly skipped: readonly Finding[];
}

const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

function brokenLink(error: unknown): unknown {
  if (codeOf(error) === "ELOOP") return new SkipError("broken-link", "it is a loop of links");
  const leadsNowhere = codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR";
  return leadsNowhere ? new SkipError("broken-link", "it is a link to a file that does not exist") : error;
}

/** A build folder holds generated and downloaded files. A build among the sources keeps its downloads in `_deps`. */
function isWrittenByCMake(folder: string): boolean {
  if (basename(folder) === "_deps") return existsSync(join(dirname(folder), "CMakeCache.txt"));
  return existsSync(join(folder, "CMakeCache.txt")) && !existsSync(join(folder, "CMakeLists.txt"));
}

class Search implements Discovery {
  readonly files = new Set<string>();
  readonly leftOut = new Set<string>();
  readonly others = new Map<string, () => boolean>();
  readonly links = new Map<string, string[]>();
  readonly skipped: Finding[] = [];
  readonly #searched = new Set<string>();
  readonly #listed = new Set<string>();
  readonly #excluded: IgnoreRules;
  readonly #followsGit: boolean;

  constructor({ exclude, gitignore = true }: DiscoverySettings) {
    this.#excluded = exclude ? IgnoreRules.of(realpathSync(exclude.folder), exclude.patterns) : IgnoreRules.none;
    this.#followsGit = gitignore;
  }

  /** A named path is taken whatever its name, and whatever git thinks of it. */
  addNamed(path: string): void {
    if (!lstatSync(path, { throwIfNoEntry: false })) throw new UserError(`${path}: no such file or folder`);
    try {
      const real = realpathSync(path);
      const isFolder = statSync(real).isDirectory();
      if (this.#excluded.ignores(real, isFolder)) this.leaveOut(real, isFolder);
      else if (isFolder) this.search(real, this.#followsGit ? IgnoreRules.above(real) : IgnoreRules.none);
      else this.files.add(real);
    } catch (error) {
      this.skipped.push(skippedFile(resolve(path), brokenLink(error)));
    }
  }

  private search(folder: string, outer: IgnoreRules): void {
    if (this.#searched.has(folder)) return;
    this.#searched.add(folder);
    const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    const rules = this.#followsGit ? outer.entering(folder) : outer;
    const isUnwanted = (path: string, isFolder: boolean): boolean =>
      this.#excluded.ignores(path, isFolder) || rules.ignores(path, isFolder) || (isFolder && isWrittenByCMake(path));

    // CMake writes scripts of its own into each folder of a build.
    const isGenerated =
      entries.some(({ name }) => name === "CMakeFiles") && !entries.some(({ name }) => name === "CMakeLists.txt");

    for (const entry of entries) {
      const path = join(folder, entry.name);
      const isLink = entry.isSymbolicLink();
      // CMake keeps its own probes of the compilers there.
      if (entry.name === "CMakeFiles") continue;
      if (entry.name.startsWith(".")) continue;
      if (!(isLink || entry.isDirectory() || hasSourceName(path))) {
        if (!isBuildFile(path)) this.others.set(path, () => isUnwanted(path, false));
        else if (!isGenerated && !isUnwanted(path, false)) this.files.add(path);
        continue;
      }
      try {
        const real = isLink ? realpathSync(path) : path;
        const isFolder = (isLink ? statSync(real) : entry).isDirectory();
        if (!isFolder && !hasSourceName(path)) continue;
        if (isLink && !isFolder) memo(this.links, real, () => []).push(path);
        const leadsBack = isLink && isFolder && isInside(folder, real);
        if (isUnwanted(path, isFolder) || (isLink && isUnwanted(real, isFolder))) {
          if (!leadsBack) this.leaveOut(real, isFolder);
        } else if (leadsBack) throw new SkipError("link-to-parent", "it is a link to a folder that holds it");
        else if (isFolder) this.search(real, rules);
        else this.files.add(real);
      } catch (error) {
        // Links to build products often dangle, and only one that is named like a source is missed.
        const isMissed = hasSourceName(path) || codeOf(error) !== "ENOENT";
        if (isMissed && !isUnwanted(path, false))
          this.skipped.push(skippedFile(path, isLink ? brokenLink(error) : error));
      }
    }
  }

  private leaveOut(path: string, isFolder: boolean): void {
    if (!isFolder) this.leftOut.add(path);
    else if (!this.#listed.has(path)) {
      this.#listed.add(path);
      try {
        for (const entry of readdirSync(path, { withFileTypes: true })) {
          if (entry.name.startsWith(".") || !(entry.isDirectory() || hasSourceName(entry.name))) continue;
          const inner = join(path, entry.name);
          if (entry.isDirectory() || entry.isFile()) this.leaveOut(inner, entry.isDirectory());
          // A build may gather links to the project's headers in a folder of its own.
          else if (existsSync(inner)) memo(this.links, realpathSync(inner), () => []).push(inner);
        }
      } catch {
        // Nobody asked for this folder, so it need not be readable.
      }
    }
  }
}

/** The named files and the sources in the named folders, each once. Links are followed; hidden entries are not. */
export function discover(settings: DiscoverySettings): Discovery {
  const search = new Search(settings);
  for (const path of settings.paths) search.addNamed(path);
  return search;
}
