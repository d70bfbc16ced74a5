import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, sep } from "node:path";
import { memo } from "../memo.ts";
import { UserError } from "../user-error.ts";
import {
  actionFlags,
  type Compilation,
  type Depth,
  frontEnd,
  goesToClang,
  LINE_DIRECTIVES,
  lightlyOptimized,
  offloads,
  sideFlags,
} from "./compilation.ts";
import { clashingMacro, deferMacros, EXTENDED_LAMBDA } from "./macro-clashes.ts";
import { definesMacro, withoutOptions } from "./options.ts";
import { Overlay, realPath } from "./overlay.ts";
import { type CompilerError, DIAGNOSTIC_FLAGS, parseDiagnostics, unescapedPath } from "./parse-diagnostics.ts";
import { type Prelude, Preludes } from "./preludes.ts";
import type { Outcome, Runner } from "./process.ts";
import { hasPtxasErrors, parsePtxasErrors } from "./ptxas.ts";
import { ownFlag, refusedIn } from "./refused-flags.ts";
import { unshadowingFlags } from "./shadowed-header.ts";
import { toolchainError } from "./toolchain-error.ts";
import { type Unit, withoutForcedIncludes } from "./unit.ts";

export interface CompilationResult {
  readonly errors: readonly CompilerError[];
  /** Every file that was read, the main one included. */
  readonly files: ReadonlySet<string>;
}

const DISK = new Overlay(new Map());
const TOOLCHAIN_WARNINGS = ["-Wno-unknown-cuda-version", "-Wno-unknown-warning-option", "-Qunused-arguments"];
/** Errors of the back end that more optimization may remove, as when an operand becomes a constant. */
const NEEDS_OPTIMIZER = /inline asm|constraint|unsupported|not supported|declared with 'error'|exceeds limit/;

const NO_GPU = /error: cannot determine \S+ architecture/;
const NOT_FOUND = /^(\S.*?):\d+:\d+:\S* fatal error: '(.*)' file not found/m;

export class Clang {
  /** Flags of the build that clang does not know, and that were left out. */
  readonly refusedFlags = new Set<string>();
  /** Macros of the build that break clang's own headers, and that were defined after those instead. */
  readonly deferredMacros = new Set<string>();
  readonly #macroHeaders = new Map<string, string>();
  readonly #realPaths = new Map<string, string>();
  readonly #probes = new Map<string, Promise<void>>();

  readonly #preludes = new Preludes((pass) => this.#precompile(pass));

  constructor(readonly runner: Runner) {}

