import { memo } from "../memo.ts";
import type { Clang, CompilationResult } from "../toolchain/clang.ts";
import type { Compilation, Depth } from "../toolchain/compilation.ts";
import type { Overlay } from "../toolchain/overlay.ts";
import { lateErrors } from "./late-errors.ts";

interface Check extends CompilationResult {
  readonly version: Overlay;
  readonly depth: Depth;
}

/** Remembers what clang said. A result holds for every version in which the files that the pass read are the same. */
export class Checks {
  /** How often the compiler ran on a pass. */
  count = 0;
  /** The files that may change and that some pass has read. */
  readonly read = new Set<string>();
  readonly #done = new Map<Compilation, Check[]>();
  readonly #differences = new WeakMap<Overlay, WeakMap<Overlay, string[]>>();

  /** Only files that `mayChange` are remembered, which leaves out the hundreds of system headers of each unit. */
  constructor(
    private readonly clang: Clang,
    private readonly mayChange: (path: string) => boolean,
  ) {}

  /** A pass that fails in the source never gets to code generation, so its errors answer for any depth. */
  known(pass: Compilation, version: Overlay, depth: Depth): CompilationResult | undefined {
    const isDeepEnough = (check: Check): boolean =>
      depth === "includes" ||
      check.depth === "code" ||
      (check.depth === "syntax" && (depth === "syntax" || check.errors.length > 0));
    return this.#done
      .get(pass)
      ?.findLast(
        (check) => isDeepEnough(check) && !this.#changes(check.version, version).some((path) => check.files.has(path)),
      );
  }

  /** The last result, whichever version it was for. */
  latest(pass: Compilation): CompilationResult | undefined {
    return this.#done.get(pass)?.at(-1);
  }

  async result(pass: Compilation, version: Overlay, depth: Depth): Promise<CompilationResult> {
    const known = this.known(pass, version, depth);
    if (known) return known;
    if (depth !== "includes") this.count++;
    const quick = await this.clang.checkQuickly(pass, version, depth);
    const kept = [...quick.files].filter((path) => this.mayChange(path) || version.texts.has(path));
    const errors =
      depth === "code" && quick.errors.length === 0
        ? await lateErrors(this.clang, pass, version, { files: quick.files, own: kept })
        : quick.errors;
    for (const path of kept) this.read.add(path);
    const check = { errors, files: new Set(kept), version, depth };
    this.#done.set(pass, [...(this.#done.get(pass) ?? []), check]);
    return check;
  }

  /** A check of a version that will never be kept. */
  aside(pass: Compilation, version: Overlay): Promise<CompilationResult> {
    this.count++;
    return this.clang.checkQuickly(pass, version, "syntax");
  }

  #changes(from: Overlay, to: Overlay): string[] {
    return memo(
      memo(this.#differences, to, () => new WeakMap()),
      from,
      () => {
        const paths = new Set([...from.texts.keys(), ...to.texts.keys()]);
        return [...paths].filter((path) => from.texts.get(path) !== to.texts.get(path));
      },
    );
  }
}
