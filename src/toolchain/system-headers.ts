import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { optionsIn } from "./options.ts";
import { realPath } from "./overlay.ts";
import type { Unit } from "./unit.ts";

const FOLDER_FLAG = /^(-I|-iquote|-isystem|-idirafter|--(?:cuda|rocm)-path=)(.*)$/s;
const ALWAYS_SYSTEM = ["/usr/include", "/usr/local/include", "/usr/lib"];

/**
 * Tells the files that the build takes as system headers. The nearest folder around a file that the build names
 * decides, and one that any unit names with `-I`, or has its source in, is the project's own, unless it is the toolkit's.
 */
export function systemHeaders(units: readonly Unit[]): (path: string) => boolean {
  const named = new Map<string, boolean>(ALWAYS_SYSTEM.map((folder) => [folder, true]));
  const name = (folder: string, isSystem: boolean): void =>
    void named.set(folder, isSystem && (named.get(folder) ?? true));
  for (const { file, directory, flags } of units) {
    name(dirname(file), false);
    for (const [flag, value = ""] of optionsIn(flags)) {
      const [, option, folder] = FOLDER_FLAG.exec(flag) ?? [];
      if (option) name(resolve(directory, folder || value), !/^-(I|iquote)$/.test(option));
    }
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
