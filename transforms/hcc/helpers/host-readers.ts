import { includesOf, type Place, type Project, type SourceFile } from "../../../src/unstable.ts";
import { PLAIN_SOURCE } from "../../helpers/readers.ts";
import { plainMaySee } from "../../helpers/visibility.ts";
import { HC_HEADER } from "./counterparts.ts";

/** The files that include a header of HIP or HC themselves, and not just for a GPU's compiler. */
const runtimeUsers = (project: Project): SourceFile[] =>
  project.files.filter((file) =>
    includesOf(file).some(
      ({ name, directive }) => (name.startsWith("hip/") || HC_HEADER.test(name)) && plainMaySee(project, directive),
    ),
  );

/** Whether a unit with no sign of GPU code reads the place. g++ ignores `[[hc]]`, but refuses `__device__`. */
export function isReadByHostUnit(project: Project, place: Place): boolean {
  const { includes } = project;
  if (!plainMaySee(project, place)) return false;
  return [...includes.includersOf(place.file)]
    .flatMap((path) => (PLAIN_SOURCE.test(path) && project.file(path)) || [])
    .some((unit) => !project.derive(runtimeUsers).some((user) => includes.includes(unit, user)));
}
