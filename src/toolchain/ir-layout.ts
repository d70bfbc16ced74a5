// The bytes that a value of a type in LLVM's IR holds. The padding between its fields is not among them.
import { memo } from "../memo.ts";

export interface Layout {
  readonly size: number;
  readonly alignment: number;
  /** Offsets. Empty for a type over `MOST_BYTES`. */
  readonly bytes: readonly number[];
}

export const MOST_BYTES = 4096;
export const TYPE_NAME = /%(?:"[^"]*"|[\w.$]+)/;

const DEFINITION = new RegExp(`^(${TYPE_NAME.source}) = type (.*)`, "gm");
const TOKEN = new RegExp(`${TYPE_NAME.source}|<?\\{|\\}|[[<]\\d+|\\b(?:i\\d+|half|bfloat|float|double|ptr)\\b`, "g");
const SIZES: Record<string, number> = { half: 2, bfloat: 2, float: 4, double: 8, ptr: 8 };

export const byteRange = (start: number, size: number): number[] => Array.from({ length: size }, (_, at) => start + at);
const roundedUp = (size: number, alignment: number): number => Math.ceil(size / alignment) * alignment;

function inRow(fields: readonly Layout[], isPacked: boolean): Layout {
  const alignment = isPacked ? 1 : Math.max(1, ...fields.map((field) => field.alignment));
  let end = 0;
  const bytes = fields.flatMap((field) => {
    const start = isPacked ? end : roundedUp(end, field.alignment);
    end = start + field.size;
    return field.bytes.map((byte) => start + byte);
  });
  return { size: roundedUp(end, alignment), alignment, bytes: end > MOST_BYTES ? [] : bytes };
}

/** Gives the layout of a named type of the module, for a 64-bit GPU. */
export function layoutsIn(ir: string): (name: string) => Layout {
  const definitions = new Map([...ir.matchAll(DEFINITION)].map(([, name = "", text = ""]) => [name, text]));
  const known = new Map<string, Layout>();
  const named = (name: string): Layout =>
    memo(known, name, () => next([...(definitions.get(name)?.match(TOKEN) ?? [])]));
  const next = (tokens: string[]): Layout => {
    const token = tokens.shift() ?? "{";
    if (token.startsWith("%")) return named(token);
    if (token.endsWith("{")) {
      const fields: Layout[] = [];
      while (tokens.length > 0 && tokens[0] !== "}") fields.push(next(tokens));
      tokens.shift();
      return inRow(fields, token === "<{");
    }
    if (/^[[<]/.test(token)) {
      const [count, element] = [Number(token.slice(1)), next(tokens)];
      const size = count * element.size;
      const { bytes } = inRow(size > MOST_BYTES ? [] : Array(element.size && count).fill(element), true);
      return { size, alignment: token.startsWith("<") ? 2 ** Math.ceil(Math.log2(size)) : element.alignment, bytes };
    }
    const size = SIZES[token] ?? 2 ** Math.ceil(Math.log2(Math.ceil(Number(token.slice(1)) / 8)));
    return { size, alignment: size, bytes: byteRange(0, size) };
  };
  return named;
}
