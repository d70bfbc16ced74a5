import { UserError } from "../user-error.ts";
import type { Unit } from "./unit.ts";

const NAME_THE_TOOLKIT = "install the CUDA toolkit, or name it with --extra-arg=--cuda-path=DIR";

const CAUSES: readonly [RegExp, string][] = [
  [
    /cannot find (CUDA installation|libdevice)|'cuda(_runtime)?\.h' file not found/,
    `clang finds no CUDA headers: ${NAME_THE_TOOLKIT}`,
  ],
  [
    /'curand\w*\.h' file not found/,
    "clang's CUDA mode needs cuRAND's headers, which this toolkit lacks: install libcurand-dev",
  ],
  [
    /cannot find (HIP runtime|ROCm)|'hip\/\w+\.h' file not found/,
    "clang finds no HIP installation: name it with --extra-arg=--rocm-path=DIR, and add --extra-arg=-nogpulib if it has no device libraries",
  ],
  [
    /unsupported (CUDA|HIP) gpu architecture|GPU arch \S+ is supported by CUDA|invalid target ID/i,
    "this clang and toolkit do not support a GPU that the build names: use a newer clang with --clang, or choose with --extra-arg=--no-offload-arch=all --extra-arg=--offload-arch=GPU",
  ],
  [
    /'(cmath|cstdlib|climits|new)' file not found/,
    "clang finds no C++ library: install libstdc++'s headers, or name them with --extra-arg=--gcc-install-dir=DIR",
  ],
  [/Executable "ptxas" doesn't exist/, `clang finds no ptxas: ${NAME_THE_TOOLKIT}`],
  [
    /Unsupported \.version|^In file included from <built-in>/m,
    "clang and the GPU headers do not suit each other: use a newer clang with --clang, or an older toolkit with --extra-arg=--cuda-path=DIR",
  ],
];

/** Explains why clang fails on an empty file with this unit's flags. */
export function toolchainError(unit: Unit, output: string): UserError {
  const cause = CAUSES.find(([pattern]) => pattern.test(output))?.[1] ?? `clang refuses the flags of ${unit.file}`;
  const error = output.split("\n").find((line) => /(error|fatal) *: /.test(line)) ?? output.trim();
  const toolkit = unit.flags.findLast((flag) => /^--(cuda|rocm)-path=/.test(flag)) ?? "";
  return new UserError(`${cause}\n${`${unit.compiler} ${toolkit}`.trim()} fails on an empty file:\n${error}`);
}
