import { memo } from "../memo.ts";
import { enclosingBranches } from "../syntax/directives.ts";
import type { Place, SourceFile } from "../syntax/model.ts";
import { type Include, type IncludeResolver, includesOf } from "./includes.ts";
import { PathSet } from "./path-set.ts";

/** Each set can be as large as the project, so past this many bytes they are computed anew. */
const MOST_CACHED_BYTES = 64 * 1024 * 1024;

/** The files next to one, by their numbers. */
type Step = (id: number) => readonly number[];

const along =
  (edges: readonly (readonly number[])[]): Step =>
  (id) =>
    edges[id] ?? [];

function against(edges: readonly (readonly number[])[]): Step {
  const sources = edges.map((): number[] => []);
  for (const [id, targets] of edges.entries()) for (const target of targets) sources[target]?.push(id);
  return along(sources);
}

/** An `#include` that may mean several files. */
export interface Guess {
  readonly from: string;
  readonly name: string;
  readonly paths: readonly string[];
}

/** Which files include which, whatever `#if`s stand around the `#include`s. */
export class IncludeGraph {
  readonly #paths: readonly string[];
  readonly #ids: ReadonlyMap<string, number>;
  readonly #up: Step;
  /** These two follow only the `#include`s that mean one file. */
  readonly #surelyUp: Step;
  readonly #surelyDown: Step;
  /** For each file, what each of its `#include`s may mean. */
  readonly #meanings: readonly (readonly Guess[])[];
  /** For each file. */
  readonly #guesses: readonly (readonly Guess[])[];
  /** For each file, the `#include`s whose meaning depends on the unit's include path. */
  readonly #searched: readonly (readonly Guess[])[];
  readonly #searchedNames: ReadonlySet<string>;
  readonly #sharingAtHome = new Map<string, PathSet>();
  readonly #surelySharing = new Map<string, PathSet>();
  readonly #upward = new Map<string, PathSet>();
  readonly #sharing = new Map<string, PathSet>();
  readonly #positionsByPath = new WeakMap<readonly unknown[], Map<string, number[]>>();

  constructor(
    files: readonly SourceFile[],
    private readonly resolver: IncludeResolver,
    spellingsOf: (include: Include) => Include[],
  ) {
    this.#paths = files.map(({ path }) => path);
    this.#ids = new Map(this.#paths.map((path, id) => [path, id]));
    const meanings = files.map((file) =>
      includesOf(file).map((include) => ({
        from: file.path,
        name: include.name,
        paths: resolver.resolveAny(file.path, spellingsOf(include)),
      })),
    );
    this.#meanings = meanings;
    const edges = (counts: (each: Guess) => boolean): number[][] =>
      meanings.map((all) => this.idsOf(all.filter(counts).flatMap(({ paths }) => paths)));
    const certain = edges(({ paths }) => paths.length === 1);
    this.#guesses = meanings.map((all) => all.filter(({ paths }) => paths.length > 1));
    this.#searched = meanings.map((all) => all.filter(({ from, name }) => resolver.needsSearchPath(from, name)));
    this.#searchedNames = new Set(this.#searched.flat().map(({ name }) => name));
    this.#surelyDown = along(certain);
    this.#surelyUp = against(certain);
    this.#up = this.#guesses.some(({ length }) => length > 0) ? against(edges(() => true)) : this.#surelyUp;
  }

  /** The paths of the file and of all that include it, directly or not. */
  includersOf({ path }: SourceFile): PathSet {
    return this.#upward.get(path) ?? this.remember(this.#upward, path, [this.#up]);
  }

