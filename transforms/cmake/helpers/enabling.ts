// Where CUDA is enabled. Before that, CMake does not know which compiler it has.
import { basename, dirname, relative } from "node:path";
import { assignmentOf, variablesOf, withSources } from "./flag-flow.ts";
import type { Command } from "./grammar.ts";

const namesCuda = ({ name, args }: Command): boolean =>
  (name === "project" && args.slice(1).some(({ text, form }) => text === "CUDA" && form === "unquoted")) ||
  (name === "enable_language" && args.some(({ text }) => text === "CUDA"));

/** The commands that enable CUDA, also through a variable that may hold the language's name. */
export function enablingCommands(commands: readonly Command[]): Command[] {
  const holders = new Set(
    commands
      .flatMap((each) => assignmentOf(each) ?? [])
      .flatMap(({ variable, values }) => (values.some(({ text }) => text.split(";").includes("CUDA")) ? variable : [])),
  );
  const mayName = ({ name, args }: Command): boolean =>
    (name === "project" || name === "enable_language") &&
    [...withSources(variablesOf(args.slice(name === "project" ? 1 : 0)), commands)].some((each) => holders.has(each));
  const enabling = commands.filter((each) => namesCuda(each) || mayName(each));
  const isRepeated = ({ name, file, start }: Command): boolean =>
    name === "enable_language" &&
    enabling.some((each) => each.file === file && each.start < start && each.blocks.length === 0 && namesCuda(each));
  return enabling.filter((each) => !isRepeated(each));
}

export const callsFindCuda = ({ name }: Command): boolean =>
  /^cuda_(?:add_(?:executable|library)|compile\w*|wrap_srcs)$/.test(name);

export const isModule = ({ file }: Command): boolean => basename(file.path) !== "CMakeLists.txt";

/** The commands that enable CUDA, and those that include a module which does. */
export function withIncluders(enabling: readonly Command[], commands: readonly Command[]): Command[] {
  const modules = new Set(enabling.filter(isModule).map(({ file }) => basename(file.path, ".cmake")));
  const includesOne = ({ name, args }: Command): boolean =>
    name === "include" && modules.has(basename(args[0]?.text ?? "", ".cmake"));
  return [...enabling, ...commands.filter(includesOne)];
}

/** A module may be included at any time, and a subdirectory comes after its parent's `project()`. */
export function isEnabledAt(command: Command, enabling: readonly Command[]): boolean {
  const { file, start } = command;
  const own = enabling.filter((each) => each.file === file);
  if (own.length > 0 || isModule(command)) return own.some((each) => each.start < start);
  return enabling.some((each) => !isModule(each) && !relative(dirname(each.file.path), file.path).startsWith(".."));
}
