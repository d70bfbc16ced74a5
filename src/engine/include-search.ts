import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import type { Include } from "../project/includes.ts";

/** How far above a file an include path is looked for, where no repository marks the top. */
const MOST_LEVELS = 6;
const SYSTEM_FOLDER = /^\/(?:usr(?:\/local)?(?:\/include)?)?$/;

/** Finds included files on disk without knowing the include path. */
export class IncludeSearch {
  readonly #folders = new Map<string, readonly string[]>();
  readonly #found = new Map<string, string | undefined>();

  /** The real path of the file, beside the including one or under a folder above it. */
  find(from: string, { name }: Include): string | undefined {
    const [top = ""] = name.split("/");
    for (const folder of this.foldersFor(dirname(from))) {
      const path = this.exists(folder + sep + top) && this.exists(join(folder, name));
      if (path) return statSync(path).isFile() ? path : undefined;
    }
    return undefined;
  }

  private exists(path: string): string | undefined {
    if (!this.#found.has(path)) this.#found.set(path, existsSync(path) ? realpathSync(path) : undefined);
    return this.#found.get(path);
  }

  private foldersFor(start: string): readonly string[] {
    let folders = this.#folders.get(start);
    if (folders) return folders;
    const above: string[] = [];
    for (let folder = start; above.length <= MOST_LEVELS && !SYSTEM_FOLDER.test(folder); folder = dirname(folder)) {
      above.push(folder);
      if (this.exists(join(folder, ".git"))) break;
    }
    folders = above.flatMap((folder) => [
      folder,
      ...["include", "src"].flatMap((name) => this.exists(join(folder, name)) ?? []),
    ]);
    this.#folders.set(start, folders);
    return folders;
  }
}
