// Cooperative groups hide `this_cluster` from any compiler but nvcc, unless it says that it has the intrinsics.
import { memo } from "../memo.ts";
import { archValue } from "./architectures.ts";
import { releaseOf } from "./locate.ts";

const releases = new Map<string, number>();

/** clang has them from release 17, and GPUs from `sm_90`. */
export function clusterFlags(gpus: readonly string[], clang: string): string[] {
  const hasClusters = gpus.some((name) => name.startsWith("sm_") && archValue(name) >= 900);
  return hasClusters && memo(releases, clang, () => releaseOf(clang) ?? 0) >= 17
    ? ["-D_CG_CLUSTER_INTRINSICS_AVAILABLE"]
    : [];
}
