// What the report's page gets as JSON.
import type { Comparison } from "../../compare/comparison.ts";
import type { Finding, UnitResult } from "../../engine/change-set.ts";

export interface ReportData {
  readonly run: Run;
  readonly filesRead: number;
  readonly units?: readonly UnitResult[];
  readonly rules: readonly ReportRule[];
  /** The files that change or have findings, in the order of the tree. */
  readonly files: readonly ReportFile[];
  /** Other parts name a finding by its index here. */
  readonly findings: readonly ReportFinding[];
}

export interface Run {
  readonly project: string;
  readonly target: string;
  readonly command: string;
  readonly outcome: "dry-run" | "checked" | "written" | "compared";
  readonly build?: Dated<BuildResult>;
  readonly comparison?: Dated<Comparison>;
}

/** What another command has found. */
export interface Dated<Result> {
  readonly result: Result;
  readonly time: string;
  readonly isOutOfDate: boolean;
}

export interface BuildResult {
  readonly linked: readonly {
    readonly path: string;
    readonly kernels: number;
    readonly architectures: readonly string[];
  }[];
  readonly faults: readonly string[];
}

export interface ReportFinding extends Omit<Finding, "edits" | "touches"> {
  /** The other files that its change edits, each with its first line. */
  readonly elsewhere?: readonly { readonly file: string; readonly line: number }[];
}

/** A reviewer's word on a change, as the page exports it and `migrate --review` reads it. */
export interface Mark extends Pick<Finding, "rule" | "file" | "line" | "message"> {
  readonly changeId: string;
  readonly verdict: "accepted" | "rejected";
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
  /** The findings that stand in it, and those that edit it. */
  readonly findings: readonly number[];
}

/** A row of the side-by-side view. A row with no line holds findings about a file that was not read. */
export interface Row {
  readonly old?: Line;
  /** Only the number, if the text is that of the old line. */
  readonly new?: Line | number;
  readonly findings?: readonly number[];
  /** The changes that edit this hunk, and whose findings stand outside it. */
  readonly parts?: readonly number[];
}

/** The line's number, then its pieces. */
export type Line = readonly [number, ...Piece[]];

/** Plain text, or text with its classes. */
export type Piece = string | readonly [text: string, classes: string];
