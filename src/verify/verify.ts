import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import pLimit from "p-limit";
import type { Clang, CompilationResult } from "../toolchain/clang.ts";
import { Mirror } from "../toolchain/mirror.ts";
import type { Progress } from "../toolchain/progress.ts";
import { startingFoldersOf } from "../toolchain/system-headers.ts";
import type { Unit } from "../toolchain/unit.ts";
import { type Keep, regresses, type Verdict } from "./verdict.ts";
import type { Versions } from "./versions.ts";
import { requireBuildCompiler, verifyWithBuildCompiler } from "./with-build-compiler.ts";
import { verifyWithClang } from "./with-clang.ts";

export interface UnitReport {
  readonly unit: Unit;
  /** Absent for plain C++, which stays with its compiler. */
  readonly clang?: Verdict;
  /** By nvcc, or by the host compiler for plain C++. */
  readonly build?: Verdict;
  readonly regression: boolean;
}

export interface VerifyOptions {
  readonly clang: Clang;
  readonly progress: Progress;
  readonly clangOnly: boolean;
  /** Where to save generated code that differs. */
  readonly keep?: string;
}

/** Reports on every GPU unit, and on the plain C++ units that read a changed file. */
export async function verify(
  units: readonly Unit[],
  versions: Versions,
  options: VerifyOptions,
): Promise<UnitReport[]> {
  const { clang, progress, clangOnly } = options;
  const keep =
    (unit: Unit): Keep =>
    (name, before, after) => {
      if (options.keep === undefined) return;
      for (const [version, text] of Object.entries({ before, after })) {
        mkdirSync(join(options.keep, version), { recursive: true });
        writeFileSync(
          join(options.keep, version, `${units.indexOf(unit) + 1}-${basename(unit.file)}.${name}`),
          text,
          "latin1",
        );
      }
    };
  const gpuUnits = units.filter(({ language }) => language !== "plain");
  const byNvcc = clangOnly ? [] : gpuUnits.filter(({ command }) => command.driver === "nvcc");
  // A missing nvcc is better told before clang has run for an hour.
  byNvcc.forEach(requireBuildCompiler);

  // A few units at a time, so that each is finished before later ones start.
  const inTurn = pLimit(clang.runner.jobs);
  const byClang = await progress(
    "clang, before and after",
    gpuUnits.map((unit) => inTurn(() => verifyWithClang(unit, versions, clang, keep(unit)))),
  );
  const plain =
    clangOnly || versions.changed.size === 0
      ? []
      : units.filter(({ language, command }) => language === "plain" && command.driver !== "msvc");
  const scans = await progress(
    "Headers of plain C++",
    plain.map((unit) => clang.check({ unit, side: "host" }, versions.after, "includes")),
  );
  // Where clang stumbles, it cannot tell what the unit reads.
  const mayRead = ({ files, errors }: CompilationResult): boolean =>
    errors.length > 0 || [...versions.changed].some((path) => files.has(path));
  const byHost = plain.filter((_, index) => mayRead(scans[index] as CompilationResult));

  const folders = [...byClang, ...scans].flatMap(({ files }) => [...files].map(dirname));
  const directories = startingFoldersOf(units);
  const mirror = new Mirror(clang.runner.scratch("mirror"), versions.changed, new Set([...folders, ...directories]));
  const context = { versions, mirror, runner: clang.runner, progress, keep };
  const byBuild = await verifyWithBuildCompiler([...byNvcc, ...byHost], context);

  return [...gpuUnits, ...byHost].map((unit, index) => {
    const verdicts = { clang: byClang[index]?.verdict, build: byBuild.get(unit) };
    return { unit, ...verdicts, regression: Object.values(verdicts).some((verdict) => verdict && regresses(verdict)) };
  });
}
