// The flags that clang needs for what nvcc does unasked.
import {
  GNU_KEYWORDS,
  handlesOverflow,
  memo,
  NEVER_ERRORS,
  PRECISE_LIBRARY,
  PRECISE_SQRT,
  type Project,
  TOLERANCE,
  WIDE_CONVERSIONS,
  WRAPPING,
} from "../../../src/unstable.ts";
import { allMentionsOf } from "../../helpers/all-mentions.ts";
import { assignmentOf, flagSites, isAboveTargets, isUnconditional, knowsCompiler } from "./flag-flow.ts";
import type { Command } from "./grammar.ts";
import { APPROXIMATE_SQRT, forClang, gpusIn, UNDO_EXACT_SQRT } from "./rewrite-flags.ts";

/** Shows that a file has the defaults. */
export const MARK = "-Wno-unknown-cuda-version";
const BASIC_FLAGS = `-Xarch_device -O3 ${MARK} -Qunused-arguments`;
/** CMake names only the GPUs that get no PTX, and clang's new driver embeds none unasked. */
const WITH_PTX = "--cuda-include-ptx=all";
/** g++'s own warnings pass nvcc's -Werror too. */
const PASSING_WERROR = ["-Wno-unknown-warning-option", ...NEVER_ERRORS].join(" ");

type Needs = Record<"ptx" | "errors" | "wrapping", boolean>;
const extrasByBuild = new WeakMap<readonly Command[], Needs>();

/** Whether the project needs `WITH_PTX`, `PASSING_WERROR` and `WRAPPING`. */
function extraFlagsFor(commands: readonly Command[]): Needs {
  return memo(extrasByBuild, commands, () => {
    const twins = flagSites(commands)
      .filter(({ command }) => isAboveTargets(command, commands))
      .flatMap((site) => forClang(site)?.text ?? []);
    const usesList = commands.some((command) => {
      const { args } = command;
      const at = args.findIndex(({ text }) => text.endsWith("CUDA_ARCHITECTURES"));
      return at >= 0 && !/^(?:OFF|FALSE|)$/i.test(args[at + 1]?.text ?? "") && !knowsCompiler(command);
    });
    return {
      // The twin of -gencode says itself which GPUs get PTX.
      ptx: usesList || !twins.some((text) => text.includes("--offload-arch=")),
      errors: commands.some(({ args }) => args.some(({ text }) => /-Werror|WARNING_AS_ERROR/.test(text))),
      wrapping: commands.every((each) => knowsCompiler(each) || !each.args.some(({ text }) => handlesOverflow(text))),
    };
  });
}

/** Every flag that the defaults may put into `CMAKE_CUDA_FLAGS`. */
export function allDefaults(commands: readonly Command[]): string {
  return [BASIC_FLAGS, ...flagExtras(commands).map(({ mark }) => mark), PRECISE_SQRT].join(" ");
}

/** clang's twins of the commands that hold for every target in every configuration. */
function flagsForAll(commands: readonly Command[]): string {
  return flagSites(commands)
    .filter((site) => site.isForAll && isUnconditional(site))
    .flatMap((site) => forClang(site) ?? [])
    .flatMap(({ undecided, text }) => (undecided.length === 0 ? text : []))
    .join(" ");
}

const since = (release: number, ...lines: string[]): string[] => [
  `if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL ${release})`,
  ...lines.map((line) => `  ${line}`),
  "endif()",
];

/** Lines that only some projects need, or that an earlier release did not write. A file that has the mark has them. */
export interface Extra {
  readonly mark: string;
  readonly lines: readonly string[];
}

const prepended = (why: string, flags: string): Extra => ({
  mark: flags,
  lines: [`# ${why}`, `string(PREPEND CMAKE_CUDA_FLAGS "${flags} ")`],
});

const library = prepended(
  "clang would fuse multiplications inside powf and its kin too.",
  `-Xarch_device ${PRECISE_LIBRARY}`,
);
const LIBRARY_MATH: Extra = { ...library, lines: since(21, ...library.lines) };

/** They are lost with the others where a command overwrites `CMAKE_CUDA_FLAGS`. */
export function flagExtras(commands: readonly Command[]): Extra[] {
  const { ptx, errors, wrapping } = extraFlagsFor(commands);
  return [
    prepended(
      "nvcc tolerates a missing return, an unset argument, a pointer cast and a test for null.",
      TOLERANCE.join(" "),
    ),
    ...(wrapping ? [prepended("Hashes rely on an int that wraps around, as it mostly does with nvcc.", WRAPPING)] : []),
    LIBRARY_MATH,
    ...(ptx
      ? [prepended("Newer GPUs need PTX. CMake takes it out again for an architecture with -real.", WITH_PTX)]
      : []),
    ...(errors ? [prepended("These are no errors under nvcc's -Werror.", PASSING_WERROR)] : []),
  ];
}

