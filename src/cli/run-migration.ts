import { existsSync } from "node:fs";
import { transforms } from "../../transforms/index.ts";
import { type ChangeSet, type Finding, SKIPPED_FILE } from "../engine/change-set.ts";
import { Migration, type MigrationSettings } from "../engine/migration.ts";
import { UserError } from "../user-error.ts";
import { EXIT, type ExitCode } from "./command.ts";
import type { MigrationArguments } from "./migration-options.ts";
import { selectRules } from "./select-rules.ts";

/** In `--only RULE src`, the list of rules has swallowed the path. */
function splitOffPaths(values: readonly string[] = []): { rules: string[]; paths: string[] } {
  const isPath = (value: string, index: number): boolean =>
    index > 0 && !transforms.some(({ name }) => name === value) && existsSync(value);
  return { rules: values.filter((value, index) => !isPath(value, index)), paths: values.filter(isPath) };
}

export function migrationSettings(
  options: MigrationArguments,
  defaultPaths: readonly string[] = [],
): MigrationSettings {
  const [only, skip] = [splitOffPaths(options.only), splitOffPaths(options.skip)];
  const paths = [
    ...(options.paths ?? []),
    ...only.paths,
    ...skip.paths,
    ...((options["--"] as string[] | undefined) ?? []),
  ];
  const selected = selectRules(transforms, only.rules, skip.rules);
  if (paths.length === 0) paths.push(...defaultPaths);
  if (paths.length === 0) throw new UserError("name at least one file or folder");
  const { target, dropNvcc, hipstdpar, syclVersion } = options;
  return { paths, transforms: selected, target, dropNvcc, hipstdpar, syclVersion };
}

/** The part that `migrate` and `check` share: options in, change set out. */
export async function runMigration(options: MigrationArguments): Promise<ChangeSet> {
  const settings = migrationSettings(options);
  if (options.p !== undefined) return (await import("./run-guided.ts")).runGuided(settings, options.p, options);
  if (options.clang !== undefined || options.extraArg) throw new UserError("--clang and --extra-arg need -p BUILD_DIR");
  const migration = await Migration.open(settings);
  await migration.converge();
  return migration.changeSet();
}

export function exitCodeFor(findings: readonly Finding[]): ExitCode {
  if (findings.some(({ rule, reason }) => rule === SKIPPED_FILE && reason === "unreadable")) return EXIT.failure;
  return findings.some(({ severity }) => severity !== "note") ? EXIT.findings : EXIT.done;
}
