import {
  accessSync,
  constants,
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import type { FileResult } from "../engine/change-set.ts";
import { displayPath, folderAt, foldersUpFrom } from "../text/paths.ts";
import { UserError } from "../user-error.ts";

export const JOURNAL_NAME = ".clangify-journal";

// Every run looks for a journal, but few need to load node:crypto.
const hashOf = (bytes: Buffer | string): string =>
  process
    .getBuiltinModule("node:crypto")
    .createHash("sha256")
    .update(typeof bytes === "string" ? Buffer.from(bytes, "latin1") : bytes)
    .digest("hex");

/** Where a file's old or new text waits. The name is short, since the file's own may be as long as is allowed. */
export const sidePath = (path: string, side: "old" | "new"): string =>
  join(dirname(path), `.clangify-${hashOf(basename(path)).slice(0, 16)}.${side}`);

/** The same folder, by whichever link a run reaches it. */
const realFolderAt = (path: string): string => folderAt(existsSync(path) ? realpathSync(path) : resolve(path));

interface Contents {
  readonly pid: number;
  /** When that process started, where the system tells. Another may have its id by now. */
  readonly started?: string;
  /** Paths are relative to the journal. `after` is a hash. */
  readonly files: readonly { readonly path: string; readonly after: string; readonly isNew: boolean }[];
  /** The folders that new files need, innermost first. */
  readonly folders: readonly string[];
}

/** From Linux's /proc. `undefined` also for a killed process that its parent has not yet waited for. */
function startOf(pid: number | "self"): string | undefined {
  try {
    const [state, ...fields] = readFileSync(`/proc/${pid}/stat`, "latin1")
      .replace(/^.*\) /s, "")
      .split(" ");
    return state === "Z" ? undefined : fields[18];
  } catch {
    return undefined;
  }
}

function isRunning({ pid, started }: Contents): boolean {
  if (started !== undefined) return startOf(pid) === started;
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** Hidden folders and links are left out. */
function foldersBelow(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !entry.name.startsWith("."))
      .flatMap(({ name }) => [join(folder, name), ...foldersBelow(join(folder, name))]);
  } catch {
    // It is a file, or the search for sources will name it.
    return [];
  }
}

/**
 * The list of the files that one `--write` replaces, on disk while it does so. Files are replaced one at a time, but a
 * change may span several. The list lets the next run take back a half-made change, which the rules might not finish.
 */
export class Journal {
  private constructor(
    private readonly path: string,
    private readonly contents: Contents,
  ) {}

  /** Fails if another run has a journal there. `paths` are those of the command line. */
  static begin(paths: readonly string[], files: readonly FileResult[]): Journal {
    const first = realFolderAt(paths[0] ?? ".");
    const home = [first, ...files.map(({ absolutePath }) => dirname(absolutePath))].find(isWritable) ?? first;
    const missing = files.flatMap(({ absolutePath, isNew }) =>
      isNew ? foldersUpFrom(dirname(absolutePath)).filter((folder) => !existsSync(folder)) : [],
    );
    const contents = {
      pid: process.pid,
      started: startOf("self"),
      files: files.map(({ absolutePath, after, isNew = false }) => ({
        path: relative(home, absolutePath),
        after: hashOf(after),
        isNew,
      })),
      folders: [...new Set(missing)].sort((a, b) => b.length - a.length).map((folder) => relative(home, folder)),
    };
    const path = join(home, JOURNAL_NAME);
    try {
      writeFileSync(path, JSON.stringify(contents), { flag: "wx", flush: true });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") rmSync(path, { force: true });
      throw error;
    }
    return new Journal(path, contents);
  }

  /** The journals that runs on these paths, or on folders above them, left behind. Looking below takes a search. */
  static leftAt(paths: readonly string[], alsoBelow: boolean): Journal[] {
    const below = alsoBelow ? paths.filter(existsSync).flatMap((path) => foldersBelow(realpathSync(path))) : [];
    const folders = new Set([...paths.flatMap((path) => foldersUpFrom(realFolderAt(path))), ...below]);
    return [...folders]
      .map((folder) => join(folder, JOURNAL_NAME))
      .filter((path) => existsSync(path))
      .map((path) => Journal.read(path));
  }

  private static read(path: string): Journal {
    const text = readFileSync(path, "utf8");
    // A journal that was itself cut short lists nothing that was touched.
    const contents: Contents = text.endsWith("]}") ? JSON.parse(text) : { pid: process.pid, files: [], folders: [] };
    if (isRunning(contents))
      throw new UserError(`process ${contents.pid} is writing these files, as ${displayPath(path)} says. Wait for it`);
    return new Journal(path, contents);
  }

  /** Keeps the write if every file was replaced, and else takes it back. A file edited since then stays as it is. */
  close(): void {
    const files = this.contents.files.map((file) => ({ ...file, path: resolve(dirname(this.path), file.path) }));
    const isWaiting = (path: string): boolean => existsSync(sidePath(path, "new"));
    if (files.some(({ path }) => isWaiting(path)))
      for (const { path, after, isNew } of files) {
        if (isWaiting(path) || !existsSync(path) || hashOf(readFileSync(path)) !== after) continue;
        if (isNew) rmSync(path);
        else if (existsSync(sidePath(path, "old"))) renameSync(sidePath(path, "old"), path);
      }
    // The waiting texts go last: while one is there, the write counts as unfinished.
    for (const side of ["old", "new"] as const)
      for (const { path } of files) if (existsSync(sidePath(path, side))) rmSync(sidePath(path, side));
    for (const folder of this.contents.folders)
      try {
        rmdirSync(resolve(dirname(this.path), folder));
      } catch {
        // It holds the new file, or it was never made.
      }
    rmSync(this.path);
  }
}
