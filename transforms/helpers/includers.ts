import { type Directive, includesOf, memo, type Project, type SourceFile } from "../../src/unstable.ts";

/** For each file, the `#include`s that may name it. */
export function includingDirectives(project: Project): ReadonlyMap<SourceFile, readonly Directive[]> {
  const found = new Map<SourceFile, Directive[]>();
  for (const include of project.files.flatMap(includesOf))
    for (const header of project.resolve(include)) memo(found, header, () => []).push(include.directive);
  return found;
}
