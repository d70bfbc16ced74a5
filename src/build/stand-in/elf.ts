// The few things that the stand-in reads and changes in clang's objects.
import { readFileSync, writeFileSync } from "node:fs";

const ELF64_LITTLE_ENDIAN = "\x7fELF\x02\x01";
const SECTION = { bytes: 64, type: 4, flags: 8, offset: 24, size: 32, link: 40, info: 44 };
const SYMBOL = { bytes: 24, info: 4, section: 6, value: 8, size: 16 };
const RELOCATION = { bytes: 24, symbol: 12, addend: 16 };
const TYPE = { symbols: 2, relocations: 4, initialisers: 14, group: 17, wideIndices: 18 };
/** In place of a section's index that does not fit its field, and stands in a table of its own. */
const WIDE = 0xffff;
const LOADED_STRINGS = 0x22;
const ACCESS = { all: 0x7, readOnly: 0x2 };
const BINDINGS = ["local", "global", "weak"] as const;

export interface ElfSymbol {
  readonly name: string;
  readonly binding: (typeof BINDINGS)[number] | undefined;
  /** 0 if the symbol is undefined. */
  readonly section: number;
  readonly value: number;
  readonly size: number;
  readonly entry: Buffer;
  /** Its row in the table of wide indices. Empty if the object has none. */
  readonly wideIndex: Buffer;
}

const entriesOf = (table: Buffer, bytes: number): Buffer[] =>
  Array.from({ length: table.length / bytes }, (_, index) => table.subarray(index * bytes, (index + 1) * bytes));
const wide = (bytes: Buffer, at: number): number => Number(bytes.readBigInt64LE(at));
const typeOf = (header: Buffer | undefined): number | undefined => header?.readUInt32LE(SECTION.type);

export class ElfObject {
  readonly symbols: readonly ElfSymbol[];
  readonly #strings: Buffer;
  readonly #wideIndices: Buffer | undefined;
  readonly #newNames = new Map<ElfSymbol, string>();

  /** Undefined for any other kind of file. */
  static read(path: string): ElfObject | undefined {
    const file = readFileSync(path);
    if (file.toString("latin1", 0, ELF64_LITTLE_ENDIAN.length) !== ELF64_LITTLE_ENDIAN) return undefined;
    const start = wide(file, 40);
    const count = file.readUInt16LE(60) || wide(file, start + SECTION.size);
    const headers = entriesOf(file.subarray(start, start + count * SECTION.bytes), SECTION.bytes);
    const table = headers.find((header) => typeOf(header) === TYPE.symbols);
    return table && new ElfObject(path, file, headers, table);
  }

  private constructor(
    private readonly path: string,
    private readonly file: Buffer,
    private readonly headers: readonly Buffer[],
    private readonly table: Buffer,
  ) {
    this.#strings = headers[table.readUInt32LE(SECTION.link)] as Buffer;
    const names = this.#contentsOf(this.#strings);
    this.#wideIndices = headers.find((header) => typeOf(header) === TYPE.wideIndices);
    const indices = this.#wideIndices ? this.#contentsOf(this.#wideIndices) : Buffer.alloc(0);
    this.symbols = entriesOf(this.#contentsOf(table), SYMBOL.bytes).map((entry, index) => {
      const section = entry.readUInt16LE(SYMBOL.section);
      const wideIndex = indices.subarray(index * 4, (index + 1) * 4);
      return {
        name: names.toString("latin1", entry.readUInt32LE(), names.indexOf(0, entry.readUInt32LE())),
        binding: BINDINGS[entry.readUInt8(SYMBOL.info) >> 4],
        section: section === WIDE ? wideIndex.readUInt32LE() : section,
        value: wide(entry, SYMBOL.value),
        size: wide(entry, SYMBOL.size),
        entry,
        wideIndex,
      };
    });
  }

  /** Relocations follow the new name, and a definition keeps the old one too. Not for a local symbol, since those must stand first. */
  rename(symbol: ElfSymbol, name: string): void {
    this.#newNames.set(symbol, name);
  }

  /** Changes the end of every string and name that has it. `text` is as long as `old`, so nothing moves. */
  replaceEnding(old: string, text: string): void {
    for (let at = this.file.indexOf(`${old}\0`); at >= 0; at = this.file.indexOf(`${old}\0`, at + 1))
      this.file.write(text, at, "latin1");
  }

  /** The strings of the program's read-only data. */
  get literals(): string[] {
    return this.headers
      .filter((header) => (wide(header, SECTION.flags) & LOADED_STRINGS) === LOADED_STRINGS)
      .flatMap((header) => this.#contentsOf(header).toString("latin1").split("\0"));
  }

  /** The bytes of a symbol in read-only data. */
  constantAt({ section, value, size }: ElfSymbol): Buffer | undefined {
    const header = this.headers[section];
    if (!header || (wide(header, SECTION.flags) & ACCESS.all) !== ACCESS.readOnly) return undefined;
    return this.#contentsOf(header).subarray(value, value + size);
  }

  includes(text: string): boolean {
    return this.file.includes(text);
  }

  /** Makes a link keep each group that such a symbol names, although other objects have a group of that name. */
  keepGroups(isKept: (symbol: ElfSymbol) => boolean): void {
    for (const header of this.headers) {
      const signature = typeOf(header) === TYPE.group && this.symbols[header.readUInt32LE(SECTION.info)];
      if (signature && isKept(signature)) this.#contentsOf(header).writeUInt32LE(0);
    }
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

  /** With new names, the tables of symbols and of names move to the file's end. No index changes. */
  save(): void {
    const parts = [this.file];
    if (this.#newNames.size > 0) {
      const start = this.#contentsOf(this.#strings).length;
      let names = "";
      const defined = [...this.#newNames.keys()].filter(({ section }) => section !== 0);
      const aliases = defined.map(({ entry }) => Buffer.from(entry));
      for (const [{ entry }, name] of this.#newNames) {
        entry.writeUInt32LE(start + names.length);
        names += `${name}\0`;
      }
      const append = (header: Buffer, added: readonly Buffer[]): void => {
        const contents = Buffer.concat([this.#contentsOf(header), ...added]);
        header.writeBigInt64LE(BigInt(parts.reduce((sum, { length }) => sum + length, 0)), SECTION.offset);
        header.writeBigInt64LE(BigInt(contents.length), SECTION.size);
        parts.push(contents);
      };
      parts.push(Buffer.alloc(-this.file.length & 7));
      append(this.table, aliases);
      if (this.#wideIndices)
        append(
          this.#wideIndices,
          defined.map(({ wideIndex }) => wideIndex),
        );
      append(this.#strings, [Buffer.from(names, "latin1")]);
    }
    writeFileSync(this.path, Buffer.concat(parts));
  }

  #contentsOf(header: Buffer): Buffer {
    const start = wide(header, SECTION.offset);
    return this.file.subarray(start, start + wide(header, SECTION.size));
  }
}
