// Which commands hand flags to the CUDA compiler, directly or through variables.
import { basename, dirname, sep } from "node:path";
import { memo } from "../../../src/unstable.ts";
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

type Use = Pick<FlagSite, "form" | "isForCuda" | "isForAll">;

export const IS_CLANG = 'CMAKE_CUDA_COMPILER_ID STREQUAL "Clang"';
export const CUDA_FLAGS = /^CMAKE_CUDA_FLAGS(?:_\w+)?$/;
export const HOST_FLAGS = /^CMAKE_(?:C|CXX|\w+_LINKER)_FLAGS/;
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

/** A keyword, a `.cu` file, or a variable with CUDA or the word `cu` in its name. `EXECUTOR_SOURCES` is none. */
const NAMES_CUDA = /^[A-Z_]+$|\.cu$|^\$\{(?:\w*cuda|(?:\w*_)?cu(?=[_}]|src|source|file))\w*\}$/i;

/** The sources, as written, that some command makes C or C++. */
function plainSourcesIn(commands: readonly Command[]): ReadonlySet<string> {
  const sources = commands.flatMap(({ args }) => {
    const at = args.findIndex(({ text }) => text === "LANGUAGE");
    return at >= 0 && /^C(?:XX)?$/.test(args[at + 1]?.text ?? "") ? args.slice(0, at) : [];
  });
  return new Set(sources.map(({ text }) => text).filter((text) => /[.$]/.test(text)));
}

function optionsOf(command: Command, plainSources: ReadonlySet<string>): FlagSite[] {
  const { name, args } = command;
  if (name === "add_compile_options") return [{ command, args, form: "options", isForAll: true }];
  if (name === "target_compile_options") return [{ command, args: args.slice(1), form: "options" }];
  if (!/^set_(?:property|(?:target|source_files|directory)_properties)$/.test(name)) return [];
  const at = args.findIndex(({ text }) => Object.hasOwn(PROPERTY_FORMS, text));
  const general = PROPERTY_FORMS[args[at]?.text ?? ""];
  const isOfSource = name === "set_source_files_properties" || args[0]?.text === "SOURCE";
  const form = general === "options" && isOfSource ? "list" : general;
  const isValue = name !== "set_property";
  const isForCuda =
    isOfSource && args.slice(0, at).every(({ text }) => NAMES_CUDA.test(text) && !plainSources.has(text));
  return form ? [{ command, args: args.slice(at + 1, isValue ? at + 2 : undefined), form, isValue, isForCuda }] : [];
}

/** Whether the flags that the arguments give depend on neither an `if` nor a generator expression's test. */
export const isUnconditional = ({ command, args }: Pick<FlagSite, "command" | "args">): boolean =>
  command.blocks.every(([opening]) => opening?.name === "foreach") &&
  args.every(({ text }) => !text.replaceAll("$<$<COMPILE_LANGUAGE:CUDA>:", "").includes("$<"));

const VARIABLE = /\$\{([\w.+-]+)\}/g;

export const variablesIn = (text: string): string[] => [...text.matchAll(VARIABLE)].map(([, name]) => name as string);

export const variablesOf = (args: readonly Argument[]): string[] => args.flatMap(({ text }) => variablesIn(text));

/** The end of a text after which a variable is part of a word, or an option's value that is no flag of the compiler's. */
const BEFORE_VALUE =
  /(?:[\w./]|(?<!-Xcompiler|--compiler-options)=|(?:-X(?:ptxas|linker|nvlink|fatbin|cudafe|cuda-\w+)|--(?:ptxas|linker|nvlink)-options)[\s;]+)$/;

/** The variables among compile options that stand for whole flags, and those that stand for a part of one. */
export function variablesByRole(args: readonly Argument[]): { flags: string[]; parts: string[] } {
  const line = args.map(({ text }) => text).join(" ");
  const roles = { flags: [] as string[], parts: [] as string[] };
  for (const { 1: name = "", index } of line.matchAll(VARIABLE))
    roles[BEFORE_VALUE.test(line.slice(Math.max(index - 40, 0), index)) ? "parts" : "flags"].push(name);
  return roles;
}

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

/** The variable that gets the items of lists with spaces between them, and those lists. */
export function joinOf(command: Command): { variable: string; lists: string[] } | undefined {
  const words = command.args.map(({ text }) => text);
  const isJoin =
    words[2] === " " && (command.name === "list" ? words[0] === "JOIN" : words[0] === "REPLACE" && words[1] === ";");
  const result = isJoin ? resultOf(command) : undefined;
  return result && { variable: result.variable, lists: variablesOf(result.values) };
}

const sourcesByBuild = new WeakMap<readonly Command[], Map<string, string[]>>();

/** By variable, those that its assignments read. */
export function sourcesIn(commands: readonly Command[]): ReadonlyMap<string, readonly string[]> {
  return memo(sourcesByBuild, commands, () => {
    const index = new Map<string, string[]>();
    for (const { variable, values } of commands.flatMap((each) => resultOf(each) ?? []))
      memo(index, variable, () => []).push(...variablesOf(values));
    return index;
  });
}

