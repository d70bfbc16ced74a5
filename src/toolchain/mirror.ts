import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, parse, sep } from "node:path";
import { isFile } from "./locate.ts";
import { type Overlay, realPath } from "./overlay.ts";

/**
 * Shows a version of the sources to compilers that have no overlay. The folders that a build reads are made again in
 * a scratch folder, with links for their entries and copies for the changed files. Both versions take turns in one
 * mirror, so that `__FILE__` and the names that nvcc derives from a path are the same for both.
 */
export class Mirror {
  readonly #tops: ReadonlySet<string>;

  /** `folders` must be real ones here, since `..` in a linked folder leads back to the tree. */
  constructor(
    readonly root: string,
    readonly changed: ReadonlySet<string>,
    folders: Iterable<string>,
  ) {
    this.#tops = new Set([...changed].map(topFolder));
    const real = new Set<string>();
    for (const start of [...folders, ...[...changed].map(dirname)].filter((folder) => this.#covers(folder)))
      for (let folder = start; !real.has(folder); folder = dirname(folder)) real.add(folder);
    for (const folder of real) mkdirSync(this.#inside(folder), { recursive: true });
    for (const folder of [...real].filter(existsSync))
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        const path = join(folder, entry.name);
        if (!real.has(path) && !changed.has(path) && existsSync(path))
          // A link within the tree stays within the mirror.
          link(
            entry.isSymbolicLink() && real.has(dirname(realPath(path))) ? this.path(path) : path,
            this.#inside(path),
          );
      }
  }

  /** Where an absolute path of the tree is in the mirror. */
  path(path: string): string {
    const real = realPath(path);
    return this.#covers(real) ? this.#inside(real) : path;
  }

  show(version: Overlay): void {
    for (const path of this.changed) {
      const text = version.text(path);
      rmSync(this.#inside(path), { force: true });
      if (text !== undefined) writeFileSync(this.#inside(path), text, "latin1");
    }
  }

  #covers(path: string): boolean {
    return this.#tops.has(topFolder(path));
  }

  #inside(path: string): string {
    return join(this.root, path.replace(/^([A-Za-z]):/, "$1"));
  }
}

function topFolder(path: string): string {
  const { root } = parse(path);
  return root + path.slice(root.length).split(sep)[0];
}

// Windows lets everyone link a folder, but not a file.
function link(target: string, path: string): void {
  if (process.platform === "win32" && isFile(target)) copyFileSync(target, path);
  else symlinkSync(target, path, "junction");
}
