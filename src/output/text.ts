import type { Colors } from "picocolors/types.js";
import type { ChangeSet, Finding, Location } from "../engine/change-set.ts";
import { memo } from "../memo.ts";
import { isChanged } from "./diff.ts";
import { count, printable } from "./words.ts";

export const position = ({ file, line, column }: Location): string => printable(`${file}:${line}:${column}:`);

/** One finding in the form that compilers use, so that editors can jump to it. */
export function findingText(finding: Finding, colors: Colors): string {
  const { severity, message, rule, fixed, help, related = [] } = finding;
  const paint = { error: colors.red, warning: colors.yellow, note: colors.cyan }[severity];
  const lines = [
    `${colors.bold(position(finding))} ${paint(`${severity}:`)} ${printable(message)} ${colors.dim(`[${rule}]`)}`,
    ...related.map((step) => `  ${position(step)} ${printable(step.message)}`),
    ...(fixed ? ["  help: clangify migrate fixes this."] : []),
    ...(help ? [`  help: ${printable(help)}`] : []),
  ];
  return `${lines.join("\n")}\n`;
}

/** Notes of one rule and reason become one line, unless `listsNotes`. */
export function findingsText(findings: readonly Finding[], colors: Colors, listsNotes = false): string {
  const kinds = new Map<string, Finding[]>();
  for (const finding of listsNotes ? [] : findings)
    if (finding.severity === "note" && !finding.fixed && finding.reason)
      memo(kinds, `${finding.rule}: ${finding.reason}`, () => []).push(finding);
  const several = [...kinds].filter(([, notes]) => notes.length > 1).sort(([, a], [, b]) => b.length - a.length);
  const summed = new Set(several.flatMap(([, notes]) => notes));
  return [
    ...findings.filter((finding) => !summed.has(finding)).map((finding) => findingText(finding, colors)),
    ...several.map(([kind, [first, ...rest]]) => {
      const like = first as Finding;
      return `${colors.bold(position(like))} ${colors.cyan("note:")} ${printable(like.message)}, and ${rest.length} more like it ${colors.dim(`[${printable(kind)}]`)}\n`;
    }),
    several.length > 0 ? "--notes lists them all.\n" : "",
  ].join("");
}

export function summaryText({ files, findings }: ChangeSet, written: boolean): string {
  const open = findings.filter(({ fixed }) => !fixed);
  const notes = open.filter(({ severity }) => severity === "note").length;
  const made = findings.filter(({ fixed }) => fixed);
  const style = made.filter(({ isStyle }) => isStyle).length;
  const unsafe = made.filter(({ safety }) => safety === "unsafe").length;
  const kinds = [
    style > 0 && ` Needed: ${made.length - style}. Only style, which --minimal leaves out: ${style}.`,
    unsafe > 0 && ` Unsafe: ${unsafe}.`,
  ];
  const changes = count(made.length, "change");
  const changed = `${files.filter(isChanged).length} of ${count(files.length, "file")}`;
  return `${written ? "Made" : "Would make"} ${changes} in ${changed}.${kinds.filter(Boolean).join("")} Left for a person: ${count(open.length - notes, "finding")} and ${count(notes, "note")}.\n`;
}
