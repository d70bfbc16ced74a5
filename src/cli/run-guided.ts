import { isGenerated } from "../build/record.ts";
import type { ChangeSet } from "../engine/change-set.ts";
import type { MigrationSettings } from "../engine/settings.ts";
import { type GuidedOptions, migrateWithClang } from "../guided/guided-migration.ts";
import type { OwnCheck } from "../guided/own-judge.ts";
import type { OtherChecks } from "../guided/variants.ts";
import { count } from "../output/words.ts";
import type { Progress } from "../toolchain/progress.ts";
import type { Unit } from "../toolchain/unit.ts";
import { UserError } from "../user-error.ts";
import { type BuildOptions, someFiles, withBuild } from "./with-build.ts";

function tellOfOwnChecks(checks: ReadonlyMap<Unit, OwnCheck>): void {
  const filesWith = (wanted: OwnCheck): string[] =>
    [...checks].filter(([, check]) => check === wanted).map(([{ file }]) => file);
  const [compiled, unchecked] = [filesWith("compiles"), filesWith("none")];
  if (unchecked.length > 0)
    console.error(
      `Only clang has checked the changes to ${someFiles(unchecked, "unit")}: the build's compiler is not here, or cannot compile the original in a copy of the tree.`,
    );
  if (compiled.length > 0) console.error(`The code of ${someFiles(compiled, "unit")} could not be compared.`);
  if (checks.size > unchecked.length)
    console.error(`The build's own compilers accept the changes to ${count(checks.size - unchecked.length, "unit")}.`);
}

function someFlags(flags: readonly string[]): string {
  const distinct = [...new Set(flags)];
  return [...distinct.slice(0, 5), ...(distinct.length > 5 ? ["…"] : [])].join(", ");
}

function tellOfOtherChecks({ passed, untried }: OtherChecks): void {
  if (passed.length > 0)
    console.error(
      `The changes also hold in ${count(passed.length, "compile")} of other configurations (${someFlags(passed)}).`,
    );
  if (untried.length > 0)
    console.error(
      `Not tried: ${count(untried.length, "compile")} of other configurations (${someFlags(untried)}). --configurations sets the limit.`,
    );
}

/** `migrate` and `check` with `-p`. */
export async function runGuided(
  settings: MigrationSettings,
  options: BuildOptions & Pick<GuidedOptions, "clangOnly" | "configurations">,
  progress: Progress,
): Promise<ChangeSet> {
  const migration = await withBuild(options, (all, clang, missing) =>
    migrateWithClang(settings, all, clang, progress, {
      usesStandIn: options.build !== undefined,
      clangOnly: options.clangOnly,
      configurations: options.configurations,
      missing,
      isGenerated,
    }),
  );
  const { changes, hasAskedNvcc, ownChecks, otherChecks, compilerRuns, unchecked, unbuilt, systemHeaders } = migration;
  const { units } = changes;
  if (units.length === 0)
    throw new UserError(
      `nothing was checked, since no ${settings.target === "sycl" ? "SYCL" : "CUDA or HIP"} unit of the build reads the given files.\nFindCUDA and hand-written rules keep nvcc's commands out of a database: record them with --build COMMAND. Or leave out -p.`,
    );
  if (systemHeaders.length > 0) console.error(`Left alone: ${someFiles(systemHeaders, "system header")}.`);
  if (!hasAskedNvcc)
    console.error(
      "Not checked, since the build's nvcc is not here: whether clang takes the same branches where the code tests nvcc's macros.",
    );
  if (unchecked.length > 0)
    console.error(
      `No unit of the build reads ${someFiles(unchecked, "changed file")}, so clang has not checked those changes.`,
    );
  if (unbuilt.length > 0)
    console.error(
      `The build leaves out ${someFiles(unbuilt, "GPU source")}, so clang's errors there are not repaired.`,
    );
  tellOfOwnChecks(ownChecks);
  tellOfOtherChecks(otherChecks);
  const [compiling, hiding] = ["compiles", "hides-code"].map(
    (wanted) => units.filter(({ state }) => state === wanted).length,
  );
  const hidden = hiding ? `, and ${hiding} more only because code is hidden from it` : "";
  console.error(
    `With the changes, clang compiles ${compiling} of ${count(units.length, "unit")}${hidden} (${count(compilerRuns, "compiler run")}).`,
  );
  return changes;
}
