import type { ChangeSet, Finding } from "../engine/change-set.ts";
import { Migration } from "../engine/migration.ts";
import type { MigrationSettings } from "../engine/settings.ts";
import type { Target } from "../project/passes.ts";
import { displayPath } from "../text/paths.ts";
import type { Clang } from "../toolchain/clang.ts";
import { EXTENDED_LAMBDA } from "../toolchain/macro-clashes.ts";
import { definesMacro } from "../toolchain/options.ts";
import type { Progress } from "../toolchain/progress.ts";
import { shadowingHeader } from "../toolchain/shadowed-header.ts";
import { includeFoldersOf, systemHeaders } from "../toolchain/system-headers.ts";
import type { Unit, Units } from "../toolchain/unit.ts";
import { CALL_PROBES } from "./call-probes.ts";
import { findLostBranches } from "./lost-branches.ts";
import { type OwnCheck, OwnJudge } from "./own-judge.ts";
import { branchesLostInPlainSources } from "./plain-sources.ts";
import { RepairLoop, type RepairOutcome } from "./repair-loop.ts";
import { UnitReads } from "./unit-reads.ts";

export interface GuidedMigration extends Omit<RepairOutcome, "units"> {
  readonly changes: Required<ChangeSet>;
  /** Files under the paths that the build takes as system headers, and that are therefore left alone. */
  readonly systemHeaders: readonly string[];
  /** False if the code tests nvcc's macros, and there was no nvcc to say which branches it takes. */
  readonly hasAskedNvcc: boolean;
  /** For each unit of nvcc's or the host compiler's that reads an edited file, how far that compiler has checked it. */
  readonly ownChecks: ReadonlyMap<Unit, OwnCheck>;
}

export interface GuidedOptions {
  /** The user goes on with `clangify build`, which gets round some faults of the build by itself. */
  readonly usesStandIn?: boolean;
  /** nvcc and the host compiler do not judge the changes. */
  readonly clangOnly?: boolean;
  /** How many units may also be compiled with macros set otherwise than in the build. */
  readonly configurations?: number;
  readonly missing?: Units["missing"];
  readonly isGenerated?: (path: string) => boolean;
}

function warningOn(path: string): Pick<Finding, "rule" | "file" | "line" | "column" | "severity" | "fixed"> {
  return { rule: "clang", file: displayPath(path), line: 1, column: 1, severity: "warning", fixed: false };
}

function clashOf(macro: string, units: readonly Unit[]): Finding {
  return {
    ...warningOn(units.find(({ flags }) => definesMacro(flags, macro))?.file ?? ""),
    reason: "macro-clash",
    ...(macro === EXTENDED_LAMBDA
      ? {
          message: `-D${macro}, which stands for --extended-lambda, breaks new and delete in clang's device code, so the macro was defined after clang's headers`,
          help: `clangify build does the same. To build with clang alone, remove -D${macro} from clang's flags. If code tests the macro, define it in a header and pass that with -include.`,
        }
      : {
          message: `The build's macro ${macro} breaks the CUDA headers that clang reads before each unit, so it was defined after them`,
          help: `clangify build does the same. To build with clang alone, rename ${macro}, or define it in a header and pass that with -include in place of -D${macro}.`,
        }),
  };
}

/** clang compiles each unit in the build's language, which says nothing about the target's. */
function uncheckedTarget(target: Target, units: readonly Unit[]): Finding | undefined {
  const first = units.find(({ language }) => language !== "plain");
  if (!first || target === "cuda" || units.some(({ language }) => language === target)) return undefined;
  const [wanted, compiled] = [target, first.language].map((language) => language.toUpperCase());
  return {
    ...warningOn(first.file),
    reason: "other-language",
    message: `The build has no ${wanted} unit, so clang has checked the changes as ${compiled} only`,
    help: `Give -p a database of the ${wanted} build.`,
  };
}

