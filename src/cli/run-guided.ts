import type { ChangeSet } from "../engine/change-set.ts";
import type { MigrationSettings } from "../engine/migration.ts";
import { migrateWithClang } from "../guided/guided-migration.ts";
import { count } from "../output/text.ts";
import type { Progress } from "../toolchain/progress.ts";
import { type BuildOptions, someFiles, withBuild } from "./with-build.ts";

/** `migrate` and `check` with `-p`. */
export async function runGuided(
  settings: MigrationSettings,
  location: string,
  options: BuildOptions,
  progress: Progress,
): Promise<ChangeSet> {
  const { changes, units, compiling, compilerRuns, unchecked, systemHeaders } = await withBuild(
    location,
    options,
    (all, clang) => migrateWithClang(settings, all, clang, progress),
  );
  if (systemHeaders.length > 0) console.error(`Left alone: ${someFiles(systemHeaders, "system header")}.`);
  if (unchecked.length > 0)
    console.error(
      `No unit of the build reads ${someFiles(unchecked, "changed file")}, so clang has not checked those changes.`,
    );
  console.error(
    units > 0
      ? `With the changes, clang compiles ${compiling} of ${count(units, "unit")} (${count(compilerRuns, "compiler run")}).`
      : "No CUDA or HIP unit of the build reads the given files, so there is no error to repair.",
  );
  return changes;
}
