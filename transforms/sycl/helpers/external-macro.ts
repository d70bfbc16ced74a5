// Where `SYCL_EXTERNAL` is defined, and what a stub of it would change.
import { basename, dirname, normalize, resolve, sep } from "node:path";
import {
  type Branch,
  type Conditional,
  contains,
  type Directive,
  enclosingBranches,
  type Include,
  includesOf,
  memo,
  type Place,
  type Project,
  type SourceFile,
} from "../../../src/unstable.ts";
import { conditionalsTesting } from "../../helpers/nvcc-tests.ts";
import { SYCL_HEADER } from "./sycl-header.ts";

export const MACRO = "SYCL_EXTERNAL";

/** DPC++ predefines the macro for the device alone. SYCL's header would bring thousands of names that may clash with the unit's. */
export const STUB = `#ifndef ${MACRO}\n#define ${MACRO}\n#endif`;

const definesMacro = ({ name, subject }: Directive): boolean => name === "define" && subject === MACRO;

const isStub = (directive: Directive): boolean => definesMacro(directive) && directive.tokens.length === 1;

/** Whether the definition takes effect wherever nothing else has defined the macro. */
function isFallback({ file, branch }: Directive): boolean {
  const supplies = (each: Branch): boolean =>
    file.directivesIn(each).some(definesMacro) ||
    includesOf(file).some(({ name, directive }) => SYCL_HEADER.test(name) && contains(each, directive));
  const isForOthers = ({ condition }: Branch): boolean =>
    /^! ?defined ?\(? ?SYCL_EXTERNAL ?\)?$/.test(condition?.text ?? "");
  return enclosingBranches(branch).every(({ conditional: { branches } }) => {
    const last = branches.at(-1) as Branch;
    return branches.every(supplies) && (!last.condition || isForOthers(last));
  });
}

/** The lines that take the macro away or give it a text of the project's own. */
const ownMeanings = (project: Project): Directive[] =>
  project
    .filesWith([MACRO])
    .flatMap(({ directives }) =>
      directives.items.filter(
        (each) => each.subject === MACRO && /^(?:define|undef)$/.test(each.name) && !isStub(each),
      ),
    );

/** Each `#undef` of the macro that no `#define` follows in its branch. */
const removals = (project: Project): Directive[] =>
  project
    .derive(ownMeanings)
    .filter(
      ({ name, file, start, branch }) =>
        name === "undef" &&
        !file.directives.some((each) => definesMacro(each) && each.start > start && each.branch === branch),
    );

/** A test of the macro that does more than give it a stub, or a meaning of the project's own, in a unit with the file. Another stub would upset it. */
export function featureTestNear(file: SourceFile, project: Project): Directive | undefined {
  const onlyStubs = (test: Conditional): boolean => {
    const definitions = test.file.directivesIn(test).filter(definesMacro);
    return definitions.length > 0 && definitions.every(isStub);
  };
  const isNear = (place: Place): boolean => project.includes.shareAUnit(place.file, file);
  const test = conditionalsTesting(project, [MACRO]).find((each) => isNear(each) && !onlyStubs(each));
  return test?.branches[0]?.directive ?? project.derive(ownMeanings).find(isNear);
}

/** The project's headers that some build may find for the `#include`, such as a stand-in for SYCL's own. */
function headersFor(include: Include, project: Project): SourceFile[] {
  const beside = include.isQuoted && project.file(resolve(dirname(include.directive.file.path), include.name));
  if (beside) return [beside];
  const namesakes = project.derive(filesByName).get(basename(include.name)) ?? [];
  const fitting = namesakes.filter(({ path }) => path.endsWith(sep + normalize(include.name)));
  return [...new Set([...project.resolve(include), ...fitting])];
}

function filesByName({ files }: Project): ReadonlyMap<string, readonly SourceFile[]> {
  const index = new Map<string, SourceFile[]>();
  for (const file of files) memo(index, basename(file.path), () => []).push(file);
  return index;
}

/** A copy of a SYCL implementation does, and a stand-in for serial builds need not. */
const mayDefineMacro = (header: SourceFile, project: Project): boolean =>
  project
    .filesWith([MACRO])
    .some((each) => project.includes.includes(header, each) && each.directives.some(definesMacro));

/** Whether `SYCL_EXTERNAL` is certain to be defined at `offset`, once the files in `gaining` define it. */
export function hasMacro(
  project: Project,
  file: SourceFile,
  offset: number,
  gaining: ReadonlySet<SourceFile>,
  seen = new Set([file]),
): boolean {
  if (project.derive(removals).some((each) => project.includes.includes(file, each.file))) return false;
  if (file.directives.some((each) => each.start < offset && isStub(each) && isFallback(each))) return true;
  return includesOf(file).some((include) => {
    if (include.directive.start > offset || enclosingBranches(include.directive.branch).length > 0) return false;
    const headers = headersFor(include, project);
    if (SYCL_HEADER.test(include.name)) return headers.every((header) => mayDefineMacro(header, project));
    if (headers.length === 0) return false;
    // A header that includes this file may have come first, and its guard then hides the rest of it.
    return headers.every(
      (header) =>
        !seen.has(header) &&
        !project.includes.includes(header, file) &&
        (gaining.has(header) || hasMacro(project, header, Infinity, gaining, seen.add(header))),
    );
  });
}
