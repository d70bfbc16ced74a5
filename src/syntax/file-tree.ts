import { contains, itemAt, itemsIn, overlaps, type Span } from "../text/span.ts";
import { type CopiedTree, copyTree, withTree } from "./grammar.ts";
import { MASK_LEVELS, mask } from "./mask.ts";
import type { FileTree, NodeFilter, NodeTypes, Place, SourceFile, SyntaxNode } from "./model.ts";
import { ParsedNode } from "./node.ts";

const BODY_PREFIX = "void f()";

function descend(root: SyntaxNode, span: Span): SyntaxNode {
  const childAround = (node: SyntaxNode): SyntaxNode | undefined => {
    const child = itemAt(node.children, span.start);
    return child && contains(child, span) ? child : undefined;
  };
  let node = root;
  for (let child = childAround(node); child; child = childAround(node)) node = child;
  return node;
}

function enclosingStatement(error: SyntaxNode, root: SyntaxNode): SyntaxNode {
  let node = error;
  while (
    node !== root &&
    node.parent &&
    !/^compound_statement$|declaration_list$|^translation_unit$/.test(node.parent.type)
  )
    node = node.parent;
  return node;
}

export class ParsedTree implements FileTree {
  readonly #bodies = new Map<number, CopiedTree>();
  readonly #bodyIsSound = new Map<number, boolean>();
  readonly #bodySpans: readonly Span[];
  #skeleton: CopiedTree | undefined;

  constructor(private readonly file: SourceFile) {
    this.#bodySpans = file.functions.items.flatMap(({ body }) => body ?? []);
  }

  body(span: Span): SyntaxNode {
    return this.parseBody(span).root;
  }

  bodyIsSound(span: Span): boolean {
    let isSound = this.#bodyIsSound.get(span.start);
    if (isSound === undefined) {
      isSound = this.soundText(span) !== undefined;
      this.#bodyIsSound.set(span.start, isSound);
    }
    return isSound;
  }

  unparsedAround(place: Place): Span | undefined {
    const body = this.bodyAround(place);
    if (body ? this.bodyIsSound(body) : !(place instanceof ParsedNode)) return undefined;
    const { root, errors } = body ? this.parseBody(body) : this.skeleton;
    return errors
      .map((error) => enclosingStatement(error, root))
      .find((statement) => contains(statement, place) || overlaps(statement, place));
  }

  get unparsed(): Span[] {
    const pieces = [...this.#bodies.values(), ...(this.#skeleton ? [this.#skeleton] : [])];
    return pieces.flatMap(({ root, errors }) => errors.map((error) => enclosingStatement(error, root)));
  }

  find(span: Span, types: NodeTypes, filter?: NodeFilter): SyntaxNode[] {
    const wanted = Object.values(filter ?? {}).filter((text) => typeof text === "string");
    const mayMatch = ({ start, end }: Span): boolean =>
      wanted.every((text) => this.file.text.slice(start, end).includes(text));
    if (!mayMatch(span)) return [];
    const body = this.bodyAround(span);
    const pending = body
      ? [this.body(body)]
      : itemsIn(this.#bodySpans, span)
          .filter(mayMatch)
          .map((each) => this.body(each));
    if (!body) pending.push(this.skeleton.root);
    const found: SyntaxNode[] = [];
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (contains(span, node) && node.is(types, filter) && !this.isEmptiedBody(node)) found.push(node);
      for (const child of node.children) if (overlaps(child, span)) pending.push(child);
    }
    return found.sort((a, b) => a.start - b.start || b.end - a.end);
  }

  nodeAt(span: Span): SyntaxNode {
    const body = this.bodyAround(span);
    return descend(body ? this.body(body) : this.skeleton.root, span);
  }

  closest(place: Place, types: NodeTypes, filter?: NodeFilter): SyntaxNode | undefined {
    if (place instanceof ParsedNode) return place.closest(types, filter);
    const node = this.nodeAt(place);
    return node.is(types, filter) ? node : node.closest(types, filter);
  }

  parentOfBody(root: SyntaxNode): SyntaxNode | undefined {
    if (root === this.#skeleton?.root) return undefined;
    const node = descend(this.skeleton.root, root);
    return node.start === root.start && node.end === root.end ? node.parent : node;
  }

  fillBody(node: SyntaxNode): SyntaxNode {
    return this.isEmptiedBody(node) ? this.body(node) : node;
  }

  private isEmptiedBody(node: SyntaxNode): boolean {
    if (node.type !== "compound_statement" || node === this.#bodies.get(node.start)?.root) return false;
    return itemAt(this.#bodySpans, node.start)?.start === node.start;
  }

  private bodyAround(span: Span): Span | undefined {
    const body = itemAt(this.#bodySpans, span.start);
    return body && contains(body, span) ? body : undefined;
  }

  /** The least masked text of a body that parses without an error. */
  private soundText(span: Span, knownToFail = ""): string | undefined {
    const tokens = this.file.tokensIn(span);
    let previous = knownToFail;
    for (const level of MASK_LEVELS) {
      const text = BODY_PREFIX + mask(this.file.place(span), tokens, level);
      if (text !== previous && withTree(text, (tree) => tree && !tree.rootNode.hasError)) return text;
      previous = text;
    }
    return undefined;
  }

  private parseBody(span: Span): CopiedTree {
    let piece = this.#bodies.get(span.start);
    if (piece) return piece;
    const copy = (text: string): CopiedTree =>
      withTree(text, (tree) => {
        const node = tree?.rootNode.childCount === 1 && tree.rootNode.firstChild?.childForFieldName("body");
        return node ? copyTree(node, this.file, span.start - BODY_PREFIX.length) : this.unreadable(span);
      });
    const plain = BODY_PREFIX + mask(this.file.place(span), this.file.tokensIn(span), "extensions");
    piece = copy(plain);
    const sounder = piece.errors.length > 0 ? this.soundText(span, plain) : undefined;
    if (sounder) piece = copy(sounder);
    this.#bodies.set(span.start, piece);
    this.#bodyIsSound.set(span.start, piece.errors.length === 0);
    return piece;
  }

  private get skeleton(): CopiedTree {
    if (!this.#skeleton) {
      const whole = this.file.place({ start: 0, end: this.file.text.length });
      const tokens = this.file.tokensIn(whole).filter((token) => {
        const body = itemAt(this.#bodySpans, token.start);
        return !body || token.kind === "directive" || token.start === body.start || token.end === body.end;
      });
      this.#skeleton = withTree(mask(whole, tokens, "extensions"), (tree) =>
        tree ? copyTree(tree.rootNode, this.file, 0) : this.unreadable(whole),
      );
    }
    return this.#skeleton;
  }

  private unreadable({ start, end }: Span): CopiedTree {
    const root = new ParsedNode(this.file, "ERROR", start, end, undefined, undefined);
    return { root, errors: [root] };
  }
}
