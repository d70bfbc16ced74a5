import type { ChangeSet } from "../engine/change-set.ts";
import { Migration, type MigrationSettings } from "../engine/migration.ts";
import type { Clang } from "../toolchain/clang.ts";
import type { Progress } from "../toolchain/progress.ts";
import type { Unit } from "../toolchain/unit.ts";
import { RepairLoop, type RepairOutcome } from "./repair-loop.ts";
import { systemHeaders } from "./system-headers.ts";

export interface GuidedMigration extends RepairOutcome {
  readonly changes: ChangeSet;
  /** Files under the paths that the build takes as system headers, and that are therefore left alone. */
  readonly systemHeaders: readonly string[];
}

/** Migrates in memory, with clang as the guide and the judge of every change. */
export async function migrateWithClang(
  settings: MigrationSettings,
  units: readonly Unit[],
  clang: Clang,
  progress: Progress,
): Promise<GuidedMigration> {
  const isSystem = systemHeaders(units);
  const leftAlone = new Set<string>();
  const isReadOnly = (path: string): boolean => isSystem(path) && Boolean(leftAlone.add(path));
  const migration = await Migration.open({ ...settings, isReadOnly });
  const outcome = await new RepairLoop(migration, clang, progress).run(units);
  return { ...outcome, changes: migration.changeSet(), systemHeaders: [...leftAlone] };
}
