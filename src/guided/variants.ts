// Units of the build with one macro set otherwise or for another GPU, and what clang makes of the changes in them.
import { writeFileSync } from "node:fs";
import { memo } from "../memo.ts";
import type { Project } from "../project/project.ts";
import { displayPath } from "../text/paths.ts";
import { type Compilation, frontEnd, offloads, passesOf } from "../toolchain/compilation.ts";
import { withGpu, withMacro } from "../toolchain/macro-flags.ts";
import type { Overlay } from "../toolchain/overlay.ts";
import type { CompilerError } from "../toolchain/parse-diagnostics.ts";
import type { Runner } from "../toolchain/process.ts";
import type { Unit } from "../toolchain/unit.ts";
import type { Blame, Culprit } from "./blame.ts";
import type { Checks } from "./checks.ts";
import { type Configuration, flagOf, GPU_MACRO, otherConfigurations } from "./other-configurations.ts";

export interface Variant {
  readonly unit: Unit;
  /** The build's unit that it is made from. */
  readonly base: Unit;
  readonly flag: string;
  /** How a message names it. */
  readonly name: string;
}

/** The compiles of other configurations, each by the flag that makes it. */
export interface OtherChecks {
  readonly passed: readonly string[];
  readonly untried: readonly string[];
}

/** A small build can afford more than one for each unit. */
const FEWEST = 8;
/** A unit counts once for each such part of its code. That stands for its compile time, which varies from run to run. */
const BYTES_PER_TRY = 1e6;

/** As many as cost what the `affected` units do. */
export function affordable(
  all: readonly Configuration[],
  affected: readonly Unit[],
  sizes: ReadonlyMap<Unit, number>,
): Configuration[] {
  const costOf = (unit: Unit): number => Math.ceil((sizes.get(unit) || 1) / BYTES_PER_TRY);
  let left = Math.max(
    FEWEST,
    affected.reduce((sum, unit) => sum + costOf(unit), 0),
  );
  return all.filter(({ unit }) => {
    if (costOf(unit) > left) return false;
    left -= costOf(unit);
    return true;
  });
}

export class Variants {
  /** The same objects in each round, since results are remembered by unit and by pass. */
  readonly #known = new Map<Unit, Map<string, Variant>>();
  readonly #passes = new Map<Unit, Compilation[]>();

  constructor(
    private readonly runner: Runner,
    private readonly checks: Checks,
    private readonly most: number | undefined,
  ) {}

  /** `readers` has the own files that each unit reads, and `edited` the original texts. */
  choose(
    project: Project,
    readers: ReadonlyMap<Unit, ReadonlySet<string>>,
    edited: ReadonlyMap<string, string>,
    sizes: ReadonlyMap<Unit, number> = new Map(),
  ): { tried: Variant[]; untried: string[] } {
    if (this.most === 0) return { tried: [], untried: [] };
    const affected = [...readers].flatMap(([unit, files]) => ([...files].some((path) => edited.has(path)) ? unit : []));
    const all = otherConfigurations(project, readers, edited);
    const tried = new Set(this.most === undefined ? affordable(all, affected, sizes) : all.slice(0, this.most));
    return {
      tried: [...tried].map((each) => this.#variantOf(each)),
      untried: all.filter((each) => !tried.has(each)).map(flagOf),
    };
  }

  /** Whether clang compiles the variant, or else the changes to blame. There are none if it refuses the original too. */
  async judge({ unit }: Variant, original: Overlay, current: Overlay, blame: Blame): Promise<true | Culprit[]> {
    if (!offloads(unit)) return [];
    const passes = memo(this.#passes, unit, () => passesOf({ ...unit, architectures: unit.architectures.slice(-1) }));
    const firstFailure = async (version: Overlay): Promise<[Compilation, readonly CompilerError[]] | undefined> => {
      for (const pass of passes) {
        const { errors } = await this.checks.result(pass, version, "code");
        if (errors.length > 0) return [pass, errors];
      }
      return undefined;
    };
    const failure = await firstFailure(current);
    if (!failure) return true;
    return (await firstFailure(original)) ? [] : blame.culprits(...failure, []);
  }

  #variantOf(configuration: Configuration): Variant {
    const { unit: base } = configuration;
    const flag = flagOf(configuration);
    return memo(
      memo(this.#known, base, () => new Map()),
      flag,
      () => ({ unit: this.#unitOf(configuration), base, flag, name: `${displayPath(base.file)} with ${flag}` }),
    );
  }

  #unitOf({ unit, macro, value }: Configuration): Unit {
    if (macro === GPU_MACRO && value) return { ...unit, architectures: [value], command: withGpu(unit.command, value) };
    // clang reads its own CUDA headers first, which the macro might break.
    const header = this.runner.scratch("macro.h");
    writeFileSync(header, `#undef ${macro}\n${value === undefined ? "" : `#define ${macro} ${value}\n`}`);
    const flags = [...frontEnd(`-include${header}`), ...unit.flags];
    return { ...unit, flags, command: withMacro(unit.command, macro, value) };
  }
}
