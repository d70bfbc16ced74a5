import { defineTransform, type Place, type Project, textOf } from "../../src/unstable.ts";
import { type CompatibilityHeader, includeCompatibilityHeader } from "../helpers/compatibility-header.ts";
import { mayBePasted } from "../helpers/macro-arguments.ts";
import { expansionsOf } from "../helpers/macro-uses.ts";
import { cursorAt, isReadByGpuUnitsAlone, unknownName, writtenAt } from "../helpers/places.ts";
import { hidesLaunches } from "../helpers/readers.ts";
import { clangMaySee, plainMaySee } from "../helpers/visibility.ts";
import { quotedVersions } from "./helpers/quoted-versions.ts";

const FROM_RUNTIME = new Map([
  ["__CUDACC_VER_MAJOR__", "(CUDART_VERSION / 1000)"],
  ["__CUDACC_VER_MINOR__", "(CUDART_VERSION % 1000 / 10)"],
]);

const HEADER: CompatibilityHeader = {
  name: "clangify_version.h",
  purpose: "the numbers of the toolkit's version",
  template: "toolkit-version.h",
};

/** The header's constants would clash with it, in a configuration that lets clang see it. */
const hasOwnConstant = ({ declarations }: Project): boolean =>
  [...FROM_RUNTIME.keys()].some((name) =>
    declarations.othersNamed(name).some(({ file }) => !file.path.endsWith(HEADER.name)),
  );

/** Whether g++ may compile the use, with a value from the project or from its build. It has no CUDART_VERSION. */
function mayBeSupplied(name: string, use: Place, project: Project): boolean {
  const { macros, declarations } = project;
  const isOwn = macros.definitionsOf(name).length + declarations.othersNamed(name).length > 0;
  return plainMaySee(project, use) && (isOwn || hidesLaunches(use.file, project));
}

export default defineTransform({
  name: "toolkit-version-value",
  summary: "Take the toolkit's version from CUDART_VERSION where C++ code reads it",
  safety: "safe",
  explanation: `clang does not define \`__CUDACC_VER_MAJOR__\` and \`__CUDACC_VER_MINOR__\`. In an expression, the rule \
computes the same numbers from \`CUDART_VERSION\`, which both compilers define in every CUDA file. Where g++ or HIP may compile the use too, it stays, and \`${HEADER.name}\` gives clang constants of those names. That header is placed as the one of \`host-math\` is.

A use in a macro is reported, since an \`#if\` may rely on it being 0 for other compilers, and so is an argument that a macro may paste. Needs \`-p\`.

Where a macro may turn the version into a string, clang has no error and writes the name. That is reported with or without \`-p\`.`,
  example: {
    before: "bool isRecent() { return __CUDACC_VER_MAJOR__ >= 12; }\n",
    after: "bool isRecent() { return (CUDART_VERSION / 1000) >= 12; }\n",
    options: ["-p", "."],
  },
  targets: ["cuda"],
  triggers: ["__CUDACC_VER"],
  lexical: true,
  runProject(context) {
    const { project } = context;
    const isSeen = (place: Place): boolean => clangMaySee(project, place);
    for (const use of quotedVersions(project, isSeen))
      if (context.canEdit(use.file) && isSeen(use) && expansionsOf(use, project).some(isSeen))
        context.report(use, "clang does not define nvcc's version, so a string made of it holds the macro's name", {
          reason: "quoted-version",
          help: "Print CUDART_VERSION, which is 12090 for CUDA 12.9, or give clang a text of its own.",
        });
  },
  repair(diagnostic, context) {
    const name = unknownName(diagnostic);
    const at = name?.startsWith("__CUDACC_VER_") ? writtenAt(context.project, diagnostic) : undefined;
    if (!at || textOf(at) !== name) return;
    const { project } = context;
    const cursor = cursorAt(at);
    const isPlain = cursor && !mayBePasted(cursor, project) && !at.file.directiveAt(at.start);
    const value = isPlain && FROM_RUNTIME.get(name);
    const message = `clang does not define ${name}`;
    // nvcc has no CUDART_VERSION for a plain C++ file.
    if (value && !mayBeSupplied(name, at, project) && isReadByGpuUnitsAlone(at.file, project, diagnostic))
      context.fix(at, message, (edit) => edit.replace(at, value));
    else if (value && !hasOwnConstant(project)) includeCompatibilityHeader(HEADER, name, message, diagnostic, context);
    else
      context.report(at, message, {
        severity: "error",
        reason: "nvcc-version",
        help: "Use CUDART_VERSION, which is 12090 for CUDA 12.9, or put this under #ifdef __NVCC__.",
      });
  },
});
