import { accessSync, constants, existsSync, lstatSync, readFileSync, renameSync, statSync } from "node:fs";
import { mkdir, open } from "node:fs/promises";
import { dirname } from "node:path";
import pLimit from "p-limit";
import type { FileResult } from "../engine/change-set.ts";
import { deliverSignals } from "../engine/interruptible.ts";
import { UserError } from "../user-error.ts";
import { isChanged } from "./diff.ts";
import { Journal, sidePath } from "./write-journal.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const FILES_AT_ONCE = 16;
const CAUSES: Record<string, string> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EEXIST: "another --write is running, or was cut short and must be run again with its own paths",
  EROFS: "the file system is read-only",
  EACCES: "it or its folder is read-only",
};

function causeOf(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return CAUSES[code] ?? message;
}

/** Why the file must not be replaced now. */
function obstacleTo({ path, absolutePath, before, isNew }: FileResult): string | undefined {
  try {
    if (isNew) return lstatSync(absolutePath, { throwIfNoEntry: false }) && `${path} was created during the run`;
    if (!existsSync(absolutePath)) return `${path} was removed during the run`;
    // Root may write any file, but a read-only mark still means "do not".
    if ((statSync(absolutePath).mode & 0o222) === 0) return `${path} is read-only`;
    accessSync(absolutePath, constants.W_OK);
    return readFileSync(absolutePath, "latin1") === before ? undefined : `${path} was edited during the run`;
  } catch (error) {
    return `${path} cannot be written: ${causeOf(error)}`;
  }
}

function refuseObstacles(files: readonly FileResult[]): void {
  const obstacles = files.flatMap((file) => obstacleTo(file) ?? []);
  if (obstacles.length > 0) throw new UserError(obstacles.join("\n"));
}

/** Saves a text beside the file, with the file's mode and, where allowed, its owner. */
async function saveBeside({ absolutePath, isNew }: FileResult, side: "old" | "new", text: string): Promise<void> {
  const stats = isNew ? undefined : statSync(absolutePath);
  const handle = await open(sidePath(absolutePath, side), "wx", stats?.mode);
  try {
    await handle.writeFile(text, "latin1");
    if (stats) {
      // Only root may give a file away, but a member may keep its group.
      await handle.chown(process.getuid?.() === 0 ? stats.uid : -1, stats.gid).catch(() => {});
      await handle.chmod(stats.mode);
    }
    await handle.sync();
  } finally {
    await handle.close();
  }
}

async function stage(file: FileResult): Promise<void> {
  try {
    if (file.isNew) await mkdir(dirname(file.absolutePath), { recursive: true });
    await saveBeside(file, "new", file.after);
    if (!file.isNew) await saveBeside(file, "old", file.before);
  } catch (error) {
    throw new UserError(`${file.path} cannot be written: ${causeOf(error)}`);
  }
}

/** Every text is on disk before the first file is replaced. The replacing gives signals no turn. */
async function replaceAll(files: readonly FileResult[], stop: AbortController): Promise<void> {
  await pLimit(FILES_AT_ONCE).map(files, async (file) => {
    if (!stop.signal.aborted) await stage(file).catch((error: unknown) => stop.abort(error));
  });
  stop.signal.throwIfAborted();
  for (const file of files) {
    refuseObstacles([file]);
    renameSync(sidePath(file.absolutePath, "new"), file.absolutePath);
  }
}

/** Replaces all the changed files or none. `paths` are those of the command line. */
export async function writeFiles(all: readonly FileResult[], paths: readonly string[]): Promise<void> {
  const files = all.filter(isChanged);
  if (files.length === 0) return;
  const stop = new AbortController();
  let interruption: NodeJS.Signals | undefined;
  const interrupt = (signal: NodeJS.Signals): void => {
    interruption = signal;
    stop.abort(new UserError("interrupted"));
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);

  let failure: string | undefined;
  let journal: Journal | undefined;
  try {
    refuseObstacles(files);
    journal = Journal.begin(paths, files);
    await replaceAll(files, stop);
  } catch (error) {
    failure = `${error instanceof UserError ? error.message : `cannot write: ${causeOf(error)}`}\nNo file was changed.`;
  }
  try {
    journal?.close();
  } catch (error) {
    failure = `${causeOf(error)}\nEach file is whole, but some may be old and some new. Run the command again.`;
  }

  await deliverSignals();
  for (const signal of SIGNALS) process.off(signal, interrupt);
  if (interruption) {
    console.error(`clangify: ${failure ?? "interrupted\nAll the changes were written."}`);
    process.kill(process.pid, interruption);
  }
  if (failure) throw new UserError(failure);
}
