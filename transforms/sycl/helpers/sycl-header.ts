// The functions of C that the device has only in a unit with SYCL's header. Its place in the unit does not matter.
import {
  type Branch,
  type Diagnostic,
  enclosingBranches,
  includesOf,
  memo,
  type Project,
  type ProjectContext,
  placeOf,
  type SourceFile,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { cursorAt } from "../../helpers/places.ts";

export const SYCL_HEADER = /^(?:sycl|CL|SYCL)\/sycl\.hpp$/;
export const NEEDS_HEADER = /^(?:(?:std)?::)?(?:assert|s?rand|l{0,2}div)$/;

export const isForSycl = ({ condition }: Branch): boolean =>
  /^(?:(?:^| ?\|\| ?)defined ?\(? ?(?:CL_)?SYCL_LANGUAGE_VERSION ?\)?)+$/.test(condition?.text ?? "");

function includesHeader(file: SourceFile, project: Project, seen = new Set([file])): boolean {
  return includesOf(file).some((include) => {
    if (!enclosingBranches(include.directive.branch).every(isForSycl)) return false;
    if (SYCL_HEADER.test(include.name)) return true;
    const [header, another] = project.resolve(include);
    return header !== undefined && !another && !seen.has(header) && includesHeader(header, project, seen.add(header));
  });
}

const verdicts = (): Map<SourceFile, boolean> => new Map();

/** Whether a unit that reads the file may lack SYCL's header. */
export function mayLackHeader(file: SourceFile, project: Project): boolean {
  const lacks = (each: SourceFile): boolean =>
    memo(project.derive(verdicts), each, () => !includesHeader(each, project));
  return (
    lacks(file) &&
    [...project.includes.includersOf(file)]
      .flatMap((path) => project.file(path) ?? [])
      .some((unit) => !unit.isHeader && lacks(unit))
  );
}

/** The project's own spelling of SYCL's header. */
const headerOf = ({ files }: Project): string =>
  files.flatMap(includesOf).find(({ name }) => SYCL_HEADER.test(name))?.name ?? "sycl/sycl.hpp";

/** Includes the header at the top of the units in which the error is for such a function. */
export function includeHeaderFor(diagnostic: Diagnostic, context: ProjectContext): void {
  const { project } = context;
  const at = placeOf(project, diagnostic.at);
  const word = at && cursorAt(at);
  const words = withMacroBodies(word?.tokens.slice(word.index, word.index + 3) ?? [], project);
  const name = words.find(({ text }) => NEEDS_HEADER.test(text))?.text;
  const tops = diagnostic.units
    .flatMap((path) => project.file(path) ?? [])
    .filter((unit) => !includesHeader(unit, project))
    // A macro with a reserved name configures the standard library, and any other may clash with the header.
    .flatMap((unit) => unit.tokens.find(({ text }) => !/^#\s*define\s+_/.test(text)) ?? []);
  if (!at || !name || tops.length === 0) return;
  context.fix(at, `The device has ${name} only in a unit with SYCL's header`, (edit) => {
    for (const top of tops)
      edit.insertLinesBefore(top, `#ifdef SYCL_LANGUAGE_VERSION\n#include <${project.derive(headerOf)}>\n#endif`);
  });
}
