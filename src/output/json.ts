import type { ChangeSet } from "../engine/change-set.ts";
import { isChanged } from "./diff.ts";

export function jsonReport({ files, findings, units }: ChangeSet): string {
  const report = {
    version: 1,
    files: files.map((file) => ({ path: file.path, changed: isChanged(file) })),
    findings: findings.map(({ edits: _, touches: __, ...finding }) => finding),
    units,
  };
  return `${JSON.stringify(report, undefined, 2)}\n`;
}
