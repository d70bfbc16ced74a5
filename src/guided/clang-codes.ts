import type { Refusal } from "../engine/refusals.ts";
import { memo } from "../memo.ts";
import { digest } from "../text/original.ts";
import { displayPath } from "../text/paths.ts";
import type { Clang } from "../toolchain/clang.ts";
import { CONSTANT_LINE, comparableIr } from "../toolchain/comparable-ir.ts";
import type { Compilation } from "../toolchain/compilation.ts";
import type { Overlay } from "../toolchain/overlay.ts";
import type { Checks } from "./checks.ts";

/** For a change that clang does not need. */
export const leftAsItIs = (reason: string, because: string): Refusal => ({
  severity: "note",
  reason,
  because,
  help: "clang compiles it as it is.",
});

export const altersCode = ({ unit }: Compilation): Refusal =>
  leftAsItIs("changes-code", `clang would not compile ${displayPath(unit.file)} to the same code`);

/** Remembers digests of the optimised code that clang generates. */
export class ClangCodes {
  readonly #digests = new Map<Compilation, Map<string, Promise<string | undefined>>>();

  constructor(
    private readonly checks: Checks,
    private readonly clang: Clang,
  ) {}

  /** How many can be generated at once. */
  get jobs(): number {
    return this.clang.runner.jobs;
  }

  /** `files` are those that the pass reads and that may change. Nothing if the pass fails. */
  of(pass: Compilation, files: ReadonlySet<string>, version: Overlay): Promise<string | undefined> {
    const texts = digest([...files].map((path) => version.texts.get(path)));
    return memo(
      memo(this.#digests, pass, () => new Map()),
      texts,
      async () => {
        this.checks.count++;
        const ir = await comparableIr(this.clang, pass, version, CONSTANT_LINE);
        return ir && digest(ir);
      },
    );
  }
}
