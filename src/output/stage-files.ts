// Puts each file's old and new text beside it, so that a rename is all that replacing or restoring it takes.
import { type BigIntStats, statSync } from "node:fs";
import { link, mkdir, open } from "node:fs/promises";
import { dirname } from "node:path";
import type { FileResult } from "../engine/change-set.ts";
import { count } from "./words.ts";
import { sidePath } from "./write-journal.ts";

/** The changed paths that are hard links to one file and get one text. `stats` is absent for a new file. */
export interface LinkedFiles {
  readonly names: readonly [FileResult, ...FileResult[]];
  readonly stats?: BigIntStats;
}

export function byHardLinks(files: readonly FileResult[]): LinkedFiles[] {
  const groups = new Map<string, LinkedFiles>();
  for (const file of files) {
    const stats = file.isNew ? undefined : statSync(file.absolutePath, { bigint: true });
    const key = stats && stats.nlink > 1 ? `${stats.dev}:${stats.ino}:${file.after}` : file.absolutePath;
    const earlier = groups.get(key)?.names;
    groups.set(key, { names: earlier ? [...earlier, file] : [file], stats });
  }
  return [...groups.values()];
}

/** Saves a text with the mode of `like` and, where allowed, its owner and group. */
async function save(path: string, text: string, like?: BigIntStats): Promise<void> {
  const handle = await open(path, "wx", like && Number(like.mode));
  try {
    await handle.writeFile(text, "latin1");
    if (like) {
      // Only root may give a file away, but a member may keep its group.
      await handle
        .chown(Number(like.uid), Number(like.gid))
        .catch(() => handle.chown(-1, Number(like.gid)))
        .catch(() => {});
      await handle.chmod(Number(like.mode));
    }
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** The first name of a group must be staged before the others. */
export async function stage(file: FileResult, { names: [first], stats }: LinkedFiles): Promise<void> {
  const { absolutePath: path, before, after } = file;
  if (!stats) await mkdir(dirname(path), { recursive: true });
  if (file === first) await save(sidePath(path, "new"), after, stats);
  else await link(sidePath(first.absolutePath, "new"), sidePath(path, "new"));
  // A link brings back the very file, with its owner, time and other links. Some file systems have none.
  if (stats) await link(path, sidePath(path, "old")).catch(() => save(sidePath(path, "old"), before, stats));
}

/** What the staged file could not take over from the one that it replaces. */
export function lossesOf({ names, stats }: LinkedFiles): string[] {
  if (!stats) return [];
  const [{ path, absolutePath }] = names;
  const { uid, gid } = statSync(sidePath(absolutePath, "new"), { bigint: true });
  const others = Number(stats.nlink) - names.length;
  return [
    others > 0 && `${path} is parted from ${count(others, "other hard link")}, which this run did not change with it`,
    (uid !== stats.uid || gid !== stats.gid) &&
      `${path} now belongs to ${uid}:${gid}, since you may not give it back to ${stats.uid}:${stats.gid}`,
  ].filter((loss) => loss !== false);
}
