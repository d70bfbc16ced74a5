// What a translated command needs once its clang and its toolkit are known.
import { resolve } from "node:path";
import { archValue } from "./architectures.ts";
import { type CudaToolkit, cudaFlags, isFile, releaseOf } from "./locate.ts";
import type { Translation } from "./nvcc-to-clang.ts";
import { optionsIn, valueIn } from "./options.ts";
import { isPreciseMath, withoutPreciseMath } from "./precise-math.ts";
import { ptxVersionFlags } from "./ptx-version.ts";
import { wideConversionFlags } from "./wide-conversions.ts";

/** nvcc searches the toolkit before the `-isystem` folders, unless it is among them. */
function toolkitFirst(args: readonly string[], toolkit: CudaToolkit | undefined, directory: string): string[] {
  const named = optionsIn(args).flatMap((option) => valueIn(option, "-isystem") ?? []);
  const hasToolkit = named.some((folder) => isFile(resolve(directory, folder, "cuda_runtime.h")));
  return named.length === 0 || hasToolkit ? [] : cudaFlags(toolkit).slice(1);
}

/**
 * Cooperative groups hide `this_cluster` from any compiler but nvcc, unless it says that it has the intrinsics.
 * clang has them from release 17, and GPUs from `sm_90`.
 */
function clusterFlags(args: readonly string[], clang: string): string[] {
  const gpus = args.flatMap((arg) => /^--offload-arch=(.*)/.exec(arg)?.[1]?.split(",") ?? []);
  const hasClusters = gpus.some((name) => name.startsWith("sm_") && archValue(name) >= 900);
  return hasClusters && (releaseOf(clang) ?? 0) >= 17 ? ["-D_CG_CLUSTER_INTRINSICS_AVAILABLE"] : [];
}

/** A clang that is not installed here is taken to be a new one. */
export const forRelease = (args: readonly string[], clang: string): readonly string[] =>
  args.some(isPreciseMath) && (releaseOf(clang) ?? Infinity) < 21 ? withoutPreciseMath(args) : args;

/** The arguments for this clang. The toolkit's `cudaFlags` go after them. */
export function compileFlags(
  { args, compilesCuda }: Pick<Translation, "args" | "compilesCuda">,
  clang: string,
  toolkit: CudaToolkit | undefined,
  directory: string,
): string[] {
  return [
    ...toolkitFirst(args, toolkit, directory),
    ...(compilesCuda
      ? [...clusterFlags(args, clang), ...ptxVersionFlags(toolkit, clang), ...wideConversionFlags(clang)]
      : []),
    ...forRelease(args, clang),
  ];
}
