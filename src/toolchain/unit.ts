import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { platformOf, programName } from "./command-line.ts";
import { compileFlags } from "./compile-flags.ts";
import type { CompileCommand } from "./database.ts";
import { fromGcc, fromMsvc } from "./host-flags.ts";
import { hostLibraryFlags } from "./host-library.ts";
import { cudaFlags, findClang, findCuda, findProgram } from "./locate.ts";
import { translateNvcc } from "./nvcc-to-clang.ts";
import { type Option, optionsIn, valueIn, withoutOptions } from "./options.ts";
import { realPath } from "./overlay.ts";
import { withoutPreciseMath } from "./precise-math.ts";

/** `plain` is C or C++ that the host compiler builds, and that a migration must not break. */
export type Language = "cuda" | "hip" | "sycl" | "plain";

export interface ToolchainOptions {
  readonly clang?: string;
  readonly extraArgs?: readonly string[];
}

/** One entry of the database, as clang compiles it. */
export interface Unit {
  readonly command: CompileCommand;
  /** Absolute, with links resolved. */
  readonly file: string;
  /** What a compiler is given. It may be a link to `file`, whose own folder is then searched for includes. */
  readonly input: string;
  readonly directory: string;
  readonly language: Language;
  readonly compiler: string;
  /** They name no input, output, action or GPU. */
  readonly flags: readonly string[];
  /** In rising order. Empty for clang's default. */
  readonly architectures: readonly string[];
}

export interface Units {
  readonly units: readonly Unit[];
  /** Entries whose source or folder does not exist, such as sources that the build generates. */
  readonly missing: ReadonlyMap<string, Language>;
}

const SOURCE = /\.(c|cc|cp|cpp|cxx|c\+\+|cu|hip)$/i;

export function unitsOf(commands: readonly CompileCommand[], options: ToolchainOptions): Units {
  const units = new Map<string, Unit>();
  const missing = new Map<string, Language>();
  const programs = new Map<string, string>();
  for (const command of commands) {
    const args = [...clangArguments(command), ...(options.extraArgs ?? [])];
    const language = languageOf(command, args);
    if (!language) continue;
    if (!existsSync(command.file) || !existsSync(command.directory)) {
      missing.set(command.file, language);
      continue;
    }
    const key = `${language === "sycl"} ${command.compiler}`;
    const compiler = programs.get(key) ?? compilerFor(command, language, options);
    programs.set(key, compiler);
    const unit = toUnit(command, args, language, compiler);
    units.set(JSON.stringify([unit.input, unit.directory, unit.flags, unit.architectures]), unit);
  }
  return { units: [...units.values()], missing };
}

function clangArguments(command: CompileCommand): readonly string[] {
  if (command.driver === "nvcc") return withoutPreciseMath(translateNvcc(command).args);
  const isGcc = /(^|-)(gcc|g\+\+|cc|c\+\+)(-[\d.]+)?$/.test(programName(command.compiler));
  if (command.driver === "gnu" && !isGcc) return command.args;
  const { path } = platformOf(command.directory);
  const own = optionsIn(command.args).flatMap((option) => {
    const [arg] = option;
    if (option.length > 1) return option;
    if (path.resolve(command.directory, arg) === command.file) return [];
    const equivalent = isGcc ? fromGcc(arg) : (fromMsvc(arg) ?? [arg]);
    return "why" in equivalent ? [] : equivalent.filter((flag) => flag !== "-Xarch_host");
  });
  return [...(isGcc ? hostLibraryFlags(findProgram(command.compiler, command.directory), own) : []), ...own];
}

function languageOf({ file, compiler }: CompileCommand, args: readonly string[]): Language | undefined {
  const forced = forcedLanguage(args);
  if (forced === "cuda" || forced === "hip") return forced;
  if (!SOURCE.test(file) && forced !== "c++" && forced !== "c") return undefined;
  if (args.includes("-fsycl") || programName(compiler) === "dpcpp") return "sycl";
  if (forced) return "plain";
  const hipByDefault = /^(hipcc|hcc)$/.test(programName(compiler)) || args.includes("--hipstdpar");
  if (file.endsWith(".hip") || (hipByDefault && !file.endsWith(".c"))) return "hip";
  return file.endsWith(".cu") ? "cuda" : "plain";
}

function forcedLanguage(args: readonly string[]): string | undefined {
  return optionsIn(args)
    .map(([name, value]) => (name === "-x" ? value : /^-x(cuda|hip|c\+\+|c)$/.exec(name)?.[1]))
    .findLast((language) => language !== undefined && language !== "none");
}

