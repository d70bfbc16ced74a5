// The names of `std` that SYCL's header brings into a unit.
import { readAsset, wordSet } from "../../../src/unstable.ts";

/** Other releases and implementations include more than the one that was listed, and C++20 adds some. */
const ELSEWHERE = `any bitset complex deque identity list map mutex queue sample set span stack thread
  copyable endian integral movable numbers predicate projected ranges regular relation sortable views`;

let names: ReadonlySet<string> | undefined;

export function isStdName(name: string): boolean {
  names ??= wordSet(`${readAsset("transforms/sycl/helpers/std-names.txt").replace(/.*\n/, "")} ${ELSEWHERE}`);
  return names.has(name);
}
