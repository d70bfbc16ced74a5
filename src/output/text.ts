import type { Colors } from "picocolors/types.js";
import type { ChangeSet, Finding, Location } from "../engine/change-set.ts";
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
