// The sources that read an edited file and that the build does not compile, each with the command of a unit near it.
import { basename, dirname, extname, resolve } from "node:path";
import { memo } from "../memo.ts";
import { includesOf } from "../project/includes.ts";
import type { Project } from "../project/project.ts";
import type { Unit } from "../toolchain/unit.ts";

export interface LeftOutSource {
  readonly path: string;
  /** The unit whose command it borrows. */
  readonly unit: Unit;
  /** Whether it reads an edited file that the build reads too, so that the edit may suit the build's uses alone. */
  readonly sharesEdits: boolean;
}

/** Sources of one kind can be compiled by the same command. */
function kindOf(path: string): string | undefined {
  const extension = extname(path);
  if (/^\.(?:cc|cpp|cxx)$/.test(extension)) return ".cpp";
  return /^\.(?:c|cu|hip)$/.test(extension) ? extension : undefined;
}

function foldersAround(path: string): string[] {
  const folders: string[] = [];
  for (let folder = dirname(path); folder !== folders.at(-1); folder = dirname(folder)) folders.push(folder);
  return folders;
}

/** `readers` has the own files that each unit reads. */
export function leftOutSources(
  project: Project,
  units: readonly Unit[],
  readers: ReadonlyMap<Unit, ReadonlySet<string>>,
  edited: readonly string[],
): LeftOutSource[] {
  const built = new Set([...units.map(({ file }) => file), ...[...readers.values()].flatMap((files) => [...files])]);
  const includersOf = (path: string): string[] => {
    const file = project.file(path);
    return file ? [...project.includes.includersOf(file)] : [];
  };
  // A unit that reads files under the paths has their include folders, so those come first.
  const lenders = new Map<string, Unit>();
  for (const unit of [...readers.keys(), ...units])
    for (const folder of foldersAround(unit.file)) memo(lenders, `${kindOf(unit.file)} ${folder}`, () => unit);

  const sharing = new Set(edited.filter((path) => built.has(path)).flatMap(includersOf));
  // The build may give the macro of an `#include MACRO` another value than the text does.
  const computing = project.files.filter(
    (file) => edited.length > 0 && includesOf(file).some(({ isComputed }) => isComputed),
  );
  const concerned = new Set([...sharing, ...[...edited, ...computing.map(({ path }) => path)].flatMap(includersOf)]);
  return [...concerned].flatMap((path) => {
    const kind = kindOf(path);
    // A source that another includes is no unit of its own.
    if (!kind || built.has(path) || includersOf(path).length > 1) return [];
    const [unit] = foldersAround(path).flatMap((folder) => lenders.get(`${kind} ${folder}`) ?? []);
    return unit ? { path, unit, sharesEdits: sharing.has(path) } : [];
  });
}

/** The unit's command, for another source. */
export function withSource(unit: Unit, path: string): Unit {
  const { command } = unit;
  const isInput = (arg: string): boolean =>
    arg.endsWith(basename(command.file)) && resolve(command.directory, arg) === command.file;
  const args = command.args.map((arg) => (isInput(arg) ? path : arg));
  return { ...unit, file: path, input: path, command: { ...command, file: path, args } };
}
