import { setFlagsFromString } from "node:v8";

/**
 * A migration runs much code for a short time each. With inlining, and with the grammar's large functions optimised
 * early, V8's compiler threads use more processor time than the migration itself.
 */
export function tuneForOneRun(): void {
  setFlagsFromString("--no-turbo-inlining");
  setFlagsFromString("--wasm-tiering-budget=500000000");
  // By default the heap may grow to four times what is in use.
  setFlagsFromString("--heap-growing-percent=10");
}
