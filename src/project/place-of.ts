import type { Place } from "../syntax/model.ts";
import type { Span } from "../text/span.ts";
import type { Project } from "./project.ts";

/** The place of one of clang's ranges, unless it lies outside the project. */
export function placeOf(project: Project, range: (Span & { readonly path: string }) | undefined): Place | undefined {
  return range && project.file(range.path)?.place(range);
}
