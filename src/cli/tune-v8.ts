import { getHeapStatistics, setFlagsFromString } from "node:v8";

const LARGE_HEAP_BYTES = 256 * 1024 * 1024;

/**
 * A migration runs much code for a short time each. With their default eagerness, V8's compiler threads use more
 * processor time than the migration itself, and a small run has to wait for the grammar's to finish.
 */
export function tuneForOneRun(): void {
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=0");
  setFlagsFromString("--wasm-tiering-budget=500000000");
  // By default the heap may grow to four times what is in use.
  setFlagsFromString("--heap-growing-percent=60");
  // Later versions lack the flag, and would say so.
  if (process.versions.v8.startsWith("11.3.")) setFlagsFromString("--ticks-before-optimization=12");
}

let calls = 0;

/** Once the heap is large, collects garbage whenever it has grown by a tenth. Call it often. */
export function restrainLargeHeap(): void {
  if (++calls % 256 === 0 && getHeapStatistics().used_heap_size > LARGE_HEAP_BYTES)
    setFlagsFromString("--heap-growing-percent=10");
}
