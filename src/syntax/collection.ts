import type { Items, NodeFilter, NodeTypes, Place, SyntaxNode } from "./model.ts";

const TAG = "clangify.Collection";

/** Places in source files: syntax nodes, functions, lambdas, tokens or directives. */
export class Collection<T extends Place> implements Items<T> {
  constructor(readonly items: readonly T[]) {}

  /** The command has its own copy of this class, beside the one that a transform in plain JavaScript imports. */
  static [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass keeps the usual test
    if (this !== Collection) return Function.prototype[Symbol.hasInstance].call(this, value);
    return Object(value)[Symbol.toStringTag] === TAG;
  }

  get [Symbol.toStringTag](): string {
    return TAG;
  }

  get length(): number {
    return this.items.length;
  }

  [Symbol.iterator](): Iterator<T> {
    return this.items[Symbol.iterator]();
  }

  first(): T | undefined {
    return this.items[0];
  }

  filter(keep: (item: T) => unknown): Collection<T> {
    return new Collection(this.items.filter((item) => keep(item)));
  }

  some(test: (item: T) => unknown): boolean {
    return this.items.some((item) => test(item));
  }

  map<U>(convert: (item: T) => U): U[] {
    return this.items.map((item) => convert(item));
  }

  forEach(visit: (item: T) => void): this {
    for (const item of this.items) visit(item);
    return this;
  }

  /** The syntax nodes of these types inside the items. */
  find(types: NodeTypes, filter?: NodeFilter): Collection<SyntaxNode> {
    const nodes = this.items.flatMap((item) =>
      item.file.tree.find(item, types, filter).filter((node) => node !== (item as Place)),
    );
    return new Collection([...new Set(nodes)]);
  }

  /** For each item, the nearest syntax node of these types around it. */
  closest(types: NodeTypes, filter?: NodeFilter): Collection<SyntaxNode> {
    return new Collection([
      ...new Set(this.items.flatMap((item) => item.file.tree.closest(item, types, filter) ?? [])),
    ]);
  }
}
