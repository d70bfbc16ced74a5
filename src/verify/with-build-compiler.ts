import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { isAbsolute, join, resolve, sep } from "node:path";
import { CONSTANT_LINE } from "../toolchain/comparable-ir.ts";
import { findProgram } from "../toolchain/locate.ts";
import { parseNvccArguments } from "../toolchain/nvcc-arguments.ts";
import { withoutOptions } from "../toolchain/options.ts";
import { type Overlay, realPath } from "../toolchain/overlay.ts";
import type { Runner } from "../toolchain/process.ts";
import type { Progress } from "../toolchain/progress.ts";
import type { Unit } from "../toolchain/unit.ts";
import { UserError } from "../user-error.ts";
import type { Mirror } from "./mirror.ts";
import type { Attempt, Keep, Verdict } from "./verdict.ts";
import type { Versions } from "./versions.ts";

interface Build extends Attempt {
  /** For every GPU of the command. Empty for plain C++. */
  readonly ptx: string;
  /** Whether it read a changed file, or may have. */
  readonly affected: boolean;
}

export interface BuildContext {
  readonly versions: Versions;
  readonly mirror: Mirror;
  readonly runner: Runner;
  readonly progress: Progress;
  keep(unit: Unit): Keep;
}

export function buildCompilerOf({ command }: Unit): string {
  const compiler = findProgram(command.compiler, command.directory);
  if (compiler) return compiler;
  throw new UserError(
    `there is no program ${command.compiler}, which builds ${command.file}: install it, or pass --clang-only`,
  );
}

/** Judges the units with the compiler that the database names: nvcc, or the host's for plain C++. */
export async function verifyWithBuildCompiler(
  units: readonly Unit[],
  context: BuildContext,
): Promise<Map<Unit, Verdict>> {
  const { versions, mirror, progress } = context;
  const buildAll = async (
    label: string,
    some: readonly Unit[],
    version: Overlay,
    flags: readonly string[] = [],
  ): Promise<Map<Unit, Build>> => {
    mirror.show(version);
    return new Map(
      await progress(
        label,
        some.map(async (unit) => [unit, await build(unit, flags, context)] as const),
      ),
    );
  };
  const after = await buildAll("The build's compiler, after", units, versions.after);
  const affected = units.filter((unit) => after.get(unit)?.affected && !versions.added.has(unit.file));
  const before = await buildAll("The build's compiler, before", affected, versions.before);
  const differing = affected.filter((unit) => {
    const [old, current] = [before.get(unit), after.get(unit)];
    return old?.compiles && current?.compiles && old.ptx !== current.ptx;
  });
  const oldBodies = await buildAll("Line numbers aside, before", differing, versions.before, CONSTANT_LINE);
  const bodies = await buildAll("Line numbers aside, after", differing, versions.after, CONSTANT_LINE);

  const attempt = ({ compiles, error }: Build): Attempt => ({ compiles, ...(error && { error }) });
  const verdictOn = (unit: Unit, current: Build): Verdict => {
    if (versions.added.has(unit.file)) return { after: attempt(current), code: {} };
    const old = before.get(unit) ?? current;
    const attempts = { before: attempt(old), after: attempt(current) };
    if (!old.compiles || !current.compiles || current.ptx === "") return { ...attempts, code: {} };
    if (old.ptx === current.ptx) return { ...attempts, code: { ptx: "same" } };
    if (bodies.get(unit)?.compiles && bodies.get(unit)?.ptx === oldBodies.get(unit)?.ptx)
      return { ...attempts, code: { ptx: "lines" } };
    context.keep(unit)("ptx", old.ptx, current.ptx);
    return { ...attempts, code: { ptx: "differs" } };
  };
  return new Map([...after].map(([unit, current]) => [unit, verdictOn(unit, current)]));
}

