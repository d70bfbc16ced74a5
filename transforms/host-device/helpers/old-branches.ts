// In a build for an old GPU, no pass has checked the branch for new ones. The host pass may then need the old branch.
import {
  type Branch,
  contains,
  type Diagnostic,
  isKind,
  type Place,
  type Project,
  placeOf,
  spell,
  type Token,
} from "../../../src/unstable.ts";
import { localsFor } from "../../helpers/locals.ts";
import { cursorAt } from "../../helpers/places.ts";
import { statementAt } from "../../helpers/statements.ts";
import { TypeClosure } from "../../helpers/type-closure.ts";

/** Whether code below the `#if` uses a local that the first branch lacks, or gives another type. */
function usesOldLocal(first: Branch, body: Place): boolean {
  const { file, conditional } = first;
  return file.tokensIn({ start: conditional.end, end: body.end }).some((word) => {
    const locals = word.kind === "word" ? localsFor(word) : [];
    const last = locals.at(-1);
    if (!last || !contains(conditional, last.name)) return false;
    const isOuter = locals.some(({ name }) => name.start < conditional.start);
    return !isOuter && !locals.some(({ name, type }) => contains(first, name) && spell(type) === spell(last.type));
  });
}

/** Whether a configuration decides on a type in the code. The template's arguments are judged where they are given. */
function hasConfiguredType(tokens: readonly Token[], project: Project): boolean {
  const [start] = tokens;
  if (!start) return false;
  const parameters = start.file.functionAt(start.start)?.templateParameters ?? [];
  const { varying } = new TypeClosure(project, start).add(tokens);
  return [...varying].some(
    (name) => name !== "this" && !parameters.includes(name) && !project.macros.passDependent.has(name),
  );
}

export function mayNeedOldBranch(first: Branch, body: Place, { notes }: Diagnostic, project: Project): boolean {
  const requests = notes
    .filter((note) => isKind(note, "requested-here"))
    .flatMap((note) => cursorAt(placeOf(project, note.at)) ?? [])
    .map(({ tokens, index }) => statementAt(tokens, index));
  const own = first.file.tokensIn({ start: first.directive.end, end: first.end });
  return usesOldLocal(first, body) || [own, ...requests].some((tokens) => hasConfiguredType(tokens, project));
}
