import { memo } from "../memo.ts";
import { enclosingBranches } from "../syntax/directives.ts";
import type { Place, SourceFile } from "../syntax/model.ts";
import { type IncludeResolver, includesOf } from "./includes.ts";

/** Each set can be as large as the project, so past this many bytes they are computed anew. */
const MOST_CACHED_BYTES = 64 * 1024 * 1024;

/** A set of the project's paths, one bit each. */
export class PathSet implements Iterable<string> {
  constructor(
    private readonly bits: Uint8Array,
    readonly size: number,
    /** The members of a small set, in order, so that a walk over it need not read every byte. */
    private readonly few: Uint32Array | undefined,
    private readonly paths: readonly string[],
    private readonly ids: ReadonlyMap<string, number>,
  ) {}

  has(path: string): boolean {
    const id = this.ids.get(path);
    return id !== undefined && ((this.bits[id >> 3] ?? 0) & (1 << (id & 7))) !== 0;
  }

  *[Symbol.iterator](): Iterator<string> {
    if (this.few) for (const id of this.few) yield this.paths[id] as string;
    else
      for (let byte = 0; byte < this.bits.length; byte++)
        for (let rest = this.bits[byte] ?? 0; rest !== 0; rest &= rest - 1)
          yield this.paths[byte * 8 + 31 - Math.clz32(rest & -rest)] as string;
  }
}

/** Which files include which, whatever `#if`s stand around the `#include`s. */
export class IncludeGraph {
  readonly #paths: readonly string[];
  readonly #ids: ReadonlyMap<string, number>;
  readonly #included: readonly (readonly number[])[];
  readonly #includers: number[][];
  readonly #upward = new Map<string, PathSet>();
  readonly #sharing = new Map<string, PathSet>();
  readonly #positionsByPath = new WeakMap<readonly unknown[], Map<string, number[]>>();

  constructor(
    files: readonly SourceFile[],
    private readonly resolver: IncludeResolver,
  ) {
    this.#paths = files.map(({ path }) => path);
    this.#ids = new Map(this.#paths.map((path, id) => [path, id]));
    this.#included = files.map((file) => {
      const targets: number[] = [];
      for (const include of includesOf(file))
        for (const path of resolver.resolve(file.path, include))
          if (this.#ids.has(path)) targets.push(this.#ids.get(path) as number);
      return targets;
    });
    this.#includers = files.map(() => []);
    for (const [id, targets] of this.#included.entries())
      for (const target of targets) this.#includers[target]?.push(id);
  }

  /** The paths of the file and of all that include it, directly or not. */
  includersOf({ path }: SourceFile): PathSet {
    return this.#upward.get(path) ?? this.remember(this.#upward, path, [this.#includers]);
  }

  /** The paths of all files that some translation unit may hold together with this one. */
  unitMatesOf({ path }: SourceFile): PathSet {
    return this.#sharing.get(path) ?? this.remember(this.#sharing, path, [this.#includers, this.#included]);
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
    return (
      first === second || (this.#sharing.get(first.path)?.has(second.path) ?? this.unitMatesOf(second).has(first.path))
    );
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

  /** All that is reached from the path along each kind of edge in turn. */
  private remember(
    cache: Map<string, PathSet>,
    path: string,
    steps: readonly (readonly (readonly number[])[])[],
  ): PathSet {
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
    for (const edges of steps) for (const id of reached) for (const next of edges[id] ?? []) add(next);
    if (cache.size * bits.length > MOST_CACHED_BYTES) cache.clear();
    const few = reached.length * 16 < bits.length ? Uint32Array.from(reached).sort() : undefined;
    const set = new PathSet(bits, reached.length, few, this.#paths, this.#ids);
    cache.set(path, set);
    return set;
  }
}