/** The variables, and those whose values end up in them. */
export function withSources(variables: readonly string[], commands: readonly Command[]): ReadonlySet<string> {
  const sources = sourcesIn(commands);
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

export const hasDeviceLink = (commands: readonly Command[]): boolean =>
  commands.some(({ args }) => args.some(({ text }) => text.endsWith("CUDA_SEPARABLE_COMPILATION")));

/** The targets that the command makes separable, whatever the configuration. */
function separableTargets({ args, blocks }: Command): string[] {
  const words = args.map(({ text }) => text);
  const at = words.indexOf("CUDA_SEPARABLE_COMPILATION");
  if (at < 0 || blocks.length > 0 || !/^(?:ON|TRUE|YES|1)$/i.test(words[at + 1] ?? "")) return [];
  const end = words.findIndex((word) => /^PROPERT(?:Y|IES)$/.test(word));
  return words.slice(0, Math.max(end, 0));
}

const targetsByBuild = new WeakMap<readonly Command[], Command[]>();

const targetsIn = (commands: readonly Command[]): Command[] =>
  memo(targetsByBuild, commands, () => commands.filter(({ name }) => /^add_(?:executable|library)$/.test(name)));

/** What a folder sets does not reach the targets outside it. */
export const isAboveTargets = ({ file }: Command, commands: readonly Command[]): boolean =>
  basename(file.path) !== "CMakeLists.txt" ||
  targetsIn(commands).every((each) => each.file === file || each.file.path.startsWith(dirname(file.path) + sep));

export function flagSites(commands: readonly Command[]): FlagSite[] {
  const assignments = commands.flatMap((command) => {
    const assignment = assignmentOf(command);
    return assignment ? [{ command, ...assignment }] : [];
  });
  const hasOneTarget = targetsIn(commands).length <= 1;
  const plainSources = plainSourcesIn(commands);
  const sites = commands
    .flatMap((each) => optionsOf(each, plainSources))
    .map((site) =>
      hasOneTarget && site.command.name === "target_compile_options" ? { ...site, isForAll: true } : site,
    );
  const followed = new Map<string, Use>();
  const forHost = withSources(
    [
      ...assignments.map(({ variable }) => variable).filter((variable) => HOST_FLAGS.test(variable)),
      ...variablesOf(sites.flatMap(({ args, isForCuda }) => (isForCuda ? [] : args))),
      ...variablesOf(commands.flatMap(linkArguments)),
    ].filter((variable) => !CUDA_FLAGS.test(variable)),
    commands,
  );
  const forLinker = withSources(variablesOf(commands.flatMap(linkArguments)), commands);
  const inExpressions = withSources(
    variablesOf(
      sites.flatMap(({ args }) => args.filter(({ form, text }) => form === "unquoted" && text.includes("$<"))),
    ),
    commands,
  );
  const follow = (variable: string, { form, isForCuda = false, isForAll = false }: Use): void => {
    if (followed.has(variable) || /^CMAKE_C(?:XX)?_FLAGS/.test(variable)) return;
    followed.set(variable, { form, isForCuda, isForAll });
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
  const joins = commands.flatMap((command) => {
    const join = joinOf(command);
    return join ? [{ command, ...join }] : [];
  });
  for (const { variable } of [...assignments, ...joins])
    if (CUDA_FLAGS.test(variable))
      follow(variable, { form: "string", isForCuda: true, isForAll: variable === "CMAKE_CUDA_FLAGS" });
  const followFrom = (first: number): void => {
    for (let index = first; index < sites.length; index++) {
      const site = sites[index] as FlagSite;
      const isForAll = site.isForAll && isUnconditional(site);
      const { flags } = variablesByRole(site.args);
      for (const { text } of site.args)
        for (const variable of variablesIn(text).filter((name) => flags.includes(name)))
          follow(variable, { ...site, form: text.includes("SHELL:") ? "string" : site.form, isForAll });
    }
  };
  followFrom(0);
  // Joins come last, so that a list which serves as options too keeps that form.
  for (const { command, variable, lists } of joins) {
    const [use, first] = [followed.get(variable), sites.length];
    const isForAll = use?.isForAll && isUnconditional({ command, args: [] });
    if (use) for (const list of lists) follow(list, { ...use, form: "list", isForAll });
    followFrom(first);
  }
  const linksDevice = hasDeviceLink(commands);
  const separable = new Set(commands.flatMap(separableTargets));
  const isForSeparable = ({ command: { name, args } }: FlagSite): boolean =>
    name === "target_compile_options" && args[1]?.text === "PRIVATE" && separable.has(args[0]?.text ?? "");
  return sites.map((site) => ({
    ...site,
    isForAll: site.isForAll === true && isAboveTargets(site.command, commands),
    reachesDeviceLink: linksDevice && (site.isForAll === true || isForSeparable(site)),
  }));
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

/** Whether clang may get the command: no test of the compiler is around it, or only the one that a twin stands under. */
export function mayBeForClang(command: Command): boolean {
  const isTwin = (block: readonly Command[]): boolean =>
    block.length === 1 && block[0]?.args.map(({ text }) => text).join(" ") === IS_CLANG.replaceAll('"', "");
  return !knowsCompiler({ ...command, blocks: command.blocks.filter((block) => !isTwin(block)) });
}

/** By variable, the commands that assign it. */
export function assignmentsIn(commands: readonly Command[]): Map<string, Command[]> {
  const assignments = new Map<string, Command[]>();
  for (const command of commands) {
    const variable = assignmentOf(command)?.variable;
    if (variable !== undefined) memo(assignments, variable, () => []).push(command);
  }
  return assignments;
}
