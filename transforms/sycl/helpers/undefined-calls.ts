// Calls of functions whose code is in a library of the host, so that the device has none.
import {
  type Callable,
  type DeviceCode,
  type FunctionDeclaration,
  type Include,
  includesOf,
  type Project,
  type SourceFile,
  sideOfBuiltin,
  type Use,
} from "../../../src/unstable.ts";
import { isForMacroAlone } from "./header.ts";
import type { Restriction } from "./restrictions.ts";

/** Besides math, what a SYCL compiler builds in or supplies of the C library. */
const ON_DEVICE = /^(?:__\w+|(?:mem|str|is)[a-z]+|to(?:low|upp)er|abort|s?rand|l{0,2}div|u(?:int|short|long))$/;
const C_OR_STANDARD_HEADER = /^(?:sys\/)?\w+(?:\.h)?$/;

/** The files that may bring in a C++ library's inline functions under their bare names. */
function withInlineLibraries(project: Project): { file: SourceFile }[] {
  const isLibrary = (include: Include): boolean =>
    project.resolve(include).length === 0 &&
    (include.isQuoted || !C_OR_STANDARD_HEADER.test(include.name)) &&
    !isForMacroAlone(include);
  const hasOne = (file: SourceFile): boolean =>
    /\busing\s+(?:namespace\b|[\w:]+\s*;)/.test(file.code) || includesOf(file).some(isLibrary);
  return project.files.filter(hasOne).map((file) => ({ file }));
}

/** Whether only a C header can have declared the function. */
function isFromCLibrary({ name, at }: Use, project: Project): boolean {
  return (
    /^(?:::)?\w*[a-z]\w*$/.test(name) &&
    !ON_DEVICE.test(name.replace("::", "")) &&
    project.declarations.othersNamed(name).length + project.declarations.classesNamed(name).length === 0 &&
    !at.file.functionAt(at.start)?.templateParameters.length &&
    project.includes.inSight(project.derive(withInlineLibraries), at.file).length === 0
  );
}

export function undefinedCallsOf(
  { uses }: DeviceCode,
  project: Project,
  isMarked: (declaration: FunctionDeclaration) => boolean,
): Restriction[] {
  const isOnlyDeclared = ({ declarations }: Callable): boolean =>
    declarations.length > 0 && !declarations.some((each) => each.isDefinition || each.isInClass || isMarked(each));
  return uses
    .filter(
      ({ kind, name, doubt, dispatch }) =>
        kind === "call" && !doubt && !dispatch && !sideOfBuiltin(name.replace(/^::/, "")),
    )
    .filter((use) => (use.callees.length > 0 ? use.callees.every(isOnlyDeclared) : isFromCLibrary(use, project)))
    .map(({ at, name }) => ({
      at,
      reason: "host-library",
      message: `the device may lack ${name}, which the given paths do not define`,
      help: `Call ${name} on the host, add the file that defines it to the paths, or run with -p, so that the compiler settles it.`,
    }));
}