function headerClashes(units: readonly Unit[]): Finding[] {
  const paths = units.flatMap(({ language, flags, directory }) =>
    language === "cuda" ? (shadowingHeader(flags, directory) ?? []) : [],
  );
  return [...new Set(paths)].map((path) => ({
    ...warningOn(path),
    reason: "header-clash",
    message:
      "This header hides the toolkit's cuda.h, which clang reads before each unit, so clang was led past it there",
    help: "clangify build does the same. To build with clang alone, rename the header.",
  }));
}

function missingSource(path: string): Finding {
  return {
    ...warningOn(path),
    reason: "missing-source",
    message: "The source or the folder of this GPU unit does not exist, so clang has not tried it",
    help: "Build once if it is generated, and have the build keep it, as .SECONDARY does for make. If it is gone, make the database again.",
  };
}

function generatedFile(path: string): Finding {
  return {
    ...warningOn(path),
    reason: "generated-file",
    message: "The build creates this file, so the next clean build loses its changes",
    help: "Make the same changes in the template or the script that it comes from.",
  };
}

/** Migrates in memory, with clang as the guide and the judge of every change. */
export async function migrateWithClang(
  settings: MigrationSettings,
  allUnits: readonly Unit[],
  clang: Clang,
  progress: Progress,
  { usesStandIn, clangOnly, configurations, missing, isGenerated }: GuidedOptions = {},
): Promise<GuidedMigration> {
  const isSystem = systemHeaders(allUnits);
  const leftAlone = new Set<string>();
  const isReadOnly = (path: string): boolean => isSystem(path) && Boolean(leftAlone.add(path));
  const reads = new UnitReads(allUnits, clang, progress);
  const adopt = (paths: readonly string[]): Promise<string[]> => reads.among(paths);
  const relocatable = new Map(
    allUnits
      .filter(({ language }) => language === "cuda")
      .map(({ file, flags }) => [file, flags.includes("-fgpu-rdc")]),
  );
  const includeFolders = includeFoldersOf(allUnits);
  const migration = await Migration.open(
    { ...settings, isReadOnly, adopt, relocatable, buildInputs: reads.inputs, includeFolders },
    true,
  );
  await reads.addHiddenInputs(migration.workspace.project);
  const runs = (rule: string): boolean =>
    migration.options.target === "cuda" && settings.transforms.some(({ name }) => name === rule);
  const hasAskedNvcc = !runs("lost-branch") || (await findLostBranches(migration.workspace, allUnits, clang, progress));
  const lostInPlainSources = await branchesLostInPlainSources(
    runs("lost-branch") ? allUnits : [],
    migration.workspace,
    clang,
  );
  const keptCode = new Map(settings.transforms.map(({ name, keepsCode }) => [name, keepsCode]));
  const ownJudge =
    clangOnly || settings.dropNvcc
      ? undefined
      : new OwnJudge(clang.runner, progress, ({ finding }, side) =>
          [true, side].includes(keptCode.get(finding.rule) ?? false),
        );
  const callProbes = CALL_PROBES.filter(({ rule }) => runs(rule));
  const loop = new RepairLoop(migration, clang, progress, callProbes, ownJudge, configurations);
  const { units, ...outcome } = await loop.run(allUnits);
  const clashes = [...[...clang.deferredMacros].map((macro) => clashOf(macro, allUnits)), ...headerClashes(allUnits)];
  for (const clash of clashes) migration.report({ ...clash, ...(usesStandIn && { severity: "note" }) });
  // A source that fails has its finding already.
  const failing = new Set(units.flatMap(({ path, state }) => (state === "fails" ? path : [])));
  for (const [path, findings] of lostInPlainSources)
    if (!failing.has(displayPath(path))) for (const finding of findings) migration.report(finding);
  const unchecked = uncheckedTarget(migration.options.target, allUnits);
  if (unchecked) migration.report(unchecked);
  for (const [path, language] of missing ?? []) if (language !== "plain") migration.report(missingSource(path));
  for (const [path, { original, source }] of migration.workspace.documents)
    if (source.text !== original.text && isGenerated?.(path)) migration.report(generatedFile(path));
  return {
    ...outcome,
    hasAskedNvcc,
    ownChecks: ownJudge?.checks ?? new Map(),
    changes: { ...migration.changeSet(), units },
    systemHeaders: [...leftAlone],
  };
}
