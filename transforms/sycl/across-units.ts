import type { Callable, CallGraph, Project, SourceFile } from "../../src/index.ts";

/** The translation units that hold a file. A header that none includes stands for itself. */
function unitsOf(project: Project, file: SourceFile): SourceFile[] {
  const units = [...project.includes.includersOf(file)]
    .flatMap((path) => project.file(path) ?? [])
    .filter(({ isHeader }) => !isHeader);
  return units.length > 0 ? units : [file];
}

/** The functions that device code calls in a unit that declares but does not define them. */
export function calledAcrossUnits(project: Project, graph: CallGraph): Set<Callable> {
  const found = new Set<Callable>();
  const visited = new Map<Callable, Set<SourceFile>>();
  const queue: [Callable, SourceFile][] = [];
  const visit = (callable: Callable, unit: SourceFile): void => {
    const units = visited.get(callable) ?? new Set();
    if (!units.has(unit)) queue.push([callable, unit]);
    visited.set(callable, units.add(unit));
  };
  for (const { callable, chain } of graph.deviceCode.values())
    if (chain[0]?.callable === callable) for (const unit of unitsOf(project, chain[0].at.file)) visit(callable, unit);

  for (const [callable, unit] of queue) {
    const isHere = ({ file }: { file: SourceFile }): boolean => project.includes.includes(unit, file);
    const { lambda, definition, declarations } = callable;
    const body = lambda ?? definition;
    if (body && isHere(body)) {
      const callees = graph.usesOf(callable).flatMap((use) => use.callees);
      for (const callee of callees) if (graph.deviceCode.has(callee)) visit(callee, unit);
    } else if (declarations.some(isHere)) {
      // A template's callees are those of all its instantiations, some of which belong to other units.
      found.add(callable);
      for (const home of definition ? unitsOf(project, definition.file) : []) visit(callable, home);
    }
  }
  return found;
}
