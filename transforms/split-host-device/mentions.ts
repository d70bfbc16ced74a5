import type { Place, Project, SourceFile } from "../../src/index.ts";

/** Where some names occur in the project, found in one scan. Comments and strings are not told from code. */
export class Mentions {
  readonly #byName = new Map<string, Map<SourceFile, number[]>>();

  constructor(
    private readonly project: Project,
    names: readonly string[],
  ) {
    const words = [...new Set(names)].filter((name) => /^\w+$/.test(name));
    if (words.length === 0) return;
    const pattern = new RegExp(`\\b(?:${words.join("|")})\\b`, "g");
    for (const file of project.files)
      for (const { 0: name, index } of file.text.matchAll(pattern)) {
        const files = this.#byName.get(name) ?? new Map<SourceFile, number[]>();
        const offsets = files.get(file) ?? [];
        offsets.push(index);
        this.#byName.set(name, files.set(file, offsets));
      }
  }

  /** The first mention that passes the test, among the files that share a translation unit with `near`. */
  find(name: string, near: SourceFile, test: (mention: Place) => boolean): Place | undefined {
    for (const [file, offsets] of this.#byName.get(name) ?? []) {
      if (!this.project.includes.shareAUnit(file, near)) continue;
      const start = offsets.find((offset) => test(file.place({ start: offset, end: offset + name.length })));
      if (start !== undefined) return file.place({ start, end: start + name.length });
    }
    return undefined;
  }
}
