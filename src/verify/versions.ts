import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Overlay, realPath, type Texts } from "../toolchain/overlay.ts";
import { UserError } from "../user-error.ts";

/** The two versions of the sources that are compared. One of them is on disk. */
export interface Versions {
  readonly before: Overlay;
  readonly after: Overlay;
  readonly changed: ReadonlySet<string>;
  /** Files that only the later version has. */
  readonly added: ReadonlySet<string>;
}

export function diskAndMigration(migrated: Texts): Versions {
  return {
    before: new Overlay(new Map()),
    after: new Overlay(migrated),
    changed: new Set(migrated.keys()),
    added: new Set(),
  };
}

/** `folder` is any folder of the work tree. */
export function revisionAndDisk(revision: string, folder: string): Versions {
  const root = realPath(git(folder, "rev-parse", "--show-toplevel").toString().trim());
  const commit = git(root, "rev-parse", "--verify", "--end-of-options", `${revision}^{commit}`).toString().trim();
  const listing = git(root, "diff", "--raw", "-z", "--no-renames", commit, "--").toString();
  const old = new Map<string, string>();
  const added = new Set<string>();
  for (const [, mode, name = ""] of listing.matchAll(/:(\d+) [^\0]*\0([^\0]*)\0/g)) {
    if (mode === "000000") added.add(join(root, name));
    else if (mode?.startsWith("100"))
      old.set(join(root, name), git(root, "cat-file", "--filters", `${commit}:${name}`).toString("latin1"));
  }
  return { before: new Overlay(old), after: new Overlay(new Map()), changed: new Set(old.keys()), added };
}

/** The changes since the last commit, if the folder is in a work tree and there are any. */
export function uncommittedChanges(folder: string): Versions | undefined {
  try {
    const versions = revisionAndDisk("HEAD", folder);
    return versions.changed.size > 0 ? versions : undefined;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

function git(folder: string, ...args: string[]): Buffer {
  try {
    return execFileSync("git", ["--no-optional-locks", ...args], { cwd: folder, stdio: "pipe", maxBuffer: Infinity });
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: Buffer };
    throw new UserError(`git ${args.join(" ")} fails in ${folder}: ${stderr?.toString().trim() || message}`);
  }
}
