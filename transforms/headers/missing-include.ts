import {
  asKind,
  type Diagnostic,
  defineTransform,
  enclosingBranches,
  isKind,
  memo,
  type Project,
  placeOf,
  type SourceFile,
  wordSet,
} from "../../src/unstable.ts";
import { addLines, compilesAtRunTime, type IncludeSite, includeSites, startsOfUnits } from "../helpers/include-site.ts";
import { CLANG_ONLY } from "../helpers/pass-conditions.ts";
import { cursorAt, deviceOnlyCallee, isReadByGpuUnitsAlone, unknownName, writtenAt } from "../helpers/places.ts";
import {
  ASKS_FOR_GPU_COMPILER,
  alwaysHasGpuCode,
  alwaysLaunches,
  isFitForPlainCompiler,
  mentionsGpuCode,
} from "../helpers/readers.ts";
import { GLOBAL_FUNCTIONS, GLOBAL_NAMES, STD_NAMES } from "../helpers/standard-headers.ts";

/** In both passes. */
const READ_BY_NVCC = wordSet("ctype.h limits.h math.h stddef.h stdlib.h string.h time.h");
const GPU_EXTENSION = /\.(?:cuh?|hip)$/;
/** The forms of `new` and `delete` that clang's <new> defines for the device, as linkers spell them. */
const ALLOCATOR = /^_Z(n(?=[wa][mjy]$)|d(?=[la]Pv[mjy]?$))/;

function wanted(diagnostic: Diagnostic, project: Project): { name: string; header: string | undefined } {
  if (isKind(diagnostic, "no-placement-new")) return { name: "placement new", header: "new" };
  const allocator = ALLOCATOR.exec(asKind(diagnostic, "unresolved-function")?.symbol ?? "")?.[1];
  if (allocator) return { name: `${allocator === "n" ? "new" : "delete"} in device code`, header: "new" };
  if (asKind(diagnostic, "incomplete-type")?.type === "tm") return { name: "tm", header: "time.h" };
  const widened = asKind(diagnostic, "float-as-double")?.name;
  if (widened)
    return {
      name: `${widened} of a float or long double, which clang would compute as double on the host,`,
      header: "math.h",
    };
  const member = asKind(diagnostic, "not-in-std")?.name;
  if (member) return { name: `std::${member}`, header: STD_NAMES.get(member) };

  const cursor = cursorAt(writtenAt(project, diagnostic));
  const after = (count: number): string | undefined => cursor?.tokens[cursor.index + count]?.text;
  const callee = deviceOnlyCallee(diagnostic, project);
  const name = callee ?? unknownName(diagnostic) ?? asKind(diagnostic, "not-global")?.name ?? "";
  if (callee && after(0) === "std") return { name: `std::${name}`, header: STD_NAMES.get(name) };
  if (!callee && isOwn(name, project, placeOf(project, diagnostic.at)?.file)) return { name, header: undefined };
  // `time` without a call is more likely a variable whose declaration failed.
  const isCall = callee || !cursor || after(1) === "(" || after(2) === "(";
  return { name, header: GLOBAL_NAMES.get(name) ?? (isCall ? GLOBAL_FUNCTIONS.get(name) : undefined) };
}

/** Whether the name may mean something that the project declares. */
function isOwn(name: string, { declarations, includes }: Project, file: SourceFile | undefined): boolean {
  const own = [...declarations.functionsNamed(name), ...declarations.classesNamed(name)];
  return own.some((declaration) => declaration.file === file || (file && includes.includes(file, declaration.file)));
}

/** Whether a compiler without a GPU may read the file unseen: by `-include` or `-x c++`, from OpenCL, or in another project. */
function maySuitPlainCompiler(file: SourceFile, project: Project): boolean {
  // A source that keeps all its GPU code under #if provides for that.
  if (!alwaysHasGpuCode(file) && (mentionsGpuCode(file) || !GPU_EXTENSION.test(file.path))) return true;
  const asksForGpu = ({ directives }: SourceFile): boolean =>
    directives.items.some(({ conditional, text }) => conditional && ASKS_FOR_GPU_COMPILER.test(text));
  return asksForGpu(file) || isFitForPlainCompiler(file, project);
}

/** For each header that nvcc reads first, the files that define or remove one of its macros, or the one that it tests. */
function overridersByHeader({ files }: Project): Map<string, SourceFile[]> {
  const found = new Map<string, SourceFile[]>();
  for (const file of files)
    for (const { name, subject } of file.directives) {
      if (name !== "define" && name !== "undef") continue;
      const isOfTime = /^(?:CLOCK_\w+|TIME_UTC|TIMER_ABSTIME)$/.test(subject);
      const header = /^(?:NDEBUG|assert)$/.test(subject) ? "assert.h" : isOfTime ? "time.h" : GLOBAL_NAMES.get(subject);
      if (header === "assert.h" || READ_BY_NVCC.has(header ?? "")) memo(found, header as string, () => []).push(file);
    }
  return found;
}

