import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { isAbsolute, sep } from "node:path";
import { Overlay, realPath } from "./overlay.ts";
import { type CompilerError, DIAGNOSTIC_FLAGS, parseDiagnostics, unescapedPath } from "./parse-diagnostics.ts";
import { type Prelude, Preludes } from "./preludes.ts";
import type { Outcome, Runner } from "./process.ts";
import { hasPtxasErrors, parsePtxasErrors } from "./ptxas.ts";
import { toolchainError } from "./toolchain-error.ts";
import type { Unit } from "./unit.ts";

/** One run of clang's front end: a unit's host code, or its device code for one GPU. */
export interface Pass {
  readonly unit: Unit;
  readonly side: "host" | "device";
  readonly architecture?: string;
}

/** How far to go: only find the headers, find errors in the source, or also those that code generation shows. */
export type Depth = "includes" | "syntax" | "code";

export interface PassResult {
  readonly errors: readonly CompilerError[];
  /** Every file that was read, the main one included. */
  readonly files: ReadonlySet<string>;
}

export function passesOf(unit: Unit): Pass[] {
  if (!offloads(unit)) return [{ unit, side: "host" }];
  const architectures = unit.architectures.length > 0 ? unit.architectures : [undefined];
  return [
    { unit, side: "host" },
    ...architectures.map((architecture) => ({ unit, side: "device" as const, architecture })),
  ];
}

/** Whether the unit's sides are compiled one by one. One run of a SYCL compiler covers both. */
export function offloads(unit: Unit): boolean {
  return unit.language === "cuda" || unit.language === "hip";
}

const UNKNOWN_FLAG =
  /^\S+: error: (?:unknown argument:?|unsupported option|unsupported argument '.*' to option) '(.*?)'/gm;
const NO_GPU = /error: cannot determine \S+ architecture/;

export class Clang {
  /** Flags of the build that clang does not know, and that were left out. */
  readonly refusedFlags = new Set<string>();
  readonly #realPaths = new Map<string, string>();
  readonly #probes = new Map<string, Promise<void>>();

  readonly #preludes = new Preludes((pass) => this.#precompile(pass));

  constructor(readonly runner: Runner) {}

