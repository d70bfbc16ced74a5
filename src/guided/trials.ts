// Changes that the text cannot prove harmless stay if every unit that reads them compiles to the same code.
import type { AppliedChange } from "../engine/applied-change.ts";
import { displayPath } from "../text/paths.ts";
import type { Compilation } from "../toolchain/compilation.ts";
import type { Overlay } from "../toolchain/overlay.ts";
import { firstBad } from "./bisect.ts";
import type { Checks } from "./checks.ts";
import { altersCode, type ClangCodes, leftAsItIs } from "./clang-codes.ts";
import type { History } from "./history.ts";
import type { Verdict } from "./verdicts.ts";

export class Trials {
  /** `base` is the version without any trial. */
  constructor(
    private readonly passes: readonly Compilation[],
    private readonly base: Overlay,
    private readonly checks: Checks,
    private readonly codes: ClangCodes,
  ) {}

  /** Some of the trials that fail, or none if all hold. */
  async failed(history: History): Promise<Verdict[]> {
    const trials = history.changes.filter(({ isTrial }) => isTrial);
    if (trials.length === 0) return [];
    await Promise.all(this.passes.map((pass) => this.checks.result(pass, this.base, "includes")));
    const readBy = (pass: Compilation): AppliedChange[] =>
      trials.filter(({ paths }) => paths.some((path) => this.#filesOf(pass).has(path)));
    const read = new Set(this.passes.flatMap(readBy));
    const unread = trials.filter((change) => !read.has(change));
    if (unread.length > 0)
      return unread.map((change) => [change, leftAsItIs("unread", "no unit of the build reads it")]);
    // Units mostly fail for the same trials, so a few at a time spare the others their search.
    const { jobs } = this.codes;
    for (let start = 0; start < this.passes.length; start += jobs) {
      const some = this.passes.slice(start, start + jobs);
      const verdicts = (await Promise.all(some.map((pass) => this.#judge(pass, readBy(pass), history)))).flat();
      if (verdicts.length > 0) return verdicts;
    }
    return [];
  }

  #filesOf(pass: Compilation): ReadonlySet<string> {
    return this.checks.known(pass, this.base, "includes")?.files ?? new Set();
  }

  #codeOf(pass: Compilation, version: Overlay): Promise<string | undefined> {
    return this.codes.of(pass, this.#filesOf(pass), version);
  }

  async #judge(pass: Compilation, trials: readonly AppliedChange[], history: History): Promise<Verdict[]> {
    if (trials.length === 0) return [];
    const unit = displayPath(pass.unit.file);
    const upTo = (index: number): Overlay =>
      history.version(history.changes.indexOf(trials[index] as AppliedChange) + 1);
    const current = history.version(history.changes.length);
    const [before, after] = await Promise.all([this.base, current].map((version) => this.#codeOf(pass, version)));
    if (before === undefined)
      return trials.map((change) => [
        change,
        leftAsItIs("unit-fails", `clang refuses ${unit} without it, and so cannot judge it`),
      ]);
    if (before === after) return [];

    const failure = altersCode(pass);
    const { errors } = after === undefined ? await this.checks.aside(pass, current) : { errors: [] };
    const located = errors.flatMap((error) => {
      const writers = [error, ...error.notes].flatMap(({ at }) =>
        at
          ? history
              .written(at.path)
              .filter(({ change, start, end }) => change.isTrial && start <= at.start && at.start < end)
          : [],
      );
      return writers[0]?.change ?? [];
    });
    if (located.length > 0) return located.map((change) => [change, failure]);

    const bad = await firstBad(trials.length, async (index) => (await this.#codeOf(pass, upTo(index))) !== before);
    return [[trials[bad] as AppliedChange, failure]];
  }
}
