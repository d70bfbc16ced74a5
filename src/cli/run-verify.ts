import { statSync } from "node:fs";
import { dirname, sep } from "node:path";
import type { MigrationSettings } from "../engine/settings.ts";
import { migrateWithClang } from "../guided/guided-migration.ts";
import { isChanged } from "../output/diff.ts";
import { count } from "../output/words.ts";
import type { Clang } from "../toolchain/clang.ts";
import { realPath } from "../toolchain/overlay.ts";
import type { Progress } from "../toolchain/progress.ts";
import type { Unit } from "../toolchain/unit.ts";
import { UserError } from "../user-error.ts";
import { toJson, toSummary, toTable } from "../verify/report.ts";
import { verify } from "../verify/verify.ts";
import { diskAndMigration, revisionAndDisk, uncommittedChanges, type Versions } from "../verify/versions.ts";
import { EXIT, type ExitCode } from "./command.ts";
import type { MigrationArguments } from "./migration-options.ts";
import { migrationSettings } from "./migration-settings.ts";
import { divertPrints, writeData } from "./outputs.ts";
import { StatusLine } from "./status-line.ts";
import { withBuild } from "./with-build.ts";

export interface VerifyArguments extends MigrationArguments {
  readonly against?: string;
  readonly keep?: string;
}

export function runVerify(options: VerifyArguments): Promise<ExitCode> {
  return withBuild(options, async (units, clang) => {
    if (units.every(({ language }) => language === "plain"))
      throw new UserError(`${options.p ?? "the build"} lists no CUDA, HIP or SYCL unit`);
    const isJson = options.format === "json";
    if (isJson) divertPrints();
    const status = new StatusLine();
    const root = sourceRoot(units, options.paths?.[0]);
    const settings = await migrationSettings(options, [root]);
    const versions =
      options.against === undefined
        ? await versionsAroundMigration(status.watch(settings), root, units, clang, status.track, options)
        : announce(revisionAndDisk(options.against, root), `${options.against} with the files on disk`);
    const clangOnly = Boolean(options.clangOnly || settings.dropNvcc);
    const reports = await verify(units, versions, { clang, progress: status.track, clangOnly, keep: options.keep });
    writeData(`${isJson ? toJson(reports) : toTable(reports)}\n`);
    console.error(toSummary(reports));
    return reports.some(({ regression }) => regression) ? EXIT.findings : EXIT.done;
  });
}

function announce(versions: Versions, what: string): Versions {
  console.error(`Comparing ${what}: ${count(versions.changed.size, "changed file")}.`);
  return versions;
}

async function versionsAroundMigration(
  settings: MigrationSettings,
  root: string,
  units: readonly Unit[],
  clang: Clang,
  progress: Progress,
  { clangOnly, configurations }: VerifyArguments,
): Promise<Versions> {
  const { changes } = await migrateWithClang(settings, units, clang, progress, { clangOnly, configurations });
  const migrated = new Map(changes.files.filter(isChanged).map(({ absolutePath, after }) => [absolutePath, after]));
  if (migrated.size > 0) return announce(diskAndMigration(migrated), "the files on disk with their migration");
  const uncommitted = uncommittedChanges(root);
  if (uncommitted) return announce(uncommitted, "HEAD with the files on disk, since the migration is made");
  console.error("The migration changes nothing, so before and after are the same. Name a git revision with --against.");
  return diskAndMigration(migrated);
}

/** The folder of a given path; else the working directory if it holds a unit's source; else the one that holds all. */
function sourceRoot(units: readonly Unit[], given: string | undefined): string {
  if (given !== undefined) return statSync(given, { throwIfNoEntry: false })?.isDirectory() ? given : dirname(given);
  const holds =
    (folder: string) =>
    ({ file }: Unit): boolean =>
      file.startsWith(folder + sep);
  let root = realPath(process.cwd());
  if (units.some(holds(root))) return root;
  for (root = dirname(units[0]?.file ?? root); !units.every(holds(root)); root = dirname(root))
    if (root === dirname(root)) throw new UserError("the units share no folder: name the paths to migrate");
  return root;
}
