import { existsSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { platformOf, programName } from "./command-line.ts";
import type { CompileCommand } from "./database.ts";
import { fromGcc, fromMsvc } from "./host-flags.ts";
import { cudaFlags, findClang, findCuda, findProgram } from "./locate.ts";
import { translateNvcc, withoutPreciseSqrt } from "./nvcc-to-clang.ts";
import { realPath } from "./overlay.ts";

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
  readonly missing: readonly string[];
}

const SOURCE = /\.(c|cc|cp|cpp|cxx|c\+\+|cu|hip)$/i;

export function unitsOf(commands: readonly CompileCommand[], options: ToolchainOptions): Units {
  const units = new Map<string, Unit>();
  const missing = new Set<string>();
  const programs = new Map<string, string>();
  for (const command of commands) {
    const args = [...clangArguments(command), ...(options.extraArgs ?? [])];
    const language = languageOf(command, args);
    if (!language) continue;
    if (!existsSync(command.file) || !existsSync(command.directory)) {
      missing.add(command.file);
      continue;
    }
    const key = `${language === "sycl"} ${command.compiler}`;
    const compiler = programs.get(key) ?? compilerFor(command, language, options);
    programs.set(key, compiler);
    const unit = toUnit(command, args, language, compiler);
    units.set(JSON.stringify([unit.file, unit.directory, unit.flags, unit.architectures]), unit);
  }
  return { units: [...units.values()], missing: [...missing] };
}

function clangArguments(command: CompileCommand): readonly string[] {
  if (command.driver === "nvcc") return withoutPreciseSqrt(translateNvcc(command).args);
  const isGcc = /(^|-)(gcc|g\+\+|cc|c\+\+)(-[\d.]+)?$/.test(programName(command.compiler));
  if (command.driver === "gnu" && !isGcc) return command.args;
  const { path } = platformOf(command.directory);
  return command.args.flatMap((arg) => {
    if (path.resolve(command.directory, arg) === command.file) return [];
    const equivalent = isGcc ? fromGcc(arg) : (fromMsvc(arg) ?? [arg]);
    return "why" in equivalent ? [] : equivalent.filter((flag) => flag !== "-Xarch_host");
  });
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
  return args
    .map((arg, index) => (arg === "-x" ? args[index + 1] : /^-x(cuda|hip|c\+\+|c)$/.exec(arg)?.[1]))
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
const DROPPED_WITH_VALUE = /^(-o|-x|-MF|-MT|-MQ|-MJ|-Xlinker|--?serialize-diagnostics|-include-pch)$/;
const DROPPED =
  /^(-[cSEv]|-###|-hc|-M[A-Z]*|-M[FTQJ].+|-o.+\.\w+|-x(cuda|hip|c\+\+|c)|-[lL].+|-W[lp],.*|-fsyntax-only|-emit-llvm|--?save-temps.*|-ftime-trace.*|-fproc-stat-report.*|-fdiagnostics-.*|-f(no-)?(color|caret)-diagnostics|--(cuda|offload)-(host|device)-only|--driver-mode=.*|--)$/;
const TAKES_PATH = /^-(D|imacros|isystem|iquote|idirafter|Xclang)$/;
const INPUT = /^[^-].*\.(c|cc|cp|cpp|cxx|c\+\+|cu|hip|o|obj|a|so|lib)$/i;

function toUnit(command: CompileCommand, args: readonly string[], language: Language, compiler: string): Unit {
  const { directory, file } = command;
  const flags: string[] = [];
  const architectures = new Set<string>();
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] as string;
    const [, removed, names] = ARCHITECTURE.exec(arg) ?? [];
    if (arg === "-Xclang" && args[index + 1] === "-include-pch") index += 3;
    // A file that a rule creates is found only by a path without links.
    else if (arg.startsWith("-I"))
      flags.push(`-I${realPath(resolve(directory, arg.slice(2) || (args[++index] ?? "")))}`);
    // The driver would swap the header for the build's precompiled one, which knows nothing of an overlay.
    else if (arg === "-include") flags.push("-Xclang", `-include${args[++index]}`);
    else if (arg === "-Xclang" && args[index + 1] === "-include") {
      index += 3;
      flags.push("-Xclang", `-include${args[index]}`);
    } else if (TAKES_PATH.test(arg)) flags.push(arg, args[++index] ?? "");
    else if (DROPPED_WITH_VALUE.test(arg)) index++;
    else if (names !== undefined && language !== "sycl") {
      if (removed && names === "all") architectures.clear();
      for (const name of names.split(",")) architectures[removed ? "delete" : "add"](name);
    } else if (!DROPPED.test(arg) && !INPUT.test(arg) && resolve(directory, arg) !== file) flags.push(arg);
  }

  const nvcc = command.driver === "nvcc" ? command.compiler : undefined;
  const toolkit = language === "cuda" || nvcc ? cudaFlags(findCuda(args, nvcc, directory)) : [];
  const plain = forcedLanguage(args) ?? (file.endsWith(".c") && !command.compiler.includes("++") ? "c" : "c++");
  return {
    command,
    file: realpathSync(file),
    directory,
    language,
    compiler,
    flags: [...flags, ...toolkit, "-x", language === "cuda" || language === "hip" ? language : plain],
    architectures: [...architectures].sort((a, b) => a.localeCompare(b, "en", { numeric: true })),
  };
}

/** The flags less the headers that the build puts before each source. */
export function withoutForcedIncludes(flags: readonly string[]): string[] {
  const isForced = (index: number): boolean => flags[index] === "-Xclang" && /^-include/.test(flags[index + 1] ?? "");
  return flags.filter((_, index) => !isForced(index) && !isForced(index - 1));
}