  /** Compiles as the build would. */
  async check(pass: Pass, overlay: Overlay, depth: Depth): Promise<PassResult> {
    const { succeeded, output, files } = await this.#compile(pass, overlay, actionFlags(pass, depth));
    return { errors: succeeded ? [] : await this.#errors(pass, overlay, output), files };
  }

  /** Finds the same errors with precompiled headers and less optimization. `files` lacks those headers. */
  async checkQuickly(pass: Pass, overlay: Overlay, depth: Depth): Promise<PassResult> {
    if (!offloads(pass.unit)) return this.check(pass, overlay, depth);
    const quick = lightlyOptimized(pass);
    const prelude = await this.#preludes.for(quick, overlay);
    const load = prelude ? frontEnd("-include-pch", prelude.path) : [];
    const { succeeded, output, files } = await this.#compile(quick, overlay, [...load, ...actionFlags(pass, depth)]);
    if (succeeded) return { errors: [], files };
    const errors = parseDiagnostics(output, overlay, (path) => this.#resolve(pass.unit, path));
    const inSource = errors.length > 0 && errors.every(({ at, message }) => at && !NEEDS_OPTIMIZER.test(message));
    return inSource ? { errors: await this.#errors(pass, overlay, output), files } : this.check(pass, overlay, depth);
  }

  async #compile(
    pass: Pass,
    overlay: Overlay,
    action: readonly string[],
  ): Promise<Outcome & Pick<PassResult, "files">> {
    const [headers, object] = [this.runner.scratch("headers"), this.runner.scratch("out.o")];
    const list = frontEnd("-header-include-file", headers, "-sys-header-deps");
    const output = action.includes("-fsyntax-only") ? [] : ["-o", object];
    const outcome = await this.#run(pass, overlay, [...list, ...action, ...output]);
    const listed = existsSync(headers) ? readFileSync(headers, "latin1").split(/\r?\n/).filter(Boolean) : [];
    for (const path of [headers, object]) rmSync(path, { force: true });
    const files = new Set([pass.unit.file, ...listed.map((path) => this.#resolve(pass.unit, unescapedPath(path)))]);
    return { ...outcome, files };
  }

  async #precompile(pass: Pass): Promise<Prelude | undefined> {
    const path = this.runner.scratch("prelude.pch");
    const action = ["-fsyntax-only", ...frontEnd("-emit-pch", "-o", path)];
    const { succeeded, files } = await this.#compile(this.#onEmptyFile(pass), DISK, action);
    return succeeded && existsSync(path) ? { path, files } : undefined;
  }

  #onEmptyFile(pass: Pass): Pass {
    const file = this.runner.scratch("empty");
    writeFileSync(file, "");
    return { ...pass, unit: { ...pass.unit, file } };
  }

  /** The pass's generated code as text, or nothing if it fails. */
  async emit(pass: Pass, overlay: Overlay, flags: readonly string[]): Promise<string | undefined> {
    const output = this.runner.scratch("out.txt");
    const { succeeded } = await this.#run(pass, overlay, [...flags, "-S", "-o", output]);
    const code = succeeded ? readFileSync(output, "latin1") : undefined;
    rmSync(output, { force: true });
    return code;
  }

  async #errors(pass: Pass, overlay: Overlay, output: string): Promise<CompilerError[]> {
    const resolve = (path: string): string => this.#resolve(pass.unit, path);
    if (hasPtxasErrors(output))
      return parsePtxasErrors(output, (await this.emit(pass, overlay, LINE_DIRECTIVES)) ?? "", overlay, resolve);
    const errors = parseDiagnostics(output, overlay, resolve);
    if (offloads(pass.unit) && (!errors[0]?.at || output.includes("In file included from <built-in>")))
      await this.#requireWorkingToolchain(pass);
    const message = `clang failed: ${output.trim().split("\n")[0] || "it was killed, perhaps for lack of memory"}`;
    return errors.length > 0 ? errors : [{ message, ranges: [], fixIts: [], notes: [] }];
  }

  /** Errors before a unit's first line may be the toolchain's. They are, if an empty file fails too. */
  #requireWorkingToolchain(pass: Pass): Promise<void> {
    const { unit } = pass;
    const flags = unit.flags.filter((flag, index) => ![flag, unit.flags[index - 1]].includes("-include"));
    const key = JSON.stringify([unit.compiler, flags, pass.side, pass.architecture]);
    const probe = async (): Promise<void> => {
      const empty = this.#onEmptyFile({ ...pass, unit: { ...unit, flags } });
      const { succeeded, output } = await this.#run(empty, DISK, ["-fsyntax-only"]);
      if (!succeeded) throw toolchainError(unit, output);
    };
    if (!this.#probes.has(key)) this.#probes.set(key, probe());
    return this.#probes.get(key) as Promise<void>;
  }

  async #run(pass: Pass, overlay: Overlay, action: readonly string[]): Promise<Outcome> {
    const { unit } = pass;
    const flags = unit.flags.filter((flag) => !this.refusedFlags.has(flag));
    // Warnings matter only where the build makes errors of them, which a build with g++ does for other warnings.
    const strict = unit.language !== "plain" && flags.some((flag) => /^-(Werror|pedantic-errors)/.test(flag));
    const args = [...flags, ...sideFlags(pass), ...DIAGNOSTIC_FLAGS, ...(strict ? TOOLCHAIN_WARNINGS : ["-w"])];
    const command = [...args, ...overlay.flags(this.runner), ...action, unit.file];
    const outcome = await this.runner.run(unit.compiler, command, unit.directory);
    if (outcome.succeeded) return outcome;

    // As nvcc does, fall back on the default where there is no GPU to ask.
    if (pass.architecture === "native" && NO_GPU.test(outcome.output))
      return this.#run({ ...pass, architecture: undefined }, overlay, action);
    const unknown = [...outcome.output.matchAll(UNKNOWN_FLAG)].flatMap(([, name = ""]) =>
      flags.filter((flag) => flag === name || (name.endsWith("=") && flag.startsWith(name))),
    );
    for (const flag of unknown) this.refusedFlags.add(flag);
    return unknown.length > 0 ? this.#run(pass, overlay, action) : outcome;
  }

  // Not path.resolve, which would cancel a `..` against a link.
  #resolve(unit: Unit, spelled: string): string {
    const path = isAbsolute(spelled) ? spelled : unit.directory + sep + spelled;
    if (!this.#realPaths.has(path)) this.#realPaths.set(path, realPath(path));
    return this.#realPaths.get(path) as string;
  }
}

const DISK = new Overlay(new Map());
const LINE_DIRECTIVES = ["-gline-directives-only"];
const TOOLCHAIN_WARNINGS = ["-Wno-unknown-cuda-version", "-Wno-unknown-warning-option", "-Qunused-arguments"];

function sideFlags({ unit, side, architecture }: Pass): string[] {
  if (!offloads(unit)) return [];
  const named = side === "host" ? unit.architectures.filter((name) => name !== "native") : [architecture];
  // The `cuda` spellings serve HIP too, and older releases know no others.
  return [`--cuda-${side}-only`, ...named.flatMap((name) => (name ? [`--offload-arch=${name}`] : []))];
}

const frontEnd = (...flags: string[]): string[] => flags.flatMap((flag) => ["-Xclang", flag]);

function actionFlags({ unit, side }: Pass, depth: Depth): string[] {
  if (depth === "includes") return ["-fsyntax-only", ...frontEnd("-Eonly")];
  if (depth === "syntax" || !offloads(unit)) return ["-fsyntax-only"];
  // The host's back end refuses next to nothing, so the host pass stops at the IR.
  if (side === "host") return ["-fsyntax-only", ...frontEnd("-emit-llvm-only", "-disable-llvm-passes")];
  // Linking HIP's device code needs libraries that a check of the source can do without.
  return unit.language === "hip" ? ["-S"] : [...LINE_DIRECTIVES, "-c"];
}

/** Errors of the back end that more optimization may remove, as when an operand becomes a constant. */
const NEEDS_OPTIMIZER = /inline asm|constraint|unsupported|not supported|declared with 'error'|exceeds limit/;

function lightlyOptimized(pass: Pass): Pass {
  const { unit } = pass;
  const level = unit.flags.findLast((flag, index) => /^-O/.test(flag) && unit.flags[index - 1] !== "-Xarch_host");
  if (pass.side === "host" || level === undefined || level === "-O0") return pass;
  const ptxas = unit.language === "cuda" ? ["-Xcuda-ptxas", "-O0"] : [];
  return { ...pass, unit: { ...unit, flags: [...unit.flags, "-O1", ...ptxas] } };
}