const STUBS = "CLANGIFY_CUDA_STUBS";
/** `link_directories` would put the stubs on the program's search path, in the driver's place. */
const DRIVER_STUBS: Extra = {
  mark: STUBS,
  lines: [
    "# With nvcc, a link finds the stubs of the driver's libraries.",
    `find_path(${STUBS} libcuda.so PATHS \${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES} PATH_SUFFIXES stubs NO_DEFAULT_PATH)`,
    `if(${STUBS})`,
    `  list(PREPEND CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES "\${${STUBS}}")`,
    `  add_link_options("-L\${${STUBS}}")`,
    "endif()",
  ],
};

function namesDriverLibrary(command: Command): boolean {
  const { name, args } = command;
  // `cuda` alone also names folders, targets and back ends.
  const takesLibraries = /link|find_library/.test(name) || /lib/i.test(assignmentOf(command)?.variable ?? "");
  return args.some(
    ({ text }) => /(?:^|[\s;:])(?:-lcuda|(?:-l)?nvidia-ml)(?![\w.-])/.test(text) || (takesLibraries && text === "cuda"),
  );
}

const HAS_CLUSTERS = "_CG_CLUSTER_INTRINSICS_AVAILABLE";
const CLUSTERS: Extra = {
  mark: HAS_CLUSTERS,
  lines: [
    "# Cooperative groups hide their clusters from a compiler that does not ask for them.",
    ...since(17, `add_compile_definitions($<$<COMPILE_LANGUAGE:CUDA>:${HAS_CLUSTERS}>)`),
  ],
};

const TYPEOF: Extra = {
  mark: GNU_KEYWORDS,
  lines: [
    "# To nvcc, typeof is a keyword under every standard.",
    `add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:${GNU_KEYWORDS}>)`,
  ],
};

const WIDE_INTEGERS: Extra = {
  mark: WIDE_CONVERSIONS.flags.join(" "),
  lines: [
    "# These releases crash on a conversion between __int128 and floating point.",
    `if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL ${WIDE_CONVERSIONS.from} AND CMAKE_CUDA_COMPILER_VERSION VERSION_LESS ${WIDE_CONVERSIONS.to + 1})`,
    `  add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:SHELL:${WIDE_CONVERSIONS.flags.join(" ")}>")`,
    "endif()",
  ],
};

const usesClusters = (project: Project): boolean => allMentionsOf(project, "this_cluster").length > 0;
const usesTypeof = (project: Project): boolean => allMentionsOf(project, "typeof").length > 0;
const usesWideIntegers = (project: Project): boolean =>
  ["__int128", "__int128_t", "__uint128_t"].some((name) => allMentionsOf(project, name).length > 0);

/** They hold for the folder in which CUDA is enabled. */
export const folderExtras = (commands: readonly Command[], project: Project): Extra[] => [
  ...(commands.some(namesDriverLibrary) ? [DRIVER_STUBS] : []),
  ...(project.derive(usesClusters) ? [CLUSTERS] : []),
  ...(project.derive(usesTypeof) ? [TYPEOF] : []),
  ...(project.derive(usesWideIntegers) ? [WIDE_INTEGERS] : []),
];

export function defaultsFor(commands: readonly Command[], extras: readonly Extra[] = flagExtras(commands)): string[] {
  const code = commands.flatMap(({ args }) => args.map(({ text }) => text)).join(" ");
  const isSeparable = /SEPARABLE_COMPILATION|-rdc[= ]true|relocatable-device-code/.test(code);
  const always = flagsForAll(commands);
  const namesGpusByFlag = !code.includes("CUDA_ARCHITECTURES") && always.includes("--offload-arch=");
  // CMake's device link covers only the GPUs of its own variable.
  const gpus = isSeparable ? gpusIn(always).join(" ") : "OFF";
  const mayApproximate = flagSites(commands).some((site) => forClang(site)?.text.includes(APPROXIMATE_SQRT));
  const exactRoots = [
    `string(PREPEND CMAKE_CUDA_FLAGS "-Xarch_device ${PRECISE_SQRT} ")`,
    ...(mayApproximate ? [`set(${UNDO_EXACT_SQRT} ${PRECISE_SQRT.replace(/1$/, "0")})`] : []),
  ];
  return [
    "# nvcc optimizes device code unasked, and its square roots are exact.",
    `string(PREPEND CMAKE_CUDA_FLAGS "${BASIC_FLAGS} ")`,
    ...(always.includes(APPROXIMATE_SQRT) ? [] : since(21, ...exactRoots)),
    ...extras.flatMap(({ lines }) => lines),
    ...(namesGpusByFlag && /^[\w ]+$/.test(gpus) ? [`set(CMAKE_CUDA_ARCHITECTURES ${gpus})`] : []),
    ...(isSeparable
      ? [
          "# CMake's device link finds no kernels in the objects of clang's new driver.",
          ...since(19, "add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:--no-offload-new-driver>)"),
        ]
      : []),
  ];
}