  /** A program that accepts anything would pass every check. */
  async requireClang(program: string): Promise<void> {
    const empty = this.runner.scratch("empty.cc");
    writeFileSync(empty, "");
    const { output } = await this.runner.run(program, ["-dM", "-E", empty], this.runner.folder);
    if (!/^#define __clang__ /m.test(output))
      throw new UserError(`${program} is not clang, since it does not define __clang__: name a clang++ with --clang`);
  }

  /** Compiles as the build would. */
  async check(pass: Compilation, overlay: Overlay, depth: Depth): Promise<CompilationResult> {
    const { succeeded, output, files } = await this.#compile(pass, overlay, actionFlags(pass, depth));
    return { errors: succeeded ? [] : await this.#errors(pass, overlay, output), files };
  }

  /** Finds the same errors with precompiled headers and less optimization. `files` lacks those headers. */
  async checkQuickly(pass: Compilation, overlay: Overlay, depth: Depth): Promise<CompilationResult> {
    if (!offloads(pass.unit)) return this.check(pass, overlay, depth);
    const quick = lightlyOptimized(pass);
    const load = await this.#loadPrelude(quick, overlay);
    const { succeeded, output, files } = await this.#compile(quick, overlay, [...load, ...actionFlags(pass, depth)]);
    if (succeeded) return { errors: [], files };
    const errors = parseDiagnostics(output, overlay, (path) => this.#resolve(pass.unit, path));
    const inSource = errors.length > 0 && errors.every(({ at, message }) => at && !NEEDS_OPTIMIZER.test(message));
    return inSource ? { errors: await this.#errors(pass, overlay, output), files } : this.check(pass, overlay, depth);
  }

  /** Writes the preprocessed text, even if there are errors. */
  async preprocess(pass: Compilation, flags: readonly string[], output: string): Promise<void> {
    const outcome = await this.#run(pass, DISK, ["-E", ...flags, "-o", "-"]);
    writeFileSync(output, outcome.stdout);
  }

  /** The LLVM IR of a CUDA or HIP pass, or nothing if it fails. */
  async ir(pass: Compilation, overlay: Overlay, flags: readonly string[] = []): Promise<string | undefined> {
    return this.#emit(pass, overlay, [...(await this.#loadPrelude(pass, overlay)), ...flags, "-emit-llvm"]);
  }

  async #compile(
    pass: Compilation,
    overlay: Overlay,
    action: readonly string[],
  ): Promise<Outcome & Pick<CompilationResult, "files">> {
    const [headers, object] = [this.runner.scratch("headers"), this.runner.scratch("out.o")];
    const list = frontEnd("-header-include-file", headers, "-sys-header-deps");
    const output = action.includes("-fsyntax-only") ? [] : ["-o", object];
    const outcome = await this.#run(pass, overlay, [...list, ...action, ...output]);
    const listed = existsSync(headers) ? readFileSync(headers, "latin1").split(/\r?\n/).filter(Boolean) : [];
    for (const path of [headers, object]) rmSync(path, { force: true });
    const files = new Set([pass.unit.file, ...listed.map((path) => this.#resolve(pass.unit, unescapedPath(path)))]);
    return { ...outcome, files };
  }

  async #loadPrelude(pass: Compilation, overlay: Overlay): Promise<string[]> {
    // The macro leaves an error in the device's `new` that shows only at a use, and a precompiled header forgets it.
    if (pass.side === "device" && definesMacro(this.#usableFlags(pass.unit), EXTENDED_LAMBDA)) return [];
    const prelude = await this.#preludes.for(pass, overlay);
    return prelude ? frontEnd("-include-pch", prelude.path) : [];
  }

  async #precompile(pass: Compilation): Promise<Prelude | undefined> {
    const path = this.runner.scratch("prelude.pch");
    const action = ["-fsyntax-only", ...frontEnd("-emit-pch", "-o", path)];
    const { succeeded, files } = await this.#compile(this.#onEmptyFile(pass), DISK, action);
    return succeeded && existsSync(path) ? { path, files } : undefined;
  }

  #onEmptyFile(pass: Compilation): Compilation {
    const file = this.runner.scratch("empty");
    writeFileSync(file, "");
    return { ...pass, unit: { ...pass.unit, file, input: file } };
  }

  async #emit(pass: Compilation, overlay: Overlay, flags: readonly string[]): Promise<string | undefined> {
    const output = this.runner.scratch("out.txt");
    const { succeeded } = await this.#run(pass, overlay, [...flags, "-S", "-o", output]);
    const code = succeeded ? readFileSync(output, "latin1") : undefined;
    rmSync(output, { force: true });
    return code;
  }

  async #errors(pass: Compilation, overlay: Overlay, output: string): Promise<CompilerError[]> {
    const resolve = (path: string): string => this.#resolve(pass.unit, path);
    const errors = hasPtxasErrors(output)
      ? parsePtxasErrors(output, (await this.#emit(pass, overlay, LINE_DIRECTIVES)) ?? "", overlay, resolve)
      : parseDiagnostics(output, overlay, resolve);
    if (offloads(pass.unit) && (!errors[0]?.at || output.includes("In file included from <built-in>")))
      await this.#requireWorkingToolchain(pass);
    const message = `clang failed: ${output.trim().split("\n")[0] || "it was killed, perhaps for lack of memory"}`;
    return errors.length > 0 ? errors : [{ message, ranges: [], fixIts: [], notes: [] }];
  }

  /** Errors outside a unit's own text may be the toolchain's. They are, if an empty file fails too. */
  #requireWorkingToolchain(pass: Compilation): Promise<void> {
    const { unit } = pass;
    const flags = withoutForcedIncludes(unit.flags);
    const key = JSON.stringify([unit.compiler, flags, pass.side, pass.architecture]);
    const probe = async (): Promise<void> => {
      const empty = this.#onEmptyFile({ ...pass, unit: { ...unit, flags } });
      const { succeeded, output } = await this.#compile(empty, DISK, actionFlags(pass, "code"));
      if (!succeeded) throw toolchainError(unit, output);
    };
    if (!this.#probes.has(key)) this.#probes.set(key, probe());
    return this.#probes.get(key) as Promise<void>;
  }

  async #run(pass: Compilation, overlay: Overlay, action: readonly string[]): Promise<Outcome> {
    const { unit } = pass;
    const flags = this.#usableFlags(unit);
    // Warnings matter only where the build makes errors of them, which a build with g++ does for other warnings.
    const strict = goesToClang(unit) && flags.some((flag) => /^-(Werror|pedantic-errors)/.test(flag));
    const unshadowing = unit.language === "cuda" ? unshadowingFlags(flags, unit.directory) : [];
    const args = [
      ...unshadowing,
      ...flags,
      ...sideFlags(pass),
      ...DIAGNOSTIC_FLAGS,
      ...(strict ? TOOLCHAIN_WARNINGS : ["-w"]),
    ];
    const shown = overlay.flags(this.runner);
    const outcome = await this.runner.run(unit.compiler, [...args, ...shown, ...action, unit.input], unit.directory);
    if (outcome.succeeded) return outcome;

    const [, includer, name] = NOT_FOUND.exec(outcome.output) ?? [];
    if (includer)
      overlay.addSpelling([...(isAbsolute(includer) ? [] : [unit.directory]), dirname(includer), name].join(sep));
    if (overlay.flags(this.runner)[0] !== shown[0]) return this.#run(pass, overlay, action);
    // As nvcc does, fall back on the default where there is no GPU to ask.
    if (pass.architecture === "native" && NO_GPU.test(outcome.output))
      return this.#run({ ...pass, architecture: undefined }, overlay, action);
    const macro = clashingMacro(outcome.output);
    if (macro && deferMacros(flags, new Set([macro])).header) {
      this.deferredMacros.add(macro);
      return this.#run(pass, overlay, action);
    }
    const unknown = refusedIn(outcome.output, flags);
    for (const flag of unknown) this.refusedFlags.add(flag);
    return unknown.length > 0 ? this.#run(pass, overlay, action) : outcome;
  }

  #usableFlags(unit: Unit): string[] {
    const known = withoutOptions(unit.flags, (option) => this.refusedFlags.has(ownFlag(option)));
    const { flags, header } = deferMacros(known, this.deferredMacros);
    if (!header) return flags;
    const path = memo(this.#macroHeaders, header, () => {
      const file = this.runner.scratch("macros.h");
      writeFileSync(file, header);
      return file;
    });
    return [...frontEnd(`-include${path}`), ...flags];
  }

  // Not path.resolve, which would cancel a `..` against a link.
  #resolve(unit: Unit, spelled: string): string {
    const path = isAbsolute(spelled) ? spelled : unit.directory + sep + spelled;
    if (!this.#realPaths.has(path)) this.#realPaths.set(path, realPath(path));
    return this.#realPaths.get(path) as string;
  }
}
