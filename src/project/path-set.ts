/** A set of the project's paths, one bit each. */
export class PathSet implements Iterable<string> {
  constructor(
    private readonly bits: Uint8Array,
    readonly size: number,
    /** The members of a small set, in order, so that a walk over it need not read every byte. */
    private readonly few: Uint32Array | undefined,
    private readonly paths: readonly string[],
    private readonly ids: ReadonlyMap<string, number>,
  ) {}

  has(path: string): boolean {
    const id = this.ids.get(path);
    return id !== undefined && ((this.bits[id >> 3] ?? 0) & (1 << (id & 7))) !== 0;
  }

  *[Symbol.iterator](): Iterator<string> {
    if (this.few) for (const id of this.few) yield this.paths[id] as string;
    else
      for (let byte = 0; byte < this.bits.length; byte++)
        for (let rest = this.bits[byte] ?? 0; rest !== 0; rest &= rest - 1)
          yield this.paths[byte * 8 + 31 - Math.clz32(rest & -rest)] as string;
  }
}
