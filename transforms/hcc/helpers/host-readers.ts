// g++ ignores `[[hc]]`, but knows `__device__` only after one of HIP's headers.
import {
  contains,
  type Directive,
  enclosingBranches,
  memo,
  type Place,
  type Project,
  type SourceFile,
} from "../../../src/unstable.ts";
import { above, includesSureOf, isReachedBare } from "../../helpers/header-order.ts";
import { PLAIN_SOURCE } from "../../helpers/readers.ts";
import { plainMaySee } from "../../helpers/visibility.ts";
import { HC_HEADER } from "./counterparts.ts";

function hostReading(project: Project): (place: Place) => boolean {
  const hip = includesSureOf(project, ({ name }) => name.startsWith("hip/"));
  const hc = includesSureOf(project, ({ name }) => HC_HEADER.test(name));
  const isExposed = (place: Place): boolean => {
    const holdsAt = ({ branch }: Directive): boolean =>
      enclosingBranches(branch).every((each) => contains(each, place));
    return (
      // g++ cannot compile HC's headers, wherever they stand.
      !hc.get(place.file)?.some(holdsAt) && !above(hip, place).some(holdsAt) && plainMaySee(project, place)
    );
  };
  const known = new Map<SourceFile, boolean>();
  const isPlain = ({ path }: SourceFile): boolean => PLAIN_SOURCE.test(path);
  return (place) =>
    isExposed(place) && memo(known, place.file, () => isReachedBare(place, project, isExposed, isPlain));
}

/** Whether a plain source may get to the place before any header of HIP's. */
export const isReadByHostUnit = (project: Project, place: Place): boolean => project.derive(hostReading)(place);
