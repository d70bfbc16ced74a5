// What the report's page gets as JSON.
import type { Finding } from "../../engine/change-set.ts";

export interface ReportData {
  readonly title: string;
  readonly filesRead: number;
  readonly rules: readonly ReportRule[];
  /** The files that change or have findings, in the order of the tree. */
  readonly files: readonly ReportFile[];
  /** Other parts name a finding by its index here. */
  readonly findings: readonly Omit<Finding, "edits">[];
}

export interface ReportRule {
  readonly name: string;
  /** Its summary, explanation and example. Markup in the rule's own text is escaped. */
  readonly html: string;
}

export interface ReportFile {
  readonly path: string;
  readonly isChanged: boolean;
  readonly isNew: boolean;
  readonly hunks: readonly Hunk[];
}

export interface Hunk {
  readonly rows: readonly Row[];
  /** The findings that stand in it, and those that are known to edit it. */
  readonly findings: readonly number[];
}

/** A row of the side-by-side view. A row with no line holds findings about a file that was not read. */
export interface Row {
  readonly old?: Line;
  /** Only the number, if the text is that of the old line. */
  readonly new?: Line | number;
  readonly findings?: readonly number[];
}

/** The line's number, then its pieces. */
export type Line = readonly [number, ...Piece[]];

/** Plain text, or text with its classes. */
export type Piece = string | readonly [text: string, classes: string];
