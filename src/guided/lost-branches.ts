// Asks both preprocessors which conditionals clang decides otherwise for want of one of nvcc's macros.
import pLimit from "p-limit";
import { isTaken, partingsIn } from "../compare/branches.ts";
import type { Workspace } from "../engine/workspace.ts";
import { includesOf } from "../project/includes.ts";
import { VERSION_MACROS } from "../project/passes.ts";
import type { Project } from "../project/project.ts";
import { namesIn } from "../syntax/condition.ts";
import type { Branch, Conditional, SourceFile } from "../syntax/model.ts";
import { contains } from "../text/span.ts";
import { findBuildCompiler } from "../toolchain/build-compiler.ts";
import type { Clang } from "../toolchain/clang.ts";
import { withoutOptions } from "../toolchain/options.ts";
import { type PreprocessedPass, preprocessBoth } from "../toolchain/preprocessed.ts";
import type { Progress } from "../toolchain/progress.ts";
import type { Unit } from "../toolchain/unit.ts";

const NVCC_MACRO = /__NVCC__|__CUDACC_(?:VER|EXTENDED_LAMBDA__|RELAXED_CONSTEXPR__|RDC__)/;

/** Neither preprocessor prints these, so a branch with nothing else seems to be skipped by both. */
const SILENT_PRAGMA = /^\s*#\s*pragma\s+(?:push|pop)_macro\b/;

/** The conditionals of the same file and test that save or restore a macro. */
function silentTwinsOf({ file, branches }: Conditional): Conditional[] {
  if (!file.text.includes("_macro")) return [];
  const macros = (each: readonly Branch[]): string =>
    each.flatMap(({ condition }) => (condition ? namesIn(condition) : [])).join();
  return file.conditionals.items.filter(
    (each) =>
      macros(each.branches) === macros(branches) &&
      file.directivesIn(each).some(({ text }) => SILENT_PRAGMA.test(text)),
  );
}

/** The files that the branches include at any remove, and that only nvcc has read. */
function filesBehind(branches: readonly Branch[], { nvcc, clang }: PreprocessedPass, project: Project): SourceFile[] {
  const files = new Set<SourceFile>();
  const pending = branches.flatMap((branch) =>
    includesOf(branch.file).filter(({ directive }) => contains(branch, directive)),
  );
  for (const include of pending)
    for (const file of project.resolve(include))
      if (!files.has(file) && nvcc.lines.has(file.path) && !clang.lines.has(file.path)) {
        files.add(file);
        pending.push(...includesOf(file));
      }
  return [...files];
}

function lostIn(pass: PreprocessedPass, { project }: Workspace): Conditional[] {
  const lost = partingsIn(pass, (path) => project.file(path)).filter(
    ({ deliberate, causes }) => !deliberate && causes.some((name) => NVCC_MACRO.test(name)),
  );
  // Once clang takes nvcc's branch, it gets to the tests inside that too.
  const gained = lost.flatMap(({ taken }) => taken.filter((branch) => isTaken(branch, pass.nvcc)));
  const nested = [
    ...gained.flatMap((branch) =>
      branch.file.conditionals.items.filter(({ start }) => branch.start < start && start < branch.end),
    ),
    ...filesBehind(gained, pass, project).flatMap(({ conditionals }) => conditionals.items),
  ].filter(({ branches }) => branches.some(({ condition }) => NVCC_MACRO.test(condition?.text ?? "")));
  // The widening of a root does not give clang the version that one of its macros passes on.
  const versions = project.macros.expandingTo(VERSION_MACROS);
  const readsVersion = ({ condition }: Branch): boolean =>
    !!condition && !NVCC_MACRO.test(condition.text) && namesIn(condition).some((name) => versions.has(name));
  const roots = lost
    .filter(({ isRoot, branch }) => isRoot || readsVersion(branch))
    .map(({ conditional }) => conditional);
  return [...roots, ...nested, ...roots.flatMap(silentTwinsOf)];
}

/** Notes them in the workspace, whose files must be as they were read. Returns whether all units could be asked. */
export async function findLostBranches(
  workspace: Workspace,
  units: readonly Unit[],
  clang: Clang,
  progress: Progress,
): Promise<boolean> {
  if (!workspace.editable.some((file) => NVCC_MACRO.test(file.text) && NVCC_MACRO.test(file.code))) return true;
  const cuda = units.filter(({ language }) => language === "cuda");
  const askable = cuda.filter((unit) => unit.command.driver === "nvcc" && findBuildCompiler(unit));
  const limit = pLimit(clang.runner.jobs);
  const ask = async (unit: Unit): Promise<void> => {
    // The source should not need the macros that the translation of nvcc's flags supplies.
    const flags = withoutOptions(unit.flags, ([name]) => name.startsWith("-D") && NVCC_MACRO.test(name));
    const passes = await preprocessBoth({ ...unit, flags }, clang, (path) => workspace.documents.has(path));
    for (const { file, start } of passes.flatMap((pass) => lostIn(pass, workspace)))
      workspace.noteLostBranch(file.path, start);
  };
  await progress(
    "Asking both preprocessors",
    askable.map((unit) => limit(() => ask(unit))),
  );
  return askable.length === cuda.length;
}
