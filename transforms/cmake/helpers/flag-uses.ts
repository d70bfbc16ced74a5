// What a project does with `CMAKE_CUDA_FLAGS` that clang's defaults in it could upset.
import { basename } from "node:path";
import { memo, type SourceFile } from "../../../src/unstable.ts";
import { withNameSpelledOut } from "./computed-names.ts";
import { allDefaults } from "./defaults.ts";
import { assignmentOf, joinOf, resultOf, variablesIn, variablesOf, withSources } from "./flag-flow.ts";
import type { Argument, Command } from "./grammar.ts";

/** Whether it drops what was in `CMAKE_CUDA_FLAGS` when CUDA was enabled. */
export function overwritesFlags(command: Command, enabling: readonly Command[]): boolean {
  const { variable, values = [] } = resultOf(command) ?? {};
  const isEarly = enabling.some(({ file, start }) => file === command.file && start > command.start);
  return (
    (command.name === "set" || joinOf(command) !== undefined) &&
    variable === "CMAKE_CUDA_FLAGS" &&
    !isEarly &&
    !values.some(({ text }) => variablesIn(text).includes(variable))
  );
}

const REARRANGES = /^(?:FILTER|REMOVE_\w+|POP_\w+|SORT|REVERSE|TRANSFORM)$/;

function isInDefaults(pattern: string, isRegex: boolean, commands: readonly Command[]): boolean {
  if (!/\w/.test(pattern)) return false;
  const defaults = ` ${allDefaults(commands)} `;
  const text = pattern.replaceAll("\\\\", "\\");
  try {
    return isRegex ? new RegExp(text).test(defaults) : defaults.includes(text);
  } catch {
    // CMake's regular expressions are not quite JavaScript's.
    return true;
  }
}

/** Whether the command searches `CMAKE_CUDA_FLAGS` or a copy for something that the defaults have. */
function findsDefaults({ name, args }: Command, commands: readonly Command[]): boolean {
  const [mode, first = "", pattern = "", , ...rest] = args.map(({ text }) => text);
  const inputs = mode === "FIND" ? [first] : mode === "REGEX" && first.startsWith("MATCH") ? rest : [];
  return (
    name === "string" &&
    withSources(inputs.flatMap(variablesIn), commands).has("CMAKE_CUDA_FLAGS") &&
    isInDefaults(pattern, mode === "REGEX", commands)
  );
}

/** Whether the command takes a flag of the defaults out of `CMAKE_CUDA_FLAGS` or a copy, which may leave `-Xarch_device` bare. */
function cutsDefaults({ name, args }: Command, commands: readonly Command[]): boolean {
  const words = args.map(({ text }) => text);
  const holdsFlags = (variable = ""): boolean => withSources([variable], commands).has("CMAKE_CUDA_FLAGS");
  if (name === "list") return REARRANGES.test(words[0] ?? "") && holdsFlags(words[1]);
  const at = words.indexOf("REPLACE");
  if (name !== "string" || at < 0 || words[at + 2]?.trim() || !holdsFlags(words[at + 3])) return false;
  return isInDefaults(words[at + 1] ?? "", words[0] === "REGEX", commands);
}

const isWord = ({ text, form }: Argument, word: RegExp): boolean => form === "unquoted" && word.test(text);

/** The variable to which the command adds as to a list. */
function extendedList(command: Command): string | undefined {
  const { variable = "", values = [] } = assignmentOf(command) ?? {};
  const keepsOld = values.some(({ text }) => variablesIn(text).includes(variable));
  const hasItems = values.length > 1 || values.some(({ text }) => text.includes(`\${${variable}};`));
  return command.name === "list" || (command.name === "set" && keepsOld && hasItems) ? variable : undefined;
}

/** Whether the command adds to `CMAKE_CUDA_FLAGS` as to a list. That works only while the variable is empty. */
const extendsAsList = (command: Command): boolean => extendedList(command) === "CMAKE_CUDA_FLAGS";

/** Whether the command cuts `CMAKE_CUDA_FLAGS` into a list. Left so, that works only for a single word. */
function splitsFlags({ name, args }: Command): boolean {
  const words = args.map(({ text }) => text);
  const at = name === "string" ? words.indexOf("REPLACE") : -1;
  const result = name === "separate_arguments" ? words[0] : at >= 0 && words[at + 2] === ";" && words[at + 3];
  return result === "CMAKE_CUDA_FLAGS";
}

