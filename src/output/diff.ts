import { dirname, relative, sep } from "node:path";
import { formatPatch } from "diff";
import type { Colors } from "picocolors/types.js";
import type { FileResult } from "../engine/change-set.ts";
import { commonFolder, isInside, repositoryOf } from "../text/paths.ts";
import { patchHunks } from "./patch-hunks.ts";

export const isChanged = ({ before, after, isNew = false }: FileResult): boolean => isNew || before !== after;

/** Where a patch's paths start. In a work tree that is its top, or `git apply` would pass over them in silence. */
export function patchRoot(files: readonly FileResult[]): string {
  const folders = files.filter(isChanged).map(({ absolutePath }) => dirname(absolutePath));
  const here = repositoryOf(process.cwd()) ?? process.cwd();
  if (folders.every((folder) => isInside(folder, here))) return here;
  const shared = commonFolder(folders);
  return repositoryOf(shared) ?? shared;
}

function fileDiff(file: FileResult, root: string): { head: string[]; body: string[] } {
  const { absolutePath, before, after, isNew } = file;
  const name = relative(root, absolutePath).replaceAll(sep, "/");
  const names = {
    oldFileName: isNew ? "/dev/null" : `a/${name}`,
    newFileName: `b/${name}`,
    oldHeader: "",
    newHeader: "",
  };
  const lines = formatPatch({ ...names, hunks: patchHunks(file), isGit: true, isCreate: isNew })
    .split("\n")
    .slice(0, -1);
  // A new file that is empty has no hunk.
  const firstHunk = before === after ? lines.length : lines.findIndex((line) => line.startsWith("@@"));
  // git ends a name that has a space with a tab, and GNU patch needs that.
  const head = lines.slice(0, firstHunk).map((line) => (/^[-+]{3} .* /.test(line) ? `${line}\t` : line));
  return { head, body: lines.slice(firstHunk) };
}

function paint(line: string, colors: Colors): string {
  const styles: Record<string, (text: string) => string> = { "@": colors.cyan, "+": colors.green, "-": colors.red };
  return styles[line.charAt(0)]?.(line) ?? line;
}

/** A patch of the files that changed, in git's format and in the files' own bytes. */
export function unifiedDiff(files: readonly FileResult[], colors?: Colors): Buffer {
  const root = patchRoot(files);
  const lines = files.filter(isChanged).flatMap((file) => {
    const { head, body } = fileDiff(file, root);
    return colors ? [...head.map(colors.bold), ...body.map((line) => paint(line, colors))] : [...head, ...body];
  });
  return Buffer.from(lines.map((line) => `${line}\n`).join(""), "latin1");
}
