import { existsSync } from "node:fs";
import { resolve } from "node:path";
import {
  type Architecture,
  architectureFlags,
  architecturesOf,
  askNvcc,
  isArchitectureGroup,
  knownToClang,
} from "./architectures.ts";
import { type Platform, platformOf, programName } from "./command-line.ts";
import type { Invocation } from "./database.ts";
import { GNU_KEYWORDS } from "./gnu-keywords.ts";
import { fromGcc, fromMsvc } from "./host-flags.ts";
import { hostCompilerOf, hostLibraryFlags } from "./host-library.ts";
import { findProgram } from "./locate.ts";
import { EXTENDED_LAMBDA } from "./macro-clashes.ts";
import { NEVER_ERRORS } from "./never-errors.ts";
import { type NvccArgument, parseNvccArguments } from "./nvcc-arguments.ts";
import { withEnvironmentFlags } from "./nvcc-environment.ts";
import { asPasted, inHostOrder } from "./nvcc-host-command.ts";
import { wrapperFlags } from "./nvcc-host-wrapper.ts";
import { type Dropped, lacking, onDevice, PER_THREAD_LAUNCHES } from "./nvcc-options.ts";
import { definesMacro, lacksValue, optionsIn } from "./options.ts";
import { PRECISE_LIBRARY, PRECISE_SQRT } from "./precise-math.ts";
import { handlesOverflow, MISSING_RETURN, TOLERANCE, WRAPPING } from "./tolerance.ts";

export interface DroppedFlag extends Dropped {
  /** As the command spells it. */
  readonly flag: string;
}

export interface Translation {
  /** For clang++, with the inputs and the output, but not the place of the CUDA toolkit. */
  readonly args: readonly string[];
  readonly dropped: readonly DroppedFlag[];
  readonly architectures: readonly Architecture[];
  readonly compilesCuda: boolean;
  readonly links: boolean;
}

/** What clang needs in place of one argument of nvcc. */
export interface Replacement {
  readonly flags: readonly string[];
  readonly dropped: readonly DroppedFlag[];
}

/** The values that the command gives an option, by its long name. */
type Settings = (name: string) => string[];

const NO_LINK = new Set(["-c", "-S", "-E", "-M", "-MM", "-fsyntax-only", "--help", "--version"]);
const LINKER_INPUT = /\.(o|obj|a|lib|dylib|so(\.[\d.]+)?)$/i;

const isPlainCxx = (file: string): boolean => /\.(?:cc|cpp|cxx)$/.test(file);

/** The macros by which nvcc tells code of its options. */
export function optionMacros(settings: Settings, relocatable: boolean): string[] {
  const has = (...names: string[]): boolean => names.some((name) => settings(name).length > 0);
  return [
    ...(has("extended-lambda", "expt-extended-lambda") ? [`-D${EXTENDED_LAMBDA}`] : []),
    ...(has("expt-relaxed-constexpr") ? ["-D__CUDACC_RELAXED_CONSTEXPR__"] : []),
    ...(relocatable ? ["-D__CUDACC_RDC__"] : []),
    ...(has("device-debug") ? ["-D__CUDACC_DEBUG__"] : []),
  ];
}

/** nvcc's device pass has the macro, and clang's lacks it. With a later date than GCC's, clang's omp.h needs the pragmas too. */
export const openMpMacro = (flags: readonly string[]): string[] =>
  flags.findLast((flag) => /^-f(?:no-)?openmp(?:=|$)/.test(flag))?.startsWith("-fopenmp")
    ? onDevice("-D_OPENMP=201511")
    : [];

/** With nvcc, the macro alone also moves `<<<…>>>` to the thread's own stream. */
const perThreadLaunches = (flags: readonly string[]): string[] =>
  definesMacro(flags, "CUDA_API_PER_THREAD_DEFAULT_STREAM") && !flags.includes(PER_THREAD_LAUNCHES)
    ? ["-Xclang", PER_THREAD_LAUNCHES]
    : [];

