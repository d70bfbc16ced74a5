// Which commands hand flags to the CUDA compiler, directly or through variables.
import { memo } from "../../../src/unstable.ts";
import { callsFindCuda, enablesCuda } from "./enabling.ts";
import type { Argument, Command } from "./grammar.ts";

/**
 * `string`: words that a shell splits. `options`: a list, from which CMake drops repeated items unless `SHELL:` groups
 * them. `list`: a source file's options, which CMake passes on as they are.
 */
export type Form = "string" | "options" | "list";

export interface FlagSite {
  readonly command: Command;
  readonly args: readonly Argument[];
  readonly form: Form;
  /** They go into `CMAKE_CUDA_FLAGS`, or to CUDA sources by name. Other options may be for the C++ compiler as well. */
  readonly isForCuda?: boolean;
  /** Every target gets them, whatever the build's type. */
  readonly isForAll?: boolean;
  /** They are a property's value, which must stay one argument. */
  readonly isValue?: boolean;
  /** They are in a variable that stands bare in a generator expression, which a second item would cut in two. */
  readonly isInExpression?: boolean;
  /** They are in a variable that the linker gets too. */
  readonly isLinked?: boolean;
  /** CMake's own device link gets them, which fails if its stub is compiled as relocatable code. */
  readonly reachesDeviceLink?: boolean;
}

export const IS_CLANG = 'CMAKE_CUDA_COMPILER_ID STREQUAL "Clang"';
const CUDA_FLAGS = /^CMAKE_CUDA_FLAGS(?:_\w+)?$/;
const HOST_FLAGS = /^CMAKE_(?:C|CXX|\w+_LINKER)_FLAGS/;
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
  if (name === "add_compile_options") return [{ command, args, form: "options", isForAll: true }];
  if (name === "target_compile_options") return [{ command, args: args.slice(1), form: "options" }];
  if (!/^set_(?:property|(?:target|source_files|directory)_properties)$/.test(name)) return [];
  const at = args.findIndex(({ text }) => Object.hasOwn(PROPERTY_FORMS, text));
  const general = PROPERTY_FORMS[args[at]?.text ?? ""];
  const isOfSource = name === "set_source_files_properties" || args[0]?.text === "SOURCE";
  const form = general === "options" && isOfSource ? "list" : general;
  const isValue = name !== "set_property";
  const isForCuda = isOfSource && args.slice(0, at).every(({ text }) => /^[A-Z_]+$|\.cu$|^\$\{\w*cu\w*\}$/i.test(text));
  return form ? [{ command, args: args.slice(at + 1, isValue ? at + 2 : undefined), form, isValue, isForCuda }] : [];
}

/** Whether the flags that the arguments give depend on neither an `if` nor a generator expression's test. */
export const isUnconditional = ({ command, args }: FlagSite): boolean =>
  command.blocks.every(([opening]) => opening?.name === "foreach") &&
  args.every(({ text }) => !text.replaceAll("$<$<COMPILE_LANGUAGE:CUDA>:", "").includes("$<"));

export const variablesIn = (text: string): string[] =>
  [...text.matchAll(/\$\{([\w.+-]+)\}/g)].map(([, name]) => name as string);

export const variablesOf = (args: readonly Argument[]): string[] => args.flatMap(({ text }) => variablesIn(text));

/** An argument that names a variable, as one that reads it. */
const asValue = (name: Argument): Argument => ({ ...name, text: `\${${name.text}}` });

/** The variable that a command sets, also to a converted text or in a loop, and the arguments that it is made from. */
export function resultOf(command: Command): ReturnType<typeof assignmentOf> {
  const { name, args } = command;
  if (name === "foreach" && args[0]) {
    const lists = args[1]?.text === "IN" ? args.slice(2).map(asValue) : [];
    return { variable: args[0].text, values: [...args.slice(1), ...lists] };
  }
  const replace = name === "string" ? args.slice(0, 2).findIndex(({ text }) => text === "REPLACE") : -1;
  const [mode, list, , joined] = args;
  if (name === "list" && mode?.text === "JOIN" && list && joined)
    return { variable: joined.text, values: [asValue(list)] };
  const at = name === "separate_arguments" ? 0 : replace >= 0 ? replace + 3 : -1;
  const variable = args[at]?.text;
  return variable ? { variable, values: args.slice(at + 1) } : assignmentOf(command);
}

const sourcesByBuild = new WeakMap<readonly Command[], Map<string, string[]>>();

/** The variables, and those whose values end up in them. */
export function withSources(variables: readonly string[], commands: readonly Command[]): ReadonlySet<string> {
  const sources = memo(sourcesByBuild, commands, () => {
    const index = new Map<string, string[]>();
    for (const { variable, values } of commands.flatMap((each) => resultOf(each) ?? []))
      memo(index, variable, () => []).push(...variablesOf(values));
    return index;
  });
  const found = new Set(variables);
  for (const name of found) for (const each of sources.get(name) ?? []) found.add(each);
  return found;
}

