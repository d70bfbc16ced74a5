// Whether a library's header, such as HIP's runtime, comes before a place. Each caller says which `#include`s count.
import {
  type Directive,
  enclosingBranches,
  type Include,
  includesOf,
  memo,
  type Place,
  type Project,
  type SourceFile,
} from "../../src/unstable.ts";
import { includingDirectives } from "./includers.ts";

export type IncludesByFile = ReadonlyMap<SourceFile, readonly Directive[]>;

export const isUnconditional = ({ branch }: Directive): boolean => enclosingBranches(branch).length === 0;

/** The `#include`s that may bring in a wanted header, directly or not. */
export function includesLeadingTo(project: Project, isWanted: (include: Include) => boolean): IncludesByFile {
  return spread(project, isWanted, () => true);
}

/** Those that bring it in whenever they are read: no `#if` is on the way, and each file that they may mean has it. */
export function includesSureOf(project: Project, isWanted: (include: Include) => boolean): IncludesByFile {
  const brings = (header: SourceFile, found: IncludesByFile): boolean =>
    (found.get(header) ?? []).some(isUnconditional);
  return spread(project, isWanted, (next, found) =>
    includesOf(next.file).some(
      (each) => each.directive === next && project.resolve(each).every((header) => brings(header, found)),
    ),
  );
}

function spread(
  project: Project,
  isWanted: (include: Include) => boolean,
  passes: (next: Directive, found: IncludesByFile) => boolean,
): IncludesByFile {
  const direct = project.files.flatMap(includesOf).filter(isWanted);
  const origins = new Map(direct.map(({ directive }) => [directive, directive.file]));
  const found = new Map<SourceFile, Directive[]>();
  for (const [directive, origin] of origins) {
    memo(found, directive.file, () => []).push(directive);
    // A cycle of includes does not move the header up in its own file.
    for (const next of project.derive(includingDirectives).get(directive.file) ?? [])
      if (next.file !== origin && !origins.has(next) && passes(next, found)) origins.set(next, origin);
  }
  return found;
}

/** The `#include`s of the place's file that stand above it. */
export const above = (includes: IncludesByFile, { file, start }: Place): Directive[] =>
  (includes.get(file) ?? []).filter((each) => each.start < start);

/** Whether a wanted file is the place's or includes it, with the place and each `#include` on the way bare. */
export function isReachedBare(
  place: Place,
  project: Project,
  isBare: (place: Place) => boolean,
  isWanted: (file: SourceFile, isIncluded: boolean) => boolean,
): boolean {
  const files = new Set(isBare(place) ? [place.file] : []);
  for (const file of files) {
    const includers = project.derive(includingDirectives).get(file) ?? [];
    if (isWanted(file, includers.length > 0)) return true;
    for (const include of includers) if (!files.has(include.file) && isBare(include)) files.add(include.file);
  }
  return false;
}
