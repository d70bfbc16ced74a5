// From clang's byte ranges to the project's places and tokens.
import type { Diagnostic, DiagnosticMessage, DiagnosticRange, Place, Project, Token } from "../../src/index.ts";

export function placeOf(project: Project, range: DiagnosticRange | undefined): Place | undefined {
  return range && project.file(range.path)?.place(range);
}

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

/** Whether the error shows for particular template arguments, so that the types in it may hold for those alone. */
export function isInInstantiation({ notes }: Diagnostic): boolean {
  return notes.some(({ message }) =>
    /^(in instantiation of|while substituting|during template argument)/.test(message),
  );
}

/** The name in an error about a name that clang cannot find. */
export function unknownName({ message }: Diagnostic): string | undefined {
  return /^(?:use of undeclared identifier|unknown type name|no template named) '(\w+)'(?! in )/.exec(message)?.[1];
}

/** The function that host code calls, if the only one of that name is a `__device__` function of the toolchain. */
export function deviceOnlyCallee({ message, notes }: Diagnostic, project: Project): string | undefined {
  const foreign = notes.filter(({ at, spelledAt }) => !placeOf(project, spelledAt ?? at));
  const referenced = /^reference to __device__ function '(\w+)[^']*' in __host__/.exec(message)?.[1];
  if (referenced) return foreign.some((note) => note.message.endsWith("declared here")) ? referenced : undefined;
  const isWrongSide = foreign.some((note) => note.message.includes("call to __device__ function from __host__"));
  return isWrongSide ? /^no matching function for call to '(\w+)'/.exec(message)?.[1] : undefined;
}