/** What the command hands to the linker. */
export function linkArguments(command: Command): readonly Argument[] {
  const { name, args } = command;
  const assignment = assignmentOf(command);
  if (assignment) return /^CMAKE_\w+_LINKER_FLAGS/.test(assignment.variable) ? assignment.values : [];
  if (/^(?:add_|target_)?link_(?:options|libraries)$/.test(name)) return args;
  const property = args.findIndex(({ text }) => /^(?:INTERFACE_)?LINK_(?:FLAGS|OPTIONS)/.test(text));
  return property < 0 ? [] : args.slice(property + 1, name === "set_property" ? undefined : property + 2);
}

export function flagSites(commands: readonly Command[]): FlagSite[] {
  const assignments = commands.flatMap((command) => {
    const assignment = assignmentOf(command);
    return assignment ? [{ command, ...assignment }] : [];
  });
  const hasOneTarget = commands.filter(({ name }) => /^add_(?:executable|library)$/.test(name)).length <= 1;
  const sites = commands
    .flatMap(optionsOf)
    .map((site) =>
      hasOneTarget && site.command.name === "target_compile_options" ? { ...site, isForAll: true } : site,
    );
  const followed = new Set<string>();
  const forHost = withSources(
    assignments.map(({ variable }) => variable).filter((variable) => HOST_FLAGS.test(variable)),
    commands,
  );
  const forLinker = withSources(variablesOf(commands.flatMap(linkArguments)), commands);
  const inExpressions = withSources(
    variablesOf(
      sites.flatMap(({ args }) => args.filter(({ form, text }) => form === "unquoted" && text.includes("$<"))),
    ),
    commands,
  );
  const follow = (variable: string, form: Form, isForCuda = false, isForAll = false): void => {
    if (followed.has(variable)) return;
    followed.add(variable);
    for (const { command, values } of assignments.filter((each) => each.variable === variable))
      sites.push({
        command,
        args: values,
        form,
        isForCuda: isForCuda && !forHost.has(variable),
        isForAll,
        isInExpression: inExpressions.has(variable),
        isLinked: forLinker.has(variable),
      });
  };
  for (const { variable } of assignments)
    if (CUDA_FLAGS.test(variable)) follow(variable, "string", true, variable === "CMAKE_CUDA_FLAGS");
  for (const site of sites)
    for (const { text } of site.args)
      for (const variable of variablesIn(text).filter((each) => !/^CMAKE_C(?:XX)?_FLAGS/.test(each))) {
        const form = text.includes("SHELL:") ? "string" : site.form;
        follow(variable, form, site.isForCuda, site.isForAll && isUnconditional(site));
      }
  const linksDevice = commands.some(({ args }) => args.some(({ text }) => text.endsWith("CUDA_SEPARABLE_COMPILATION")));
  return sites.map((site) => ({ ...site, reachesDeviceLink: linksDevice && site.isForAll === true }));
}

/** The command lines after `COMMAND`, less those that only print and those that are told CMake's CUDA compiler. */
function foreignLines({ args }: Command): (readonly Argument[])[] {
  const starts = args.flatMap(({ text }, index) => (text === "COMMAND" ? index + 1 : []));
  return starts
    .map((start) => {
      const end = args.findIndex(({ text }, index) => index > start && /^COMM(?:AND|ENT)$/.test(text));
      return args.slice(start, end < 0 ? undefined : end);
    })
    .filter(
      (line) =>
        /nvcc/i.test(line[0]?.text ?? "") || !line.some(({ text }) => /^echo$|CMAKE_CUDA_COMPILER\b/.test(text)),
    );
}

/** Whether the two stand in different branches of one `if`. */
const excludes = (first: Command, second: Command): boolean =>
  first.blocks.some((own) => second.blocks.some((other) => own[0] === other[0] && own.length !== other.length));

/** The variables that FindCUDA hands to nvcc, in a build that may enable the CUDA language too. */
function variablesForFindCuda(commands: readonly Command[]): string[] {
  const enabling = commands.filter(enablesCuda);
  const users = commands.filter(
    (each) => callsFindCuda(each) && !knowsCompiler(each) && !enabling.every((other) => excludes(each, other)),
  );
  if (users.length === 0) return [];
  const options = users.flatMap(({ args }) => {
    const at = args.findIndex(({ text }) => text === "OPTIONS");
    return at < 0 ? [] : args.slice(at);
  });
  const assigned = commands.flatMap((each) => resultOf(each)?.variable ?? []);
  return [...variablesOf(options), ...assigned.filter((name) => name.startsWith("CUDA_NVCC_FLAGS"))];
}

/** The variables whose values end up in a program, such as nvcc, that runs whichever compiler CMake has. */
export function variablesForPrograms(commands: readonly Command[]): ReadonlySet<string> {
  const lines = commands
    .filter((each) => !/^(?:else)?if$/.test(each.name) && !knowsCompiler(each))
    .flatMap(foreignLines);
  // An external project that is not told the compiler finds nvcc.
  const handedOn = commands
    .filter(
      ({ name, args }) => name === "externalproject_add" && !args.some(({ text }) => /CUDA_COMPILER\b/.test(text)),
    )
    .flatMap(({ args }) => args.filter(({ text }) => text.startsWith("-DCMAKE_CUDA_FLAGS")));
  return withSources([...variablesOf([...lines.flat(), ...handedOn]), ...variablesForFindCuda(commands)], commands);
}

