// A split stands under a guard for clang, so only clang's own code can show that it does harm.
import pLimit from "p-limit";
import type { AppliedChange } from "../engine/applied-change.ts";
import { type Compilation, offloads } from "../toolchain/compilation.ts";
import type { Overlay } from "../toolchain/overlay.ts";
import type { Progress } from "../toolchain/progress.ts";
import { firstBad } from "./bisect.ts";
import type { Checks } from "./checks.ts";
import { altersCode, type ClangCodes } from "./clang-codes.ts";
import type { History } from "./history.ts";
import type { Verdict } from "./verdicts.ts";

/** Changes that are only style must leave clang's code as it is without them. */
export class StyleJudge {
  constructor(
    private readonly checks: Checks,
    private readonly codes: ClangCodes,
    private readonly progress: Progress,
  ) {}

  /** Some of those that alter it, or none if all hold. `current` is the last version of the history. */
  async harmful(history: History, current: Overlay, passes: readonly Compilation[]): Promise<Verdict[]> {
    const styles = history.intact(history.changes.filter(({ finding }) => finding.isStyle));
    if (styles.length === 0) return [];
    const plain = history.without(styles);
    const verdicts: Verdict[] = [];
    const judge = async (pass: Compilation): Promise<void> => {
      const { errors, files = new Set<string>() } = this.checks.known(pass, current, "code") ?? {};
      const read = styles.filter(({ paths }) => paths.some((path) => files.has(path)));
      // Units mostly fail for the same changes, so the first verdict spares the later ones their compiles.
      if (read.length === 0 || errors?.length || verdicts.length > 0) return;
      const before = await this.codes.of(pass, files, plain);
      const differs = async (version: Overlay): Promise<boolean> =>
        (await this.codes.of(pass, files, version)) !== before;
      if (before === undefined || !(await differs(current))) return;
      const bad = await firstBad(read.length, (index) => differs(history.without(read.slice(index + 1))));
      verdicts.push([read[bad] as AppliedChange, altersCode(pass)]);
    };
    const inTurn = pLimit(this.codes.jobs);
    const judgements = passes.filter(({ unit }) => offloads(unit)).map((pass) => inTurn(judge, pass));
    await this.progress("Checking the changes of style", judgements);
    return verdicts;
  }
}
