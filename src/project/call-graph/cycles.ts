/** The nodes that lie on a cycle: Kosaraju's two passes, without recursion. */
export function nodesOnCycles<T>(successors: ReadonlyMap<T, readonly T[]>): Set<T> {
  const predecessors = new Map<T, T[]>([...successors.keys()].map((node) => [node, []]));
  for (const [node, nexts] of successors) for (const next of nexts) predecessors.get(next)?.push(node);
  const finished: T[] = [];
  const seen = new Set<T>();
  const stack = [...successors.keys()].map((node) => ({ node, isDone: false }));
  for (let top = stack.pop(); top; top = stack.pop()) {
    if (top.isDone) finished.push(top.node);
    if (seen.has(top.node)) continue;
    seen.add(top.node);
    stack.push({ node: top.node, isDone: true });
    for (const node of successors.get(top.node) ?? []) stack.push({ node, isDone: false });
  }
  const onCycles = new Set<T>();
  for (const first of finished.reverse()) {
    const component = seen.delete(first) ? [first] : [];
    for (const node of component)
      for (const before of predecessors.get(node) ?? []) if (seen.delete(before)) component.push(before);
    if (component.length > 1 || successors.get(first)?.includes(first))
      for (const node of component) onCycles.add(node);
  }
  return onCycles;
}
