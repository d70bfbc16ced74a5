// Writes a header with what clang's CUDA headers lack, once for the project, and includes it where it is needed.
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import {
  codeOf,
  type Place,
  type Project,
  type ProjectContext,
  readAsset,
  type SourceFile,
} from "../../src/unstable.ts";
import { addLines, includeSites, type Need } from "./include-site.ts";
import { CLANG_ONLY } from "./pass-conditions.ts";
import { clangMaySee } from "./visibility.ts";

export interface CompatibilityHeader {
  readonly name: string;
  /** Completes "What nvcc has and clang lacks: …". */
  readonly purpose: string;
  /** The file in `headers/supplied/` that holds its code. */
  readonly template: string;
}

const SIGNATURE = "// Written by clangify. Other compilers see nothing here.";

/** A run on other paths has written the header, and no file of this run includes it yet. */
const isWrittenBefore = (path: string): boolean => existsSync(path) && readFileSync(path, "latin1").includes(SIGNATURE);

/** A file may be installed, copied, linked or compiled from a string without the header. Other compilers must not mind. */
export const includeForClang = (path: string): string => `#if ${CLANG_ONLY.cuda}\n#include "${path}"\n#endif`;

/** `wanted` is the function that the diagnostic misses, or a place that must see the header. */
export function includeCompatibilityHeader(
  header: CompatibilityHeader,
  wanted: string | Place,
  message: string,
  diagnostic: Need,
  context: ProjectContext,
): void {
  const neededAt = typeof wanted === "string" ? importOf(wanted, header, diagnostic, context.project) : wanted;
  for (const site of includeSites(diagnostic, context, header.name, neededAt)) {
    const { file, need } = site;
    const library = libraryFolder(file);
    const existing = context.project.files.find(
      ({ path }) => basename(path) === header.name && (!library || path.startsWith(library + sep)),
    );
    const path = existing?.path ?? join(library ?? rootFolder(file, context.files), header.name);
    const spelled = Buffer.from(relative(dirname(file.path), path).replaceAll(sep, "/")).toString("latin1");
    // A compiler that reads the file through a link looks for the header from the link's folder.
    const link = context.options.links
      ?.get(file.path)
      ?.find((each) => join(dirname(each), relative(dirname(file.path), path)) !== path);
    if (link) {
      const because = `the link ${relative(dirname(file.path), link)} would not find ${header.name}`;
      context.report(need, `${message}. Not changed, because ${because}`, {
        severity: "error",
        reason: "linked-file",
        help: "Replace the link with a file that includes this one, and migrate again.",
      });
      continue;
    }
    context.fix(need, `${message}: ${header.name} supplies it`, (edit) => {
      if (!existing && !isWrittenBefore(path)) edit.createFile(path, textOfHeader(header, context.project));
      addLines(edit, site, includeForClang(spelled));
    });
  }
}

/** `using ::min;` in a namespace brings in only the overloads above it. */
function importOf(name: string, header: CompatibilityHeader, { units }: Need, project: Project): Place | undefined {
  const isInUnit = ({ file }: Place): boolean => units.some((unit) => project.includes.includersOf(file).has(unit));
  return project.declarations
    .othersNamed(name)
    .filter((each) => each.kind === "using" && /^using\s*::\s*\w+\s*;/.test(codeOf(each)))
    .find((each) => isInUnit(each) && clangMaySee(project, each) && !each.file.text.includes(header.name));
}

/** Some configuration may define one of the header's names as a macro, even a `T`, which must not rewrite its code. */
function shieldedFromMacros(code: string, { macros }: Project): string {
  // Reserved words that are no function, such as `__device__`, must stay the macros that they are.
  const words = new Set(code.replace(/\/\/.*|"[^"\n]*"/g, "").match(/\b(?:[A-Za-z]\w*|_\w+(?=\())/g));
  // So must the toolkit's version, which a shim for HIP may define too.
  words.delete("CUDART_VERSION");
  const pasted = code.match(/\b__\w+(?=##)/g) ?? [];
  const names = [...macros.names]
    .filter((name) => words.has(name) || pasted.some((prefix) => name.startsWith(prefix)))
    .filter((name) => !code.includes(`#define ${name}(`) && !code.includes(`#undef ${name}\n`))
    .sort();
  const before = names.map((name) => `#pragma push_macro("${name}")\n#undef ${name}\n`);
  const after = names.map((name) => `#pragma pop_macro("${name}")\n`);
  return [...before, code, ...after].join("");
}

function textOfHeader({ name, purpose, template }: CompatibilityHeader, project: Project): string {
  const code = shieldedFromMacros(readAsset(`transforms/headers/supplied/${template}`), project);
  const guard = name.toUpperCase().replace(".", "_");
  return `// What nvcc has and clang lacks: ${purpose}.
${SIGNATURE}
#if ${CLANG_ONLY.cuda} && !defined(${guard})
#define ${guard}

${code}#endif
`;
}

/** `include/NAME`, which is installed as a whole, so that its headers must not reach out of it. */
function libraryFolder({ path, isHeader }: SourceFile): string | undefined {
  const folders = dirname(path).split(sep);
  const index = folders.lastIndexOf("include");
  return isHeader && index >= 0 ? folders.slice(0, index + 2).join(sep) : undefined;
}

/** The deepest folder that holds all the files. Files from unrelated trees have none worth writing to. */
function rootFolder(file: SourceFile, files: readonly SourceFile[]): string {
  let folder = dirname(file.path);
  for (const { path } of files)
    while (!path.startsWith(folder + sep)) {
      folder = dirname(folder);
      if (folder === dirname(folder)) return dirname(file.path);
    }
  return folder;
}
