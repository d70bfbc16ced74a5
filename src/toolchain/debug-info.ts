// Reads the C++ types of functions from the debug information in LLVM's IR. A node is named as the IR names it: `!12`.
import { resolve } from "node:path";
import { memo } from "../memo.ts";
import { byteRange } from "./ir-layout.ts";
import { realPath } from "./overlay.ts";

const ALIAS = /^DW_TAG_(?:typedef|const_type|volatile_type)$/;
const RECORD = /^DW_TAG_(?:structure|class|union)_type$/;
const PART = /^DW_TAG_(?:member|inheritance)$/;

export class DebugInfo {
  readonly #nodes: ReadonlyMap<string, string>;
  readonly #bytes = new Map<string, readonly number[]>();

  constructor(ir: string) {
    this.#nodes = new Map([...ir.matchAll(/^(!\d+) = (.*)/gm)].map(([, node = "", text = ""]) => [node, text]));
  }

  /** The type of the result, and then of each parameter. */
  signature(subprogram: string): string[] {
    return this.#list(this.#field(this.#field(subprogram, "type"), "types")).map((type) => this.#withoutAliases(type));
  }

  isRecord(type: string): boolean {
    return RECORD.test(this.#field(type, "tag"));
  }

  size(type: string): number {
    return Number(this.#field(type, "size")) / 8;
  }

  /** The offsets of the bytes that any member uses. */
  usedBytes(node: string): readonly number[] {
    const type = this.#withoutAliases(node);
    return memo(this.#bytes, type, () => {
      if (this.isRecord(type))
        return [...new Set(this.#list(this.#field(type, "elements")).flatMap(this.#ofPart, this))];
      if (this.#field(type, "tag") !== "DW_TAG_array_type") return byteRange(0, this.size(type));
      const element = this.#withoutAliases(this.#field(type, "baseType"));
      const used = new Set(this.usedBytes(element));
      return byteRange(0, this.size(type)).filter((byte) => used.has(byte % this.size(element)));
    });
  }

  placeOf(node: string): { path: string; line: number } {
    const file = this.#field(node, "file");
    const path = realPath(resolve(this.#text(file, "directory"), this.#text(file, "filename")));
    return { path, line: Number(this.#field(node, "line")) };
  }

  #ofPart(part: string): number[] {
    const text = this.#nodes.get(part) ?? "";
    if (!PART.test(this.#field(part, "tag")) || text.includes("DIFlagStaticMember")) return [];
    const start = Number(this.#field(part, "offset")) / 8;
    if (text.includes("DIFlagBitField"))
      return byteRange(Math.floor(start), Math.ceil(start + this.size(part)) - Math.floor(start));
    return this.usedBytes(this.#field(part, "baseType")).map((byte) => start + byte);
  }

  #withoutAliases(type: string): string {
    return ALIAS.test(this.#field(type, "tag")) ? this.#withoutAliases(this.#field(type, "baseType")) : type;
  }

  #list(node: string): string[] {
    return this.#nodes.get(node)?.match(/!\d+|null/g) ?? [];
  }

  /** Empty if the node lacks it, as it lacks an offset of 0. */
  #field(node: string, name: string): string {
    return new RegExp(`[( ]${name}: ("[^"]*"|[^,)]*)`).exec(this.#nodes.get(node) ?? "")?.[1] ?? "";
  }

  #text(node: string, name: string): string {
    const escaped = this.#field(node, name).slice(1, -1);
    const bytes = escaped.replace(/\\(\\|[0-9A-F]{2})/g, (_, code: string) =>
      code === "\\" ? code : String.fromCharCode(Number.parseInt(code, 16)),
    );
    return Buffer.from(bytes, "latin1").toString();
  }
}
