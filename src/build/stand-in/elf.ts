// The few things that the stand-in reads and changes in clang's objects.
import { readFileSync, writeFileSync } from "node:fs";

const ELF64_LITTLE_ENDIAN = "\x7fELF\x02\x01";
const SECTION = { bytes: 64, type: 4, offset: 24, size: 32, link: 40, info: 44 };
const SYMBOL = { bytes: 24, info: 4, section: 6, value: 8 };
const RELOCATION = { bytes: 24, symbol: 12, addend: 16 };
const TYPE = { symbols: 2, relocations: 4, initialisers: 14, wideIndices: 18 };
const BINDINGS = ["local", "global", "weak"] as const;

export interface ElfSymbol {
  readonly name: string;
  readonly binding: (typeof BINDINGS)[number] | undefined;
  /** 0 if the symbol is undefined. */
  readonly section: number;
  readonly value: number;
  readonly entry: Buffer;
}

const entriesOf = (table: Buffer, bytes: number): Buffer[] =>
  Array.from({ length: table.length / bytes }, (_, index) => table.subarray(index * bytes, (index + 1) * bytes));
const wide = (bytes: Buffer, at: number): number => Number(bytes.readBigInt64LE(at));
const typeOf = (header: Buffer | undefined): number | undefined => header?.readUInt32LE(SECTION.type);

export class ElfObject {
  readonly symbols: readonly ElfSymbol[];
  readonly #strings: Buffer;
  readonly #aliases = new Map<string, ElfSymbol>();

  /** Undefined for bitcode, and for an object with more sections than a symbol can name. */
  static read(path: string): ElfObject | undefined {
    const file = readFileSync(path);
    if (file.toString("latin1", 0, ELF64_LITTLE_ENDIAN.length) !== ELF64_LITTLE_ENDIAN) return undefined;
    const [start, count] = [wide(file, 40), file.readUInt16LE(60)];
    const headers = entriesOf(file.subarray(start, start + count * SECTION.bytes), SECTION.bytes);
    const table = headers.find((header) => typeOf(header) === TYPE.symbols);
    const isWide = headers.some((header) => typeOf(header) === TYPE.wideIndices);
    return table && !isWide ? new ElfObject(path, file, headers, table) : undefined;
  }

  private constructor(
    private readonly path: string,
    private readonly file: Buffer,
    private readonly headers: readonly Buffer[],
    private readonly table: Buffer,
  ) {
    this.#strings = headers[table.readUInt32LE(SECTION.link)] as Buffer;
    const names = this.#contentsOf(this.#strings);
    this.symbols = entriesOf(this.#contentsOf(table), SYMBOL.bytes).map((entry) => ({
      name: names.toString("latin1", entry.readUInt32LE(), names.indexOf(0, entry.readUInt32LE())),
      binding: BINDINGS[entry.readUInt8(SYMBOL.info) >> 4],
      section: entry.readUInt16LE(SYMBOL.section),
      value: wide(entry, SYMBOL.value),
      entry,
    }));
  }

  /** For a symbol that is not local, since those must stand first. */
  addAlias(name: string, symbol: ElfSymbol): void {
    this.#aliases.set(name, symbol);
  }

  /** Moves a function to the front of its list of initialisers. */
  runFirst({ section, value }: ElfSymbol): void {
    for (const header of this.headers) {
      const target = typeOf(header) === TYPE.relocations ? this.headers[header.readUInt32LE(SECTION.info)] : undefined;
      if (typeOf(target) !== TYPE.initialisers) continue;
      const slots = entriesOf(this.#contentsOf(header), RELOCATION.bytes).sort((a, b) => wide(a, 0) - wide(b, 0));
      const index = slots.findIndex((slot) => {
        const base = this.symbols[slot.readUInt32LE(RELOCATION.symbol)];
        return base?.section === section && base.value + wide(slot, RELOCATION.addend) === value;
      });
      // A slot keeps its place, which is its first field, and gets another function.
      const functions = slots.map((slot) => Buffer.from(slot.subarray(8)));
      if (index > 0) functions.unshift(...functions.splice(index, 1));
      for (const [at, slot] of slots.entries()) functions[at]?.copy(slot, 8);
    }
  }

  /** With aliases, the tables of symbols and of names move to the file's end. No index changes. */
  save(): void {
    const parts = [this.file];
    if (this.#aliases.size > 0) {
      let names = this.#contentsOf(this.#strings).toString("latin1");
      const added = [...this.#aliases].map(([name, { entry }]) => {
        const alias = Buffer.from(entry);
        alias.writeUInt32LE(names.length);
        names += `${name}\0`;
        return alias;
      });
      const append = (header: Buffer, contents: Buffer): void => {
        header.writeBigInt64LE(BigInt(parts.reduce((sum, { length }) => sum + length, 0)), SECTION.offset);
        header.writeBigInt64LE(BigInt(contents.length), SECTION.size);
        parts.push(contents);
      };
      parts.push(Buffer.alloc(-this.file.length & 7));
      append(this.table, Buffer.concat([this.#contentsOf(this.table), ...added]));
      append(this.#strings, Buffer.from(names, "latin1"));
    }
    writeFileSync(this.path, Buffer.concat(parts));
  }

  #contentsOf(header: Buffer): Buffer {
    const start = wide(header, SECTION.offset);
    return this.file.subarray(start, start + wide(header, SECTION.size));
  }
}
