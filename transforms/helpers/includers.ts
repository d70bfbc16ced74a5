import { type Directive, includesOf, memo, type Project, type SourceFile } from "../../src/unstable.ts";

/** For each file, the `#include`s that may name it. */
export function includingDirectives(project: Project): ReadonlyMap<SourceFile, readonly Directive[]> {
  const found = new Map<SourceFile, Directive[]>();
  for (const include of project.files.flatMap(includesOf))
    for (const header of project.resolve(include)) memo(found, header, () => []).push(include.directive);
  return found;
}

/** False if every way to the header leads through an `#include` that `sees` denies. */
export function mayBeIncluded(header: SourceFile, sees: (include: Directive) => boolean, project: Project): boolean {
  const includers = project.derive(includingDirectives);
  const files = new Set([header]);
  for (const file of files) {
    const ways = includers.get(file);
    if (!ways) return true;
    for (const way of ways.filter(sees)) files.add(way.file);
  }
  return false;
}
