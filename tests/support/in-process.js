// Migrations without a new process. Starting Node and precompiling clang's headers would take most of a small one's time.
import { relative, resolve } from "node:path";
import { afterAll } from "@jest/globals";
import yargs from "yargs";
import { withMigrationOptions } from "../../src/cli/migration-options.ts";
import { migrationSettings } from "../../src/cli/migration-settings.ts";
import { migrate } from "../../src/engine/migration.ts";
import { migrateWithClang } from "../../src/guided/guided-migration.ts";
import { memo } from "../../src/memo.ts";
import { Clang } from "../../src/toolchain/clang.ts";
import { readDatabase } from "../../src/toolchain/database.ts";
import { Runner } from "../../src/toolchain/process.ts";
import { unitsOf } from "../../src/toolchain/unit.ts";
import { CLANGXX } from "./compilers.js";

const clangs = new Map();
afterAll(() => {
  for (const { runner } of clangs.values()) runner.close();
});

/** A `Clang` remembers which flags and macros it had to put aside, so only builds with the same flags share one. */
export function guidedMigration(settings, database, options) {
  const { units } = unitsOf(readDatabase(database), { clang: CLANGXX, extraArgs: options?.extraArg });
  const key = JSON.stringify([...new Set(units.map(({ flags }) => flags.join(" ")))]);
  const clang = memo(clangs, key, () => new Clang(new Runner(2)));
  return migrateWithClang(settings, units, clang, (_, tasks) => Promise.all(tasks), options);
}

/** Does what `clangify migrate . --write ARGS` does in a sandbox. `database` is the folder for `-p`. */
export async function migrateInPlace(project, args, database) {
  const options = withMigrationOptions(
    yargs([...args, "--no-config"])
      .strict()
      .fail(false),
  ).parseSync();
  const settings = await migrationSettings(options, [project.folder]);
  const changes = database ? (await guidedMigration(settings, database, options)).changes : await migrate(settings);
  const name = (path) => relative(project.folder, resolve(path));
  for (const { absolutePath, before, after } of changes.files)
    if (after !== before) project.write(name(absolutePath), after);
  return { ...changes, findings: changes.findings.map((finding) => ({ ...finding, file: name(finding.file) })) };
}
