import { createContext, Script } from "node:vm";
import { deliverSignals } from "../deliver-signals.ts";

let sandbox: { work?: () => unknown } | undefined;

/** Runs long work so that Ctrl-C stops it. A listener for SIGINT would otherwise have to wait until the work ends. */
export async function interruptibly<T>(work: () => T): Promise<T> {
  if (process.listenerCount("SIGINT") === 0) return work();
  await deliverSignals();
  sandbox ??= createContext({});
  sandbox.work = work;
  try {
    return new Script("work()").runInContext(sandbox, { breakOnSigint: true, displayErrors: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_INTERRUPTED") process.emit("SIGINT", "SIGINT");
    throw error;
  } finally {
    sandbox.work = undefined;
  }
}
