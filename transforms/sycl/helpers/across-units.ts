import {
  type Callable,
  type DeviceCode,
  enclosingBranches,
  includesOf,
  type Project,
  type SourceFile,
} from "../../../src/unstable.ts";
import type { Restriction } from "./restrictions.ts";

/** The translation units that hold a file. A header that none includes stands for itself. */
function unitsOf(project: Project, file: SourceFile): SourceFile[] {
  const units = [...project.includes.includersOf(file)]
    .flatMap((path) => project.file(path) ?? [])
    .filter(({ isHeader }) => !isHeader);
  return units.length > 0 ? units : [file];
}

/** The source files that another includes under an `#if`. Some builds compile them on their own. */
function optionallyIncluded(project: Project): ReadonlySet<SourceFile> {
  const optional = project.files
    .flatMap(includesOf)
    .filter(({ directive }) => enclosingBranches(directive.branch).length > 0);
  return new Set(optional.flatMap((include) => project.resolve(include)).filter(({ isHeader }) => !isHeader));
}

/** A function, and how device code gets to it. */
export type Reached = Pick<DeviceCode, "callable" | "chain" | "doubt">;

/** The functions that device code calls, or may call, in a unit that declares but does not define them. */
export function calledAcrossUnits(
  project: Project,
  deviceCode: ReadonlyMap<Callable, DeviceCode>,
): Map<Callable, Reached> {
  const found = new Map<Callable, Reached>();
  const visited = new Map<Callable, Set<SourceFile>>();
  const queue: [DeviceCode, SourceFile][] = [];
  const visit = (code: DeviceCode, unit: SourceFile): void => {
    const units = visited.get(code.callable) ?? new Set();
    if (!units.has(unit)) queue.push([code, unit]);
    visited.set(code.callable, units.add(unit));
  };
  for (const code of deviceCode.values()) {
    const [root] = code.chain;
    if (root?.callable === code.callable) for (const unit of unitsOf(project, root.at.file)) visit(code, unit);
  }

  for (const [code, unit] of queue) {
    const isHere = ({ file }: { file: SourceFile }): boolean =>
      file === unit || (project.includes.includes(unit, file) && !project.derive(optionallyIncluded).has(file));
    // A template's callees are those of all its instantiations, so some are not even declared here.
    const isExternal = ({ definition, declarations }: Callable): boolean =>
      !(definition && isHere(definition)) && declarations.some(isHere);
    const { callable } = code;
    const body = callable.lambda ?? callable.definition;
    if (isExternal(callable)) {
      found.set(callable, code);
      for (const home of body ? unitsOf(project, body.file) : []) visit(code, home);
    } else if (body && isHere(body))
      for (const { callees, at, doubt } of code.uses)
        for (const callee of callees) {
          const known = deviceCode.get(callee);
          if (known) visit(known, unit);
          else if (doubt && callee.definition && isExternal(callee)) {
            const step = { callable: callee, at, message: `${callable.name} may call ${callee.name}` };
            found.set(callee, { callable: callee, chain: [...code.chain, step], doubt });
          }
        }
  }
  return found;
}

/** The possible calls of what another source defines, and what gains no mark since no kernel is seen to reach it. */
export function unmarkedCallsOf(
  { callable, uses }: DeviceCode,
  willBeMarked: (callee: Callable) => boolean,
  { includes }: Project,
): Restriction[] {
  const isElsewhere = ({ definition }: Callable): boolean =>
    definition?.file.isHeader === false && !includes.shareAUnit(definition.file, callable.place.file);
  return uses.flatMap(({ at, callees, doubt }) =>
    callees
      .filter((callee) => !doubt && isElsewhere(callee) && !willBeMarked(callee))
      .map(({ name }) => ({
        at,
        reason: "ambiguous",
        message: `it may call ${name}, which another unit defines`,
        help: "Mark both by hand if so, or run with -p, so that the compiler settles it.",
      })),
  );
}
