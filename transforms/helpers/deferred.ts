import type { FunctionDeclaration, Project } from "../../src/unstable.ts";
import { withMacroBodies } from "./expansion.ts";

export const ONLY_IF_USED = /^(?:static|constexpr|inline|__(?:force)?inline(?:__)?)$/;

/** clang checks one side of such a function only if code of that side calls it. Any other it compiles for both. */
export const isDeferred = (
  { isInClass, templateParameters, headTokens }: FunctionDeclaration,
  project: Project,
): boolean =>
  isInClass ||
  templateParameters.length > 0 ||
  withMacroBodies(headTokens, project).some(({ text }) => ONLY_IF_USED.test(text));
