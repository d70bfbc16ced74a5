// Lets the compilers that built the code judge the changes: each unit must still compile, and to the same code.
import type { AppliedChange } from "../engine/applied-change.ts";
import type { Refusal } from "../engine/refusals.ts";
import type { Side } from "../project/passes.ts";
import { displayPath } from "../text/paths.ts";
import { type BuildMode, buildCompilerName, findBuildCompiler, refusesWarnings } from "../toolchain/build-compiler.ts";
import { sameCode } from "../toolchain/generated-code.ts";
import type { Overlay } from "../toolchain/overlay.ts";
import type { Runner } from "../toolchain/process.ts";
import type { Progress } from "../toolchain/progress.ts";
import type { Unit } from "../toolchain/unit.ts";
import { firstBad } from "./bisect.ts";
import type { History } from "./history.ts";
import { type OwnBuild, OwnBuilds } from "./own-builds.ts";
import type { Variant } from "./variants.ts";
import type { Verdict } from "./verdicts.ts";

/**
 * How far a unit's own compiler has checked the changes. `unseen`: its preprocessor gives the same text as before.
 * `none`: it is missing, or refuses the original.
 */
export type OwnCheck = "unseen" | "code" | "compiles" | "none";

/** The own files that each unit reads. */
type Readers = ReadonlyMap<Unit, ReadonlySet<string>>;

/** A unit, and what its compiler makes of the sources after so many of the changes that concern it. */
interface Subject {
  readonly unit: Unit;
  /** How a message names it. */
  readonly name: string;
  readonly changes: readonly AppliedChange[];
  after(count: number): Promise<OwnBuild>;
}

const isBuiltByOwnCompiler = ({ language, command }: Unit): boolean =>
  command.driver === "nvcc" || (language === "plain" && command.driver === "gnu");

const breaksBuild = ({ unit, name }: Subject, error: string): Refusal => ({
  reason: "breaks-build",
  because: `${buildCompilerName(unit)} then refuses ${name}: ${error}`,
  help: "Make the change by hand, along with what that error asks for.",
});

const changesCode = ({ unit, name }: Subject): Refusal => ({
  reason: "changes-code",
  because: `${buildCompilerName(unit)} would compile ${name} to other code`,
  help: "Make a change by hand that keeps the meaning. If this one does, run again with --clang-only.",
});

export class OwnJudge {
  /** For each unit that reads an edited file. */
  checks: ReadonlyMap<Unit, OwnCheck> = new Map();
  /** How many bytes of code each unit that was judged compiles to. */
  readonly sizes = new Map<Unit, number>();
  readonly #builds: OwnBuilds;

  constructor(
    runner: Runner,
    private readonly progress: Progress,
    private readonly keepsCode: (change: AppliedChange, side: Side) => boolean,
  ) {
    this.#builds = new OwnBuilds(runner);
  }

  get compilerRuns(): number {
    return this.#builds.count;
  }

  /** Some of the changes that do harm, or none if all hold. */
  async harmful(history: History, readers: Readers): Promise<Verdict[]> {
    const edited = new Set(history.changes.flatMap(({ paths }) => paths));
    const concerned = [...readers].filter(([, files]) => [...files].some((path) => edited.has(path)));
    const subjects = concerned.map(([unit]) => ({ unit, base: unit, name: displayPath(unit.file) }));
    const { checks, verdicts } = await this.judgeAll("Checking with the build's compilers", subjects, history, readers);
    this.checks = checks;
    return verdicts;
  }

