import { accessSync, constants, existsSync, lstatSync, readFileSync, renameSync, statSync } from "node:fs";
import pLimit from "p-limit";
import { deliverSignals } from "../deliver-signals.ts";
import type { FileResult } from "../engine/change-set.ts";
import { displayPath } from "../text/paths.ts";
import { UserError } from "../user-error.ts";
import { isChanged } from "./diff.ts";
import { byHardLinks, lossesOf, stage } from "./stage-files.ts";
import { printable } from "./words.ts";
import { JOURNAL_NAME, Journal, sidePath } from "./write-journal.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const FILES_AT_ONCE = 16;
const CAUSES: Record<string, string> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EEXIST: "another --write is running, or was cut short and must be run again with its own paths",
  EROFS: "the file system is read-only",
  EFBIG: "it would pass the limit on a file's size",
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

/**
 * Every text is on disk before the first file is replaced. The replacing gives signals no turn.
 * Returns what the new files could not keep.
 */
async function replaceAll(files: readonly FileResult[], stop: AbortController): Promise<string[]> {
  const groups = byHardLinks(files);
  await pLimit(FILES_AT_ONCE).map(groups, async (group) => {
    for (const file of group.names)
      if (!stop.signal.aborted)
        await stage(file, group).catch((error: unknown) =>
          stop.abort(new UserError(`${file.path} cannot be written: ${causeOf(error)}`)),
        );
  });
  stop.signal.throwIfAborted();
  const losses = groups.flatMap(lossesOf);
  for (const file of files) {
    refuseObstacles([file]);
    try {
      renameSync(sidePath(file.absolutePath, "new"), file.absolutePath);
    } catch (error) {
      throw new UserError(`${file.path} cannot be replaced: ${causeOf(error)}`);
    }
  }
  return losses;
}

/** Texts that wait beside a file belong to another run, whose journal needs them. */
function refuseOtherWrites(files: readonly FileResult[]): void {
  const waiting = files
    .flatMap(({ absolutePath }) => [sidePath(absolutePath, "new"), sidePath(absolutePath, "old")])
    .find((path) => existsSync(path));
  if (waiting)
    throw new UserError(
      `${displayPath(waiting)} is in the way: ${CAUSES.EEXIST}.\nIf its ${JOURNAL_NAME} is gone, remove the .clangify-* files.`,
    );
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
    refuseOtherWrites(files);
    journal = Journal.begin(paths, files);
    for (const loss of await replaceAll(files, stop)) console.error(`note: ${printable(loss)}`);
  } catch (error) {
    const { path } = error as NodeJS.ErrnoException;
    const subject = path ? `${displayPath(path)} cannot be written` : "cannot write";
    failure = `${error instanceof UserError ? error.message : `${subject}: ${causeOf(error)}`}\nNo file was changed.`;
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
