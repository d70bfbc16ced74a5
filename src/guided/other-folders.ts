// The include folders that another configuration may take in place of one of the build's, as debug/ for release/.
import { basename, dirname, sep } from "node:path";
import { memo } from "../memo.ts";
import type { Project } from "../project/project.ts";
import { includeFoldersOf } from "../toolchain/system-headers.ts";
import type { Unit } from "../toolchain/unit.ts";
import { Coverage } from "./coverage.ts";

export interface OtherFolder {
  readonly unit: Unit;
  readonly folder: string;
}

/** Whether the paths differ in one name. Where that folder holds the source too, the other belongs to another program. */
function areAlternatives(own: string, other: string, source: string): boolean {
  const [first, second] = [own.split(sep), other.split(sep)];
  const [at, another] = first.flatMap((name, index) => (name === second[index] ? [] : index));
  if (first.length !== second.length || at === undefined || another !== undefined) return false;
  return !source.startsWith(first.slice(0, at + 1).join(sep) + sep);
}

/** For each such folder, enough units to read all the edited files that it can affect. */
export function otherFolders(
  project: Project,
  readers: ReadonlyMap<Unit, ReadonlySet<string>>,
  edited: readonly string[],
): OtherFolder[] {
  const built = new Set([...readers.values()].flatMap((files) => [...files]));
  const unread = new Map<string, string[]>();
  for (const { path } of project.files) if (!built.has(path)) memo(unread, basename(path), () => []).push(path);
  const coverage = new Coverage();
  return [...readers].flatMap(([unit, files]) => {
    const changed = edited.filter((path) => files.has(path));
    const folders = changed.length > 0 ? (includeFoldersOf([unit]).get(dirname(unit.file)) ?? []) : [];
    const othersFor = (own: string): string[] =>
      [...files].flatMap((path) => {
        const name = path.slice(own.length);
        const namesakes = path.startsWith(own + sep) ? (unread.get(basename(path)) ?? []) : [];
        return namesakes.filter((each) => each.endsWith(name)).map((each) => each.slice(0, -name.length));
      });
    return folders
      .flatMap((own) => othersFor(own).filter((other) => areAlternatives(own, other, unit.file)))
      .flatMap((folder) => (coverage.choose(folder, changed) === undefined ? [] : { unit, folder }));
  });
}

/** The unit, with the folder first on its include path. */
export function withFolder(unit: Unit, folder: string): Unit {
  const { flags, command } = unit;
  return { ...unit, flags: [`-I${folder}`, ...flags], command: { ...command, args: [`-I${folder}`, ...command.args] } };
}
