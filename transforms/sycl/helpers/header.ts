import { enclosingBranches, includesOf, type Project, type SourceFile } from "../../../src/unstable.ts";

const SYCL_HEADER = /^(?:sycl|CL|SYCL)\/sycl\.hpp$/;

/** Whether `SYCL_EXTERNAL` is certain to be defined at `offset`, once the files in `gaining` define it. */
export function hasMacro(
  project: Project,
  file: SourceFile,
  offset: number,
  gaining: ReadonlySet<SourceFile>,
  seen = new Set([file]),
): boolean {
  if (file.directives.some(({ start, text }) => start < offset && /^#\s*define\s+SYCL_EXTERNAL\s*$/.test(text)))
    return true;
  return includesOf(file).some((include) => {
    if (include.directive.start > offset || enclosingBranches(include.directive.branch).length > 0) return false;
    const [header, another] = project.resolve(include);
    if (SYCL_HEADER.test(include.name)) return true;
    if (!header || another || seen.has(header)) return false;
    return gaining.has(header) || hasMacro(project, header, Infinity, gaining, seen.add(header));
  });
}

/** The project's own spelling of SYCL's header. */
function headerOf({ files }: Project): string | undefined {
  return files.flatMap(includesOf).find(({ name }) => SYCL_HEADER.test(name))?.name;
}

/** Defines the macro for a SYCL compiler, and defines it away for any other. */
export function preambleFor(project: Project, syclVersion: string): string {
  const isOld = syclVersion === "1.2.1";
  const test = isOld
    ? "#if defined(CL_SYCL_LANGUAGE_VERSION) || defined(SYCL_LANGUAGE_VERSION)"
    : "#ifdef SYCL_LANGUAGE_VERSION";
  const header = project.derive(headerOf) ?? (isOld ? "CL/sycl.hpp" : "sycl/sycl.hpp");
  return `${test}\n#include <${header}>\n#elif !defined(SYCL_EXTERNAL)\n#define SYCL_EXTERNAL\n#endif`;
}
