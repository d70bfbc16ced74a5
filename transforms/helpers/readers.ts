// Which compilers other than a GPU's may read a file.
import { enclosingBranches, includesOf, type Project, type SourceFile } from "../../src/unstable.ts";
import { attributeStubs } from "./keyword-macros.ts";
import { plainMaySee } from "./visibility.ts";

export const PLAIN_SOURCE = /\.(?:c|cc|cpp|cxx|c\+\+)$/i;
const GPU_CODE = /\b__(?:global|device|constant|shared)__\b|<<</g;
const KERNEL_CODE = /\b__global__\b|<<</g;
const GPU_COMPILERS = ["__CUDACC__", "__NVCC__", "__HIPCC__"];

/** A file that asks is written for other compilers too, though their sources may lie outside the paths. */
export const ASKS_FOR_GPU_COMPILER = new RegExp(String.raw`\b(?:${GPU_COMPILERS.join("|")})\b`);

export const hasPlainIncluder = (file: SourceFile, { includes }: Project): boolean =>
  [...includes.includersOf(file)].some((path) => PLAIN_SOURCE.test(path));

/** The paths of the `.cu` and `.hip` files that read the file. */
export const gpuUnitsOf = (file: SourceFile, { includes }: Project): string[] =>
  [...includes.includersOf(file)].filter((path) => /\.(?:cu|hip)$/.test(path));

/** Whether the project defines the GPU attributes for the file, so that a compiler without a GPU can read it. */
export const hasAttributeStubs = (file: SourceFile, project: Project): boolean =>
  attributeStubs(file, project).some(({ subject }) => subject === "__global__" || subject === "__device__");

const alwaysHas = (file: SourceFile, pattern: RegExp): boolean =>
  [...file.code.matchAll(pattern)].some(
    ({ index }) => !file.directiveAt(index) && enclosingBranches(file.branchAt(index)).length === 0,
  );

/** Whether the file has GPU code under no `#if`, so that no other compiler can read it. */
export const alwaysHasGpuCode = (file: SourceFile): boolean => alwaysHas(file, GPU_CODE);

/** Whether the file launches a kernel under no `#if`. That is the one thing that no `-D` can hide from g++. */
export const alwaysLaunches = (file: SourceFile): boolean => alwaysHas(file, /<<</g);

/** Whether the file launches kernels, and only a GPU compiler sees that. A build can define all its other GPU words away. */
export function hidesLaunches(file: SourceFile, project: Project): boolean {
  const launches = [...file.code.matchAll(/<<</g)].map(({ index }) => file.place({ start: index, end: index }));
  return launches.length > 0 && !launches.some((launch) => plainMaySee(project, launch));
}

const alwaysIncluded = (unit: SourceFile, project: Project): SourceFile[] =>
  includesOf(unit)
    .filter(({ directive }) => enclosingBranches(directive.branch).length === 0)
    .flatMap((include) => project.resolve(include));

/** The `.cu` and `.hip` files that ask for a GPU compiler, themselves or in a header, and can do without one. */
function portableUnits(project: Project): Set<string> {
  const askers = project.filesWith(GPU_COMPILERS).filter(({ code }) => ASKS_FOR_GPU_COMPILER.test(code));
  const needsGpu = (unit: SourceFile): boolean => {
    // One that keeps its kernels under its own test may get an empty `__device__` from the build.
    if (ASKS_FOR_GPU_COMPILER.test(unit.code) && unit.code.search(KERNEL_CODE) >= 0)
      return alwaysHas(unit, KERNEL_CODE) && !hidesLaunches(unit, project);
    return [unit, ...alwaysIncluded(unit, project)].some(alwaysHasGpuCode);
  };
  const paths = new Set(askers.flatMap((file) => gpuUnitsOf(file, project)));
  const units = [...paths].flatMap((path) => project.file(path) ?? []);
  return new Set(units.flatMap((unit) => (needsGpu(unit) ? [] : unit.path)));
}

/** Whether a build for the CPU may read the file through a `.cu` or `.hip` file, as with `g++ -x c++`. */
export function isInPortableUnit(file: SourceFile, project: Project): boolean {
  const units = project.derive(portableUnits);
  if (units.has(file.path)) return true;
  const readers = gpuUnitsOf(file, project).flatMap((path) => (units.has(path) && project.file(path)) || []);
  return readers.some((unit) => !alwaysHasGpuCode(file) || alwaysIncluded(unit, project).includes(file));
}

/** Whether the project provides for a compiler without a GPU to read the file, though no plain source need include it. */
export const isFitForPlainCompiler = (file: SourceFile, project: Project): boolean =>
  hasAttributeStubs(file, project) || isInPortableUnit(file, project);

export const mentionsGpuCode = (file: SourceFile): boolean => file.code.search(GPU_CODE) >= 0;

const hasOpenInclude = (project: Project): boolean =>
  project.files.some(
    (file) =>
      includesOf(file).some((include) => project.spellingsOf(include).length === 0) && hasPlainIncluder(file, project),
  );

/** `maybe`: a plain source includes a file whose name the build gives. */
export const isReadByPlainSource = (file: SourceFile, project: Project): boolean | "maybe" =>
  hasPlainIncluder(file, project) || (project.derive(hasOpenInclude) && "maybe");
