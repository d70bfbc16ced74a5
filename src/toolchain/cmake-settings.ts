import { platformOf } from "./command-line.ts";
import type { Invocation } from "./database.ts";
import type { CudaToolkit } from "./locate.ts";
import { parseNvccArguments } from "./nvcc-arguments.ts";
import { deviceMath, deviceOptimization, settingsOf, translateNvcc } from "./nvcc-to-clang.ts";

/** The cache settings that make CMake build with clang what these nvcc commands build. */
export function cmakeSettings(
  commands: readonly Invocation[],
  clang: string,
  toolkit: CudaToolkit | undefined,
): string[] {
  const architectures = commands
    .flatMap((command) => translateNvcc(command).architectures)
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
    ...(toolkit?.includes ?? []).flatMap((folder) => ["-isystem", folder]),
    ...(toolkit?.libraries ?? []).map((folder) => `-L${folder}`),
    "-Qunused-arguments",
    ...shared(deviceOptimization),
    ...shared(deviceMath),
  ];
  return [
    `-DCMAKE_CUDA_COMPILER=${clang}`,
    ...(toolkit ? [`-DCUDAToolkit_ROOT=${toolkit.root}`] : []),
    ...(architectures.length > 0 ? [`-DCMAKE_CUDA_ARCHITECTURES=${[...new Set(architectures)].join(";")}`] : []),
    `-DCMAKE_CUDA_FLAGS=${join(flags)}`,
  ];
}
