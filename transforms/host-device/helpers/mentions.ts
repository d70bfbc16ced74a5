import type { Place, Project, SourceFile } from "../../../src/unstable.ts";

type Kind = (mention: Place, project: Project) => boolean;

interface Scan {
  readonly names: ReadonlySet<string>;
  readonly offsets: ReadonlyMap<string, readonly number[]>;
}

const LITERAL = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'/;

/** A later round asks for fewer names, so an unchanged file is scanned once. */
const scans = new WeakMap<SourceFile, Scan>();

/** Where some names occur in the project, found in one scan. Comments and strings do not count. */
export class Mentions {
  readonly #byKind = new Map<Kind, Map<string, Place[]>>();
  readonly #filesByName = new Map<string, SourceFile[]>();

  constructor(
    private readonly project: Project,
    allNames: readonly string[],
  ) {
    const names = new Set(allNames.filter((name) => /^\w+$/.test(name)));
    if (names.size === 0) return;
    const pattern = new RegExp(`\\b(?:${[...names].join("|")})\\b`, "g");
    const outsideLiterals = new RegExp(`${LITERAL.source}|${pattern.source}`, "g");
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
        const matches = file.text.search(pattern) < 0 ? [] : file.code.matchAll(outsideLiterals);
        for (const { 0: name, index } of matches) if (names.has(name)) append(offsets, name, index);
        scan = { names, offsets };
        scans.set(file, scan);
      }
      for (const name of scan.offsets.keys()) append(this.#filesByName, name, file);
    }
  }

  /**
   * The first mention of that kind that passes the test, among the files that share a translation unit with `near`.
   * Thousands of functions may have one name, so each name's mentions are sorted by kind once.
   */
  find(name: string, near: SourceFile, kind: Kind, test: (mention: Place) => boolean = () => true): Place | undefined {
    const { project } = this;
    const byName = this.#byKind.get(kind) ?? new Map<string, Place[]>();
    const mentions =
      byName.get(name) ??
      (this.#filesByName.get(name) ?? []).flatMap((file) =>
        (scans.get(file)?.offsets.get(name) ?? [])
          .map((start) => file.place({ start, end: start + name.length }))
          .filter((mention) => kind(mention, project)),
      );
    this.#byKind.set(kind, byName.set(name, mentions));
    return mentions.find((mention) => project.includes.shareAUnit(mention.file, near) && test(mention));
  }
}

function append<T>(lists: Map<string, T[]>, key: string, item: T): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
