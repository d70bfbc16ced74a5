// What stays nvcc's in a build by CMake and clang alone, and has no twin.
import type { ProjectContext } from "../../../src/unstable.ts";
import {
  assignmentOf,
  assignmentsIn,
  type FlagSite,
  IS_CLANG,
  knowsCompiler,
  linkArguments,
  resultOf,
  variablesOf,
  withSources,
} from "./flag-flow.ts";
import type { Argument, Command } from "./grammar.ts";
import { nvccOptionsIn, wordsOf } from "./rewrite-flags.ts";

export const ELSE_BUILD = "Or build with clangify build -- COMMAND.";

/** The names of the project's functions and macros that hand a variable to the compiler. */
function flagFunctions(sites: readonly FlagSite[]): Set<string> {
  const openings = sites.flatMap(({ command, args }) => (variablesOf(args).length > 0 ? command.blocks.flat() : []));
  return new Set(
    openings.flatMap(({ name, args }) => (/^(?:function|macro)$/.test(name) && args[0]?.text.toLowerCase()) || []),
  );
}

/** The variables whose names may be computed among the arguments, as by `${FLAGS_${MODE}}`. */
function computedAmong(args: readonly Argument[], commands: readonly Command[]): string[] {
  const forms = args
    .flatMap(({ text }) => [...text.matchAll(/\$\{(\w*)\$\{\w+\}(\w*)\}/g)])
    .filter(([, start, end]) => (start || end) && !start?.startsWith("CMAKE_"));
  return (forms.length > 0 ? [...assignmentsIn(commands).keys()] : []).filter((name) =>
    forms.some(([, start = "", end = ""]) => name.startsWith(start) && name.endsWith(end)),
  );
}

export function reportUnfollowedFlags(
  commands: readonly Command[],
  sites: readonly FlagSite[],
  context: ProjectContext,
): void {
  const functions = flagFunctions(sites);
  const passedBy = ({ name, args }: Command): readonly Argument[] =>
    name === "add_definitions" || functions.has(name) ? args : args.filter(({ text }) => text.includes("DEVICE_LINK:"));
  const passed = [...sites.flatMap(({ args }) => args), ...commands.flatMap(passedBy)];
  const reaching = withSources(
    [...variablesOf(passed), ...computedAmong(passed, commands)].filter((name) => !/^CMAKE_C(?:XX)?_FLAGS/.test(name)),
    commands,
  );
  const followed = new Set(sites.map(({ command }) => command));
  for (const command of commands.filter((each) => !followed.has(each) && !knowsCompiler(each))) {
    const { variable = "", values = [] } = (command.name === "foreach" ? resultOf : assignmentOf)(command) ?? {};
    const selectsGpus = command.name === "cuda_select_nvcc_arch_flags" && reaching.has(command.args[0]?.text ?? "");
    const args = reaching.has(variable) ? values : passedBy(command);
    const [flag] = selectsGpus ? ["-gencode"] : nvccOptionsIn(args.map(({ text }) => text));
    if (flag)
      context.report(command, `${flag} is nvcc's, and may reach clang by a way that gets no twin`, {
        severity: "note",
        reason: "unfollowed-flag",
        help: `Give clang its own under if(${IS_CLANG}): clangify flags -- nvcc FLAGS prints them. ${ELSE_BUILD}`,
      });
  }
}

/** clang's release is above every CUDA's, so such a test passes for releases that the toolkit has not reached. */
export function reportVersionTests(commands: readonly Command[], context: ProjectContext): void {
  const [first, ...others] = commands.filter(
    (each) =>
      /^(?:else)?if$/.test(each.name) &&
      each.args.some(({ text }) => /\bCMAKE_CUDA_COMPILER_VERSION\b/.test(text)) &&
      !knowsCompiler({ ...each, blocks: [...each.blocks, [each]] }),
  );
  if (first)
    context.report(first, "Under clang, CMAKE_CUDA_COMPILER_VERSION is clang's release and not CUDA's", {
      severity: "note",
      reason: "compiler-version",
      help: `Test CUDAToolkit_VERSION, which find_package(CUDAToolkit) sets. ${ELSE_BUILD}`,
      related: others.map((at) => ({ at, message: "tested here too" })),
    });
}

