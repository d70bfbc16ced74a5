// From clang's byte ranges to the project's places and tokens.
import {
  asKind,
  type Diagnostic,
  type DiagnosticMessage,
  isKind,
  openingBracket,
  type Place,
  type Project,
  placeOf,
  type Token,
} from "../../src/unstable.ts";
import { PLAIN_SOURCE } from "./readers.ts";

/** Where the token at the caret is written, which for a macro's token is in the `#define`. */
export function writtenAt(project: Project, { spelledAt, at }: DiagnosticMessage): Place | undefined {
  return placeOf(project, spelledAt ?? at);
}

/** The first token at or after a place, among those of its function, directive or file. */
export interface Cursor {
  readonly tokens: readonly Token[];
  readonly index: number;
  readonly token: Token;
}

export function cursorAt(place: Place | undefined): Cursor | undefined {
  if (!place) return undefined;
  const { file, start } = place;
  const owner = file.functionAt(start);
  const tokens = file.directiveAt(start)?.tokens ?? (owner ? file.tokensIn(owner) : file.tokens);
  const index = tokens.findIndex(({ end }) => end > start);
  const token = tokens[index];
  return token && { tokens, index, token };
}

/** The index of the innermost bracket that is open at `index`, or -1. */
export function enclosingBracket(tokens: readonly Token[], index: number): number {
  let at = index - 1;
  for (; at >= 0 && !/^[([{]$/.test(tokens[at]?.text ?? ""); at--)
    if (/^[)\]}]$/.test(tokens[at]?.text ?? "")) at = openingBracket(tokens, at);
  return Math.max(at, -1);
}

/** Whether the error shows for particular template arguments, so that the types in it may hold for those alone. */
export function isInInstantiation({ notes }: Diagnostic): boolean {
  return notes.some((note) => isKind(note, "instantiation"));
}

/** The name in an error about a name that clang cannot find. */
export const unknownName = (diagnostic: Diagnostic): string | undefined => asKind(diagnostic, "undeclared")?.name;

/** The function that host code calls, if the only one of that name is a `__device__` function of the toolchain. */
export function deviceOnlyCallee(diagnostic: Diagnostic, project: Project): string | undefined {
  const foreign = diagnostic.notes.filter(({ at, spelledAt }) => !placeOf(project, spelledAt ?? at));
  const reference = asKind(diagnostic, "wrong-side-reference");
  if (reference?.side === "device")
    return foreign.some((note) => isKind(note, "declared-here")) ? reference.name : undefined;
  const isWrongSide = foreign.some((note) => asKind(note, "wrong-side-candidate")?.side === "device");
  return isWrongSide ? asKind(diagnostic, "no-overload")?.name : undefined;
}

/** Whether no plain C or C++ source of the project reads the file. */
export function isReadByGpuUnitsAlone(file: Place["file"], { includes }: Project, { units }: Diagnostic): boolean {
  const sources = [...includes.includersOf(file)].filter((path) => PLAIN_SOURCE.test(path));
  return sources.every((path) => units.includes(path));
}
