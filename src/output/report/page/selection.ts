// What a filter leaves. The unit is the finding with its whole change, in all the files that this edits.
import type { Hunk, ReportData, ReportFile, ReportFinding } from "../data.ts";
import type { Filter } from "./address.ts";
import type { Marks } from "./marks.ts";

export type Status = "fixed" | "remaining" | "note";

/** A file with what the filter leaves of it. */
export interface ShownFile {
  readonly file: ReportFile;
  readonly hunks: readonly Hunk[];
  /** Those that pass and stand in the file or edit it, by index, in the order of the rows. */
  readonly findings: ReadonlyMap<number, ReportFinding>;
}

export interface Selection {
  readonly files: readonly ShownFile[];
  /** The indexes of the findings that pass, in the order in which the keys step through them. */
  readonly steps: readonly number[];
}

export const statusOf = ({ fixed, severity }: ReportFinding): Status =>
  fixed ? "fixed" : severity === "note" ? "note" : "remaining";

export function tally(findings: Iterable<ReportFinding>): Record<Status, number> {
  const counts = { fixed: 0, remaining: 0, note: 0 };
  for (const finding of findings) counts[statusOf(finding)]++;
  return counts;
}

export const STATUSES: Record<
  string,
  readonly [label: string, test: (finding: ReportFinding, marks: Marks) => boolean]
> = {
  fixed: ["Changes", ({ fixed }) => fixed],
  remaining: ["Needs a person", (finding) => statusOf(finding) === "remaining"],
  note: ["Notes", (finding) => statusOf(finding) === "note"],
  unsafe: ["Unsafe", ({ safety }) => safety === "unsafe"],
  style: ["Only style", ({ isStyle }) => isStyle === true],
  unseen: ["Not yet seen", (finding, marks) => finding.fixed && !marks.of(finding)],
  accepted: ["Accepted", (finding, marks) => marks.of(finding) === "accepted"],
  rejected: ["Rejected", (finding, marks) => marks.of(finding) === "rejected"],
};

const plain = (text: string): string => text.toLowerCase().replaceAll("`", "");

/** A place is cut to `a.cu:3:`, whose last colon keeps it from finding line 30. */
const wordsOf = (text: string): string[] =>
  plain(text)
    .match(/\S+/g)
    ?.map((word) => word.replace(/^\.\//, "").replace(/(\w:\d+)(?::\d*)*$/, "$1:")) ?? [];

/** The file that the search names, if it names one. */
export function namedFile(files: readonly ShownFile[], text: string): ShownFile | undefined {
  const paths = wordsOf(text).map((word) => word.replace(/:[\d:]*$/, ""));
  const find = (names: (path: string, word: string) => boolean): ShownFile | undefined =>
    files.find(({ file }) => paths.some((word) => names(`/${plain(file.path)}`, word)));
  return (
    find((path, word) => path.endsWith(`/${word}`)) ?? find((path, word) => word.includes(".") && path.includes(word))
  );
}

export class Selector {
  readonly #texts: readonly string[];

  constructor(
    private readonly data: ReportData,
    private readonly marks: Marks,
  ) {
    this.#texts = data.findings.map(({ file, line, rule, reason, message, help, elsewhere = [], related = [] }) =>
      plain(
        [
          `${file}:${line}:`,
          ...elsewhere.map((place) => `${place.file}:${place.line}:`),
          ...[rule, reason, message, help],
          ...related.map((step) => step.message),
        ].join(" "),
      ),
    );
  }

  select({ rule, status, text }: Filter): Selection {
    const { files, findings } = this.data;
    const words = wordsOf(text);
    const passes = findings.map(
      (finding, index) =>
        (!rule || finding.rule === rule) &&
        (STATUSES[status]?.[1]?.(finding, this.marks) ?? true) &&
        words.every((word) => this.#texts[index]?.includes(word)),
    );
    const steps: number[] = [];
    const shown = files.flatMap((file) => {
      const hunks = file.hunks.filter((hunk) => hunk.findings.some((index) => passes[index]));
      const own = new Map<number, ReportFinding>();
      for (const { findings: standing = [], parts = [] } of hunks.flatMap(({ rows }) => rows)) {
        for (const index of standing) if (passes[index]) steps.push(index);
        for (const index of [...standing, ...parts])
          if (passes[index]) own.set(index, findings[index] as ReportFinding);
      }
      return hunks.length > 0 ? { file, hunks, findings: own } : [];
    });
    return { files: shown, steps };
  }
}
