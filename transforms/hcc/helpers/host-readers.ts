// g++ ignores `[[hc]]`, but knows `__device__` only after one of HIP's headers.
import {
  contains,
  type Directive,
  enclosingBranches,
  includesOf,
  memo,
  type Place,
  type Project,
  type SourceFile,
} from "../../../src/unstable.ts";
import { includingDirectives } from "../../helpers/includers.ts";
import { PLAIN_SOURCE } from "../../helpers/readers.ts";
import { plainMaySee } from "../../helpers/visibility.ts";
import { HC_HEADER } from "./counterparts.ts";

const isUnconditional = ({ branch }: Directive): boolean => enclosingBranches(branch).length === 0;

function hostReading(project: Project): (place: Place) => boolean {
  const includers = project.derive(includingDirectives);
  const all = project.files.flatMap(includesOf);
  /** The `#include`s that are sure to bring in such a header, directly or not. */
  const bringing = (isWanted: (name: string) => boolean): Map<SourceFile, Directive[]> => {
    const found = new Set(all.filter(({ name }) => isWanted(name)).map(({ directive }) => directive));
    const byFile = new Map<SourceFile, Directive[]>();
    for (const directive of found) {
      memo(byFile, directive.file, () => []).push(directive);
      for (const next of isUnconditional(directive) ? (includers.get(directive.file) ?? []) : []) found.add(next);
    }
    return byFile;
  };
  const [hip, hc] = [bringing((name) => name.startsWith("hip/")), bringing((name) => HC_HEADER.test(name))];
  const isExposed = (place: Place): boolean => {
    const holdsAt = ({ branch }: Directive): boolean =>
      enclosingBranches(branch).every((each) => contains(each, place));
    return (
      // g++ cannot compile HC's headers, wherever they stand.
      !hc.get(place.file)?.some(holdsAt) &&
      !hip.get(place.file)?.some((each) => each.start < place.start && holdsAt(each)) &&
      plainMaySee(project, place)
    );
  };
  const known = new Map<SourceFile, boolean>();
  const isReachedBare = (file: SourceFile): boolean => {
    const files = new Set([file]);
    for (const each of files) {
      if (PLAIN_SOURCE.test(each.path)) return true;
      for (const include of includers.get(each) ?? []) if (isExposed(include)) files.add(include.file);
    }
    return false;
  };
  return (place) => isExposed(place) && memo(known, place.file, () => isReachedBare(place.file));
}

/** Whether a plain source may get to the place before any header of HIP's. */
export const isReadByHostUnit = (project: Project, place: Place): boolean => project.derive(hostReading)(place);
