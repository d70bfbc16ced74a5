import { Collection } from "./collection.ts";
import type { Items, NodeFilter, NodeTypes, SourceFile, SyntaxNode } from "./model.ts";

export class ParsedNode implements SyntaxNode {
  readonly children: SyntaxNode[] = [];

  constructor(
    readonly file: SourceFile,
    readonly type: string,
    readonly start: number,
    readonly end: number,
    readonly fieldName: string | undefined,
    private readonly parentInPiece: SyntaxNode | undefined,
  ) {}

  get text(): string {
    return this.file.text.slice(this.start, this.end);
  }

  get parent(): SyntaxNode | undefined {
    return this.parentInPiece ?? this.file.tree.parentOfBody(this);
  }

  field(name: string): SyntaxNode | undefined {
    const child = this.children.find(({ fieldName }) => fieldName === name);
    return child?.type === "compound_statement" ? this.file.tree.fillBody(child) : child;
  }

  is(types: NodeTypes, filter: NodeFilter = {}): boolean {
    if (typeof types === "string" ? types !== this.type : !types.includes(this.type)) return false;
    return Object.entries(filter).every(([key, wanted]) => {
      const text = key === "text" ? this.text : this.field(key)?.text;
      return text !== undefined && (typeof wanted === "string" ? text === wanted : text.search(wanted) >= 0);
    });
  }

  find(types: NodeTypes, filter?: NodeFilter): Items<SyntaxNode> {
    return new Collection([this]).find(types, filter);
  }

  closest(types: NodeTypes, filter?: NodeFilter): SyntaxNode | undefined {
    let node = this.parent;
    while (node && !node.is(types, filter)) node = node.parent;
    return node;
  }
}