async function build(unit: Unit, extra: readonly string[], { mirror, runner }: BuildContext): Promise<Build> {
  const folder = runner.scratch("build");
  mkdirSync(folder);
  const [directory, dependencies] = [mirror.path(unit.directory), join(folder, "out.d")];
  const isNvcc = unit.command.driver === "nvcc";
  const flags = (isNvcc ? nvccFlags(unit) : hostFlags(unit)).map((flag) => inMirror(flag, mirror));
  const outputs = isNvcc ? ["-o", join(folder, "out.o"), "--keep", "--keep-dir", folder] : ["-fsyntax-only"];
  const args = [...flags, ...extra, ...outputs, "-MD", "-MF", dependencies, mirror.path(unit.file)];
  const { succeeded, output } = await runner.run(buildCompilerOf(unit), args, directory);

  const read = existsSync(dependencies) ? prerequisites(readFileSync(dependencies, "utf8"), directory) : undefined;
  const missed = read?.find((path) => mirror.changed.has(path));
  if (missed)
    throw new UserError(
      `${unit.file} reaches ${missed} by an absolute path, so ${unit.command.compiler} cannot be shown another text for it: pass --clang-only`,
    );
  const copies = new Set([...mirror.changed].map((path) => mirror.path(path)));
  const ptx = readdirSync(folder)
    .filter((name) => name.endsWith(".ptx"))
    .sort()
    .map((name) => withStableNames(readFileSync(join(folder, name), "latin1")));
  rmSync(folder, { recursive: true });
  const error = output.split("\n").find((line) => /\b(error|fatal)\b/.test(line)) ?? output.trim();
  return {
    compiles: succeeded,
    ...(!succeeded && { error: error.replaceAll(mirror.root, "").trim() }),
    ptx: ptx.join("\n"),
    affected: copies.size > 0 && (read?.some((path) => copies.has(path)) ?? true),
  };
}

// What writes a file, picks another phase, or puts line numbers into the PTX.
const NVCC_REPLACED =
  /^(cuda|cubin|fatbin|ptx|optix-ir|preprocess|compile|link|lib|run|generate-.*dependenc.*|dependency-.*|output-.*|keep|keep-dir|save-temps|objdir-as-tempdir|time|fdevice-time-trace|generate-line-info|device-debug|dopt|source-in-ptx)$/;
const NVCC_PATHS = /^(include-path|system-include|pre-include)$/;

function nvccFlags({ command }: Unit): string[] {
  const flags = parseNvccArguments(command.args).flatMap((argument) => {
    if (argument.kind !== "option") return argument.kind === "input" ? [] : argument.words;
    const { option, values, words } = argument;
    if (NVCC_PATHS.test(option.long)) return values.flatMap((value) => [`-${option.short}`, value]);
    return NVCC_REPLACED.test(option.long) ? [] : words;
  });
  const compiles = parseNvccArguments(flags).some(
    (argument) => argument.kind === "option" && /^device-[cw]$/.test(argument.option.long),
  );
  return compiles ? flags : [...flags, "-c"];
}

function hostFlags({ command }: Unit): string[] {
  return withoutOptions(
    command.args,
    ([name]) =>
      /^(-c|-o.*|-M[A-Z]*|-save-temps.*|-Wp,-M.*|--coverage|-ftest-coverage)$/.test(name) ||
      resolve(command.directory, name) === command.file,
  );
}

function inMirror(flag: string, mirror: Mirror): string {
  const [, option = "", path = ""] = /^(-I|-isystem|-iquote|-include|)(.*)$/s.exec(flag) ?? [];
  return isAbsolute(path) && existsSync(path) ? option + mirror.path(path) : flag;
}

/** The files in a rule for make. */
function prerequisites(rule: string, directory: string): string[] {
  return (rule.replace(/\\\r?\n/g, " ").match(/(?:\\[ #]|\S)+/g) ?? [])
    .map((word) => word.replace(/\\([ #])/g, "$1").replaceAll("$$", "$"))
    .map((path) => realPath(isAbsolute(path) ? path : directory + sep + path));
}

/** nvcc puts a hash, and at times its process id, into the names of internal symbols. */
function withStableNames(ptx: string): string {
  const numbers = new Map<string, number>();
  return ptx.replace(/[\w$]+/g, (name) => {
    if (!/_INTERNAL_|_GLOBAL__N_|__nv_static_/.test(name)) return name;
    if (!numbers.has(name)) numbers.set(name, numbers.size);
    return `internal${numbers.get(name)}`;
  });
}
