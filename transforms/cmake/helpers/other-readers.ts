// What else reads the variables that hold flags, and would get clang's.
import { callsFindCuda, enablingCommands } from "./enabling.ts";
import {
  assignmentOf,
  CUDA_FLAGS,
  type FlagSite,
  flagSites,
  HOST_FLAGS,
  joinOf,
  knowsCompiler,
  linkArguments,
  resultOf,
  sourcesIn,
  variablesByRole,
  variablesIn,
  variablesOf,
  withSources,
} from "./flag-flow.ts";
import type { Argument, Command } from "./grammar.ts";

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
  const enabling = enablingCommands(commands);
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

/** They print, test or convert a value, or have checks of their own. */
const KNOWN_READER = /^(?:message|(?:else|end)?if|else|while|(?:end)?foreach|list|string|separate_arguments)$/;

/** Whether CMake itself or another program reads the variable, as with `CMAKE_REQUIRED_FLAGS`. */
const isReadUnseen = (variable: string): boolean =>
  /^(?:CMAKE_|ENV\{)/.test(variable) && !CUDA_FLAGS.test(variable) && !HOST_FLAGS.test(variable);

/** What the names may be that the command computes from a fixed start, as in `${FLAGS_${CONFIG}}`. */
function computedNamesIn({ args }: Command): RegExp[] {
  return args
    .flatMap(({ text }) => [...text.matchAll(/\$\{(\w*)\$\{\w+\}(\w*)\}/g)])
    .flatMap(([, head, tail]) => (head ? new RegExp(`^${head}.+${tail}$`) : []));
}

/** By variable, a command that gets its value for something else than CUDA's flags, and so may not take clang's. */
export function otherReadersIn(commands: readonly Command[], sites: readonly FlagSite[]): ReadonlyMap<string, Command> {
  const siteOf = new Map(sites.map((site) => [site.command, site]));
  const readBy = (command: Command): string[] => {
    const { name, args } = command;
    const site = siteOf.get(command);
    const result = resultOf(command);
    if (result && isReadUnseen(result.variable)) return variablesOf(result.values);
    const isKnown =
      result || KNOWN_READER.test(name) || args.some(({ text }) => /^COMMAND$|CMAKE_CUDA_FLAGS/.test(text));
    const known = new Set(isKnown ? args : [...(site?.args ?? []), ...linkArguments(command)]);
    return [...variablesOf(args.filter((each) => !known.has(each))), ...variablesByRole(site?.args ?? []).parts];
  };
  const readers = new Map<string, Command>();
  // CMake's own are meant to vary with the compiler.
  const note = (names: readonly string[], reader: Command): void => {
    for (const name of names) if (!CUDA_FLAGS.test(name) && !readers.has(name)) readers.set(name, reader);
  };
  const assigned = [...sourcesIn(commands).keys()];
  for (const command of commands.filter((each) => !knowsCompiler(each))) {
    note(readBy(command), command);
    const site = siteOf.get(command);
    const mayBeForHost = site ? !site.isForCuda : HOST_FLAGS.test(resultOf(command)?.variable ?? "");
    for (const name of mayBeForHost ? computedNamesIn(command) : [])
      note(
        assigned.filter((each) => name.test(each)),
        command,
      );
  }
  for (const [name, reader] of readers) note(sourcesIn(commands).get(name) ?? [], reader);
  return readers;
}

const OPTIONS = /\bCOMPILE_(?:OPTIONS|FLAGS)\b/;

/** Whether a program, such as nvcc, gets the compile options that a target, a source or a folder has. */
export function handsOnOptions(commands: readonly Command[], forPrograms: ReadonlySet<string>): boolean {
  const hasOptions = (args: readonly Argument[]): boolean => args.some(({ text }) => OPTIONS.test(text));
  return commands.some((command) => {
    const { name, args } = command;
    const result = /^get_\w*property$/.test(name) ? args[0]?.text : resultOf(command)?.variable;
    return (
      hasOptions(args) &&
      !knowsCompiler(command) &&
      (forPrograms.has(result ?? "") || foreignLines(command).some(hasOptions))
    );
  });
}

const targetOf = ({ name, args }: Command): string => args[name === "set_property" ? 1 : 0]?.text ?? "";

/** The targets whose sources are all named, and all `.cu` files. */
function targetsOfCudaAlone(commands: readonly Command[]): ReadonlySet<string> {
  const adding = commands.filter(({ name }) => /^(?:add_(?:executable|library)|target_sources)$/.test(name));
  const mixed = adding.filter(({ args }) => args.slice(1).some(({ text }) => !/^[A-Z_]+$|\.(?:cuh?|h)$/.test(text)));
  const names = new Set(adding.map(targetOf));
  for (const each of mixed) names.delete(targetOf(each));
  return names;
}

const namesPlainSource = ({ args }: Command): boolean => args.some(({ text }) => /\.(?:c|cc|cpp|cxx)$/.test(text));

/** The variables whose values end up in options for the C++ compiler or the linker. */
export function variablesForHost(commands: readonly Command[]): ReadonlySet<string> {
  const hasPlainSource = commands.some(namesPlainSource);
  const cudaTargets = targetsOfCudaAlone(commands);
  const checksHost = commands.some(
    ({ name, args }) => /^check_(?!cuda|language)/.test(name) && args[0]?.text !== "CUDA",
  );
  const isForHost = (variable: string): boolean =>
    HOST_FLAGS.test(variable) || (checksHost && variable.startsWith("CMAKE_REQUIRED_"));
  const forHost = (command: Command): readonly Argument[] => {
    const { name, args } = command;
    const assignment = assignmentOf(command);
    if (assignment) return isForHost(assignment.variable) ? assignment.values : [];
    if (args.some(({ text }) => /(?:LANGUAGE|LANG_AND_ID):CUDA|DEVICE_LINK|\.cu$/.test(text))) return [];
    const property = args.findIndex(({ text }) => /^LINK_(?:FLAGS|OPTIONS)/.test(text));
    if (property >= 0) return args.slice(property + 1, property + 2);
    if (name.endsWith("link_libraries")) return args;
    if (/^try_(?:compile|run)$/.test(name)) return namesPlainSource(command) ? args : [];
    if (!hasPlainSource) return [];
    // In `-DFLAGS="${F}"`, the variable is a macro's text.
    if (name === "add_definitions") return args.filter(({ text }) => !text.includes("="));
    const isOfTarget = name === "set_target_properties" || (name === "set_property" && args[0]?.text === "TARGET");
    const isOfMixed = isOfTarget && args.some(({ text }) => OPTIONS.test(text)) && !cudaTargets.has(targetOf(command));
    return isOfMixed || /^(?:add|target)_(?:compile|link)_options$/.test(name) ? args : [];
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

/** Whether the variable's items end up in a string, where a `SHELL:` would be part of a flag. */
export const isJoined = (variable: string, commands: readonly Command[]): boolean =>
  withSources(
    commands.flatMap((each) => joinOf(each)?.lists ?? []),
    commands,
  ).has(variable);