  /** The paths of all files that some translation unit may hold together with this one. */
  unitMatesOf(file: SourceFile): PathSet {
    const known = this.#sharing.get(file.path);
    if (known) return known;
    // One `#include` brings in one file, so where it leads to this one, the others that it may mean are absent.
    const meant = ({ paths }: Guess): readonly string[] =>
      paths.some((path) => this.includersOf(file).has(path)) ? [] : paths;
    const down: Step = (id) => {
      const guesses = this.#guesses[id] ?? [];
      return guesses.length > 0
        ? [...this.#surelyDown(id), ...this.idsOf(guesses.flatMap(meant))]
        : this.#surelyDown(id);
    };
    return this.remember(this.#sharing, file.path, [this.#up, down]);
  }

  /** Whether `file` is `header`, or includes it directly or not. */
  includes(file: SourceFile, header: SourceFile): boolean {
    return this.includersOf(header).has(file.path);
  }

  /** Whether an `#include` above the place, and under no other `#if` than the place is, brings in `header`. */
  includesBefore({ file, start }: Place, header: SourceFile): boolean {
    const includers = this.includersOf(header);
    const around = enclosingBranches(file.branchAt(start));
    const meanings = this.#meanings[this.#ids.get(file.path) ?? -1];
    return includesOf(file).some(
      (include, index) =>
        include.directive.start < start &&
        enclosingBranches(include.directive.branch).every((branch) => around.includes(branch)) &&
        meanings?.[index]?.paths.some((path) => includers.has(path)),
    );
  }

  /** Whether some translation unit may hold both. This covers headers that rely on an umbrella header. */
  shareAUnit(first: SourceFile, second: SourceFile): boolean {
    return (
      first === second || (this.#sharing.get(first.path)?.has(second.path) ?? this.unitMatesOf(second).has(first.path))
    );
  }

  /** An `#include` that may mean several files, if the two share a unit only through such. */
  guessJoining(first: SourceFile, second: SourceFile): Guess | undefined {
    if (this.#up === this.#surelyUp || first === second || !this.shareAUnit(first, second)) return undefined;
    const sure =
      this.#surelySharing.get(first.path) ??
      this.remember(this.#surelySharing, first.path, [this.#surelyUp, this.#surelyDown]);
    if (sure.has(second.path)) return undefined;
    const leadsTo = ({ from, paths }: Guess, one: SourceFile, other: SourceFile): boolean =>
      this.unitMatesOf(other).has(from) && paths.some((path) => this.includersOf(one).has(path));
    const near = this.idsOf([...this.unitMatesOf(first), ...this.unitMatesOf(second)]);
    return [...new Set(near)]
      .sort((a, b) => a - b)
      .flatMap((id) => this.#guesses[id] ?? [])
      .find((guess) => leadsTo(guess, first, second) || leadsTo(guess, second, first));
  }

  /**
   * Whether the two share a unit only through a header that has a namesake beside `file`. Where each back end has its
   * folder, shared code means that namesake when it is compiled for `file`.
   */
  isOfOtherBackEnd(file: SourceFile, other: SourceFile): boolean {
    const atHome = (name: string): string | undefined => this.resolver.namesakeBeside(file.path, name);
    if (file === other || ![...this.#searchedNames].some(atHome) || !this.shareAUnit(file, other)) return false;
    const down: Step = (id) => {
      const replaced = (this.#searched[id] ?? []).filter(({ name }) => atHome(name));
      const dropped = this.idsOf(replaced.flatMap(({ paths }) => paths));
      const guessed = this.idsOf((this.#guesses[id] ?? []).flatMap(({ paths }) => paths));
      const kept = [...this.#surelyDown(id), ...guessed].filter((each) => !dropped.includes(each));
      return [...kept, ...this.idsOf(replaced.flatMap(({ name }) => atHome(name) ?? []))];
    };
    const mates = this.#sharingAtHome.get(file.path) ?? this.remember(this.#sharingAtHome, file.path, [this.#up, down]);
    return !mates.has(other.path);
  }

  /**
   * The places that share a unit with the file, in their order. A long list is indexed by file, so that a common name
   * costs no more than a rare one; it must not change afterwards.
   */
  inSight<T extends { readonly file: SourceFile }>(places: readonly T[], file: SourceFile): T[] {
    if (places.length === 0) return [];
    const mates = this.unitMatesOf(file);
    if (places.length <= mates.size || mates.size === 0)
      return places.filter((place) => place.file === file || mates.has(place.file.path));
    const byPath = memo(this.#positionsByPath, places, () => {
      const positions = new Map<string, number[]>();
      for (const [position, place] of places.entries()) memo(positions, place.file.path, () => []).push(position);
      return positions;
    });
    return [...mates]
      .flatMap((path) => byPath.get(path) ?? [])
      .sort((a, b) => a - b)
      .map((position) => places[position] as T);
  }

  /** The files in the project's order. */
  inOrder(files: Iterable<SourceFile>): SourceFile[] {
    return [...files].sort((a, b) => (this.#ids.get(a.path) ?? 0) - (this.#ids.get(b.path) ?? 0));
  }

  private idsOf(paths: readonly string[]): number[] {
    return paths.flatMap((path) => this.#ids.get(path) ?? []);
  }

  /** All that is reached from the path along each kind of edge in turn. */
  private remember(cache: Map<string, PathSet>, path: string, steps: readonly Step[]): PathSet {
    const bits = new Uint8Array((this.#paths.length + 7) >> 3);
    const reached: number[] = [];
    const add = (id: number): void => {
      const byte = bits[id >> 3] ?? 0;
      if (byte & (1 << (id & 7))) return;
      bits[id >> 3] = byte | (1 << (id & 7));
      reached.push(id);
    };
    const start = this.#ids.get(path);
    if (start !== undefined) add(start);
    for (const step of steps) for (const id of reached) for (const next of step(id)) add(next);
    if (cache.size * bits.length > MOST_CACHED_BYTES) cache.clear();
    const few = reached.length * 16 < bits.length ? Uint32Array.from(reached).sort() : undefined;
    const set = new PathSet(bits, reached.length, few, this.#paths, this.#ids);
    cache.set(path, set);
    return set;
  }
}
