// A header that CUDA's and HIP's back ends share may find a name in one's units and not in the other's.
import { dirname } from "node:path";
import { memo, nearestTo, type Place, type Project, type SourceFile } from "../../src/unstable.ts";
import { type IncludesByFile, includesSureOf, isUnconditional } from "./header-order.ts";
import { gpuUnitsOf, PLAIN_SOURCE } from "./readers.ts";

const runtimeIncludes = (project: Project): IncludesByFile =>
  includesSureOf(project, ({ name }) => name === "hip/hip_runtime.h");

const unitsByFile = (): Map<SourceFile, SourceFile[]> => new Map();

/** The `.hip` files, and the plain sources with HIP's runtime, that read the file. */
function hipUnitsOf(file: SourceFile, project: Project): SourceFile[] {
  const isForHip = (unit: SourceFile): boolean =>
    unit.path.endsWith(".hip") ||
    (PLAIN_SOURCE.test(unit.path) && (project.derive(runtimeIncludes).get(unit) ?? []).some(isUnconditional));
  return memo(project.derive(unitsByFile), file, () => {
    const all = [...project.includes.includersOf(file)].flatMap((path) => project.file(path) ?? []).filter(isForHip);
    // A source that another includes is no unit.
    return all.filter((unit) => project.includes.includersOf(unit).size <= 1);
  });
}

/** Whether HIP's units read the file and no `.cu` file does, so that nvcc has proved nothing about it. */
export const isForHipAlone = (file: SourceFile, project: Project): boolean =>
  hipUnitsOf(file, project).length > 0 && !gpuUnitsOf(file, project).some((path) => path.endsWith(".cu"));

/** An `#include` with several meanings is taken for those nearest to the unit, and each must lead to a place. */
function holdsOneOf(unit: SourceFile, places: readonly Place[], { includes }: Project): boolean {
  return places.some(({ file }) => {
    if (!includes.includes(unit, file)) return false;
    const paths = includes.guessJoining(unit, file)?.paths ?? [];
    return nearestTo(dirname(unit.path), paths).every((path) =>
      places.some((each) => includes.includersOf(each.file).has(path)),
    );
  });
}

/** Whether there are such places, and each of HIP's units that reads the file holds one. */
export function isInEachHipUnit(places: readonly Place[], file: SourceFile, project: Project): boolean {
  if (places.length === 0 || places.some((each) => each.file === file)) return places.length > 0;
  return hipUnitsOf(file, project).every((unit) => holdsOneOf(unit, places, project));
}
