import { anyWordOf, memo, type Place, type Project, type SourceFile } from "../../../src/unstable.ts";

type Kind = (mention: Place, project: Project) => boolean;

interface Scan {
  readonly names: ReadonlySet<string>;
  readonly offsets: ReadonlyMap<string, readonly number[]>;
}

/** The mentions of one name and kind that are known so far, and the files that may have more. */
interface Search {
  readonly found: Place[];
  readonly unread: Iterator<SourceFile, undefined>;
}

const LITERAL = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'/;

/** A later round asks for fewer names, so an unchanged file is scanned once. */
const scans = new WeakMap<SourceFile, Scan>();

/** Where some names occur in the project, found in one scan. Comments and strings do not count. */
export class Mentions {
  readonly #searches = new Map<Kind, Map<string, Search>>();
  readonly #filesByName = new Map<string, SourceFile[]>();
  readonly #scans = new Map<SourceFile, Scan>();

  constructor(
    private readonly project: Project,
    allNames: readonly string[],
  ) {
    const names = new Set(allNames.filter((name) => /^\w+$/.test(name)));
    if (names.size === 0) return;
    const keys = new Map([...names].map((name) => [name, name]));
    const pattern = anyWordOf(names, "g");
    const outsideLiterals = new RegExp(`${LITERAL.source}|${pattern.source}`, "g");
    const covers = new Map<ReadonlySet<string>, boolean>();
    const isEnough = (scan: Scan): boolean =>
      memo(covers, scan.names, () => [...names].every((name) => scan.names.has(name)));
    for (const file of project.files) {
      let scan = scans.get(file);
      if (!scan || !isEnough(scan)) {
        const offsets = new Map<string, number[]>();
        const matches = file.text.search(pattern) < 0 ? [] : file.code.matchAll(outsideLiterals);
        for (const { 0: name, index } of matches) {
          // A key that is cut from the match would keep the file's whole second text alive.
          const key = keys.get(name);
          if (key) memo(offsets, key, () => []).push(index);
        }
        scan = { names, offsets };
        scans.set(file, scan);
      }
      this.#scans.set(file, scan);
      for (const name of scan.offsets.keys()) memo(this.#filesByName, name, () => []).push(file);
    }
  }

  /**
   * The first mention of that kind that passes the test, among the files that share a translation unit with `near`.
   * Thousands of functions may have one name, so each mention's kind is told once, and only when it is needed.
   */
  find(name: string, near: SourceFile, kind: Kind, test: (mention: Place) => boolean = () => true): Place | undefined {
    const { project } = this;
    const { found, unread } = memo(
      memo(this.#searches, kind, () => new Map()),
      name,
      (): Search => ({ found: [], unread: (this.#filesByName.get(name) ?? []).values() }),
    );
    for (let index = 0; ; ) {
      for (let mention = found[index]; mention; mention = found[++index])
        if (project.includes.shareAUnit(mention.file, near) && test(mention)) return mention;
      const file = unread.next().value;
      if (!file) return undefined;
      for (const start of this.#scans.get(file)?.offsets.get(name) ?? []) {
        const mention = file.place({ start, end: start + name.length });
        if (kind(mention, project)) found.push(mention);
      }
    }
  }
}
