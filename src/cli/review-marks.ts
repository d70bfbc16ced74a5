// The marks that a reviewer exports from the report.
import { z } from "zod";
import { readJson } from "../config/load-config.ts";
import { type Finding, REVIEW } from "../engine/change-set.ts";
import type { Mark } from "../output/report/data.ts";
import { UserError } from "../user-error.ts";

const SCHEMA = z.object({
  version: z.literal(1),
  marks: z.array(
    z.object({
      changeId: z.string(),
      verdict: z.enum(["accepted", "rejected"]),
      rule: z.string(),
      file: z.string(),
      line: z.int().positive(),
      message: z.string(),
    }),
  ),
});

export function readMarks(path: string): Mark[] {
  const { data, error } = SCHEMA.safeParse(readJson(path, path, "file of marks"));
  if (!data) throw new UserError(`${path} is not a file of marks as the report exports it:\n${z.prettifyError(error)}`);
  return data.marks;
}

export function idsByVerdict(marks: readonly Mark[]): Record<Mark["verdict"], Set<string>> {
  const ids = { accepted: new Set<string>(), rejected: new Set<string>() };
  for (const { verdict, changeId } of marks) ids[verdict].add(changeId);
  return ids;
}

/** One finding for each mark that names no change of this run. */
export function refusedMarks(marks: readonly Mark[], findings: readonly Finding[]): Finding[] {
  const known = new Set(findings.map(({ changeId }) => changeId));
  return marks
    .filter(({ changeId }) => !known.has(changeId))
    .map(({ rule, file, line, message, verdict }) => ({
      rule: REVIEW,
      file,
      line,
      column: 1,
      severity: "warning",
      message: `The mark "${verdict}" is refused, since this is no longer the change that was reviewed: ${rule}: ${message}`,
      fixed: false,
      reason: "stale-mark",
      help: "Its code has changed, or it needs a change that was not accepted, or the folder or options differ from the report's. Make a new report and review it again.",
    }));
}
