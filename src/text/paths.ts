import { existsSync, statSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

// All paths here are absolute.

/** The folder and those above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}

/** A folder is inside itself. */
export function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** The top of the git work tree that holds the folder. */
export function repositoryOf(folder: string): string | undefined {
  return foldersUpFrom(folder).find((each) => existsSync(join(each, ".git")));
}

/** The path if it is a folder, else the folder that it lies in. */
export function folderAt(path: string): string {
  return existsSync(path) && statSync(path).isDirectory() ? path : dirname(path);
}

/** The innermost folder that holds all of these. */
export function commonFolder(folders: readonly string[]): string {
  const [first = process.cwd()] = folders;
  return foldersUpFrom(first).find((each) => folders.every((folder) => isInside(folder, each))) ?? first;
}

export const displayPath = (path: string): string => relative(process.cwd(), path).replaceAll(sep, "/");
