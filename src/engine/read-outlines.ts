import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { packageFile } from "../package.ts";
import type { Project } from "../project/project.ts";
import { strayMacros } from "../project/stray-macros.ts";
import { LimitError } from "../syntax/limits.ts";
import type { SourceFile } from "../syntax/model.ts";
import type { Outline } from "../syntax/outline-types.ts";

const BATCH_BYTES = 256 * 1024;
/** A thread takes about as long to start and warm up as this much takes to read. */
const BYTES_PER_WORKER = 24 * 1024 * 1024;
/** Beyond these, the main thread cannot take the results in any faster. */
const MOST_WORKERS = 4;

function inBatches(files: readonly SourceFile[]): SourceFile[][] {
  const batches: SourceFile[][] = [];
  let bytes = BATCH_BYTES;
  for (const file of files) {
    if (bytes >= BATCH_BYTES) [batches[batches.length], bytes] = [[], 0];
    batches.at(-1)?.push(file);
    bytes += file.text.length;
  }
  return batches;
}

/** Workers take batches from the end of the list until it is empty. */
async function helpOut(
  batches: SourceFile[][],
  threads: number,
  project: Project,
  onRead: (batch: SourceFile[]) => void,
): Promise<void> {
  const { Tinypool } = await import("tinypool");
  const { macros } = project;
  const strays = strayMacros(project);
  const workerData = new Map([...macros.names].map((name) => [name, macros.shapes(name)]));
  const pool = new Tinypool({
    filename: packageFile("dist/src/engine/outline-worker.js"),
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: 3,
    workerData,
  });
  const feed = async (): Promise<void> => {
    for (let batch = batches.pop(); batch; batch = batches.pop()) {
      const outlines: (Outline | undefined)[] = await pool.run(
        batch.map((file) => ({ text: file.text, strays: strays.get(file) ?? [] })),
      );
      for (const [index, outline] of outlines.entries()) if (outline) (batch[index] as SourceFile).outline = outline;
      onRead(batch);
    }
  };
  try {
    await Promise.all(Array.from({ length: threads * 3 }, feed));
  } finally {
    await pool.destroy();
  }
}

/** Reads the declarations of every file, on several threads if there is much. Returns the files that are past a limit. */
export async function readOutlines(
  project: Project,
  onProgress: (done: number, total: number) => void,
): Promise<Map<string, LimitError>> {
  const { files } = project;
  const batches = inBatches(files);
  const failures = new Map<string, LimitError>();
  let done = 0;
  const finish = (batch: readonly SourceFile[]): void => {
    for (const file of batch) {
      try {
        void file.outline;
      } catch (error) {
        if (!(error instanceof LimitError)) throw error;
        failures.set(file.path, error);
      }
      onProgress(done++, files.length);
    }
  };
  const bytes = files.reduce((sum, { text }) => sum + text.length, 0);
  const threads = Math.min(availableParallelism() - 1, MOST_WORKERS, Math.floor(bytes / BYTES_PER_WORKER));
  const readHere = async (): Promise<void> => {
    for (let batch = batches.shift(); batch; batch = batches.shift()) {
      finish(batch);
      await setImmediate();
    }
  };
  await Promise.all([threads > 0 && helpOut(batches, threads, project, finish), readHere()]);
  return failures;
}