/** What the project learns of nvcc, and would learn otherwise of clang. */
export function reportProbes(commands: readonly Command[], context: ProjectContext): void {
  for (const command of commands.filter((each) => !knowsCompiler(each))) {
    const { name, args } = command;
    const words = args.map(({ text }) => text);
    const isCheck = name === "check_compiler_flag" && words[0] === "CUDA";
    const [flag] = isCheck ? nvccOptionsIn(words.slice(1, 2)) : [];
    if (flag)
      context.report(command, `${flag} is nvcc's, so this check fails under clang and what it guards is left out`, {
        severity: "note",
        reason: "checked-flag",
        help: `Pass the flag without the check, and migrate again. ${ELSE_BUILD}`,
      });
    const takesFolder =
      /^(?:get_filename_component|cmake_path)$/.test(name) &&
      words.some((word) => /^(?:DIRECTORY|PATH|PARENT_PATH)$/.test(word));
    if (
      (takesFolder || name === "execute_process") &&
      words.some((word) => /^(?:\$\{)?CMAKE_CUDA_COMPILER\}?$/.test(word))
    )
      context.report(command, "Under clang, CMAKE_CUDA_COMPILER is not nvcc and lies outside the toolkit", {
        severity: "note",
        reason: "compiler-path",
        help: `Use CUDAToolkit_BIN_DIR or CUDAToolkit_NVCC_EXECUTABLE, which find_package(CUDAToolkit) sets. ${ELSE_BUILD}`,
      });
  }
}

/** CMake refuses to generate such a target for clang, unless the project has asked first. */
export function reportLinkTimeOptimization(commands: readonly Command[], context: ProjectContext): void {
  const asksForCuda = ({ name, args }: Command): boolean =>
    name === "check_ipo_supported" &&
    (args.some(({ text }) => text === "CUDA") || !args.some(({ text }) => text === "LANGUAGES"));
  const turnsOn = ({ text }: Argument, index: number, args: readonly Argument[]): boolean =>
    /^(?:CMAKE_)?INTERPROCEDURAL_OPTIMIZATION/.test(text) &&
    /^(?:ON|TRUE|YES|1|\$\{.*)$/i.test(args[index + 1]?.text ?? "");
  const [first, ...others] = commands.filter(
    (each) => each.name.startsWith("set") && each.args.some(turnsOn) && !knowsCompiler(each),
  );
  if (first && !commands.some(asksForCuda))
    context.report(first, "CMake has no INTERPROCEDURAL_OPTIMIZATION for CUDA sources under clang", {
      severity: "note",
      reason: "link-time-optimization",
      help: `For targets with CUDA sources, put it under if(NOT ${IS_CLANG}). ${ELSE_BUILD}`,
      related: others.map((at) => ({ at, message: "set here too" })),
    });
}

const OPENMP = /-fopenmp(?!-)|OpenMP_\w+_FLAGS/;

/** clang's OpenMP code calls libomp, and both `gomp` and `OpenMP::OpenMP_CXX` of g++ link another library. */
export function reportOpenMp(commands: readonly Command[], sites: readonly FlagSite[], context: ProjectContext): void {
  const site = sites.find(({ args, isForCuda }) => {
    const line = args.map(({ text }) => text).join();
    // nvcc forwards the bare flag too.
    const bare = wordsOf(args).filter((word) => isForCuda || word.isForCuda);
    return (
      OPENMP.test(/(?:-Xcompiler|--compiler-options).*/s.exec(line)?.[0] ?? "") ||
      bare.some(({ text }) => OPENMP.test(text))
    );
  });
  if (site && !commands.flatMap(linkArguments).some(({ text }) => /\b(?:l|lib)?omp\b/.test(text)))
    context.report(site.command, "clang's OpenMP code needs libomp, which no link names", {
      severity: "note",
      reason: "openmp-library",
      help: `Link omp before libgomp under if(${IS_CLANG}). ${ELSE_BUILD}`,
    });
}
