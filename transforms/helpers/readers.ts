// Which compilers other than a GPU's may read a file.
import { basename } from "node:path";
import { type Directive, enclosingBranches, includesOf, type Project, type SourceFile } from "../../src/unstable.ts";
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

/** The base names that `#include MACRO` may mean in plain sources, and whether some such macro cannot be read. */
function computedIncludes(project: Project): { names: ReadonlySet<string>; isOpen: boolean } {
  const isComputed = (directive: Directive): boolean =>
    directive.name === "include" && !includesOf(directive.file).some((each) => each.directive === directive);
  const headers = project.files
    .filter((file) => /#\s*include\s+[A-Za-z_]/.test(file.text))
    .flatMap((file) => file.directives.filter(isComputed).items)
    .filter(({ file }) => hasPlainIncluder(file, project))
    .flatMap(({ tokens }) => {
      const definitions = project.macros.definitionsOf(tokens[0]?.text ?? "");
      const bodies = definitions.map(({ body }) => body.map(({ text }) => text).join(""));
      return (bodies.length > 0 ? bodies : [""]).map((body) => /^["<](.+)[">]$/.exec(body)?.[1]);
    });
  return {
    names: new Set(headers.flatMap((name) => (name ? basename(name) : []))),
    isOpen: headers.includes(undefined),
  };
}

/** `maybe`: a plain source includes a file whose name the build gives. */
export function isReadByPlainSource(file: SourceFile, project: Project): boolean | "maybe" {
  const { names, isOpen } = project.derive(computedIncludes);
  const isReader = (path: string): boolean => PLAIN_SOURCE.test(path) || names.has(basename(path));
  return [...project.includes.includersOf(file)].some(isReader) || (isOpen && "maybe");
}
