/** Bytes of a file's current text, from `start` up to `end`. */
export interface DiagnosticRange {
  /** Absolute, with links resolved. */
  readonly path: string;
  readonly start: number;
  readonly end: number;
}

export interface FixIt extends DiagnosticRange {
  readonly text: string;
}

export interface DiagnosticMessage {
  readonly message: string;
  /** Where clang puts the caret. For a token from a macro, the place where the macro is used. */
  readonly at?: DiagnosticRange;
  /** Where a token that comes from a macro is written: in the `#define`, or in an argument of the use. */
  readonly spelledAt?: DiagnosticRange;
  /** What clang underlines. */
  readonly ranges: readonly DiagnosticRange[];
  readonly fixIts: readonly FixIt[];
}

/** One error of clang, ptxas included, merged over all the units that show it. */
export interface Diagnostic extends DiagnosticMessage {
  /** The warning group, such as `-Wc++11-narrowing`, if the error has one. */
  readonly option?: string;
  /** It is a warning, which only the build's `-Werror` makes an error. */
  readonly isPromoted?: boolean;
  readonly notes: readonly DiagnosticMessage[];
  readonly sides: readonly ("host" | "device")[];
  /** Absolute paths of the main files of the units that it blocks. */
  readonly units: readonly string[];
}
