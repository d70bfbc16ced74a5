// nvcc's host code can read a `const` device variable. clang leaves the host's copy without a value.
import { withoutUnitSuffix } from "../../toolchain/binaries.ts";
import type { ElfObject, ElfSymbol } from "./elf.ts";

const IN_PTX = /^(?:\.\w+ )?\.(?:const|global) \.align \d+ \.[busf](\d+) ([\w$]+)(?:\[(\d+)\])?(?: = \{?(.*?)\}?)?;$/gm;
const UNSET_IN_IR = /^(@"?([\w$]+)"? = (?:\w+ )*constant) .* undef(?=,|$)/gm;

/** Of one byte, these are empty strings and empty objects, such as Thrust's policies, and have nothing to read. */
const EMPTY = /^(?:\.L|_ZN?St|_ZN(?:6thrust|4cuda|3cub|4cute)\d)/;

const mayHoldValue = ({ name, size }: ElfSymbol): boolean => size > (EMPTY.test(name) ? 1 : 0);

/** Such a copy is all zeros in the object. */
export const mayLackValues = (object: ElfObject): boolean =>
  object.symbols.some((symbol) => mayHoldValue(symbol) && object.constantAt(symbol)?.every((byte) => byte === 0));

export const unsetIn = (ir: string): string[] => [...ir.matchAll(UNSET_IN_IR)].map(([, , name = ""]) => name);

/** `undefined` for an address, which means nothing to the host. */
function bytesOf(bits: number, length: number, initialiser: string | undefined): Buffer | undefined {
  const items = initialiser?.split(", ").map((item) => item.replace(/^0[fd]/, "0x")) ?? [];
  if (bits > 64 || !items.every((item) => /^(?:-?\d+|0x[\da-f]+)$/i.test(item))) return undefined;
  const [bytes, item] = [Buffer.alloc((length * bits) / 8), Buffer.alloc(8)];
  for (const [index, text] of items.entries()) {
    item.writeBigUInt64LE(BigInt.asUintN(64, BigInt(text)));
    item.copy(bytes, (index * bits) / 8, 0, bits / 8);
  }
  return bytes;
}

/** The value of each of the `names` that the PTX defines. */
export function valuesIn(ptx: string, names: readonly string[]): Map<string, Buffer | undefined> {
  const values = new Map<string, Buffer | undefined>();
  for (const [, bits, own = "", length = 1, initialiser] of ptx.matchAll(IN_PTX)) {
    const name = withoutUnitSuffix(own);
    if (names.includes(name)) values.set(name, bytesOf(Number(bits), Number(length), initialiser));
  }
  return values;
}

/** `ir` is the host pass before the optimiser, which would drop the reads. */
export const withValues = (ir: string, values: ReadonlyMap<string, Buffer | undefined>): string =>
  ir.replace(UNSET_IN_IR, (line, head, name) => {
    const bytes = values.get(name);
    return bytes ? `${head} [${bytes.length} x i8] c"${bytes.toString("hex").replace(/../g, "\\$&")}"` : line;
  });
