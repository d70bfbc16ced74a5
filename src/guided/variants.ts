// Units of the build with macros set otherwise, for another GPU, standard or include folder, or for a source that it
// leaves out, and what clang makes of the changes in them.
import { writeFileSync } from "node:fs";
import { memo } from "../memo.ts";
import type { Project } from "../project/project.ts";
import { displayPath } from "../text/paths.ts";
import type { Clang } from "../toolchain/clang.ts";
import { type Compilation, frontEnd, offloads, passesOf } from "../toolchain/compilation.ts";
import { withGpu, withMacro, withStandard } from "../toolchain/macro-flags.ts";
import type { Overlay } from "../toolchain/overlay.ts";
import type { CompilerError } from "../toolchain/parse-diagnostics.ts";
import type { Unit } from "../toolchain/unit.ts";
import type { Blame, Culprit } from "./blame.ts";
import type { CallProbe } from "./call-probes.ts";
import type { Checks } from "./checks.ts";
import { newErrors } from "./errors.ts";
import { type LeftOutSource, leftOutSources, withSource } from "./left-out-sources.ts";
import { GPU_MACRO, type Setting, STANDARD_MACRO } from "./macro-tests.ts";
import { type Configuration, flagOf, otherConfigurations, STANDARD_FLAG } from "./other-configurations.ts";
import { type OtherFolder, otherFolders, withFolder } from "./other-folders.ts";
import { SilentCalls } from "./silent-calls.ts";

export interface Variant {
  readonly unit: Unit;
  /** The build's unit that it is made from. */
  readonly base: Unit;
  /** The flags that make it, or the path of the source. */
  readonly flag: string;
  /** How a message names it. */
  readonly name: string;
}

/** The compiles of other configurations, each by the flag or the source that makes it. */
export interface OtherChecks {
  readonly passed: readonly string[];
  readonly untried: readonly string[];
}

type Attempt = Configuration | LeftOutSource | OtherFolder;

function labelOf(attempt: Attempt): string {
  if ("folder" in attempt) return `-I${displayPath(attempt.folder)}`;
  return "path" in attempt ? displayPath(attempt.path) : flagOf(attempt);
}

/** The two take turns, so that neither uses up the limit. */
const inTurns = (first: readonly Attempt[], second: readonly Attempt[]): Attempt[] =>
  Array.from({ length: Math.max(first.length, second.length) }, (_, at) => [first[at] ?? [], second[at] ?? []]).flat(2);

/** A small build can afford more than one for each unit. */
const FEWEST = 8;
/** A unit counts once for each such part of its code. That stands for its compile time, which varies from run to run. */
const BYTES_PER_TRY = 1e6;

