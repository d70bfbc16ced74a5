// A function that is passed as a value must not gain an overload, which would make its name ambiguous.
import {
  anyWordOf,
  contains,
  type Diagnostic,
  isKeyword,
  type OtherDeclaration,
  type Project,
  type ProjectContext,
  placeOf,
  type Token,
} from "../../../src/unstable.ts";
import { type CompatibilityHeader, includeCompatibilityHeader } from "../../helpers/compatibility-header.ts";
import { localsFor } from "../../helpers/locals.ts";
import { tokenRuns } from "../../helpers/token-runs.ts";
import { clangMaySee } from "../../helpers/visibility.ts";

/** Whether the word is no variable, member or parameter there. */
function isGlobalAt(token: Token, before: readonly Token[], { macros, declarations, includes }: Project): boolean {
  const { text, file, start } = token;
  const directive = file.directiveAt(start);
  if (directive) return !macros.definitionsOf(directive.subject).some((each) => each.read().parameters?.includes(text));
  if (before[1]?.text === "::") return before[0]?.kind !== "word" || isKeyword(before[0].text);
  const around = (file.functionAt(start)?.owners ?? []).map(({ name }) => name);
  const hides = (other: OtherDeclaration): boolean =>
    (other.file === file && contains(other, token) && other.names.includes(text)) ||
    other.scope.every(({ name }) => name === "" || around.includes(name));
  return localsFor(token).length === 0 && !includes.inSight(declarations.othersNamed(text), file).some(hides);
}

export function usesAsValue(names: readonly string[], project: Project): Token[] {
  const word = anyWordOf(names);
  return project
    .filesWith(names)
    .flatMap((file) => tokenRuns(file, word))
    .flatMap((tokens) =>
      tokens.filter(
        (token, index) =>
          // A macro's body may start or end with the name.
          names.includes(token.text) &&
          /^(?:[(,=&?:{<]|::|return|)$/.test(tokens[index - 1]?.text ?? "") &&
          /^[),;:}>]?$/.test(tokens[index + 1]?.text ?? "") &&
          isGlobalAt(token, index < 2 ? [] : tokens.slice(index - 2, index), project) &&
          clangMaySee(project, token),
      ),
    );
}

/** Includes a header of overloads, or reports the first of the `values` that the failing code has in sight. */
export function includeOverloads(
  { header, values }: { header: CompatibilityHeader; values: readonly Token[] },
  name: string,
  message: string,
  diagnostic: Diagnostic,
  context: ProjectContext,
): void {
  const at = placeOf(context.project, diagnostic.at);
  const [value] = at ? context.project.includes.inSight(values, at.file) : [];
  if (value)
    context.report(value, `${message}, and ${header.name} would overload this ${value.text}`, {
      severity: "error",
      reason: "used-as-value",
      help: `Pass a lambda that calls ${value.text}, and migrate again.`,
    });
  else includeCompatibilityHeader(header, name, message, diagnostic, context);
}
