import { readFileSync } from "node:fs";
import type { Parser, Tree } from "web-tree-sitter";
import { packageFile } from "../package.ts";
import type { SourceFile, SyntaxNode } from "./model.ts";
import { ParsedNode } from "./node.ts";

let loading: Promise<void> | undefined;
let createParser: (() => Parser) | undefined;
let parser: Parser | undefined;

/** Readies tree-sitter. The C++ grammar itself is compiled only when something is parsed. */
export function loadGrammar(): Promise<void> {
  loading ??= initialise();
  return loading;
}

async function initialise(): Promise<void> {
  const { Language, Parser } = await import("web-tree-sitter");
  await Parser.init();
  createParser = () => {
    const grammar = new WebAssembly.Module(readFileSync(packageFile("dist/tree-sitter-cpp.wasm")));
    return new Parser().setLanguage(Language.loadSync(grammar));
  };
}

/** Error recovery can take quadratic time. The parser reports progress about every hundred steps. */
const stepBudget = (length: number): number => 200 + length / 4;

/** Parses `text` and hands the tree to `use`, or `undefined` if the parser gave up. */
export function withTree<T>(text: string, use: (tree: Tree | undefined) => T): T {
  if (!createParser) throw new Error("loadGrammar() must finish before a file is parsed");
  parser ??= createParser();
  let steps = 0;
  const tree = parser.parse(text, null, { progressCallback: () => ++steps > stepBudget(text.length) });
  if (!tree) parser.reset();
  try {
    return use(tree ?? undefined);
  } finally {
    tree?.delete();
  }
}

export interface CopiedTree {
  readonly root: SyntaxNode;
  /** `ERROR` nodes, and the parents of tokens that the parser had to make up. */
  readonly errors: readonly SyntaxNode[];
}

/** Copies a tree out of WebAssembly memory, which no garbage collector frees. Offsets move by `shift`. */
export function copyTree(top: Tree["rootNode"], file: SourceFile, shift: number): CopiedTree {
  const cursor = top.walk();
  const root = new ParsedNode(file, top.type, top.startIndex + shift, top.endIndex + shift, undefined, undefined);
  const errors: SyntaxNode[] = top.isError ? [root] : [];
  const mayHaveErrors = top.hasError;
  const parents = [root];
  for (let moved = cursor.gotoFirstChild(); moved; ) {
    const parent = parents.at(-1) ?? root;
    const fieldName = cursor.currentFieldName ?? undefined;
    if (mayHaveErrors && cursor.nodeIsMissing) errors.push(parent);
    if (fieldName || cursor.nodeIsNamed) {
      const node = new ParsedNode(
        file,
        cursor.nodeType,
        cursor.startIndex + shift,
        cursor.endIndex + shift,
        fieldName,
        parent,
      );
      parent.children.push(node);
      if (node.type === "ERROR") errors.push(node);
      if (cursor.gotoFirstChild()) {
        parents.push(node);
        continue;
      }
    }
    moved = cursor.gotoNextSibling();
    while (!moved && parents.length > 1) {
      cursor.gotoParent();
      parents.pop();
      moved = cursor.gotoNextSibling();
    }
  }
  cursor.delete();
  return { root, errors };
}
