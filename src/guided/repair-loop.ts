import type { Finding, UnitResult } from "../engine/change-set.ts";
import { isBuildFile } from "../engine/discover.ts";
import type { Checkpoint, Migration } from "../engine/migration.ts";
import { displayPath } from "../text/paths.ts";
import type { Clang } from "../toolchain/clang.ts";
import { type Compilation, goesToClang, offloads, passesOf } from "../toolchain/compilation.ts";
import type { Diagnostic } from "../toolchain/diagnostic.ts";
import { Overlay } from "../toolchain/overlay.ts";
import type { CompilerError } from "../toolchain/parse-diagnostics.ts";
import type { Progress } from "../toolchain/progress.ts";
import type { Unit } from "../toolchain/unit.ts";
import { Blame } from "./blame.ts";
import type { CallProbe } from "./call-probes.ts";
import { Checks } from "./checks.ts";
import { ClangCodes } from "./clang-codes.ts";
import { covering, errorKey, errorKind, type Failures, mergeErrors } from "./errors.ts";
import { History } from "./history.ts";
import type { OwnJudge } from "./own-judge.ts";
import { sourcesThatNeedNvccMacro } from "./plain-sources.ts";
import { unconfirmedAmong } from "./probes.ts";
import { remainingFindings } from "./remaining.ts";
import { Schedule } from "./schedule.ts";
import { SilentCalls } from "./silent-calls.ts";
import { StyleJudge } from "./style-judge.ts";
import { Trials } from "./trials.ts";
import { type OtherChecks, Variants } from "./variants.ts";
import { breaksClang, hidingInVain, misleadsClang, NO_USE, Origins, repeatedAmong, type Verdict } from "./verdicts.ts";

export interface RepairOutcome {
  /** The units for clang that the given files concern. */
  readonly units: readonly UnitResult[];
  readonly compilerRuns: number;
  /** Changed files that no unit reads, so that nothing has checked their edits. */
  readonly unchecked: readonly string[];
  /** Unchanged GPU sources that no unit reads, which clang may well refuse. */
  readonly unbuilt: readonly string[];
  readonly otherChecks: OtherChecks;
}

const MOST_ROUNDS = 200;
const GPU_SOURCE = /\.(?:cu|hip)$/;

/** Lets clang's errors drive a migration's repair rules, and takes back every change that does harm. */
export class RepairLoop {
  readonly #checks: Checks;
  /** Apart, since what only they read is still no part of the build. */
  readonly #otherChecks: Checks;
  readonly #codes: ClangCodes;
  readonly #styleJudge: StyleJudge;
  readonly #schedule: Schedule;
  readonly #original = new Overlay(new Map());
  readonly #checkpoints: Checkpoint[] = [];
  readonly #origins: Origins;
  readonly #variants: Variants;
  readonly #silentCalls: SilentCalls;
  #version = this.#original;
  /** Whether the rules that need no compiler have seen the latest repairs. */
  #isSettled = false;

  constructor(
    private readonly migration: Migration,
    clang: Clang,
    private readonly progress: Progress,
    callProbes: readonly CallProbe[],
    private readonly ownJudge: OwnJudge | undefined,
    mostConfigurations: number | undefined,
  ) {
    this.#origins = new Origins(migration.workspace);
    this.#checks = new Checks(clang, (path) => migration.workspace.owns(path));
    this.#otherChecks = new Checks(clang, (path) => migration.workspace.owns(path));
    this.#codes = new ClangCodes(this.#checks, clang);
    this.#styleJudge = new StyleJudge(this.#checks, this.#codes, progress);
    this.#variants = new Variants(clang, this.#otherChecks, mostConfigurations, callProbes);
    this.#silentCalls = new SilentCalls(callProbes, this.#checks, clang);
    this.#schedule = new Schedule(this.#checks, progress, (unit) => this.#isRepaired(unit));
  }

