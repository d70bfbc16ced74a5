import type { Place, Project, SourceFile } from "../../src/index.ts";

interface Scan {
  readonly names: ReadonlySet<string>;
  readonly offsets: ReadonlyMap<string, readonly number[]>;
}

/** A later round asks for fewer names, so an unchanged file is scanned once. */
const scans = new WeakMap<SourceFile, Scan>();

/** Where some names occur in the project, found in one scan. Comments and strings are not told from code. */
export class Mentions {
  readonly #filesByName = new Map<string, SourceFile[]>();

  constructor(
    private readonly project: Project,
    allNames: readonly string[],
  ) {
    const names = new Set(allNames.filter((name) => /^\w+$/.test(name)));
    if (names.size === 0) return;
    const pattern = new RegExp(`\\b(?:${[...names].join("|")})\\b`, "g");
    const covers = new Map<ReadonlySet<string>, boolean>();
    for (const file of project.files) {
      let scan = scans.get(file);
      if (scan && !covers.has(scan.names))
        covers.set(
          scan.names,
          [...names].every((name) => scan?.names.has(name)),
        );
      if (!scan || !covers.get(scan.names)) {
        const offsets = new Map<string, number[]>();
        for (const { 0: name, index } of file.text.matchAll(pattern)) append(offsets, name, index);
        scan = { names, offsets };
        scans.set(file, scan);
      }
      for (const name of scan.offsets.keys()) append(this.#filesByName, name, file);
    }
  }

  /** The first mention that passes the test, among the files that share a translation unit with `near`. */
  find(name: string, near: SourceFile, test: (mention: Place) => boolean): Place | undefined {
    for (const file of this.#filesByName.get(name) ?? []) {
      if (!this.project.includes.shareAUnit(file, near)) continue;
      const placeAt = (start: number): Place => file.place({ start, end: start + name.length });
      const start = scans
        .get(file)
        ?.offsets.get(name)
        ?.find((offset) => test(placeAt(offset)));
      if (start !== undefined) return placeAt(start);
    }
    return undefined;
  }
}

function append<T>(lists: Map<string, T[]>, key: string, item: T): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
