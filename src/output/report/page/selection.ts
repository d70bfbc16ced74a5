import type { Hunk, ReportData, ReportFile } from "../data.ts";

export type Finding = ReportData["findings"][number];
export type Status = "fixed" | "remaining" | "note";

/** An empty string lets everything through. */
export interface Filter {
  readonly rule: string;
  readonly status: string;
  readonly text: string;
}

/** A file with what the filter leaves of it. */
export interface ShownFile {
  readonly file: ReportFile;
  readonly hunks: readonly Hunk[];
  /** By index, in the order of the rows. */
  readonly findings: ReadonlyMap<number, Finding>;
}

export const statusOf = ({ fixed, severity }: Finding): Status =>
  fixed ? "fixed" : severity === "note" ? "note" : "remaining";

export function tally(findings: Iterable<Finding>): Record<Status, number> {
  const counts = { fixed: 0, remaining: 0, note: 0 };
  for (const finding of findings) counts[statusOf(finding)]++;
  return counts;
}

export function select({ files, findings }: ReportData, { rule, status, text }: Filter): ShownFile[] {
  const wanted = text.trim().toLowerCase();
  const mentions = (words: string): boolean => words.toLowerCase().includes(wanted);
  const passes = findings.map(
    (finding) =>
      (!rule || finding.rule === rule) &&
      (!status || statusOf(finding) === status) &&
      (mentions(finding.file) || mentions(finding.message)),
  );
  return files.flatMap((file) => {
    const matches = (hunk: Hunk): boolean => hunk.findings.some((index) => passes[index]);
    // Not every edit can be traced to its finding. Such a hunk is shown whenever it may belong to one that passes.
    const showsUntraced =
      (!status || status === "fixed") && (file.hunks.some(matches) || (!rule && mentions(file.path)));
    const hunks = file.hunks.filter((hunk) => matches(hunk) || (showsUntraced && hunk.findings.length === 0));
    const standing = hunks.flatMap(({ rows }) =>
      rows.flatMap((row) => row.findings?.filter((index) => passes[index]) ?? []),
    );
    return hunks.length > 0
      ? { file, hunks, findings: new Map(standing.map((index) => [index, findings[index] as Finding])) }
      : [];
  });
}
