import { type ChangeSet, type Finding, SKIPPED_FILE } from "../engine/change-set.ts";
import { Migration } from "../engine/migration.ts";
import type { MigrationSettings } from "../engine/settings.ts";
import { UserError } from "../user-error.ts";
import { EXIT, type ExitCode } from "./command.ts";
import type { MigrationArguments } from "./migration-options.ts";
import { StatusLine } from "./status-line.ts";

/** The part that `migrate` and `check` share: settings in, change set out. */
export async function runMigration(settings: MigrationSettings, options: MigrationArguments): Promise<ChangeSet> {
  const isGuided = (options.p ?? options.build) !== undefined;
  const { clang, configurations, extraArg, wholeProgram, clangOnly } = options;
  if (!isGuided && ((clang ?? configurations) !== undefined || extraArg || wholeProgram || clangOnly))
    throw new UserError(
      "--clang-only, --configurations, --whole-program, --clang and --extra-arg need -p BUILD_DIR or --build COMMAND",
    );
  const status = new StatusLine();
  try {
    const watched = status.watch(settings);
    if (isGuided) return await (await import("./run-guided.ts")).runGuided(watched, options, status.track);
    const migration = await Migration.open(watched);
    await migration.converge();
    return migration.changeSet();
  } finally {
    status.clear();
  }
}

export function exitCodeFor(findings: readonly Finding[]): ExitCode {
  if (findings.some(({ rule, reason }) => rule === SKIPPED_FILE && reason === "unreadable")) return EXIT.failure;
  return findings.some(({ severity }) => severity !== "note") ? EXIT.findings : EXIT.done;
}
