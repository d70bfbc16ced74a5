import type { Place } from "../syntax/model.ts";
import type { PassView } from "./pass-view.ts";
import type { Pass, Target } from "./passes.ts";
import type { PreprocessorFacts } from "./preprocessor-facts.ts";

/** The directives of a project, and how each compiler evaluates them. */
export interface TargetFacts extends PreprocessorFacts {
  readonly target: Target;
  view(pass: Pass, place: Place): PassView;
}
