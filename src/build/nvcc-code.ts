// Finds code that nvcc compiled in a build that should be clang's alone.
import { readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import { hostCodeOf } from "../toolchain/binaries.ts";
import { isFile } from "../toolchain/locate.ts";
import type { LinkInput, Step } from "./steps.ts";

export interface NvccCode {
  /** The project's own files. */
  readonly own: readonly string[];
  /** Libraries from elsewhere, which may have come compiled. */
  readonly foreign: readonly string[];
}

/** A project may keep copies of these beside its own code. */
const NVIDIA_LIBRARY =
  /^lib(?:cu(?:blas|dart|dadevrt|dnn|dss|fft|file|libos|rand|solver|sparse|tensor)|nccl|npp|nv(?:infer|jpeg|shmem))(?:\w*_static\w*\.a$|\w*\.so|\.a$)/;
const NOT_BUILT = /^\.|CompilerId|CMake(?:Tmp|Scratch|DetermineCompilerABI)/;

export const isWrittenSince = (path: string, time: number): boolean => isFile(path) && statSync(path).mtimeMs >= time;

/** A link is not followed: it may lead to a toolkit, or in a circle. A folder may be another user's. */
function filesUnder(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => !NOT_BUILT.test(entry.name) && (entry.isFile() || entry.isDirectory()))
      .flatMap((entry) => (entry.isDirectory() ? filesUnder(join(folder, entry.name)) : join(folder, entry.name)));
  } catch {
    return [];
  }
}

/** The objects and programs under the working directory. */
export const binariesHere = (): string[] =>
  filesUnder(".").filter(
    (path) => path.endsWith(".o") || (!/\.[^\\/]*$/.test(path) && (statSync(path).mode & 0o100) !== 0),
  );

/** `recordedLinks`: what the build linked under `--build`. A shared library that is not among them came compiled. */
export function nvccCodeIn(
  steps: readonly Step[],
  toolkit: string | undefined,
  writtenBinaries: readonly string[],
  recordedLinks: readonly string[] | undefined,
): NvccCode {
  // The inputs of a link answer for its output, and for copies of that.
  const outputs = new Set(steps.flatMap((step) => (step.action === "link" ? step.outputs.filter(isFile) : [])));
  const outputSizes = new Set([...outputs].map((path) => statSync(path).size));
  const inputs = steps
    .flatMap((step) => step.linked)
    .filter(({ path }) => isFile(path) && !outputs.has(path) && !NVIDIA_LIBRARY.test(basename(path)))
    .filter(({ path }) => !(toolkit && path.startsWith(toolkit + sep)));
  const recorded = recordedLinks && new Set(recordedLinks.filter(isFile).map((path) => realpathSync(path)));
  const isOwn = ({ path, isRelative }: LinkInput): boolean =>
    recorded && !/\.(?:o|obj|a)$/.test(path)
      ? recorded.has(realpathSync(path))
      : isRelative || path.endsWith(".o") || path.startsWith(process.cwd() + sep);
  const own = new Set(inputs.filter(isOwn).map(({ path }) => path));
  // A command that clears its environment is not seen, but what it wrote is.
  for (const path of writtenBinaries) if (!outputSizes.has(statSync(path).size)) own.add(resolve(path));
  const foreign = new Set(inputs.map(({ path }) => path).filter((path) => !own.has(path)));
  const byNvcc = (paths: ReadonlySet<string>): string[] =>
    [...paths].filter((path) => hostCodeOf(path).hasNvccUnit).map((path) => relative(process.cwd(), path));
  return { own: byNvcc(own), foreign: byNvcc(foreign) };
}
