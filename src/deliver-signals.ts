import { setImmediate } from "node:timers/promises";

/** Lets the listeners for signals that have come run. That takes one whole turn of the event loop. */
export async function deliverSignals(): Promise<void> {
  await setImmediate();
  await setImmediate();
}
