// Runs the compiler that the database names, nvcc or the host's, on the version of the sources that a mirror shows.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { programName } from "./command-line.ts";
import { CONSTANT_LINE } from "./comparable-ir.ts";
import { findProgram } from "./locate.ts";
import type { Mirror } from "./mirror.ts";
import { parseNvccArguments } from "./nvcc-arguments.ts";
import { withoutOptions } from "./options.ts";
import { realPath } from "./overlay.ts";
import type { Runner } from "./process.ts";
import type { Unit } from "./unit.ts";

export interface Build {
  readonly compiles: boolean;
  /** The first error. */
  readonly error?: string;
  /** One module for each GPU of the command. */
  readonly ptx: readonly string[];
  /** The host's code, if it was asked for. */
  readonly assembly: string;
  /** The mirror's changed files that were read. All of them, if the compiler failed before it could tell. */
  readonly read: readonly string[];
  /** A changed file that was read by an absolute path, and so with the text on disk. */
  readonly missed?: string;
}

/** `constant-line` pins `__LINE__`, and drops the warnings, since GCC has one for that. `assembly` does that too, and keeps the host's code. */
export type BuildMode = "as-is" | "constant-line" | "assembly";

/** Debug information, sanitizers and coverage record places in the source, and LTO puts off the code. */
const PLAIN_CODE = ["-g0", "-fno-lto", "-fno-sanitize=all", "-fno-profile-arcs"];
/** Optimized, so that another spelling of a value is the same code. */
const ASSEMBLY = ["-S", "-O1", ...PLAIN_CODE];
/** GCC lets no later flag undo it. */
const COVERAGE = /(?<![\w-])--?coverage\b/g;

/** With this, `__DATE__` and `__TIME__` are the same in every run. */
export const NO_DATE: NodeJS.ProcessEnv = { SOURCE_DATE_EPOCH: "0" };

export const findBuildCompiler = ({ command }: Unit): string | undefined =>
  findProgram(command.compiler, command.directory);

export const refusesWarnings = ({ command }: Unit): boolean =>
  command.args.some((arg) => /-Werror|-pedantic-errors/.test(arg));

export const buildCompilerName = ({ command }: Unit): string =>
  command.driver === "nvcc" ? "nvcc" : programName(command.compiler);

/** The command's flags, without its input and its outputs. */
export const flagsInMirror = (unit: Unit, mirror: Mirror): string[] =>
  (unit.command.driver === "nvcc" ? nvccFlags(unit) : hostFlags(unit)).map((flag) => inMirror(flag, mirror));

export const inputInMirror = ({ input }: Unit, mirror: Mirror): string =>
  join(mirror.path(dirname(input)), basename(input));

export async function buildInMirror(unit: Unit, mode: BuildMode, mirror: Mirror, runner: Runner): Promise<Build> {
  const folder = runner.scratch("build");
  mkdirSync(folder);
  const [directory, dependencies, result] = [mirror.path(unit.directory), join(folder, "out.d"), join(folder, "out.o")];
  const isNvcc = unit.command.driver === "nvcc";
  const forHost = [...(mode === "assembly" ? ASSEMBLY : []), ...(mode === "as-is" ? [] : ["-w"])];
  // The flags that nvcc forwards come after those of -Xcompiler.
  const forwards = unit.command.args.some((arg) => /^--?forward-unknown-(?:to-host-compiler|opts)$/.test(arg));
  const last = mode === "assembly" && forwards ? PLAIN_CODE : [];
  const outputs = isNvcc
    ? [...forHost.flatMap((flag) => ["-Xcompiler", flag]), ...last, "-o", result, "--keep", "--keep-dir", folder]
    : [...forHost, ...(mode === "assembly" ? ["-o", result] : ["-fsyntax-only"])];
  const args = [
    ...flagsInMirror(unit, mirror),
    ...(mode === "as-is" ? [] : CONSTANT_LINE),
    ...outputs,
    ...["-MD", "-MF", dependencies, inputInMirror(unit, mirror)],
  ];
  const compiler = findBuildCompiler(unit) ?? unit.command.compiler;
  const { succeeded, output } = await runner.run(compiler, args, directory, NO_DATE);

  const files = existsSync(dependencies) ? prerequisites(readFileSync(dependencies, "utf8"), directory) : undefined;
  const error = output.split("\n").find((line) => /\b(error|fatal)\b/.test(line)) ?? output.trim();
  const build = {
    compiles: succeeded,
    ...(!succeeded && { error: error.replaceAll(mirror.root, "").trim() }),
    ptx: readdirSync(folder)
      .filter((name) => name.endsWith(".ptx"))
      .sort()
      .map((name) => readFileSync(join(folder, name), "latin1")),
    assembly: mode === "assembly" && existsSync(result) ? readFileSync(result, "latin1") : "",
    read: [...mirror.changed].filter((path) => files?.has(mirror.path(path)) ?? true),
    missed: [...mirror.changed].find((path) => files?.has(path)),
  };
  rmSync(folder, { recursive: true });
  return build;
}

// What writes a file, picks another phase, or puts line numbers into the code. No -Xcompiler can undo -g.
const NVCC_REPLACED =
  /^(cuda|cubin|fatbin|ptx|optix-ir|preprocess|compile|link|lib|run|generate-.*dependenc.*|dependency-.*|output-.*|keep|keep-dir|save-temps|objdir-as-tempdir|time|fdevice-time-trace|generate-line-info|debug|device-debug|dopt|source-in-ptx)$/;
const NVCC_PATHS = /^(include-path|system-include|pre-include)$/;

function nvccFlags({ command }: Unit): string[] {
  const flags = parseNvccArguments(command.args).flatMap((argument) => {
    if (argument.kind !== "option")
      return argument.kind === "input" || argument.words[0] === "--coverage" ? [] : argument.words;
    const { option, values, words } = argument;
    if (NVCC_PATHS.test(option.long)) return values.flatMap((value) => [`-${option.short}`, value]);
    if (option.long === "compiler-options") return words.map((word) => word.replace(COVERAGE, "-fprofile-arcs"));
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
export function prerequisites(rule: string, directory: string): Set<string> {
  const paths = (rule.replace(/\\\r?\n/g, " ").match(/(?:\\[ #]|\S)+/g) ?? []).map((word) =>
    word.replace(/\\([ #])/g, "$1").replaceAll("$$", "$"),
  );
  return new Set(paths.map((path) => realPath(isAbsolute(path) ? path : directory + sep + path)));
}
