import { existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { includesOf, type Project, parseSources, readSource, type SourceFile, UserError } from "../src/unstable.ts";
import { readAsset } from "./read-asset.ts";

const microsoftMacros = readAsset("microsoft-macros.h");

export type Macros = Project["macros"];

/** A header with all that it includes from one folder, so that their macros are known. */
export interface HeaderSet {
  readonly root: SourceFile;
  readonly included: readonly SourceFile[];
  readonly macros: Macros;
}

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** Says which file it is that is no text, or is past the engine's limits. */
async function named<T>(path: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw new UserError(`cannot read ${path}: ${(error as Error).message}`);
  }
}

export function readAlone(path: string): Promise<SourceFile> {
  return named(path, async () => {
    const [file] = (await parseSources({ [path]: readSource(path) })).files as [SourceFile];
    // Directives are read on first use, which must be here.
    includesOf(file);
    return file;
  });
}

/** Defines away the annotations of sal.h, such as `_In_reads_(n)`, which are known by their form. */
function annotationMacros(files: readonly SourceFile[]): string {
  const uses = files.flatMap(({ text }) => text.match(/\b_(?:In|Out|Inout|Ret|Check|Success|When)\w*_\b\(?/g) ?? []);
  return [...new Set(uses)].map((use) => `#define ${use.replace("(", "(...)")}\n`).join("");
}

export async function readHeaderSet(path: string, folder: string): Promise<HeaderSet> {
  const paths = new Set([resolve(path)]);
  const files: SourceFile[] = [];
  for (const next of paths) {
    const file = await readAlone(next);
    files.push(file);
    for (const { name, isQuoted } of includesOf(file)) {
      const found = [...(isQuoted ? [dirname(next)] : []), folder].map((base) => resolve(base, name)).find(isFile);
      if (found) paths.add(found);
    }
  }
  const texts = Object.fromEntries(files.map((file) => [file.path, file.text]));
  const project = await parseSources({ ...texts, "<built-in>": microsoftMacros + annotationMacros(files) });
  for (const file of project.files.slice(0, -1)) await named(file.path, () => file.outline);
  return { root: project.files[0] as SourceFile, included: project.files.slice(1, -1), macros: project.macros };
}
