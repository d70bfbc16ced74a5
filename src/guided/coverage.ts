import { memo } from "../memo.ts";

/** The edited files that the units chosen for each other configuration read. */
export class Coverage {
  readonly #chosen = new Map<string, { units: number; readonly files: Set<string> }>();

  /** Chooses a unit unless earlier ones read all its `edited` files. Gives the number of those units. */
  choose(configuration: string, edited: readonly string[]): number | undefined {
    const chosen = memo(this.#chosen, configuration, () => ({ units: 0, files: new Set<string>() }));
    if (edited.every((path) => chosen.files.has(path))) return undefined;
    for (const path of edited) chosen.files.add(path);
    return chosen.units++;
  }
}
