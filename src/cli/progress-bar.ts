import { SingleBar } from "cli-progress";
import type { Progress } from "../toolchain/progress.ts";

/** A bar on a terminal; in a log, one line for each batch. */
export const progressBar: Progress = async (label, tasks) => {
  if (tasks.length === 0) return [];
  if (!process.stderr.isTTY) {
    console.error(`${label} (${tasks.length})`);
    return Promise.all(tasks);
  }
  const bar = new SingleBar({
    format: `${label} [{bar}] {value}/{total}, {duration_formatted}`,
    barsize: 24,
    clearOnComplete: true,
    linewrap: true,
  });
  bar.start(tasks.length, 0);
  try {
    return await Promise.all(tasks.map((task) => task.finally(() => bar.increment())));
  } finally {
    bar.stop();
  }
};
