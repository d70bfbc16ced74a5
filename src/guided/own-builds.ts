// What the build's own compilers, nvcc and the host's, make of a version of the sources.
import { rmSync } from "node:fs";
import { dirname } from "node:path";
import pLimit, { type LimitFunction } from "p-limit";
import { memo } from "../memo.ts";
import { type BuildMode, buildInMirror } from "../toolchain/build-compiler.ts";
import { type Symbols, symbolsOf } from "../toolchain/generated-code.ts";
import { Mirror } from "../toolchain/mirror.ts";
import type { Overlay } from "../toolchain/overlay.ts";
import { readsAlike } from "../toolchain/own-text.ts";
import type { Runner } from "../toolchain/process.ts";
import { startingFoldersOf } from "../toolchain/system-headers.ts";
import type { Unit } from "../toolchain/unit.ts";

export interface OwnBuild {
  /** Absent if the unit compiles. */
  readonly error?: string;
  /** Empty unless the mode is `assembly`. */
  readonly symbols: Symbols;
  /** How many bytes of PTX and assembly the symbols come from. */
  readonly size: number;
  /** The edited files that it read. */
  readonly read: readonly string[];
}

interface Lane {
  readonly root: string;
  readonly inTurn: LimitFunction;
  mirror?: Mirror;
}

/** A mirror shows one version at a time, so each job has its own. A unit keeps to one, since paths show in its code. */
export class OwnBuilds {
  /** How often a compiler ran. */
  count = 0;
  readonly #lanes: readonly Lane[];
  readonly #assigned = new Map<Unit, Lane>();
  readonly #done = new Map<
    Unit,
    { mode: BuildMode; version: Overlay; build: OwnBuild; shown: ReadonlySet<string> }[]
  >();
  #edited: ReadonlySet<string> = new Set();
  #folders: ReadonlySet<string> = new Set();

  constructor(private readonly runner: Runner) {
    this.#lanes = Array.from({ length: runner.jobs }, () => ({ root: runner.scratch("mirror"), inTurn: pLimit(1) }));
  }

  /** From now on, versions differ in the `edited` files, and the units read their own files among `read`. */
  prepare(edited: Iterable<string>, read: Iterable<string>, units: readonly Unit[]): void {
    this.#edited = new Set([...this.#edited, ...edited]);
    this.#folders = new Set([...[...read].map(dirname), ...startingFoldersOf(units)]);
    for (const lane of this.#lanes) {
      rmSync(lane.root, { recursive: true, force: true });
      lane.mirror = undefined;
    }
  }

  /** A result holds for every version in which the files that the compiler may have read are the same. */
  async of(unit: Unit, version: Overlay, mode: BuildMode): Promise<OwnBuild> {
    const done = memo(this.#done, unit, () => []);
    const known = done.find(
      (each) =>
        each.mode === mode &&
        [...this.#edited].every(
          (path) =>
            each.version.texts.get(path) === version.texts.get(path) ||
            (each.shown.has(path) && !each.build.read.includes(path)),
        ),
    );
    if (known) return known.build;
    const build = await this.afresh(unit, version, mode);
    done.push({ mode, version, build, shown: this.#edited });
    return build;
  }

  /** Every build of the unit must be asked for inside `task`. */
  whenFree(unit: Unit, task: () => Promise<void>): Promise<void> {
    return this.#laneOf(unit).inTurn(task);
  }

  async afresh(unit: Unit, version: Overlay, mode: BuildMode): Promise<OwnBuild> {
    const mirror = this.#mirrorOf(unit);
    mirror.show(version);
    this.count++;
    const { error, ptx, assembly, read, missed } = await buildInMirror(unit, mode, mirror, this.runner);
    return {
      error: missed ? `${missed} is included by an absolute path` : error,
      symbols: symbolsOf(mode === "assembly" ? ptx : [], assembly),
      size: [...ptx, assembly].reduce((sum, { length }) => sum + length, 0),
      read,
    };
  }

  /** Whether the compiler gets the same text from both. A unit that had to be compiled once is not asked again. */
  async readsAlike(unit: Unit, first: Overlay, second: Overlay): Promise<boolean> {
    return !this.#done.has(unit) && readsAlike(unit, [first, second], this.#mirrorOf(unit), this.runner);
  }

  #mirrorOf(unit: Unit): Mirror {
    const lane = this.#laneOf(unit);
    lane.mirror ??= new Mirror(lane.root, this.#edited, this.#folders);
    return lane.mirror;
  }

  #laneOf(unit: Unit): Lane {
    return memo(this.#assigned, unit, () => this.#lanes[this.#assigned.size % this.#lanes.length] as Lane);
  }
}
