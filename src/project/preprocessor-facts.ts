import type { IncludeGraph } from "./include-graph.ts";
import type { MacroTable } from "./macros.ts";

/** What the directives of a project say, whichever compiler reads them. */
export interface PreprocessorFacts {
  readonly macros: MacroTable;
  readonly includes: IncludeGraph;
}