/** As many as cost what the `affected` units do. */
export function affordable<Try extends { readonly unit: Unit }>(
  all: readonly Try[],
  affected: readonly Unit[],
  sizes: ReadonlyMap<Unit, number>,
): Try[] {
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
  /** The own files that clang has compiled in some variant. */
  readonly compiled = new Set<string>();
  /** The same objects in each round, since results are remembered by unit and by pass. */
  readonly #known = new Map<Unit, Map<string, Variant>>();
  readonly #passes = new Map<Unit, Compilation[]>();
  /** The build's units that read an edited file. */
  #affected: ReadonlySet<Unit> = new Set();
  readonly #silentCalls: SilentCalls;

  constructor(
    private readonly clang: Clang,
    private readonly checks: Checks,
    private readonly most: number | undefined,
    probes: readonly CallProbe[],
  ) {
    this.#silentCalls = new SilentCalls(
      probes.filter(({ isOnlyNoted }) => !isOnlyNoted),
      checks,
      clang,
    );
  }

  /** `readers` has the own files that each unit reads, and `edited` the original texts. */
  choose(
    project: Project,
    units: readonly Unit[],
    readers: ReadonlyMap<Unit, ReadonlySet<string>>,
    edited: ReadonlyMap<string, string>,
    sizes: ReadonlyMap<Unit, number> = new Map(),
  ): { tried: Variant[]; untried: string[] } {
    if (this.most === 0) return { tried: [], untried: [] };
    const affected = [...readers].flatMap(([unit, files]) => ([...files].some((path) => edited.has(path)) ? unit : []));
    this.#affected = new Set(affected);
    const sources = leftOutSources(project, units, readers, [...edited.keys()]);
    const sharing = sources.filter(({ sharesEdits }) => sharesEdits);
    const all = [
      ...inTurns(otherConfigurations(project, readers, edited), sharing),
      ...otherFolders(project, readers, [...edited.keys()]),
      ...sources.filter(({ sharesEdits }) => !sharesEdits),
    ];
    const tried = new Set(this.most === undefined ? affordable(all, affected, sizes) : all.slice(0, this.most));
    return {
      tried: [...tried].map((each) => this.#variantOf(each)),
      untried: all.filter((each) => !tried.has(each)).map(labelOf),
    };
  }

  /**
   * Whether clang compiles the variant with the changes, or else those to blame. There are none if it refuses the
   * original too, or reads no change.
   */
  async judge({ unit, base }: Variant, original: Overlay, current: Overlay, blame: Blame): Promise<true | Culprit[]> {
    if (!offloads(unit)) return [];
    const passes = memo(this.#passes, unit, () => passesOf({ ...unit, architectures: unit.architectures.slice(-1) }));
    if (!this.#affected.has(base) && !(await this.#readsEdits(passes, current))) return [];
    const firstFailure = async (version: Overlay): Promise<[Compilation, readonly CompilerError[]] | undefined> => {
      for (const pass of passes) {
        const { errors } = await this.checks.result(pass, version, "code");
        if (errors.length > 0) return [pass, errors];
      }
      return undefined;
    };
    const failure = await firstFailure(current);
    if (!failure) {
      for (const pass of passes) {
        const calls = await this.#silentCalls.inPass(pass, current);
        if (calls.length === 0 || (await firstFailure(original))) continue;
        const culprit = await this.#bringerOf(calls, pass, original, blame);
        if (culprit) return [culprit];
      }
      for (const pass of passes)
        for (const path of this.checks.known(pass, current, "code")?.files ?? []) this.compiled.add(path);
      return true;
    }
    return (await firstFailure(original)) ? [] : blame.culprits(...failure, []);
  }

  /** The change that gives the pass one of these calls, which the repairs for the build's configuration do not reach. */
  async #bringerOf(
    calls: readonly CompilerError[],
    pass: Compilation,
    original: Overlay,
    blame: Blame,
  ): Promise<Culprit | undefined> {
    const before = await this.#silentCalls.inPass(pass, original);
    const [error] = newErrors(calls, before);
    if (!error) return undefined;
    const change = await blame.firstWith(pass, async (version) => {
      await this.checks.result(pass, version, "syntax");
      return newErrors(await this.#silentCalls.inPass(pass, version), before).length > 0;
    });
    return { change, pass, error, isSilent: true };
  }

  async #readsEdits(passes: readonly Compilation[], current: Overlay): Promise<boolean> {
    for (const pass of passes) {
      const { files } = await this.checks.result(pass, current, "includes");
      if ([...files].some((path) => current.texts.has(path))) return true;
    }
    return false;
  }

  #variantOf(attempt: Attempt): Variant {
    const { unit: base } = attempt;
    const flag = labelOf(attempt);
    return memo(
      memo(this.#known, base, () => new Map()),
      flag,
      () =>
        "path" in attempt
          ? {
              unit: withSource(base, attempt.path),
              base,
              flag,
              name: `${flag} with the flags of ${displayPath(base.file)}`,
            }
          : {
              unit:
                "folder" in attempt
                  ? withFolder(base, attempt.folder)
                  : attempt.settings.reduce((unit, setting) => this.#unitWith(unit, setting), base),
              base,
              flag,
              name: `${displayPath(base.file)} with ${flag}`,
            },
    );
  }

  #unitWith(unit: Unit, { macro, value }: Setting): Unit {
    if (macro === GPU_MACRO && value) return { ...unit, architectures: [value], command: withGpu(unit.command, value) };
    if (macro === STANDARD_MACRO && value) {
      const flags = [...unit.flags.filter((flag) => !STANDARD_FLAG.test(flag)), `-std=${value}`];
      return { ...unit, flags, command: withStandard(unit.command, value) };
    }
    // clang reads its own CUDA headers first, which the macro might break.
    const header = this.clang.runner.scratch("macro.h");
    writeFileSync(header, `#undef ${macro}\n${value === undefined ? "" : `#define ${macro} ${value}\n`}`);
    const flags = [...frontEnd(`-include${header}`), ...unit.flags];
    return { ...unit, flags, command: withMacro(unit.command, macro, value) };
  }
}
