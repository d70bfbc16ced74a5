interface Node<T> {
  list: readonly T[] | undefined;
  next: Map<T, Node<T>> | undefined;
}

/** Keeps one copy of equal lists. Most functions of a file have the same words, and a project has very many functions. */
export class SharedLists<T> {
  readonly #root: Node<T> = { list: undefined, next: undefined };

  like(list: readonly T[]): readonly T[] {
    let node = this.#root;
    for (const item of list) {
      node.next ??= new Map();
      let next = node.next.get(item);
      if (!next) {
        next = { list: undefined, next: undefined };
        node.next.set(item, next);
      }
      node = next;
    }
    // A copy has no spare room.
    node.list ??= list.slice();
    return node.list;
  }
}