/** Below such a macro, the header would undo it or obey it. Under nvcc it does neither. */
function mustComeFirst(header: string, { units, sides }: Diagnostic, project: Project): boolean {
  // nvcc's host pass has no assert unless some #include brings it, which obeys NDEBUG.
  if (header === "assert.h" && sides.includes("host")) return false;
  const overriders = project.derive(overridersByHeader).get(header) ?? [];
  return overriders.some((file) => units.some((unit) => project.includes.includersOf(file).has(unit)));
}

/** Whether code that compiles today could come out differently with the header. */
function mayChangeOthers(
  header: string,
  { file, need }: IncludeSite,
  diagnostic: Diagnostic,
  project: Project,
): boolean {
  if (project.derive(compilesAtRunTime)) return true;
  // Each #include of it defines assert anew, by what NDEBUG is at that point.
  if (header === "assert.h" && ["NDEBUG", "assert"].some((name) => project.macros.definitionsOf(name).length > 0))
    return true;
  // A configuration that does not compile the use may lack the header, or have its names for something else.
  const isAlwaysUsed = enclosingBranches(file.branchAt(need.start)).length === 0;
  // Code that does without <new> may define placement new itself.
  const own = project.declarations.functionsNamed("operator new").filter(({ isInClass }) => !isInClass);
  if (header === "new" && project.includes.inSight(own, file).length > 0) return true;
  if (!header.endsWith(".h")) return !isAlwaysUsed || project.languageOf(file) !== "c++";
  // g++ takes these calls as they are, so a build that defines the attributes away would get other numbers.
  if (isKind(diagnostic, "float-as-double") && !alwaysLaunches(file)) return true;
  const isForGpuAlone = isReadByGpuUnitsAlone(file, project, diagnostic) && !maySuitPlainCompiler(file, project);
  // C++'s math.h, for one, adds float overloads that plain C++ code would then call in place of the double ones.
  return !isForGpuAlone || !(isAlwaysUsed || READ_BY_NVCC.has(header));
}

export default defineTransform({
  name: "missing-include",
  summary: "Include the standard headers that nvcc includes by itself",
  safety: "safe",
  explanation: `nvcc reads \`<math.h>\`, \`<string.h>\` and \`<time.h>\` before every file, and in its device pass \`<stdio.h>\`, \`<assert.h>\` and \`<new>\` too. So code \
calls \`isfinite\` or \`clock\` on the host without them. clang does not, and finds the device function or \
none. The rule adds the header of the name that clang misses, for these and for the common names of \`std\`.

Two cases give no error in the source. \`new\` and \`delete\` in device code fail only in ptxas or the link, without \
\`<new>\`. And without \`<math.h>\`, host code that calls \`sqrt\` or its kin on a \`float\` or \`long double\` computes a \`double\` with clang, \
but not with nvcc. That line changes clang's code to match nvcc's, which \`verify\` shows as a difference.

The line goes after the opening includes of the file with the error. If that file is itself included inside braces or under \`#pragma pack\`, \
or is not yours, it goes into the file that includes it. If the unit defines one of the header's macros itself, such as \`CLOCKS_PER_SEC\`, or \`NDEBUG\` for \`<assert.h>\`, the line goes above all else in the unit, where nvcc reads it. Where the header could change what another compiler builds, \
as \`<math.h>\` can in a \`.h\` file without GPU code, in one that plain C++ shares, or in a file that has its GPU code under \`#if\` or behind macros that are empty for g++, the line is for clang alone. So it is in a project that uses NVRTC, and for \`sqrt\` and its kin in a file that launches no kernel. Needs \`-p\`.`,
  example: {
    before: "bool usable(float x) { return isfinite(x); }\n",
    after: "#include <math.h>\nbool usable(float x) { return isfinite(x); }\n",
    options: ["-p", "."],
  },
  repair(diagnostic, context) {
    const { project, options } = context;
    const { name, header } = wanted(diagnostic, project);
    if (!header) return;
    const line = `#include <${header}>`;
    const isFirst = mustComeFirst(header, diagnostic, project);
    for (const site of isFirst ? startsOfUnits(diagnostic, context) : includeSites(diagnostic, context, header)) {
      const lines =
        isFirst || mayChangeOthers(header, site, diagnostic, project)
          ? `#if ${CLANG_ONLY[options.target]}\n${line}\n#endif`
          : line;
      context.fix(site.need, `${name} needs <${header}>`, (edit) => addLines(edit, site, lines));
    }
  },
});
