import { basename, dirname, relative, resolve } from "node:path";
import { join as shellWords } from "shlex";
import type { ChangeSet, RuleText } from "../engine/change-set.ts";
import type { Run } from "../output/report/data.ts";
import { htmlReport, reportData } from "../output/report/html.ts";
import { commonFolder, folderAt, repositoryOf } from "../text/paths.ts";
import { saveOutput } from "./outputs.ts";

/** The repository that the paths lie in, or else their folder. */
function projectName(paths: readonly string[]): string {
  const folder = commonFolder(paths.map((path) => folderAt(resolve(path))));
  const top = repositoryOf(folder);
  const parent = top
    ? dirname(top)
    : /^(?:src|sources?|include|lib|cuda)$/.test(basename(folder))
      ? dirname(dirname(folder))
      : dirname(folder);
  return relative(parent, folder);
}

export interface ReportSubject extends Pick<Run, "target" | "build" | "comparison"> {
  readonly paths: readonly string[];
  readonly changes: ChangeSet;
  readonly rules: readonly RuleText[];
}

/** Returns what saves the page, which is done anew once the sources are written. */
export function reportSaver(
  path: string,
  { paths, changes, rules, ...rest }: ReportSubject,
): (outcome: Run["outcome"]) => void {
  const data = reportData(changes, rules);
  const run = { ...rest, project: projectName(paths), command: shellWords(["clangify", ...process.argv.slice(2)]) };
  return (outcome) => saveOutput(path, htmlReport({ ...data, run: { ...run, outcome } }));
}
