import { memo } from "../memo.ts";
import type { Range } from "../syntax/evaluate.ts";
import type { Place } from "../syntax/model.ts";
import { lastStartingBy } from "../text/span.ts";
import { macrosOf } from "./macro-definition.ts";
import { type Pass, TARGETS } from "./passes.ts";

/** What is known of macros, by the text of each use in a condition. */
export type Values = Map<string, Range>;

const COMPILERS: readonly Pass["compiler"][] = [...TARGETS, "nvcc", "plain"];

/** The values that views without assumptions share. They agree until a file changes a macro. */
export class MacroValues {
  readonly #byPath = new Map<string, Map<number, Values>>();

  at({ file, start }: Place, { compiler, side }: Pass): Values {
    const stretch = lastStartingBy(macrosOf(file).turns, start - 1) + 1;
    const key = (stretch * COMPILERS.length + COMPILERS.indexOf(compiler)) * 2 + Number(side === "device");
    return memo(
      memo(this.#byPath, file.path, () => new Map()),
      key,
      () => new Map(),
    );
  }
}