/** A command that uses the list may take `-Xarch_device` from its value, and would miss the list if it were joined. */
const usesSplitFlags = (command: Command): boolean =>
  splitsFlags(command) && /\bCMAKE_CUDA_FLAGS\b/.test(command.file.code.slice(command.end));

/** Whether the command sets `CMAKE_CUDA_FLAGS` from a copy of it that has become a list. */
function takesBackList(command: Command, commands: readonly Command[]): boolean {
  const { variable, values = [] } = assignmentOf(command) ?? {};
  if (variable !== "CMAKE_CUDA_FLAGS") return false;
  const copies = values
    .flatMap(({ text }) => variablesIn(text))
    .filter((name) => name !== variable && withSources([name], commands).has(variable));
  return commands.some((each) => {
    const { variable: copy = "", values: items = [] } = assignmentOf(each) ?? {};
    return copies.includes(copy) && (each.name === "list" || (each.name === "set" && items.length > 1));
  });
}

/** Whether it sets the variable where the defaults would hide the new value, or where no command can join its items. */
function setsElsewhere(command: Command): boolean {
  const { name, args } = command;
  const has = (word: RegExp): boolean => args.some((each) => isWord(each, word));
  if (name === "set_property") return args[0]?.text === "CACHE" && has(/^CMAKE_CUDA_FLAGS$/) && has(/^VALUE$/);
  if (args[0]?.text !== "CMAKE_CUDA_FLAGS") return false;
  if (name !== "set") return name === "unset" && has(/^CACHE$/);
  return has(/^CACHE$/) ? has(/^(?:FORCE|INTERNAL)$/) : has(/^PARENT_SCOPE$/) && extendsAsList(command);
}

/** Whether the command works only while a bare `${CMAKE_CUDA_FLAGS}` is empty, and so no argument at all. */
function needsEmptyFlags(command: Command): boolean {
  const isFlags = (argument: Argument): boolean => isWord(argument, /^\$\{CMAKE_CUDA_FLAGS\}$/);
  const { name, args } = command;
  const { variable = "", values = [] } = assignmentOf(command) ?? {};
  if (name === "set") return variable.startsWith("CMAKE_CUDA_FLAGS_") && values.length > 1 && values.some(isFlags);
  // These take names and values in pairs.
  return (
    /^set_\w+_properties$/.test(name) && args.some((each, at) => isFlags(each) && /^-/.test(args[at + 1]?.text ?? ""))
  );
}

/** Whether the command glues the words of the flags together, and the result goes back into them. */
function gluesFlags(command: Command, holders: ReadonlySet<string>, commands: readonly Command[]): boolean {
  const [mode, pattern, glue = "", result = ""] = command.args.map(({ text }) => text);
  return (
    command.name === "string" &&
    mode === "REPLACE" &&
    pattern === " " &&
    !/[\s;]/.test(glue) &&
    variablesOf(command.args.slice(4)).some((name) => holders.has(name)) &&
    withSources(["CMAKE_CUDA_FLAGS"], commands).has(result)
  );
}

// biome-ignore lint/suspicious/noTemplateCurlyInString: CMake's variable
export const JOIN_FLAGS = 'string(REPLACE ";" " " CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS}")';

/** The commands that would put a `;` behind the defaults, which nothing later in their file takes out. */
export function unjoinedLists(commands: readonly Command[], enabling: readonly Command[]): Command[] {
  const joins = commands.filter(
    ({ args }) =>
      args.some(({ text }) => text === "CMAKE_CUDA_FLAGS") &&
      (args[0]?.text === "JOIN" || (args[0]?.text === "REPLACE" && args[1]?.text === ";")),
  );
  return withNameSpelledOut(commands).filter(
    (each) =>
      (extendsAsList(each) || splitsFlags(each) || takesBackList(each, commands)) &&
      !each.args.some((argument) => isWord(argument, /^CACHE$/)) &&
      ![...joins, ...enabling].some(({ file, start }) => file === each.file && start > each.start),
  );
}