/** The variables whose values end up in options for the C++ compiler or the linker. */
export function variablesForHost(commands: readonly Command[]): ReadonlySet<string> {
  const hasPlainSource = commands.some(({ args }) => args.some(({ text }) => /\.(?:c|cc|cpp|cxx)$/.test(text)));
  const forHost = (command: Command): readonly Argument[] => {
    const { name, args } = command;
    const assignment = assignmentOf(command);
    if (assignment) return HOST_FLAGS.test(assignment.variable) ? assignment.values : [];
    if (args.some(({ text }) => /(?:LANGUAGE|LANG_AND_ID):CUDA|DEVICE_LINK|\.cu$/.test(text))) return [];
    const property = args.findIndex(({ text }) => /^LINK_(?:FLAGS|OPTIONS)/.test(text));
    if (property >= 0) return args.slice(property + 1, property + 2);
    return hasPlainSource && /^(?:add|target)_(?:compile|link)_options$/.test(name) ? args : [];
  };
  return withSources(variablesOf(commands.filter((each) => !knowsCompiler(each)).flatMap(forHost)), commands);
}

/** Whether `CMAKE_CUDA_FLAGS` ends up in a list of options, where all its words would be a single option. */
export function takesFlagsAsOneOption(commands: readonly Command[]): boolean {
  return flagSites(commands)
    .filter(({ form, command }) => form !== "string" && !knowsCompiler(command))
    .flatMap(({ args }) => variablesOf(args.filter(({ text }) => !text.includes("SHELL:"))))
    .some((name) => name === "CMAKE_CUDA_FLAGS" && !isSeparated(name, commands));
}

/** The variables in the text of a source file or a header that the command writes. */
function variablesWritten({ name, args }: Command): string[] {
  const words = args.map(({ text }) => text);
  if (name !== "file" || !/^(?:WRITE|APPEND|GENERATE|CONFIGURE)$/.test(words[0] ?? "")) return [];
  const path = words[1] === "OUTPUT" ? 2 : 1;
  if (!/\.(?:h|hh|hpp|hxx|cuh|inc|c|cc|cpp|cxx|cu)$/.test(words[path] ?? "")) return [];
  return words.slice(path + 1).flatMap((text) => variablesIn(text.replace(/@(\w+)@/g, "$${$1}")));
}

/** The variables whose values end up in a macro's text, as options for NVRTC do. CMake's own are meant to vary. */
export function variablesInDefinitions(commands: readonly Command[]): ReadonlySet<string> {
  const values = commands
    .filter(({ name }) => /^(?:add|target)_(?:compile_)?definitions$/.test(name))
    .flatMap(({ args }) => args.flatMap(({ text }) => variablesIn(/=(.*)/s.exec(text)?.[1] ?? "")));
  return withSources(
    [...values, ...commands.flatMap(variablesWritten)].filter((name) => !CUDA_FLAGS.test(name)),
    commands,
  );
}

/** Whether the variable may hold a list with commas, which nvcc splits and clang does not. */
export function mayHoldCommas(name: string, commands: readonly Command[]): boolean {
  const sources = withSources([name], commands);
  const hasComma = ({ text }: Argument): boolean => text.replace(/\$<[^<>]*>/g, "").includes(",");
  return commands.some((command) => {
    const { name, args } = command;
    const assignment = assignmentOf(command);
    if (assignment) return sources.has(assignment.variable) && assignment.values.some(hasComma);
    // The arguments up to the result hold the glue, except for the pattern that is replaced.
    const first = args.findIndex(({ text }) => text === "REPLACE") + 2;
    const result = args.findLastIndex(({ text }) => sources.has(text));
    return /^(?:string|list)$/.test(name) && args.slice(first, Math.max(result, 0)).some(hasComma);
  });
}

/** A command that looks for one of the options by its name, to test for it or to take it out. */
export function searchFor(options: readonly string[], commands: readonly Command[]): Command | undefined {
  const names = options.flatMap((option) => /^--?(\w[\w-]*)/.exec(option)?.[1] ?? []);
  const anyName = new RegExp(`(?<![\\w-])--?(?:${names.join("|")})(?![\\w-])`);
  const searches = ({ name, args }: Command): boolean =>
    /^(?:list|string)$/.test(name)
      ? /^(?:REMOVE_ITEM|FILTER|FIND|REPLACE|REGEX)$/.test(args[0]?.text ?? "")
      : /^(?:else)?if$/.test(name);
  return commands.find(
    (each) => searches(each) && !knowsCompiler(each) && each.args.some(({ text }) => anyName.test(text)),
  );
}

/** Whether the variable's value is cut at its spaces, which would undo a `SHELL:` group. */
export function isSeparated(variable: string, commands: readonly Command[]): boolean {
  const separating = commands.filter(({ name }) => name === "separate_arguments");
  const names = separating.flatMap(({ args }) => [args[0]?.text ?? "", ...variablesOf(args)]);
  return withSources(names, commands).has(variable);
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
