// Reads and changes one macro, the GPU or the standard in a command of nvcc or the host compiler.
import type { CompileCommand } from "./database.ts";
import { parseNvccArguments } from "./nvcc-arguments.ts";
import { optionsIn, valueIn } from "./options.ts";

/** One option, with the `NAME` or `NAME=value` of each macro that it defines or, for `-U`, undefines. */
interface Argument {
  readonly words: readonly string[];
  readonly flag?: "-D" | "-U";
  readonly macros: readonly string[];
}

function argumentsOf({ driver, args }: CompileCommand): Argument[] {
  if (driver === "nvcc")
    return parseNvccArguments(args).map((argument) =>
      argument.kind === "option" && /^[DU]$/.test(argument.option.short)
        ? { words: argument.words, flag: argument.option.short === "D" ? "-D" : "-U", macros: argument.values }
        : { words: argument.words, macros: [] },
    );
  return optionsIn(args).map((words) => {
    const flag = (["-D", "-U"] as const).find((each) => valueIn(words, each) !== undefined);
    return { words, flag, macros: flag ? [valueIn(words, flag) as string] : [] };
  });
}

const nameOf = (macro: string): string => /^\w*/.exec(macro)?.[0] ?? "";

/** The values that the command gives to macros. */
export function macrosOf(command: CompileCommand): Map<string, string> {
  const values = new Map<string, string>();
  for (const { flag, macros } of argumentsOf(command))
    for (const macro of macros)
      if (flag === "-U") values.delete(macro);
      else values.set(nameOf(macro), /=(.*)/s.exec(macro)?.[1] ?? "1");
  return values;
}

/** The command with that value for the macro, or with none. */
export function withMacro(command: CompileCommand, name: string, value: string | undefined): CompileCommand {
  const args = argumentsOf(command).flatMap(({ words, flag, macros }) => {
    const others = macros.filter((each) => nameOf(each) !== name);
    return others.length === macros.length ? words : others.map((each) => `${flag}${each.replaceAll(",", "\\,")}`);
  });
  return { ...command, args: value === undefined ? args : [...args, `-D${name}=${value}`] };
}

/** nvcc's command with the flag in place of the options that have these short names. */
function replacing(names: readonly string[], flag: string, command: CompileCommand): CompileCommand {
  const others = parseNvccArguments(command.args).flatMap((argument) =>
    argument.kind === "option" && names.includes(argument.option.short) ? [] : argument.words,
  );
  return { ...command, args: [...others, flag] };
}

/** The command for a standard such as `gnu++20`. */
export function withStandard(command: CompileCommand, standard: string): CompileCommand {
  if (command.driver !== "nvcc") return { ...command, args: [...command.args, `-std=${standard}`] };
  // nvcc asks for the GNU dialect by itself.
  return replacing(["std"], `-std=${standard.replace("gnu", "c")}`, command);
}

/** nvcc's command for that GPU alone. */
export const withGpu = (command: CompileCommand, gpu: string): CompileCommand =>
  replacing(["arch", "code", "gencode"], `-arch=${gpu}`, command);
