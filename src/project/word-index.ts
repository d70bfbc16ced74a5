import { memo } from "../memo.ts";
import type { SourceFile } from "../syntax/model.ts";
import { charTable } from "../text/scan.ts";

const BUCKETS = 1 << 16;
const IS_WORD = charTable((character) => /\w/.test(character));

/** For each bucket, the last text that had a word in it. One table serves all, since a new one costs more than a scan. */
const lastText = new Uint32Array(BUCKETS);
const found = new Uint16Array(BUCKETS);
let textCount = 0;

/** The hashes of a text's words, each once. */
function bucketsOf(text: string): Uint16Array {
  const stamp = ++textCount;
  let count = 0;
  for (let offset = 0; offset < text.length; offset++) {
    const start = offset;
    let hash = 0;
    for (; offset < text.length && IS_WORD[text.charCodeAt(offset)] === 1; offset++)
      hash = Math.imul(hash ^ text.charCodeAt(offset), 0x9e3779b1);
    if (offset === start || lastText[hash >>> 16] === stamp) continue;
    lastText[hash >>> 16] = stamp;
    found[count++] = hash >>> 16;
  }
  return found.slice(0, count);
}

/** Outlives a version of the project, so that an edit costs one scan of its file. */
const bucketsByFile = new WeakMap<SourceFile, Uint16Array>();

/** Which files hold which words. Without it, a rule that asks about each of many names reads the project for each. */
export class WordIndex {
  /** The positions of the files, bucket after bucket. */
  readonly #positions: Uint32Array;
  readonly #starts = new Uint32Array(BUCKETS + 1);

  constructor(private readonly files: readonly SourceFile[]) {
    const starts = this.#starts;
    const all = files.map((file) => memo(bucketsByFile, file, () => bucketsOf(file.text)));
    for (const buckets of all) for (const bucket of buckets) starts[bucket] = (starts[bucket] as number) + 1;
    let total = 0;
    for (let bucket = 0; bucket <= BUCKETS; bucket++) starts[bucket] = total += starts[bucket] as number;
    this.#positions = new Uint32Array(total);
    for (let position = all.length - 1; position >= 0; position--)
      for (const bucket of all[position] as Uint16Array) {
        starts[bucket] = (starts[bucket] as number) - 1;
        this.#positions[starts[bucket] as number] = position;
      }
  }

  filesWith(names: Iterable<string>): SourceFile[] {
    const positions = new Set<number>();
    for (const name of names) {
      const [bucket] = bucketsOf(name);
      const candidates =
        bucket === undefined
          ? this.files.keys()
          : this.#positions.subarray(this.#starts[bucket], this.#starts[bucket + 1]);
      for (const position of candidates)
        if (!positions.has(position) && this.files[position]?.text.includes(name)) positions.add(position);
    }
    return [...positions].sort((a, b) => a - b).map((position) => this.files[position] as SourceFile);
  }
}
