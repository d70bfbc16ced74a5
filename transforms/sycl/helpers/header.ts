import {
  type Branch,
  contains,
  type Directive,
  enclosingBranches,
  type Include,
  includesOf,
  type Project,
  type SourceFile,
} from "../../../src/unstable.ts";
import { conditionalsTesting } from "../../helpers/nvcc-tests.ts";

const SYCL_HEADER = /^(?:sycl|CL|SYCL)\/sycl\.hpp$/;

const MACRO = "SYCL_EXTERNAL";

const definesMacro = ({ name, subject }: Directive): boolean => name === "define" && subject === MACRO;

/** Whether the definition takes effect wherever nothing else has defined the macro. */
function isFallback({ file, branch }: Directive): boolean {
  const supplies = (each: Branch): boolean =>
    file.directivesIn(each).some(definesMacro) ||
    includesOf(file).some(({ name, directive }) => SYCL_HEADER.test(name) && contains(each, directive));
  const isForOthers = ({ condition }: Branch): boolean =>
    /^! ?defined ?\(? ?(?:SYCL_EXTERNAL|(?:CL_)?SYCL_LANGUAGE_VERSION) ?\)?$/.test(condition?.text ?? "");
  const isForSycl = ({ condition }: Branch): boolean =>
    /^defined ?\(? ?(?:CL_)?SYCL_LANGUAGE_VERSION ?\)?$/.test(condition?.text ?? "");
  return enclosingBranches(branch).every(({ conditional: { branches } }) => {
    const last = branches.at(-1) as Branch;
    return branches.every((each) => supplies(each) || isForSycl(each)) && (!last.condition || isForOthers(last));
  });
}

/** Whether SYCL's header stands beside a stub of the macro, as in the preamble, so that the code also builds without it. */
export function isForMacroAlone({ name, directive: { file, branch } }: Include): boolean {
  return SYCL_HEADER.test(name) && branch !== undefined && file.directivesIn(branch.conditional).some(definesMacro);
}

/** A test of the macro that does more than define it, in a unit with the file. A stub would turn it round. */
export function featureTestNear(file: SourceFile, project: Project): Directive | undefined {
  return conditionalsTesting(project, [MACRO]).find(
    (test) => project.includes.shareAUnit(test.file, file) && !test.file.directivesIn(test).some(definesMacro),
  )?.branches[0]?.directive;
}

/** Whether `SYCL_EXTERNAL` is certain to be defined at `offset`, once the files in `gaining` define it. */
export function hasMacro(
  project: Project,
  file: SourceFile,
  offset: number,
  gaining: ReadonlySet<SourceFile>,
  seen = new Set([file]),
): boolean {
  const isStub = (each: Directive): boolean => definesMacro(each) && each.tokens.length === 1;
  if (file.directives.some((each) => each.start < offset && isStub(each) && isFallback(each))) return true;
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
