import {
  asKind,
  contains,
  type Diagnostic,
  defineTransform,
  type FunctionDeclaration,
  indentationAt,
  isKind,
  lineStart,
  type Place,
  type Project,
  placeOf,
  startsLine,
  textOf,
} from "../../src/unstable.ts";
import { CLANG_ONLY } from "../helpers/pass-conditions.ts";
import { unknownName } from "../helpers/places.ts";
import { placeAbove } from "./helpers/place-above.ts";
import { hasOverloads, namespaceOf, prototypeObstacle, prototypeOf } from "./helpers/prototype-obstacles.ts";

/** The start of the outermost declaration around the caller, above the line comments that describe it. */
function placeForPrototypes(caller: FunctionDeclaration, project: Project): Place | undefined {
  const { file } = caller;
  const classes = file.outline.classes.filter((each) => contains(each, caller));
  const outermost = Math.min(caller.start, ...classes.map((each) => each.start));
  let start = placeAbove(file.place({ start: outermost, end: outermost }), project)?.start;
  if (start === undefined) return undefined;
  while (startsLine(file.text, start) && lineStart(file.text, start) > 0) {
    const above = lineStart(file.text, lineStart(file.text, start) - 1);
    const comment = above + indentationAt(file.text, above).length;
    if (!file.text.startsWith("//", comment)) break;
    start = comment;
  }
  return file.place({ start, end: start });
}

function missingFunction(diagnostic: Diagnostic): string | undefined {
  // For `+=` and its kin, clang does not look whether a later declaration would fit.
  const operator = asKind(diagnostic, "no-compound-assignment")?.operator;
  return operator ? `operator${operator}` : (asKind(diagnostic, "declared-later")?.name ?? unknownName(diagnostic));
}

export default defineTransform({
  name: "declare-before-use",
  summary: "Declare a function above the template that calls it",
  safety: "safe",
  explanation: `nvcc lets a template in device code use an operator that is declared below it, and older releases and MSVC any function. clang needs the \
declaration first, unless the arguments' namespaces lead to it. The rule copies the prototypes of the function and its overloads above the \
template, for clang alone if the name has earlier overloads. If the template may also run on the host, where g++ binds its calls to those, it is reported. So is a function of another namespace or \`#if\`, one with default arguments or with overloads in another file, a macro or a using-declaration, one whose signature may need \
a declaration, a using-directive or a pragma in between, one that other users of the template lack, and one whose earlier declaration could change the overload that another call gets, change the answer of a trait, or replace a built-in operator. Needs \`-p\`.`,
  example: {
    before: `template <class T> __device__ T twice(T x) { return scale(x, 2); }
__device__ int scale(int x, int by) { return x * by; }
__global__ void run(int* p) { *p = twice(*p); }\n`,
    after: `__device__ int scale(int x, int by);
template <class T> __device__ T twice(T x) { return scale(x, 2); }
__device__ int scale(int x, int by) { return x * by; }
__global__ void run(int* p) { *p = twice(*p); }\n`,
    options: ["-p", "."],
  },
  repair(diagnostic, context) {
    const { project } = context;
    const at = placeOf(project, diagnostic.at);
    const name = missingFunction(diagnostic);
    const caller = name ? at?.file.functionAt(at.start) : undefined;
    if (!at || !name || !caller?.templateParameters.length) return;

    const named = placeOf(project, diagnostic.notes.find((note) => isKind(note, "should-be-declared"))?.at);
    const overloads = project.includes
      .inSight(project.declarations.functionsNamed(name), at.file)
      .filter(
        ({ outline, isInClass, isSpecialization }) => !isInClass && !isSpecialization && !outline.qualifier.length,
      );
    const isBelow = (each: FunctionDeclaration): boolean =>
      namespaceOf(each) === namespaceOf(caller) &&
      (each.file === at.file ? each.start > at.start : !project.includes.includesBefore(at, each.file));
    // clang names the overload for one instantiation. Another must not get that one in place of its own.
    const home = named?.file ?? at.file;
    const later = overloads.filter((each) => each.file === home && (isBelow(each) || (named && contains(each, named))));
    const elsewhere = overloads.find(
      (each) => isBelow(each) && !later.some((twin) => project.declarations.redeclarationsOf(twin).same.includes(each)),
    );
    const callees = later.filter(
      (each) =>
        !project.declarations
          .redeclarationsOf(each)
          .same.some((twin) => later.includes(twin) && twin.start < each.start),
    );
    if (callees.length === 0) return;

    const message = `${name} is declared after the template that calls it`;
    const above = placeForPrototypes(caller, project);
    // g++ binds the template's calls to the earlier overloads, and must go on doing so.
    const isForClang = callees.some((callee) => hasOverloads(callee, caller, project));
    const { space, isCertain } = project.spaces.of(caller);
    const mayRunOnHost = !isCertain || (space !== "device" && space !== "kernel");
    const because = above
      ? (callees.map((callee) => prototypeObstacle(callee, caller, above, project)).find(Boolean) ??
        (elsewhere && "another file has overloads of it") ??
        (isForClang && mayRunOnHost && "g++ gives the host's calls an earlier overload, which clang would then not"))
      : "a pragma above the template must stay next to it";
    if (because || !above) {
      const related = callees.map(({ namePlace }) => ({ at: namePlace, message: "declared here" }));
      const help = `Declare ${name} above ${caller.name}. This was left to you because ${because}.`;
      return context.report(at, message, { severity: "error", reason: "declared-later", help, related });
    }
    const indentation = indentationAt(above.file.text, above.start);
    const lines = callees.map((callee) => `${indentation}${textOf(prototypeOf(callee))};`).join("\n");
    const text = isForClang ? `#if ${CLANG_ONLY[context.options.target]}\n${lines}\n#endif` : lines;
    context.fix(at, message, (edit) => edit.insertLinesBefore(above, text));
  },
});
