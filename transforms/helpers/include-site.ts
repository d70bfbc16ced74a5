// Where an #include must go so that the code in an error sees it.
import {
  type Diagnostic,
  type EditBuilder,
  enclosingBranches,
  includesOf,
  type Place,
  type Project,
  type ProjectContext,
  placeOf,
  type SourceFile,
} from "../../src/unstable.ts";
import { nestedIncludes } from "./nested-includes.ts";
import { packedIncludes, packingAt } from "./packed-includes.ts";

export interface IncludeSite {
  readonly file: SourceFile;
  /** The place of the error, or of the `#include` that leads to it. */
  readonly need: Place;
  /** The new line goes right above `need`: the `#include` of a header that cannot be edited, or a `#pragma pack`. */
  readonly isAbove: boolean;
}

/** An error of clang's, or just the units that need the header. */
export type Need = Pick<Diagnostic, "units"> & Partial<Pick<Diagnostic, "at">>;

/** Leaves out the files that have the header already: more of it cannot help them. */
export function includeSites(
  diagnostic: Need,
  context: ProjectContext,
  header: string,
  at = placeOf(context.project, diagnostic.at),
): IncludeSite[] {
  const { project } = context;
  const sites =
    at && context.canEdit(at.file)
      ? outsideBraces(at, project, new Set()).flatMap((site) => outsidePacking(site, diagnostic, project))
      : diagnostic.units.flatMap((unit) => topOfUnit(project.file(unit)));
  return sites.filter((site) => !hasInclude(site, header));
}

/** The very start of each unit with the error, where none of the project's macros is defined yet. */
export function startsOfUnits({ units }: Diagnostic, context: ProjectContext): IncludeSite[] {
  return units.flatMap((unit) => {
    const file = context.project.file(unit);
    const need = file?.tokens[0];
    return file && need && context.canEdit(file) ? { file, need, isAbove: true } : [];
  });
}

/** Whether the project compiles some of its files at run time, where no header is at hand. */
export const compilesAtRunTime = ({ files }: Project): boolean =>
  files.some(({ text }) => /\b(?:__(?:CUDACC|HIPCC)_RTC__|(?:nv|hip)rtcCreateProgram|jitify2?)\b/.test(text));

export function addLines(edit: EditBuilder, { file, need, isAbove }: IncludeSite, lines: string): void {
  if (isAbove) edit.insertLinesBefore(need, lines);
  else edit.addToPreamble(file, lines);
}

function topOfUnit(file: SourceFile | undefined): IncludeSite[] {
  if (!file) return [];
  const first = includesOf(file)[0]?.directive;
  if (!first) return [{ file, need: file.tokens[0] ?? file.place({ start: 0, end: 0 }), isAbove: false }];
  const outermost = enclosingBranches(first.branch).at(-1)?.conditional;
  return [{ file, need: outermost ?? first, isAbove: true }];
}

/** A file that is included inside a namespace, class or function cannot include a header itself. */
function outsideBraces(need: Place, project: Project, seen: Set<SourceFile>): IncludeSite[] {
  const { file } = need;
  if (seen.has(file)) return [];
  seen.add(file);
  const nested = project.derive(nestedIncludes).get(file) ?? [];
  if (nested.length === 0) return [{ file, need, isAbove: false }];
  return nested.flatMap((directive) => outsideBraces(directive, project, seen));
}

/** nvcc has read the header before any `#pragma pack`, so its classes must keep their layout. */
function outsidePacking(site: IncludeSite, { units }: Need, project: Project): IncludeSite[] {
  const firstCode = site.file.tokens.find(({ kind }) => kind !== "directive") ?? site.need;
  const lastOpening = includesOf(site.file).findLast(({ directive }) => directive.start < firstCode.start)?.directive;
  const outer = (project.derive(packedIncludes).get(site.file) ?? []).filter(({ file }) =>
    units.some((unit) => project.includes.includersOf(file).has(unit)),
  );
  const own = lastOpening && packingAt(lastOpening);
  const pragmas = outer.length > 0 || !own ? [...new Set(outer)] : [own];
  if (pragmas.length === 0) return [site];
  return pragmas.map((pragma) => ({
    file: pragma.file,
    need: enclosingBranches(pragma.branch).at(-1)?.conditional ?? pragma,
    isAbove: true,
  }));
}

function hasInclude({ file, need, isAbove }: IncludeSite, header: string): boolean {
  const isForClang = (text: string): boolean => text.includes("__clang__");
  return includesOf(file).some(
    ({ name, directive }) =>
      (name === header || (name.endsWith(`/${header}`) && header.startsWith("clangify"))) &&
      directive.start <= (isAbove ? need.end : need.start) &&
      enclosingBranches(directive.branch).every((branch) => isForClang(branch.condition?.text ?? "")),
  );
}
