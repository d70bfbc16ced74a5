// Which commands hand flags to the CUDA compiler, directly or through variables.
import type { Argument, Command } from "./grammar.ts";

/** `string`: words that a shell splits. `options`: a list, from which CMake drops repeated items. */
export type Form = "string" | "options";

export interface FlagSite {
  readonly command: Command;
  readonly args: readonly Argument[];
  readonly form: Form;
  /** They go into `CMAKE_CUDA_FLAGS`. Other options may be for the C++ compiler as well. */
  readonly isForCuda?: boolean;
}

const CUDA_FLAGS = /^CMAKE_CUDA_FLAGS(?:_\w+)?$/;
const PROPERTY_FORMS: Readonly<Record<string, Form>> = {
  COMPILE_FLAGS: "string",
  COMPILE_OPTIONS: "options",
  INTERFACE_COMPILE_OPTIONS: "options",
};

/** The variable that a command sets or extends, and the arguments that give its value. */
export function assignmentOf({ name, args }: Command): { variable: string; values: readonly Argument[] } | undefined {
  const [first, second] = args.map(({ text }) => text);
  const end = args.findIndex(({ text, form }) => form === "unquoted" && /^(?:CACHE|PARENT_SCOPE)$/.test(text));
  if (name === "set" && first) return { variable: first, values: args.slice(1, end < 0 ? undefined : end) };
  const extendsIt = (name === "list" || name === "string") && /^(?:APPEND|PREPEND|CONCAT)$/.test(first ?? "");
  return extendsIt && second ? { variable: second, values: args.slice(2) } : undefined;
}

function optionsOf(command: Command): FlagSite[] {
  const { name, args } = command;
  if (name === "add_compile_options") return [{ command, args, form: "options" }];
  if (name === "target_compile_options") return [{ command, args: args.slice(1), form: "options" }];
  if (!/^set_(?:property|(?:target|source_files|directory)_properties)$/.test(name)) return [];
  const at = args.findIndex(({ text }) => Object.hasOwn(PROPERTY_FORMS, text));
  const form = PROPERTY_FORMS[args[at]?.text ?? ""];
  return form ? [{ command, args: args.slice(at + 1, name === "set_property" ? undefined : at + 2), form }] : [];
}

export const variablesIn = (text: string): string[] =>
  [...text.matchAll(/\$\{([\w.+-]+)\}/g)].map(([, name]) => name as string);

export function flagSites(commands: readonly Command[]): FlagSite[] {
  const assignments = commands.flatMap((command) => {
    const assignment = assignmentOf(command);
    return assignment ? [{ command, ...assignment }] : [];
  });
  const sites = commands.flatMap(optionsOf);
  const followed = new Set<string>();
  const follow = (variable: string, form: Form, isForCuda = false): void => {
    if (followed.has(variable)) return;
    followed.add(variable);
    for (const { command, values } of assignments.filter((each) => each.variable === variable))
      sites.push({ command, args: values, form, isForCuda });
  };
  for (const { variable } of assignments) if (CUDA_FLAGS.test(variable)) follow(variable, "string", true);
  for (const { args, form, isForCuda } of sites)
    for (const variable of args.flatMap(({ text }) => variablesIn(text)))
      if (!/^CMAKE_C(?:XX)?_FLAGS/.test(variable)) follow(variable, form, isForCuda);
  return sites;
}

/** The variables whose values end up in a command that runs nvcc by name, whichever compiler CMake has. */
export function variablesForNvcc(commands: readonly Command[]): ReadonlySet<string> {
  const read = (args: readonly Argument[]): string[] => args.flatMap(({ text }) => variablesIn(text));
  const runsNvcc = ({ args }: Command): boolean =>
    args.some(({ text }, index) => args[index - 1]?.text === "COMMAND" && /nvcc/i.test(text));
  const found = new Set(
    commands.filter((each) => runsNvcc(each) && !knowsCompiler(each)).flatMap(({ args }) => read(args)),
  );
  const assignments = commands.flatMap((each) => assignmentOf(each) ?? []);
  for (const name of found)
    for (const { variable, values } of assignments)
      if (variable === name) for (const each of read(values)) found.add(each);
  return found;
}

/** Whether the project has already said which compiler the command is for. */
export function knowsCompiler({ blocks }: Command): boolean {
  return blocks
    .flat()
    .some(
      ({ args }) =>
        args.some(
          ({ text }) => /CUDA_COMPILER(?:_ID)?\b|clang.*cuda|cuda.*clang/i.test(text) && !/VERSION/.test(text),
        ) && args.some(({ text }) => /NVIDIA|clang|nvcc/i.test(text)),
    );
}
