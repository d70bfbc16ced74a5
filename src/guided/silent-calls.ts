// Finds calls that both compilers accept and compute differently. Overloads that must not be called make clang say where.
import { writeFileSync } from "node:fs";
import { memo } from "../memo.ts";
import type { Clang, CompilationResult } from "../toolchain/clang.ts";
import { type Compilation, frontEnd, withFlags } from "../toolchain/compilation.ts";
import type { Diagnostic } from "../toolchain/diagnostic.ts";
import { isKind } from "../toolchain/diagnostic-kinds.ts";
import type { Overlay } from "../toolchain/overlay.ts";
import type { CompilerError } from "../toolchain/parse-diagnostics.ts";
import type { Progress } from "../toolchain/progress.ts";
import type { CallProbe } from "./call-probes.ts";
import type { Checks } from "./checks.ts";
import { mergeErrors } from "./errors.ts";

export class SilentCalls {
  readonly #found = new WeakMap<CompilationResult, Promise<CompilerError[]>>();
  readonly #flags = new Map<CallProbe, readonly string[]>();

  constructor(
    private readonly probes: readonly CallProbe[],
    private readonly checks: Checks,
    private readonly clang: Clang,
  ) {}

  /** Those in the project's files, in the passes that compile. */
  async find(passes: readonly Compilation[], version: Overlay, progress: Progress): Promise<Diagnostic[]> {
    const asked = passes.filter(
      ({ side, unit }) => unit.language === "cuda" && this.probes.some((probe) => probe.side === side),
    );
    const found = asked.map(async (pass) => [pass, await this.inPass(pass, version)] as const);
    return mergeErrors(new Map(await progress("Checking library calls", found)));
  }

  /** None unless the pass is known to compile. */
  async inPass(pass: Compilation, version: Overlay): Promise<CompilerError[]> {
    const check = pass.unit.language === "cuda" && this.checks.known(pass, version, "syntax");
    return check ? memo(this.#found, check, () => this.#ask(pass, version, check)) : [];
  }

  async #ask(pass: Compilation, version: Overlay, { errors, files }: CompilationResult): Promise<CompilerError[]> {
    const probes = this.probes.filter(
      ({ side, call }) => side === pass.side && [...files].some((path) => call.test(version.text(path) ?? "")),
    );
    if (errors.length > 0) return [];
    const flags = probes.flatMap((probe) => memo(this.#flags, probe, () => this.#including(probe)));
    const refused = flags.length > 0 ? (await this.checks.aside(withFlags(pass, flags), version)).errors : [];
    const found = await Promise.all(probes.map(({ search }) => search?.(this.clang, pass, version, files) ?? []));
    return [...refused, ...found.flat()]
      .filter((error) => probes.some(({ kind }) => isKind(error, kind)) && files.has(error.at?.path ?? ""))
      .map((error) => ({ ...error, notes: [] }));
  }

  #including({ kind, overloads }: CallProbe): readonly string[] {
    if (!overloads) return [];
    const header = this.clang.runner.scratch(`${kind}.h`);
    writeFileSync(header, overloads);
    return frontEnd(`-include${header}`);
  }
}
