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

export interface IncludeSite {
  readonly file: SourceFile;
  /** The place of the error, or of the `#include` that leads to it. */
  readonly need: Place;
  /** The error is in a header that cannot be edited, so the new line goes above that header's `#include`. */
  readonly isAbove: boolean;
}

/** Leaves out the files that have the header already: more of it cannot help them. */
export function includeSites(diagnostic: Diagnostic, context: ProjectContext, header: string): IncludeSite[] {
  const { project } = context;
  const at = placeOf(project, diagnostic.at);
  const sites =
    at && context.canEdit(at.file)
      ? outsideBraces(at, project, new Set())
      : diagnostic.units.flatMap((unit) => topOfUnit(project.file(unit)));
  return sites.filter((site) => !hasInclude(site, header));
}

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

function hasInclude({ file, need, isAbove }: IncludeSite, header: string): boolean {
  const isForClang = (text: string): boolean => text.includes("__clang__");
  return includesOf(file).some(
    ({ name, directive }) =>
      (name === header || (name.endsWith(`/${header}`) && header.startsWith("clangify"))) &&
      directive.start <= (isAbove ? need.end : need.start) &&
      enclosingBranches(directive.branch).every((branch) => isForClang(branch.condition?.text ?? "")),
  );
}
