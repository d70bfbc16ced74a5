import { includesOf, type Place, type Project, type SourceFile } from "../../../src/unstable.ts";
import { PLAIN_SOURCE } from "../../helpers/readers.ts";
import { HC_HEADER } from "./counterparts.ts";

/** The files that include a header of HIP or HC themselves. */
const runtimeUsers = ({ files }: Project): SourceFile[] =>
  files.filter((file) => includesOf(file).some(({ name }) => name.startsWith("hip/") || HC_HEADER.test(name)));

/** Whether a unit with no sign of GPU code reads the place in a header. g++ ignores `[[hc]]`, but refuses `__device__`. */
export function isReadByHostUnit(project: Project, place: Place): boolean {
  const { includes } = project;
  if (!place.file.isHeader || project.view({ compiler: "plain", side: "host" }, place).sees(place) === false)
    return false;
  return [...includes.includersOf(place.file)]
    .flatMap((path) => (PLAIN_SOURCE.test(path) && project.file(path)) || [])
    .some((unit) => !project.derive(runtimeUsers).some((user) => includes.includes(unit, user)));
}
