import { exactly, type Range } from "../syntax/evaluate.ts";
import { wordSet } from "../text/keywords.ts";

export const TARGETS = ["cuda", "hip", "sycl"] as const;
export type Target = (typeof TARGETS)[number];
export type Side = "host" | "device";

/** One run of one compiler over a file. `cuda`, `hip` and `sycl` are clang; `plain` is a C++ compiler such as g++. */
export interface Pass {
  readonly compiler: Target | "nvcc" | "plain";
  readonly side: Side;
}

/** The macros that tell the device pass from the host pass. */
export const PASS_MACROS = wordSet("__CUDA_ARCH__ __HIP_DEVICE_COMPILE__");

/** The macros that hold nvcc's version, or a part of it. */
export const VERSION_MACROS: readonly string[] = [
  "__CUDACC_VER_MAJOR__",
  "__CUDACC_VER_MINOR__",
  "__CUDACC_VER__",
  "__CUDACC_VER_BUILD__",
];

/** The macros whose state is known in every pass, unless `mayBeEither` lists them. */
export const COMPILER_MACROS = wordSet(`
  __CUDA_ARCH__ __CUDACC__ __CUDA__ __NVCC__ __CUDACC_VER__ __CUDACC_VER_MAJOR__ __CUDACC_VER_MINOR__ __CUDACC_VER_BUILD__
  __CUDACC_RTC__ __HIP__ __HIPCC__ __HIP_DEVICE_COMPILE__ __HIPCC_RTC__ __HCC__ __HCC_ACCELERATOR__ __KALMAR_ACCELERATOR__
  __KALMAR_CC__ __SYCL_DEVICE_ONLY__ SYCL_LANGUAGE_VERSION CL_SYCL_LANGUAGE_VERSION __clang__ __cplusplus _NVHPC_CUDA
  __NVCOMPILER __NVCOMPILER_CUDA__ __PGI __INTEL_COMPILER __OPENCL_VERSION__`);

const ONE = exactly(1);
const POSITIVE: Range = { low: 1, high: Infinity };
/** sm_20 is the oldest architecture that clang knows. */
const ARCHITECTURE: Range = { low: 200, high: Infinity };

const IN_BOTH_PASSES: Record<Pass["compiler"], Record<string, Range>> = {
  cuda: { __clang__: ONE, __CUDA__: ONE, __CUDACC__: ONE },
  hip: { __clang__: ONE, __HIP__: ONE, __HIPCC__: ONE },
  sycl: { __clang__: ONE, SYCL_LANGUAGE_VERSION: POSITIVE },
  nvcc: {
    __NVCC__: ONE,
    __CUDACC__: ONE,
    __CUDACC_VER__: POSITIVE,
    __CUDACC_VER_MAJOR__: POSITIVE,
    __CUDACC_VER_MINOR__: { low: 0, high: Infinity },
    __CUDACC_VER_BUILD__: { low: 0, high: Infinity },
  },
  plain: {},
};

const IN_DEVICE_PASS: Record<Pass["compiler"], Record<string, Range>> = {
  cuda: { __CUDA_ARCH__: ARCHITECTURE },
  hip: { __HIP_DEVICE_COMPILE__: ONE },
  sycl: { __SYCL_DEVICE_ONLY__: ONE },
  nvcc: { __CUDA_ARCH__: ARCHITECTURE },
  plain: {},
};

/** clang can be nvcc's host compiler, and a plain compiler may be a C compiler. */
const mayBeEither = ({ compiler }: Pass, name: string): boolean =>
  (compiler === "plain" && name === "__cplusplus") ||
  ((compiler === "nvcc" || compiler === "plain") && (name === "__clang__" || name === "__INTEL_COMPILER"));

/** For one of `COMPILER_MACROS`: its value, `false` if the pass does not define it, `undefined` if it may. */
export function predefined(pass: Pass, name: string): Range | false | undefined {
  if (mayBeEither(pass, name)) return undefined;
  if (name === "__cplusplus") return { low: 199711, high: Infinity };
  const onDevice = pass.side === "device" ? IN_DEVICE_PASS[pass.compiler][name] : undefined;
  return onDevice ?? IN_BOTH_PASSES[pass.compiler][name] ?? false;
}

/** Documentation generators and editors define these; no compiler does. */
export const isForTools = (name: string): boolean =>
  name === "__INTELLISENSE__" || name === "__CDT_PARSER__" || name.includes("DOXYGEN");
