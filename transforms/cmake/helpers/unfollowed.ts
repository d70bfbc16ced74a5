// What stays nvcc's in a build by CMake and clang alone, and has no twin.
import type { ProjectContext } from "../../../src/unstable.ts";
import {
  assignmentOf,
  type FlagSite,
  IS_CLANG,
  knowsCompiler,
  linkArguments,
  resultOf,
  variablesOf,
  withSources,
} from "./flag-flow.ts";
import type { Argument, Command } from "./grammar.ts";
import { nvccOptionsIn } from "./rewrite-flags.ts";

export const ELSE_BUILD = "Or build with clangify build -- COMMAND.";

/** The names of the project's functions and macros that hand a variable to the compiler. */
function flagFunctions(sites: readonly FlagSite[]): Set<string> {
  const openings = sites.flatMap(({ command, args }) => (variablesOf(args).length > 0 ? command.blocks.flat() : []));
  return new Set(
    openings.flatMap(({ name, args }) => (/^(?:function|macro)$/.test(name) && args[0]?.text.toLowerCase()) || []),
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
    variablesOf(passed).filter((name) => !/^CMAKE_C(?:XX)?_FLAGS/.test(name)),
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

/** clang's OpenMP code calls libomp, and both `gomp` and `OpenMP::OpenMP_CXX` of g++ link another library. */
export function reportOpenMp(commands: readonly Command[], sites: readonly FlagSite[], context: ProjectContext): void {
  const site = sites.find(({ args }) =>
    /(?:-Xcompiler|--compiler-options).*(?:-fopenmp(?!-)|OpenMP_\w+_FLAGS)/s.test(args.map(({ text }) => text).join()),
  );
  if (site && !commands.flatMap(linkArguments).some(({ text }) => /\b(?:l|lib)?omp\b/.test(text)))
    context.report(site.command, "clang's OpenMP code needs libomp, which no link names", {
      severity: "note",
      reason: "openmp-library",
      help: `Link omp before libgomp under if(${IS_CLANG}). ${ELSE_BUILD}`,
    });
}
