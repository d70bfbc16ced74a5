// Some code shapes all that follows it, so a pass must neither gain nor lose it.
import type { Place, Project } from "../../src/unstable.ts";
import { withMacroBodies } from "./expansion.ts";

const LASTING_PRAGMA = /^(?:#\s*pragma\s+|"\s*)(?:pack|(?:push|pop)_macro)\s*\(/;
const LINE_DIRECTIVE = /^#\s*(?:line\b|\d)/;

/** Whether the code moves `__COUNTER__`, renumbers lines, packs classes or restores a macro, itself or through a macro. */
export const hasLastingEffects = (code: Place, project: Project): boolean =>
  withMacroBodies(code.file.tokensIn(code), project).some(
    ({ text }) => text === "__COUNTER__" || LASTING_PRAGMA.test(text) || LINE_DIRECTIVE.test(text),
  );
