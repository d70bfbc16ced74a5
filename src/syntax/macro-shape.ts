/** What the reader must know of a macro to get past it without expanding it. */
export interface MacroShape {
  readonly takesArguments: boolean;
  readonly role: /** Expands to attributes and specifiers, or to nothing. */
    | "specifier"
    /** Expands to whole declarations or statements, so it needs no semicolon. */
    | "statement"
    /** Expands to a lambda's captures, as `KOKKOS_LAMBDA` does. */
    | "lambda"
    | "open-namespace"
    | "close-namespace"
    | "other";
  /** How many more braces it opens than it closes. */
  readonly braces: number;
  readonly namespaces?: readonly string[];
  /** The standard specifiers, such as `static`, that every definition writes. */
  readonly keywords?: readonly string[];
}

export type MacroShapes = (name: string) => MacroShape | undefined;

const isCapital = (code: number): boolean => code >= 65 && code <= 90;

/** Only a macro that starts with two capitals counts as a brace, which spares looking up every other word. */
export const mayHideBraces = (name: string): boolean =>
  name.length > 1 && isCapital(name.charCodeAt(0)) && (isCapital(name.charCodeAt(1)) || name[1] === "_");
