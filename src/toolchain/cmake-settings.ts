import { spawnSync } from "node:child_process";
import { platformOf } from "./command-line.ts";
import { forRelease } from "./compile-flags.ts";
import type { Invocation } from "./database.ts";
import { clangFlagsFor } from "./flag-by-flag.ts";
import { GNU_KEYWORDS } from "./gnu-keywords.ts";
import { type CudaToolkit, releaseOf } from "./locate.ts";
import { parseNvccArguments } from "./nvcc-arguments.ts";
import { deviceMath, deviceOptimization, settingsOf, translateNvcc } from "./nvcc-to-clang.ts";
import { handlesOverflow, TOLERANCE, WRAPPING } from "./tolerance.ts";
import { wideConversionFlags } from "./wide-conversions.ts";

const LINKER_WRAPPER = "clang-linker-wrapper";

/** The new driver links CMake's first probe with that program, which conda-forge's clang comes without. */
const lacksLinkerWrapper = (clang: string): boolean =>
  spawnSync(clang, [`-print-prog-name=${LINKER_WRAPPER}`], { encoding: "utf8" }).stdout?.trim() === LINKER_WRAPPER;

/** The cache settings that make CMake build with clang what these nvcc commands build. */
export function cmakeSettings(
  commands: readonly Invocation[],
  clang: string,
  toolkit: CudaToolkit | undefined,
): string[] {
  const translations = commands.map((command) => translateNvcc(command));
  const anyHas = (flag: string): boolean => translations.some(({ args }) => args.includes(flag));
  const architectures = translations
    .flatMap((each) => each.architectures)
    .map(({ name, real, virtual }) => {
      if (name === "native") return name;
      return name.slice("sm_".length) + (real && virtual ? "" : real ? "-real" : "-virtual");
    });
  // CMake writes the folders, macros and levels itself. Device settings go in only where all commands agree.
  const shared = (flagsOf: typeof deviceMath): string[] => {
    const all = commands.map(({ args }) => flagsOf(settingsOf(parseNvccArguments(args))));
    return all.every((flags) => flags.join() === all[0]?.join()) ? (all[0] ?? []) : [];
  };
  const { join } = platformOf(commands[0]?.directory ?? "");
  const flags = [
    // In conda's layout, CMake points clang at a folder that has neither ptxas nor the libraries in the usual place.
    ...(toolkit?.split ? [`-B${toolkit.root}/bin`, ...toolkit.libraries.map((folder) => `-L${folder}`)] : []),
    "-Qunused-arguments",
    "-Wno-unknown-cuda-version",
    // CMake names only the GPUs that get no PTX, and clang's new driver embeds none unasked.
    ...(architectures.some((name) => !name.endsWith("-real")) ? ["--cuda-include-ptx=all"] : []),
    // CMake links device code as nvcc does, and would find none in the objects of clang's new driver.
    ...((anyHas("-fgpu-rdc") || lacksLinkerWrapper(clang)) && (releaseOf(clang) ?? 19) >= 19
      ? ["--no-offload-new-driver"]
      : []),
    ...(anyHas(GNU_KEYWORDS) ? [GNU_KEYWORDS] : []),
    ...shared(deviceMath),
    ...shared(deviceOptimization),
    ...wideConversionFlags(clang),
    ...TOLERANCE,
    ...(commands.some(({ args }) => handlesOverflow(args.join(" "))) ? [] : [WRAPPING]),
  ];
  return [
    `-DCMAKE_CUDA_COMPILER=${clang}`,
    ...(toolkit ? [`-DCUDAToolkit_ROOT=${toolkit.root}`] : []),
    ...(architectures.length > 0 ? [`-DCMAKE_CUDA_ARCHITECTURES=${[...new Set(architectures)].join(";")}`] : []),
    `-DCMAKE_CUDA_FLAGS=${join(forRelease(flags, clang))}`,
  ];
}

const WRITTEN_BY_CMAKE =
  /^(x|generate-code|gpu-architecture|debug|system-include|forward-unknown-to-host-compiler|device-c)$/;

/** Flags that a project's own CMake files add and clang does not take as they are, each with what clang takes. */
export function projectFlags(commands: readonly Invocation[]): Map<string, string> {
  const found = new Map<string, string>();
  for (const { args, directory } of commands) {
    const { join } = platformOf(directory);
    const own = parseNvccArguments(args).filter(
      (each) => each.kind === "option" && !WRITTEN_BY_CMAKE.test(each.option.long),
    );
    for (const { words } of own) {
      const flags = clangFlagsFor(words).flatMap((each) => each.flags);
      if (flags.join("") !== words.join("")) found.set(join(words), join(flags));
    }
  }
  return found;
}