  async run(units: readonly Unit[]): Promise<RepairOutcome> {
    const { migration } = this;
    this.#checkpoints.push(migration.checkpoint());
    await this.#converge();
    await this.#schedule.start(units, this.#version, (path) => migration.workspace.owns(path));

    for (;;) {
      const failures = this.#schedule.failures(this.#version);
      const diagnostics = mergeErrors(new Map([...failures].filter(([{ unit }]) => this.#isRepaired(unit))));
      this.#origins.note(diagnostics);
      const open = await this.#offer(diagnostics);
      if (!open) {
        // One pass for each error shows what lies behind it; the other units wait until that is repaired too.
        await this.#schedule.compile("Checking the repairs", covering(failures, errorKey), this.#version, "code");
        continue;
      }
      // Rules that study the whole project are costly, so they see several rounds of repairs at once.
      if (!this.#isSettled) {
        const before = migration.applied.length;
        await this.#converge();
        if (migration.applied.length > before) continue;
      }
      const useless = this.#origins.uselessAmong(migration.applied, diagnostics);
      if (await this.#takeBack([...(await this.#harmful(failures)), ...useless])) continue;
      const next = await this.#schedule.next(this.#version);
      if (next.length > 0) {
        await this.#schedule.compile("Checking the other units", next, this.#version, "code");
        continue;
      }
      const silent = await this.#offer(await this.#silentCalls.find(this.#schedule.main, this.#version, this.progress));
      if (!silent || (await this.#takeBack(await this.#needless(failures)))) continue;
      if (await this.#takeBack(await this.#styleJudge.harmful(this.#history(), this.#version, this.#schedule.main)))
        continue;
      if (await this.#takeBack((await this.ownJudge?.harmful(this.#history(), this.#schedule.filesByUnit())) ?? []))
        continue;
      const { verdicts, otherChecks } = await this.#judgeOtherConfigurations(units);
      if (await this.#takeBack(verdicts)) continue;
      for (const finding of [...silent.values()].flat()) migration.report(finding);
      await this.#reportErrors(failures, diagnostics, open);
      const outcome = this.#finish(failures);
      if (migration.options.isWholeProgram) await this.#runTrials(units);
      const compilerRuns = this.#checks.count + this.#otherChecks.count + (this.ownJudge?.compilerRuns ?? 0);
      return { ...outcome, otherChecks, compilerRuns };
    }
  }

  /** What the rules leave open, or nothing if they have made changes. */
  async #offer(diagnostics: readonly Diagnostic[]): Promise<Map<Diagnostic, Finding[]> | undefined> {
    const { migration } = this;
    if (this.#checkpoints.length > MOST_ROUNDS) return new Map();
    const checkpoint = migration.checkpoint();
    const open = await migration.repair(diagnostics);
    if (migration.applied.length === checkpoint.applied.length) return open;
    this.#checkpoints.push(checkpoint);
    this.#isSettled = false;
    if (!(await this.#takeBack(repeatedAmong(migration.applied)))) this.#readVersion();
    return undefined;
  }

  async #runTrials(units: readonly Unit[]): Promise<void> {
    const { migration } = this;
    const trials = new Trials(units.filter(offloads).flatMap(passesOf), this.#version, this.#checks, this.#codes);
    this.#checkpoints.push(migration.checkpoint());
    migration.permissions.allowsTrials = true;
    migration.restore(migration.checkpoint());
    await this.#converge();
    const judged = async (): Promise<Verdict[]> =>
      (await this.progress("Trying splits", [trials.failed(this.#history())])).flat();
    while (await this.#takeBack(await judged()));
  }

  async #converge(): Promise<void> {
    await this.migration.converge();
    this.#isSettled = true;
    this.#readVersion();
  }

  #readVersion(): void {
    const changed = [...this.migration.workspace.documents].filter(
      ([, { original, source }]) => original.text !== source.text,
    );
    this.#version = new Overlay(new Map(changed.map(([path, { source }]) => [path, source.text])));
  }

  /** Goes back to before the first of the changes and on without them. Results for the same texts still hold. */
  async #takeBack(changes: readonly Verdict[]): Promise<boolean> {
    if (changes.length === 0) return false;
    const keys = new Set(changes.map(([{ key }]) => key));
    const first = this.migration.applied.findIndex(({ key }) => keys.has(key));
    for (const [change, refusal] of changes.toReversed()) {
      // Edits that are of no use for one error may be the cure for another.
      if (refusal === NO_USE) this.migration.permissions.veto(change, refusal);
      else this.migration.permissions.vetoEdits(change, refusal);
    }
    this.#checkpoints.length = this.#checkpoints.findLastIndex(({ applied }) => applied.length <= first) + 1;
    this.migration.restore(this.#checkpoints.at(-1) as Checkpoint);
    await this.#converge();
    return true;
  }

  async #harmful(failures: Failures): Promise<Verdict[]> {
    const { workspace } = this.migration;
    const edited = new Map([...failures].filter(([pass]) => this.#readsEdits(pass)));
    const passes = covering(edited, (error, { unit }) => unit.file + errorKind(error));
    await this.#schedule.compile("Compiling the originals of failing units", passes, this.#original, "code");

    const blame = new Blame(this.#history(), this.#version, this.#checks, workspace);
    const originalErrors = (pass: Compilation): readonly CompilerError[] =>
      this.#checks.known(pass, this.#original, "code")?.errors ?? [];
    // Units that compiled, and now fail alike, share one search.
    const broken = new Map([...edited].filter(([pass]) => passes.includes(pass) && originalErrors(pass).length === 0));
    const searched = [...covering(broken, errorKind), ...passes.filter((pass) => !broken.has(pass))];
    const culprits = await Promise.all(
      searched.map((pass) => blame.culprits(pass, failures.get(pass) ?? [], originalErrors(pass))),
    );
    return culprits.flat().map((culprit) => breaksClang(culprit, displayPath(culprit.pass.unit.file)));
  }

  async #judgeOtherConfigurations(units: readonly Unit[]): Promise<{ verdicts: Verdict[]; otherChecks: OtherChecks }> {
    const { workspace } = this.migration;
    const [history, readers, label] = [this.#history(), this.#schedule.filesByUnit(), "Checking other configurations"];
    const edited = new Map(
      [...this.#version.texts.keys()].map((path) => [path, workspace.documents.get(path)?.original.text ?? ""]),
    );
    const { tried, untried } = this.#variants.choose(workspace.project, units, readers, edited, this.ownJudge?.sizes);
    const own = await this.ownJudge?.judgeAll(label, tried, history, readers);
    const verdicts = own?.verdicts ?? [];
    const blame = new Blame(history, this.#version, this.#otherChecks, workspace);
    const judgements = (verdicts.length > 0 ? [] : tried).map(async (variant) => {
      const outcome = await this.#variants.judge(variant, this.#original, this.#version, blame);
      if (outcome !== true)
        verdicts.push(
          ...outcome.map((culprit) => (culprit.isSilent ? misleadsClang : breaksClang)(culprit, variant.name)),
        );
      const check = own?.checks.get(variant.unit);
      return outcome === true || check === "code" || check === "compiles" ? variant.flag : [];
    });
    return { verdicts, otherChecks: { passed: (await this.progress(label, judgements)).flat(), untried } };
  }

  #history(): History {
    const { workspace, applied } = this.migration;
    return new History(applied, (path) => workspace.documents.get(path)?.original.text ?? "");
  }

  async #needless(failures: Failures): Promise<Verdict[]> {
    const failing = new Set([...failures.keys()].map(({ unit }) => unit.file));
    const { applied } = this.migration;
    const hidden = new Set(applied.flatMap(({ finding, cause }) => (finding.hidesCode && cause?.units) || []));
    const passes = this.#schedule.main.filter(({ unit }) => hidden.has(unit.file) && !failing.has(unit.file));
    // Where the original compiled, the hidden error is another change's, which must go instead.
    const originals = await Promise.all(passes.map((pass) => this.#checks.result(pass, this.#original, "code")));
    const gaining = new Set(passes.flatMap(({ unit }, index) => (originals[index]?.errors.length ? unit.file : [])));
    return [
      ...hidingInVain(applied, (unit) => gaining.has(unit)),
      ...(await unconfirmedAmong(this.#history(), this.#version, this.#schedule.main, this.#checks)),
    ];
  }

  async #reportErrors(
    failures: Failures,
    diagnostics: readonly Diagnostic[],
    open: ReadonlyMap<Diagnostic, Finding[]>,
  ): Promise<void> {
    const { workspace } = this.migration;
    const explained = await sourcesThatNeedNvccMacro(failures, this.#version, this.#checks, workspace);
    const others = diagnostics.filter(({ units }) => !units.every((unit) => explained.has(unit)));
    for (const finding of [...explained.values(), ...remainingFindings(others, open, workspace, this.#version)])
      this.migration.report(finding);
  }

  #finish(failures: Failures): Pick<RepairOutcome, "units" | "unchecked" | "unbuilt"> {
    // A finding without a safety is no change: it tells of code that an earlier run has hidden.
    const hiding = new Set(
      this.migration.findings
        .filter(({ hidesCode, fixed, safety }) => hidesCode && (fixed || !safety))
        .map(({ file }) => file),
    );
    const states = new Map<Unit, UnitResult["state"]>();
    for (const pass of this.#schedule.main) {
      const hides = [...(this.#checks.latest(pass)?.files ?? [])].some((path) => hiding.has(displayPath(path)));
      states.set(pass.unit, hides ? "hides-code" : (states.get(pass.unit) ?? "compiles"));
    }
    for (const { unit } of failures.keys()) if (states.has(unit)) states.set(unit, "fails");
    const { workspace } = this.migration;
    const isEdited = (path: string): boolean => this.#version.texts.has(path);
    const unread = [...workspace.documents.keys()].filter(
      (path) => workspace.owns(path) && !this.#checks.read.has(path),
    );
    return {
      units: [...states].map(([{ file }, state]) => ({ path: displayPath(file), state })),
      unchecked: unread.filter((path) => isEdited(path) && !isBuildFile(path) && !this.#variants.compiled.has(path)),
      unbuilt: unread.filter((path) => !isEdited(path) && GPU_SOURCE.test(path)),
    };
  }

  #isRepaired(unit: Unit): boolean {
    return goesToClang(unit) && (unit.language !== "sycl" || this.migration.options.target === "sycl");
  }

  #readsEdits(pass: Compilation): boolean {
    return [...(this.#checks.known(pass, this.#version, "syntax")?.files ?? [])].some((path) =>
      this.#version.texts.has(path),
    );
  }
}