/** Upstream clang cannot compile SYCL, so such an entry keeps its compiler whenever that is installed. */
function compilerFor(command: CompileCommand, language: Language, { clang }: ToolchainOptions): string {
  const isClang = command.driver === "gnu" && programName(command.compiler).includes("clang");
  const keepsOwn = language === "sycl" || (isClang && clang === undefined);
  const own = findProgram(command.compiler, command.directory);
  if (own && keepsOwn) return own;
  const ofRocm =
    own &&
    clang === undefined &&
    programName(own) === "hipcc" &&
    findProgram("../llvm/bin/clang++", dirname(realpathSync(own)));
  return ofRocm || findClang(clang);
}

const ARCHITECTURE = /^--(no-)?(?:offload-arch|cuda-gpu-arch|amdgpu-target)=(.*)$/;
const DROPPED_WITH_VALUE = /^(-[oxlL]|-MF|-MT|-MQ|-MJ|-Xlinker|--?serialize-diagnostics|-include-pch)$/;
const DROPPED =
  /^(-[cSEv]|-###|-hc|-M[A-Z]*|-M[FTQJ].+|-o.+\.\w+|-x(cuda|hip|c\+\+|c)|-[lL].+|-W[lp],.*|-fsyntax-only|-emit-llvm|--?save-temps.*|-ftime-trace.*|-fproc-stat-report.*|-fdiagnostics-.*|-f(no-)?(color|caret)-diagnostics|--(cuda|offload)-(host|device)-only|--driver-mode=.*|--)$/;
const INPUT = /^[^-].*\.(c|cc|cp|cpp|cxx|c\+\+|cu|hip|o|obj|a|so|lib)$/i;

/** What stays of one option in a unit's flags. */
function flagsFor(option: Option, { directory, file }: CompileCommand): readonly string[] {
  const [name, value, , frontEndValue] = option;
  const folder = valueIn(option, "-I");
  // A file that a rule creates is found only by a path without links.
  if (folder !== undefined) return [`-I${realPath(resolve(directory, folder))}`];
  // The driver would swap the header for the build's precompiled one, which knows nothing of an overlay.
  if (name === "-include") return ["-Xclang", `-include${value}`];
  if (name === "-Xclang" && value === "-include") return ["-Xclang", `-include${frontEndValue}`];
  if (value !== undefined) return DROPPED_WITH_VALUE.test(name) || value === "-include-pch" ? [] : option;
  return DROPPED.test(name) || INPUT.test(name) || resolve(directory, name) === file ? [] : option;
}

function toUnit(command: CompileCommand, args: readonly string[], language: Language, compiler: string): Unit {
  const { directory, file } = command;
  const nvcc = command.driver === "nvcc" ? command.compiler : undefined;
  const toolkit = language === "cuda" || nvcc ? findCuda(args, nvcc, directory) : undefined;
  const all = nvcc ? compileFlags({ args, compilesCuda: language === "cuda" }, compiler, toolkit, directory) : args;
  const flags: string[] = [];
  const architectures = new Set<string>();
  for (const option of optionsIn(all)) {
    const [, removed, names] = ARCHITECTURE.exec(option[0]) ?? [];
    if (names === undefined || language === "sycl") flags.push(...flagsFor(option, command));
    else {
      if (removed && names === "all") architectures.clear();
      for (const name of names.split(",")) architectures[removed ? "delete" : "add"](name);
    }
  }

  const plain = forcedLanguage(args) ?? (file.endsWith(".c") && !command.compiler.includes("++") ? "c" : "c++");
  // nvcc keeps the C++ standard from a source in C.
  const own =
    nvcc && language === "plain" && plain === "c" ? flags.filter((flag) => !flag.startsWith("-std=c++")) : flags;
  return {
    command,
    file: realpathSync(file),
    input: join(realpathSync(dirname(file)), basename(file)),
    directory,
    language,
    compiler,
    flags: [...own, ...cudaFlags(toolkit), "-x", language === "cuda" || language === "hip" ? language : plain],
    architectures: [...architectures].sort((a, b) => a.localeCompare(b, "en", { numeric: true })),
  };
}

/** The flags less the headers that the build puts before each source. */
export function withoutForcedIncludes(flags: readonly string[]): string[] {
  return withoutOptions(flags, ([name, value = ""]) => name === "-Xclang" && value.startsWith("-include"));
}