/** `CMAKE_CUDA_FLAGS`, and the variables in which its value ends up. */
function holdersOfFlags(commands: readonly Command[]): ReadonlySet<string> {
  const takers = new Map<string, string[]>();
  for (const { variable, values } of commands.flatMap((each) => resultOf(each) ?? []))
    for (const source of variablesOf(values)) memo(takers, source, () => []).push(variable);
  const holders = new Set(["CMAKE_CUDA_FLAGS"]);
  for (const name of holders) for (const each of takers.get(name) ?? []) holders.add(each);
  return holders;
}

/** The commands that use `CMAKE_CUDA_FLAGS`, or copy it into a variable that `counts`. */
export function readersOfFlags(commands: readonly Command[], counts: (variable: string) => boolean): Command[] {
  return commands.filter((command) => {
    const copy = resultOf(command)?.variable;
    const isUse = copy ? copy !== "CMAKE_CUDA_FLAGS" && counts(copy) : !/^(?:message|(?:else)?if)$/.test(command.name);
    return isUse && variablesOf(command.args).includes("CMAKE_CUDA_FLAGS");
  });
}

/** Whether the command compares or measures the text of one of these variables, outside an `if`. */
function measures({ name, args }: Command, holders: ReadonlySet<string>): boolean {
  const [mode = "", list = ""] = args.map(({ text }) => text);
  if (name === "list") return mode === "LENGTH" && holders.has(list);
  const read =
    name === "string" && /^(?:COMPARE|LENGTH)$/.test(mode)
      ? variablesOf(args)
      : args.flatMap(({ text }) => text.match(/\$<(?:BOOL|STREQUAL):[^<>]*/g) ?? []).flatMap(variablesIn);
  return read.some((each) => holders.has(each));
}

const toolchainsByBuild = new WeakMap<readonly Command[], ReadonlySet<SourceFile>>();

/** The files that name the target system and that no command includes. CMake reads those before it enables a language. */
function toolchainFiles(commands: readonly Command[]): ReadonlySet<SourceFile> {
  const included = commands.flatMap(({ name, args }) => (name === "include" ? (args[0]?.text ?? []) : []));
  const isIncluded = (name: string): boolean =>
    included.some((text) => text.includes(name) || /\}(?:\.cmake)?$/.test(text));
  return new Set(
    commands
      .filter(({ name, args }) => name === "set" && args[0]?.text === "CMAKE_SYSTEM_NAME")
      .map(({ file }) => file)
      .filter(({ path }) => path.endsWith(".cmake") && !isIncluded(basename(path, ".cmake"))),
  );
}

/** A later command that the defaults may turn round, as a test of `CMAKE_CUDA_FLAGS`, cut up or hide. */
export function testOfFlags({ file, start }: Command, commands: readonly Command[]): Command | undefined {
  const defaults = allDefaults(commands);
  const spelledOut = withNameSpelledOut(commands);
  const holders = holdersOfFlags(spelledOut);
  const isTurned = ({ text }: Argument, index: number, args: readonly Argument[]): boolean => {
    const readsFlags = [text, ...variablesIn(text)].some((name) => holders.has(name));
    if (!readsFlags || args[index - 1]?.text === "DEFINED") return false;
    const words = args[index + 1]?.text === "MATCHES" ? args[index + 2]?.text.match(/[\w-]{2,}/g) : undefined;
    return !words || words.some((word) => defaults.includes(word));
  };
  const readEarlier = memo(toolchainsByBuild, commands, () => toolchainFiles(commands));
  const mayRunLater = (each: Command): boolean =>
    (each.file === file ? each.start > start : !readEarlier.has(each.file)) ||
    each.blocks.some(([opening]) => /^(?:macro|function)$/.test(opening?.name ?? ""));
  return spelledOut.find(
    (each) =>
      mayRunLater(each) &&
      (/^(?:else)?if$/.test(each.name)
        ? each.args.some(isTurned)
        : measures(each, holders) ||
          cutsDefaults(each, commands) ||
          findsDefaults(each, commands) ||
          setsElsewhere(each) ||
          needsEmptyFlags(each) ||
          gluesFlags(each, holders, commands) ||
          usesSplitFlags(each)),
  );
}
