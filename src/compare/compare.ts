import { existsSync, readFileSync, statSync } from "node:fs";
import pLimit from "p-limit";
import { memo } from "../memo.ts";
import type { SourceFile } from "../syntax/model.ts";
import { ParsedFile } from "../syntax/source-file.ts";
import { displayPath } from "../text/paths.ts";
import { findCuobjdump } from "../toolchain/binaries.ts";
import type { Clang } from "../toolchain/clang.ts";
import { findCuda } from "../toolchain/locate.ts";
import { type PreprocessedPass, preprocessBoth } from "../toolchain/preprocessed.ts";
import type { Progress } from "../toolchain/progress.ts";
import { systemHeaders } from "../toolchain/system-headers.ts";
import type { Unit } from "../toolchain/unit.ts";
import { mayChangeResults } from "./branch-effect.ts";
import { lineOf, partingsIn } from "./branches.ts";
import { type BranchDifference, type Comparison, IMPACTS, type Impact, type KernelComparison } from "./comparison.ts";
import { differencesOf } from "./differences.ts";
import { kernelsBy, paired } from "./kernels.ts";
import { largestLaunch } from "./launches.ts";

type Part = Pick<Comparison, "branches" | "kernels" | "failures">;
type Sources = (path: string) => SourceFile;

const byImpact = (a: { impact: Impact }, b: { impact: Impact }): number =>
  IMPACTS.indexOf(a.impact) - IMPACTS.indexOf(b.impact);

const filesOf = ({ nvcc, clang }: PreprocessedPass, sourceAt: Sources): SourceFile[] =>
  [...new Set([...nvcc.lines.keys(), ...clang.lines.keys()])].map(sourceAt);

function branchesOf(pass: PreprocessedPass, sourceAt: Sources): BranchDifference[] {
  const isRead = (path: string): boolean => pass.nvcc.lines.has(path) || pass.clang.lines.has(path);
  return partingsIn(pass, (path) => (isRead(path) ? sourceAt(path) : undefined)).map(
    ({ branch, nvcc, taken, causes, deliberate }) => ({
      file: displayPath(branch.file.path),
      line: lineOf(branch.file, branch.directive.start),
      pass: pass.side,
      nvcc,
      clang: !nvcc,
      deliberate,
      causes,
      impact: !deliberate && mayChangeResults(taken, filesOf(pass, sourceAt)) ? "results" : "none",
    }),
  );
}

async function compareUnit(
  unit: Unit,
  clang: Clang,
  isOwn: (path: string) => boolean,
  sourceAt: Sources,
): Promise<Part> {
  const file = displayPath(unit.file);
  const cuobjdump = findCuobjdump(findCuda([], unit.command.compiler, unit.directory)?.root);
  const [passes, byNvcc, byClang] = await Promise.all([
    preprocessBoth(unit, clang, isOwn),
    kernelsBy("nvcc", unit, clang.runner, cuobjdump),
    kernelsBy("clang", unit, clang.runner, cuobjdump),
  ]);
  const branches = passes.flatMap((pass) => branchesOf(pass, sourceAt));
  if (typeof byNvcc === "string")
    return { branches, kernels: [], failures: [{ file, compiler: "nvcc", error: byNvcc }] };
  if (typeof byClang === "string")
    return { branches, kernels: [], failures: [{ file, compiler: "clang", error: byClang }] };
  const [host] = passes;
  const kernels = paired(byNvcc, byClang).map((pair): KernelComparison => {
    const [nvcc, other] = pair;
    const { name, arch } = (nvcc ?? other) as NonNullable<typeof nvcc>;
    const isTighter = nvcc && other && other.figures.largestBlock < nvcc.figures.largestBlock;
    const differences = differencesOf(
      pair,
      isTighter && host ? largestLaunch(name, filesOf(host, sourceAt), host.clang.macros) : undefined,
    );
    return {
      name,
      file,
      arch,
      nvcc: nvcc?.figures ?? null,
      clang: other?.figures ?? null,
      differences,
      impact: differences[0]?.impact ?? "none",
    };
  });
  return { branches, kernels, failures: [] };
}

/** `units` are those that nvcc compiles as CUDA, and `all` tell which headers are the system's. */
export async function compare(
  units: readonly Unit[],
  all: readonly Unit[],
  clang: Clang,
  progress: Progress,
): Promise<Comparison> {
  const isSystem = systemHeaders(all);
  const isOwn = (path: string): boolean =>
    !isSystem(path) && !path.startsWith(clang.runner.folder) && existsSync(path) && statSync(path).isFile();
  const sources = new Map<string, SourceFile>();
  const sourceAt: Sources = (path) =>
    memo(sources, path, () => new ParsedFile(path, readFileSync(path, "latin1"), () => undefined));
  // A unit's preprocessed text is large, so only a few are under way at a time.
  const limit = pLimit(clang.runner.jobs);
  const parts = await progress(
    "Comparing",
    units.map((unit) => limit(() => compareUnit(unit, clang, isOwn, sourceAt))),
  );
  const branches = parts.flatMap((part) => part.branches).sort((a, b) => byImpact(b, a));
  return {
    version: 1,
    units: units.length,
    branches: [...new Map(branches.map((each) => [`${each.file} ${each.line} ${each.pass}`, each])).values()].sort(
      (a, b) => byImpact(a, b) || a.file.localeCompare(b.file) || a.line - b.line,
    ),
    kernels: parts.flatMap((part) => part.kernels).sort(byImpact),
    failures: parts.flatMap((part) => part.failures),
  };
}
