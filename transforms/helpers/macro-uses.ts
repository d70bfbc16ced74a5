// Where the body of a macro ends up in code.
import { memo, type Place, type Project } from "../../src/unstable.ts";
import { allMentionsOf } from "./all-mentions.ts";

const usesByMacro = (): Map<string, Place[]> => new Map();

/** For a place in a `#define`, the uses of that macro and of those that are made of it. Otherwise the place itself. */
export function expansionsOf(place: Place, project: Project): Place[] {
  const directive = place.file.directiveAt(place.start);
  if (directive?.name !== "define") return [place];
  const uses = memo(project.derive(usesByMacro), directive.subject, () =>
    [...project.macros.expandingTo([directive.subject])]
      .flatMap((name) => allMentionsOf(project, name))
      .filter(({ file, start }) => !file.directiveAt(start)),
  );
  return project.includes.inSight(uses, place.file);
}