export function translateNvcc(
  { args, directory, compiler }: Invocation,
  environment: NodeJS.ProcessEnv = process.env,
): Translation {
  const platform = platformOf(directory);
  const given = parseNvccArguments(withEnvironmentFlags(args, directory, environment));
  const parsed = joinHostOptions(inHostOrder(given.map((each) => asPasted(each, platform))), platform);
  const settings = settingsOf(parsed);
  // Kokkos's wrapper compiles every source as CUDA.
  const forced = programName(compiler).includes("wrapper") ? "cu" : settings("x").at(-1);
  const languageOf = (file: string): string => {
    if (LINKER_INPUT.test(file)) return "none";
    const language = forced ?? /\.(cu|c)$/.exec(file)?.[1] ?? "none";
    return language === "cu" ? "cuda" : language;
  };

  const flags: string[] = [];
  const dropped: DroppedFlag[] = [];
  // Inputs keep their place among the libraries, since the linker reads them in order.
  const inputs: string[] = [];
  let language = "none";
  let compilesCuda = false;
  for (const argument of parsed) {
    if (argument.kind === "input" && !(platform.windows && fromMsvc(argument.words[0]))) {
      const [file] = argument.words;
      if (languageOf(file) !== language) inputs.push("-x", languageOf(file));
      language = languageOf(file);
      compilesCuda ||= language === "cuda";
      inputs.push(file);
      continue;
    }
    const replacement = replace(argument, platform);
    const forLinker = argument.kind === "option" && /^(library|linker-options)$/.test(argument.option.long);
    (forLinker ? inputs : flags).push(...replacement.flags.flatMap((flag) => outOfClangsWay(flag, directory)));
    dropped.push(...replacement.dropped);
  }

  const nvcc = programName(compiler) === "nvcc" ? findProgram(compiler, directory) : undefined;
  const ccbin = settings("compiler-bindir").at(-1);
  flags.unshift(...hostLibraryFlags(hostCompilerOf(ccbin, nvcc, directory), flags));
  flags.push(...wrapperFlags(ccbin, directory));

  const arch = settings("gpu-architecture").at(-1);
  if (arch !== undefined && isArchitectureGroup(arch) && !askNvcc(nvcc, arch))
    dropped.push({
      flag: `-arch=${arch}`,
      ...lacking("this nvcc is not here to ask, so the list ends at sm_90: add newer GPUs"),
    });
  const isForGpu = compilesCuda || inputs.length === 0 || flags.includes("-fgpu-rdc");
  const architectures = architecturesOf(
    arch,
    settings("gpu-code"),
    settings("generate-code"),
    isForGpu ? nvcc : undefined,
  );
  for (const { name } of architectures.filter((each) => each.name !== knownToClang(each.name)))
    dropped.push({
      flag: `-gencode for ${name}`,
      ...lacking("clang's driver knows no GPU families; clangify build does"),
    });
  const links = inputs.length > 0 && !optionsIn(flags).some(([name]) => NO_LINK.has(name));
  const relocatable = flags.lastIndexOf("-fgpu-rdc") > flags.lastIndexOf("-fno-gpu-rdc");
  const wrapping = handlesOverflow(flags.join(" ")) ? [] : [WRAPPING];
  const plain = [MISSING_RETURN, ...wrapping];
  const device = [
    ...deviceMath(settings),
    // After the math, whose fusing it may turn off.
    ...deviceOptimization(settings),
    ...TOLERANCE,
    ...wrapping,
    ...optionMacros(settings, relocatable),
    ...openMpMacro(flags),
    ...perThreadLaunches(flags),
    ...(flags.some((flag) => flag.startsWith("-std=c++")) ? [GNU_KEYWORDS] : []),
    "-Wno-unknown-cuda-version",
  ];
  return {
    args: [
      ...(compilesCuda || relocatable ? architectureFlags(architectures) : []),
      // With it, CUDA's C++ library takes clang for nvcc. A plain source may have no other macro to test.
      ...flags.filter((flag) => !compilesCuda || !/^-D__NVCC__(?:=|$)/.test(flag)),
      ...(flags.includes("-Werror") ? NEVER_ERRORS : []),
      ...(compilesCuda || inputs.length === 0 ? device : inputs.some(isPlainCxx) ? plain : []),
      ...inputs,
      // Without it, the program links and has no kernels.
      ...(links && relocatable && !compilesCuda ? ["--offload-link"] : []),
      ...(links ? runtimeLibraries(settings, relocatable, platform) : []),
    ],
    dropped,
    architectures,
    compilesCuda,
    links,
  };
}

/** clang's own headers include `<memory.h>` before a unit's first line, and must not find the project's. */
function outOfClangsWay(flag: string, directory: string): string[] {
  const folder = flag.slice("-I".length);
  const shadows =
    flag.startsWith("-I") && !folder.startsWith("/usr/include") && existsSync(resolve(directory, folder, "memory.h"));
  return shadows ? ["-iquote", folder, "-idirafter", folder] : [flag];
}

/** `-Xcompiler -isystem -Xcompiler DIR` is one option, and nothing may come between its halves or read one alone. */
function joinHostOptions(parsed: readonly NvccArgument[], platform: Platform): NvccArgument[] {
  const isForHost = (each: NvccArgument | undefined): each is NvccArgument & { kind: "option" } =>
    each?.kind === "option" && each.option.long === "compiler-options";
  const joined: NvccArgument[] = [];
  for (const argument of parsed) {
    const last = joined.at(-1);
    if (isForHost(last) && isForHost(argument) && lacksValue(last.values.flatMap(platform.split)))
      joined.splice(-1, 1, { ...last, values: [...last.values, ...argument.values] });
    else joined.push(argument);
  }
  return joined;
}

