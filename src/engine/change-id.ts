import type { Place } from "../syntax/model.ts";
import { digest } from "../text/original.ts";
import { type Finding, withoutNumbers } from "./change-set.ts";
import type { Workspace } from "./workspace.ts";

/** The same while lines move, and another once a line that the change reads or edits has changed. */
export function changeIdOf(finding: Finding, places: readonly Place[], workspace: Workspace): string {
  const { rule, file, line, column, message } = finding;
  const documents = places.map((place) => workspace.documentOf(place.file));
  const lines = documents.map((each, index) => each.original.hashesOf(each.originOf(places[index] as Place)));
  return digest(rule, file, column, withoutNumbers(message), documents[0]?.original.identityOf(line), lines);
}
