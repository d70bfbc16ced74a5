import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { memo } from "../memo.ts";
import { optionsIn } from "./options.ts";
import { realPath } from "./overlay.ts";
import type { Unit } from "./unit.ts";

const FOLDER_FLAG = /^(-I|-iquote|-isystem|-idirafter|--(?:cuda|rocm)-path=)(.*)$/s;
const ALWAYS_SYSTEM = ["/usr/include", "/usr/local/include", "/usr/lib"];

const foldersOf = ({ directory, flags }: Unit): { option: string; folder: string }[] =>
  optionsIn(flags).flatMap(([flag, value = ""]) => {
    const [, option, attached] = FOLDER_FLAG.exec(flag) ?? [];
    return option ? { option, folder: resolve(directory, attached || value) } : [];
  });

/** The real paths of the units' include folders, by the folder of their sources. */
export function includeFoldersOf(units: readonly Unit[]): Map<string, string[]> {
  const named = new Map<string, Set<string>>();
  for (const unit of units)
    for (const { folder } of foldersOf(unit)) memo(named, dirname(unit.file), () => new Set()).add(folder);
  return new Map([...named].map(([home, folders]) => [home, [...folders].map(realPath)]));
}

/** The real folders from which a compiler starts out to the units' files. Links in those may lead to a changed one. */
export const startingFoldersOf = (units: readonly Unit[]): string[] =>
  units.flatMap((unit) => {
    const own = foldersOf(unit).flatMap(({ option, folder }) => (/^-(I|iquote)$/.test(option) ? folder : []));
    return [unit.directory, dirname(unit.input), ...own].filter(existsSync).map(realPath);
  });

/**
 * Tells the files that the build takes as system headers. The nearest folder around a file that the build names
 * decides, and one that any unit names with `-I`, or has its source in, is the project's own, unless it is the toolkit's.
 */
export function systemHeaders(units: readonly Unit[]): (path: string) => boolean {
  const named = new Map<string, boolean>(ALWAYS_SYSTEM.map((folder) => [folder, true]));
  const name = (folder: string, isSystem: boolean): void =>
    void named.set(folder, isSystem && (named.get(folder) ?? true));
  for (const unit of units) {
    name(dirname(unit.file), false);
    for (const { option, folder } of foldersOf(unit)) name(folder, !/^-(I|iquote)$/.test(option));
  }
  const isSystem = new Map(
    [...named].sort(([, a], [, b]) => Number(b) - Number(a)).map(([folder, kind]) => [realPath(folder), kind]),
  );
  const isToolkit = (folder: string): boolean => existsSync(join(folder, "crt", "host_config.h"));
  for (const folder of [...ALWAYS_SYSTEM, ...[...isSystem.keys()].filter(isToolkit)]) isSystem.set(folder, true);
  return (path) => {
    for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder))
      if (isSystem.has(folder)) return isSystem.get(folder) as boolean;
    return false;
  };
}