export function settingsOf(parsed: readonly NvccArgument[]): Settings {
  return (name) => parsed.flatMap((each) => (each.kind === "option" && each.option.long === name ? each.values : []));
}

/** Options that act only together with others, such as `-G` and `-dopt`, give nothing here. */
export function replace(argument: NvccArgument, platform: Platform): Replacement {
  if (argument.kind !== "option") return forHost(argument.words, platform);
  const { option, values, words } = argument;
  // nvcc pastes these into a shell command.
  const pasted = (): string[] => values.flatMap(platform.split);
  if (option.long === "compiler-options") return forHost(pasted(), platform);
  if (option.long === "ptxas-options") return { flags: pasted().flatMap((w) => ["-Xcuda-ptxas", w]), dropped: [] };
  if (option.long === "linker-options") return { flags: pasted().flatMap((w) => ["-Xlinker", w]), dropped: [] };

  const unquoted = option.long === "define-macro" ? values : values.map((value) => value.replace(/^"(.*)"$/, "$1"));
  const equivalents = unquoted.map(option.equivalent).filter((each) => each !== "combined");
  const why = equivalents.find((each): each is Dropped => "why" in each);
  return {
    flags: equivalents.flatMap((each) => ("why" in each ? [] : each)),
    dropped: why ? [{ flag: words.join(" "), ...why }] : [],
  };
}

function forHost(words: readonly string[], platform: Platform): Replacement {
  const flags: string[] = [];
  const dropped: DroppedFlag[] = [];
  for (const option of optionsIn(words)) {
    const [flag] = option;
    const equivalent = option.length > 1 ? option : ((platform.windows ? fromMsvc(flag) : undefined) ?? fromGcc(flag));
    if ("why" in equivalent) dropped.push({ flag, ...equivalent });
    else flags.push(...equivalent);
  }
  return { flags, dropped };
}

const FAST_COMPILE_LEVELS: Record<string, string> = { max: "-O0", mid: "-O1", min: "-O2" };

/** nvcc optimizes device code whatever `-O` says; clang gives both sides the same level, by default none. */
export function deviceOptimization(settings: Settings): string[] {
  const debug = settings("device-debug").length > 0;
  // Without optimisation, nvcc fuses no multiplication with an addition.
  if (debug && settings("dopt").length === 0)
    return [...onDevice("-O0", "-g", "-ffp-contract=off"), "--cuda-noopt-device-debug"];
  const level = FAST_COMPILE_LEVELS[settings("Ofast-compile").at(-1) ?? ""] ?? "-O3";
  const lines = debug || settings("generate-line-info").length > 0;
  return onDevice(level, ...(lines ? ["-gline-directives-only"] : []));
}

/** clang's flag leaves these calls of libdevice exact, and nvcc's does not. */
const STILL_EXACT = ["expf", "exp10f", "log10f", "powf", "tanf"];

/** Not `-ffast-math`, which also assumes that there is no NaN and no infinity, and reorders sums. */
export function deviceMath(settings: Settings): string[] {
  const fast = settings("use_fast_math").length > 0;
  const isOn = (name: string, otherwise: boolean): boolean => (settings(name).at(-1) ?? `${otherwise}`) === "true";
  const backend = (setting: string): string[] => onDevice(`-mllvm=-nvptx-${setting}`);
  return [
    ...(fast
      ? ["-fcuda-approx-transcendentals", ...STILL_EXACT.map((name) => `-D__nv_${name}=__nv_fast_${name}`)]
      : []),
    ...(isOn("ftz", fast) ? ["-fcuda-flush-denormals-to-zero"] : []),
    ...(isOn("prec-div", !fast) ? [] : backend(`prec-divf32=${fast ? 0 : 1}`)),
    ...(isOn("prec-sqrt", !fast) ? onDevice(PRECISE_SQRT) : backend("prec-sqrtf32=0")),
    ...(isOn("fmad", true)
      ? onDevice(PRECISE_LIBRARY)
      : [...onDevice("-ffp-contract=off"), "-Xcuda-ptxas", "--fmad=false"]),
  ];
}

/** nvcc adds these to every link; clang adds none. */
function runtimeLibraries(settings: Settings, relocatable: boolean, platform: Platform): string[] {
  const runtime = settings("cudart").at(-1) ?? "static";
  return [
    ...(relocatable && settings("cudadevrt").at(-1) !== "none" ? ["-lcudadevrt"] : []),
    ...(runtime === "shared" ? ["-lcudart"] : []),
    ...(runtime === "static" ? ["-lcudart_static", ...(platform.windows ? [] : ["-ldl", "-lrt", "-pthread"])] : []),
  ];
}
