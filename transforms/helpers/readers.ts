// Which compilers other than a GPU's may read a file.
import { enclosingBranches, includesOf, type Project, type SourceFile } from "../../src/unstable.ts";
import { attributeStubs } from "./keyword-macros.ts";

export const PLAIN_SOURCE = /\.(?:c|cc|cpp|cxx|c\+\+)$/i;
const GPU_CODE = /\b__(?:global|device|constant|shared)__\b|<<</g;

export const hasPlainIncluder = (file: SourceFile, { includes }: Project): boolean =>
  [...includes.includersOf(file)].some((path) => PLAIN_SOURCE.test(path));

/** The paths of the `.cu` and `.hip` files that read the file. */
export const gpuUnitsOf = (file: SourceFile, { includes }: Project): string[] =>
  [...includes.includersOf(file)].filter((path) => /\.(?:cu|hip)$/.test(path));

/** Whether the project defines the GPU attributes for the file, so that a compiler without a GPU can read it. */
export const hasAttributeStubs = (file: SourceFile, project: Project): boolean =>
  attributeStubs(file, project).some(({ subject }) => subject === "__global__" || subject === "__device__");

/** Whether the file has GPU code under no `#if`, so that no other compiler can read it. */
export const alwaysHasGpuCode = (file: SourceFile): boolean =>
  [...file.code.matchAll(GPU_CODE)].some(
    ({ index }) => !file.directiveAt(index) && enclosingBranches(file.branchAt(index)).length === 0,
  );

export const mentionsGpuCode = (file: SourceFile): boolean => file.code.search(GPU_CODE) >= 0;

const hasOpenInclude = (project: Project): boolean =>
  project.files.some(
    (file) =>
      includesOf(file).some((include) => project.spellingsOf(include).length === 0) && hasPlainIncluder(file, project),
  );

/** `maybe`: a plain source includes a file whose name the build gives. */
export const isReadByPlainSource = (file: SourceFile, project: Project): boolean | "maybe" =>
  hasPlainIncluder(file, project) || (project.derive(hasOpenInclude) && "maybe");