  async judgeAll(
    label: string,
    all: readonly Omit<Variant, "flag">[],
    history: History,
    readers: Readers,
  ): Promise<{ checks: Map<Unit, OwnCheck>; verdicts: Verdict[] }> {
    const subjects = all.filter(({ unit }) => isBuiltByOwnCompiler(unit));
    this.#builds.prepare(
      history.changes.flatMap(({ paths }) => paths),
      subjects.flatMap(({ base }) => [...(readers.get(base) ?? [])]),
      subjects.map(({ unit }) => unit),
    );
    const current = history.version(history.changes.length);
    const checks = new Map<Unit, OwnCheck>();
    const verdicts: Verdict[] = [];
    // Units mostly fail for the same changes, so the first verdict spares the later ones their compiles.
    const judgements = subjects.map(({ unit, name }) =>
      this.#builds.whenFree(unit, async () => {
        if (verdicts.length > 0) return;
        const outcome = await this.#judge(unit, name, history, current);
        if (typeof outcome === "string") checks.set(unit, outcome);
        else verdicts.push(...outcome);
      }),
    );
    await this.progress(label, judgements);
    return { checks, verdicts };
  }

  /** The changes that harm the unit, or else how far it was checked. */
  async #judge(unit: Unit, name: string, history: History, current: Overlay): Promise<Verdict[] | OwnCheck> {
    const original = history.version(0);
    if (!findBuildCompiler(unit)) return "none";
    // Some warnings turn on comments and on the layout.
    if (!refusesWarnings(unit) && (await this.#builds.readsAlike(unit, original, current))) return "unseen";
    const mode = await this.#modeFor(unit, original);
    if (!mode) return "none";
    const compiles = async (version: Overlay): Promise<boolean> =>
      (await this.#builds.of(unit, version, "as-is")).error === undefined;
    // The assembly is made without warnings, so it does not show one that stops the build.
    const isBroken = refusesWarnings(unit) && !(await compiles(current)) && (await compiles(original));
    return this.#judgeIn(isBroken ? "as-is" : mode, unit, name, history, current);
  }

  async #judgeIn(
    mode: BuildMode,
    unit: Unit,
    name: string,
    history: History,
    current: Overlay,
  ): Promise<Verdict[] | OwnCheck> {
    const original = history.version(0);
    const check = mode === "assembly" ? "code" : "compiles";
    const before = await this.#builds.of(unit, original, mode);
    const after = await this.#builds.of(unit, current, mode);
    this.sizes.set(unit, before.size);
    const read = new Set([...before.read, ...after.read]);
    const changes = history.changes.filter(({ paths }) => paths.some((path) => read.has(path)));
    const subject: Subject = {
      unit,
      name,
      changes,
      after: (count) =>
        this.#builds.of(unit, history.version(history.changes.indexOf(changes[count - 1] as AppliedChange) + 1), mode),
    };
    if (after.error !== undefined) return changes.length > 0 ? [await firstToBreak(subject, after.error)] : check;
    for (const side of ["host", "device"] as const) {
      if (sameCode(before.symbols, after.symbols, side) || !changes.some((each) => this.keepsCode(each, side)))
        continue;
      if (!sameCode(before.symbols, (await this.#builds.afresh(unit, original, mode)).symbols)) return "compiles";
      const changing = await this.#changingCode(subject, side, 0, changes.length);
      if (changing.length > 0) return changing.map((change) => [change, changesCode(subject)]);
    }
    return check;
  }

  /** Some code compiles only with distinct line numbers. */
  async #modeFor(unit: Unit, original: Overlay): Promise<BuildMode | undefined> {
    for (const mode of ["assembly", "as-is"] as const)
      if ((await this.#builds.of(unit, original, mode)).error === undefined) return mode;
    return undefined;
  }

  /** Those of the changes from `start` to `end` that alter that side's code and should not. The unit compiles at both ends. */
  async #changingCode(subject: Subject, side: Side, start: number, end: number): Promise<AppliedChange[]> {
    const { changes, after } = subject;
    const keepsCode = (change: AppliedChange): boolean => this.keepsCode(change, side);
    const suspects = changes.slice(start, end).filter(keepsCode);
    if (suspects.length === 0 || sameCode((await after(start)).symbols, (await after(end)).symbols, side)) return [];
    // A cut between the changes that may alter the code and the others clears many at once.
    const isBorder = (cut: number): boolean =>
      keepsCode(changes[cut - 1] as AppliedChange) !== keepsCode(changes[cut] as AppliedChange);
    const offCentre = (cut: number): number => Math.abs(2 * cut - start - end);
    const cuts = Array.from({ length: end - start - 1 }, (_, index) => start + 1 + index).sort(
      (a, b) => Number(isBorder(b)) - Number(isBorder(a)) || offCentre(a) - offCentre(b),
    );
    for (const cut of cuts)
      if ((await after(cut)).error === undefined)
        return [
          ...(await this.#changingCode(subject, side, start, cut)),
          ...(await this.#changingCode(subject, side, cut, end)),
        ];
    return suspects;
  }
}

/** A change may need a later one to compile, so only an error like the last version's counts. */
async function firstToBreak(subject: Subject, error: string): Promise<Verdict> {
  const { changes, after } = subject;
  const shape = (message: string | undefined): string | undefined => message?.replace(/\d+/g, "");
  const bad = await firstBad(changes.length, async (index) => shape((await after(index + 1)).error) === shape(error));
  return [changes[bad] as AppliedChange, breaksBuild(subject, error)];
}
