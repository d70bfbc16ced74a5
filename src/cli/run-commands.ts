import { resolve } from "node:path";
import { deliverSignals } from "../deliver-signals.ts";
import type { ChangeSet } from "../engine/change-set.ts";
import type { MigrationSettings } from "../engine/settings.ts";
import { colorsFor } from "../output/colors.ts";
import { isChanged, patchRoot, unifiedDiff } from "../output/diff.ts";
import { diffFor } from "../output/print-diff.ts";
import type { Run } from "../output/report/data.ts";
import { findingsText, summaryText } from "../output/text.ts";
import { Journal } from "../output/write-journal.ts";
import { displayPath } from "../text/paths.ts";
import { UserError } from "../user-error.ts";
import type { ExitCode } from "./command.ts";
import type { ReportArguments } from "./migration-options.ts";
import { migrationSettings } from "./migration-settings.ts";
import { checkOutputFile, divertPrints, printData, saveOutput, writeData } from "./outputs.ts";
import { exitCodeFor, runMigration } from "./run-migration.ts";

interface MigrateArguments extends ReportArguments {
  readonly write?: boolean;
  readonly patch?: string;
  readonly interactive?: boolean;
  readonly review?: string;
}

interface Found {
  readonly changes: ChangeSet;
  readonly settings: MigrationSettings;
  readonly saveReport?: (outcome: Run["outcome"]) => void;
}

function settleEarlierWrite(paths: readonly string[], mayWrite: boolean): void {
  for (const journal of Journal.leftAt(paths, mayWrite)) {
    if (mayWrite) journal.close();
    const next = mayWrite ? "This run does its work again." : "Run migrate --write again to finish it.";
    console.error(`An earlier --write was cut short. ${next}`);
  }
}

async function findChanges(options: MigrateArguments, mayWrite: boolean): Promise<Found> {
  checkOutputFile("report", options.report);
  checkOutputFile("patch", options.patch);
  if (options.patch && options.report && resolve(options.patch) === resolve(options.report))
    throw new UserError("--patch and --report name the same file");
  if (options.patch === "-" && options.format !== "text")
    throw new UserError(`--patch - and --format ${options.format} both need standard output`);
  if (options.format !== "text" || options.patch === "-") divertPrints();
  const settings = await migrationSettings(options);
  settleEarlierWrite(settings.paths, mayWrite);
  const changes = await reviewedChanges(settings, options);
  if (options.report === undefined) return { changes, settings };
  const { lastResult } = await import("./last-results.ts");
  const saveReport = (await import("./save-report.ts")).reportSaver(options.report, {
    changes,
    paths: settings.paths,
    rules: settings.transforms,
    target: settings.target ?? "cuda",
    build: lastResult("build", changes.files),
    comparison: lastResult("compare", changes.files, options.comparison),
  });
  return { changes, settings, saveReport };
}

async function reviewedChanges(settings: MigrationSettings, options: MigrateArguments): Promise<ChangeSet> {
  if (options.review !== undefined) {
    const { idsByVerdict, readMarks, refusedMarks } = await import("./review-marks.ts");
    const marks = readMarks(options.review);
    const changes = await runMigration({ ...settings, ...idsByVerdict(marks) }, options);
    return { ...changes, findings: [...changes.findings, ...refusedMarks(marks, changes.findings)] };
  }
  const reviewer = options.interactive ? new (await import("./interactive.ts")).Reviewer() : undefined;
  return runMigration({ ...settings, approve: reviewer?.approve }, options).finally(() => reviewer?.close());
}

/** Whoever stops a run that was going to write wants to know that it has not. */
async function reassuring<T>(work: () => Promise<T>): Promise<T> {
  const interrupt = (): void => {
    console.error(`${process.stderr.isTTY ? "\n" : ""}clangify: interrupted\nNo file was changed.`);
    // Another listener, which has compilers to stop, ends the process itself.
    if (process.listenerCount("SIGINT") === 0) process.kill(process.pid, "SIGINT");
  };
  process.once("SIGINT", interrupt);
  try {
    return await work();
  } finally {
    await deliverSignals();
    process.off("SIGINT", interrupt);
  }
}

export async function runCheck(options: ReportArguments): Promise<ExitCode> {
  const { changes, settings, saveReport } = await findChanges(options, false);
  saveReport?.("checked");
  if (options.format === "text")
    process.stdout.write(findingsText(changes.findings, colorsFor(process.stdout), options.notes));
  else await printData(options.format, changes, settings.transforms);
  process.stderr.write(summaryText(changes, false));
  return exitCodeFor(changes.findings);
}

export async function runMigrate(options: MigrateArguments): Promise<ExitCode> {
  const { patch, format, interactive = false } = options;
  const write = options.write ?? (interactive && patch === undefined);
  const search = (): ReturnType<typeof findChanges> => findChanges(options, write);
  const { changes, settings, saveReport } = await (write ? reassuring(search) : search());
  const { paths, transforms } = settings;
  const open = changes.findings.filter(({ fixed }) => !fixed);

  saveReport?.("dry-run");
  if (write) {
    await (await import("../output/write-files.ts")).writeFiles(changes.files, paths);
    saveReport?.("written");
  }
  if (patch === "-") writeData(diffFor(process.stdout, changes.files));
  else if (patch !== undefined) saveOutput(patch, unifiedDiff(changes.files));
  if (format !== "text") await printData(format, changes, transforms);
  else {
    if (!write && patch === undefined) writeData(diffFor(process.stdout, changes.files));
    process.stderr.write(findingsText(open, colorsFor(process.stderr), options.notes));
  }
  const root = patch !== undefined && displayPath(patchRoot(changes.files));
  if (root) console.error(`Run git apply in ${root}/, where the patch's paths start.`);
  if (patch !== undefined && !changes.files.some(isChanged))
    console.error("The patch is empty, so git apply needs --allow-empty.");
  if (!changes.units && changes.files.some(isChanged))
    console.error("No compiler has checked these changes. Give -p or --build to have them checked.");
  process.stderr.write(summaryText(changes, write));
  return exitCodeFor(open);
}
