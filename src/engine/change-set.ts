import type { Location } from "../text/original.ts";

export type { Location };

/** What a run found and would change. Printers and the writer need nothing else. */
export interface ChangeSet {
  readonly files: readonly FileResult[];
  readonly findings: readonly Finding[];
  /** With `-p`, the GPU units that read the given files. */
  readonly units?: readonly UnitResult[];
}

export interface UnitResult {
  readonly path: string;
  /** With clang, after the changes. `hides-code`: it compiles, but only because some code is kept from clang. */
  readonly state: "compiles" | "hides-code" | "fails";
}

/** Texts hold one character per byte of the file. */
export interface FileResult {
  /** Relative to the working directory, with forward slashes. */
  readonly path: string;
  readonly absolutePath: string;
  readonly before: string;
  readonly after: string;
  /** A file that a rule creates. Its `before` is empty. */
  readonly isNew?: boolean;
  /** For a file with many edits: in order, the offsets of some line starts that the two texts share. */
  readonly landmarks?: readonly Landmark[];
}

export interface Landmark {
  readonly before: number;
  readonly after: number;
}

/** The rule of the findings about files that were passed over. Their `reason` is one of `SkipReason`. */
export const SKIPPED_FILE = "skipped-file";
export type SkipReason =
  "unreadable" | "not-text" | "special-file" | "broken-link" | "link-to-parent" | "past-limit" | "transform-failed";

/** The rule of the findings about `// clangify` comments. */
export const SUPPRESSION = "suppression";

/** The rule of the findings about a reviewer's marks. */
export const REVIEW = "review";

/** `error`: the target will refuse or miscompile this. A `note` does not affect the exit code. */
export type Severity = "error" | "warning" | "note";

/**
 * `safe`: every compiler that built the code builds the same program afterwards. `unsafe`: some use of the code may stop
 * compiling or change its meaning, so the change is made only on request.
 */
export type Safety = "safe" | "unsafe";

export interface RelatedLocation extends Location {
  readonly message: string;
}

/** Messages are ordinary Unicode text. */
export interface Finding extends Location {
  /** Just past the place. */
  readonly endLine?: number;
  readonly endColumn?: number;
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly fixed: boolean;
  /** Of the change, whether it was made or not. Absent if there is none, or if a user's transform does not say. */
  readonly safety?: Safety;
  /** The change keeps code from clang, and so repairs nothing. */
  readonly hidesCode?: true;
  /** clang builds the same program without the change. */
  readonly isStyle?: true;
  /** The way out, for a finding that stays open. */
  readonly help?: string;
  /** A short, stable name for the cause, to count findings by. */
  readonly reason?: string;
  /** Other places that explain the finding, such as a chain of calls. */
  readonly related?: readonly RelatedLocation[];
  /** With `-p`, the units that clang refuses because of this. */
  readonly blocks?: readonly string[];
  /** Names the change, made or not, for as long as the lines that it concerns read the same. */
  readonly changeId?: string;
  /** Where the change edits the original texts. */
  readonly touches?: readonly Omit<FileEdit, "text">[];
  /** The fix as edits of the original text. Absent if it edits text that another fix wrote. */
  readonly edits?: readonly FileEdit[];
}

/** Replaces the bytes from `start` up to `end` with `text`, which holds one character per byte. A new file starts empty. */
export interface FileEdit {
  readonly file: string;
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** What printers need of a rule. A transform is one. */
export interface RuleText {
  readonly name: string;
  readonly summary: string;
  readonly explanation?: string;
  readonly example?: {
    readonly before: string;
    readonly after?: string;
    readonly options?: readonly string[];
    readonly file?: string;
  };
  readonly safety?: Safety | "report-only";
  readonly hidesCode?: boolean;
  readonly targets?: readonly string[];
  readonly run?: unknown;
  readonly runProject?: unknown;
  readonly repair?: unknown;
}

/** A message may name lines and count things, and neither says which finding it is. */
export const withoutNumbers = (message: string): string => message.replace(/(?<=:|\bline )\d+|\b\d+ \w+/g, "");
