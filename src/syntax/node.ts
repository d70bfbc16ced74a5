import { Collection, type NodeTypes } from "./collection.ts";
import type { Place } from "./place.ts";
import type { SourceFile } from "./source-file.ts";

/** `text` tests the node's own text. Any other key tests the text of the field of that name. */
export type NodeFilter = Readonly<Record<string, string | RegExp>>;

/** A node of tree-sitter-cpp's grammar. Its text is the original, with whatever was masked for the parser. */
export class SyntaxNode implements Place {
  /** The named children, and the operators and keywords that fill a field. */
  readonly children: SyntaxNode[] = [];

  constructor(
    readonly file: SourceFile,
    readonly type: string,
    readonly start: number,
    readonly end: number,
    /** The field of its parent that it fills. */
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

  find(types: NodeTypes, filter?: NodeFilter): Collection<SyntaxNode> {
    return new Collection([this]).find(types, filter);
  }

  closest(types: NodeTypes, filter?: NodeFilter): SyntaxNode | undefined {
    let node = this.parent;
    while (node && !node.is(types, filter)) node = node.parent;
    return node;
  }
}
