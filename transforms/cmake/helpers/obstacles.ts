// Why a command cannot get a twin for clang.
import type { FindingDetails } from "../../../src/unstable.ts";
import { assignmentOf, IS_CLANG, variablesIn, withSources } from "./flag-flow.ts";
import { type Command, isOneCommand } from "./grammar.ts";
import { mathFlagIn } from "./host-flags.ts";
import { type ItemReaders, noticesTwin } from "./item-readers.ts";
import { isJoined, isSeparated, mayHoldCommas, searchFor } from "./other-readers.ts";
import { type Rewriting, UNDO_EXACT_SQRT } from "./rewrite-flags.ts";

const TAKES_LIST = /^(?:-X(?:compiler|ptxas|linker)|--(?:compiler|ptxas|linker)-options)\b/;

export interface Build {
  readonly commands: readonly Command[];
  /** The variables that a command hands to nvcc itself or to another program. */
  readonly forPrograms: ReadonlySet<string>;
  /** The variables that end up in options for the C++ compiler or the linker. */
  readonly forHost: ReadonlySet<string>;
  /** Whether some command reads `CMAKE_MATCH_1` or its kin. */
  readonly readsMatches: boolean;
  /** Whether some command reads those of another file, or of its caller. */
  readonly inheritsMatches: boolean;
  /** The variables that the program gets as the text of a macro or of a generated source. */
  readonly inDefinitions: ReadonlySet<string>;
  /** By variable, a command that uses its value for something else than CUDA's flags. */
  readonly otherReaders: ReadonlyMap<string, Command>;
  /** Whether a program gets the compile options of a target. */
  readonly handsOnOptions: boolean;
  readonly itemReaders: ItemReaders;
}

/** Whether the project gives the variable a value of `-arch` that clang lacks, such as `compute_80` or `all`, or more flags. */
function mayHoldOtherThanGpu(name: string, commands: readonly Command[]): boolean {
  const sources = withSources([name], commands);
  return commands.some((command) => {
    const { variable = "", values = [] } = assignmentOf(command) ?? {};
    return sources.has(variable) && values.some(({ text }) => /compute_|lto_|\ball\b|(?:^|\s)-/.test(text));
  });
}

export function obstacleTo(
  command: Command,
  { text, undecided, gpuVariables, unread, parted, dangling, shared, replaced }: Rewriting,
  { commands, forPrograms, inDefinitions, otherReaders, handsOnOptions, itemReaders }: Build,
): (FindingDetails & { because: string }) | undefined {
  const { variable = "" } = assignmentOf(command) ?? {};
  if (forPrograms.has(variable))
    return {
      because: `a command that runs nvcc or another program reads ${variable} too`,
      reason: "shared-variable",
      help: "Give that command a variable of its own, and migrate again.",
    };
  if (handsOnOptions && !variable.startsWith("CMAKE_CUDA_FLAGS"))
    return {
      because: "a command hands a target's compile options to nvcc itself or to another program",
      reason: "shared-variable",
      help: "Give that command flags of its own, and migrate again.",
    };
  if (inDefinitions.has(variable) && !variable.startsWith("CMAKE_CUDA_FLAGS"))
    return {
      because: `the program gets ${variable} as text too`,
      reason: "shared-variable",
      help: "Give that definition or file a variable of its own, and migrate again.",
    };
  const [open] = [...undecided, ...gpuVariables.filter((name) => mayHoldOtherThanGpu(name, commands))];
  if (open)
    return {
      because: `clang's flags for ${open} depend on its value`,
      reason: "variable-value",
      help: "clangify build needs no change here. For CMake with clang alone, name GPUs in CMAKE_CUDA_ARCHITECTURES, write any other option with each of its values under an if, and migrate again.",
    };
  if (unread[0])
    return {
      because: `${unread[0]} stands inside $<IF:…>`,
      reason: "generator-expression",
      help: "Write each alternative as $<CONDITION:FLAGS>, and migrate again.",
    };
  if (parted[0])
    return {
      because: `${parted[0]} stands under another condition than its value`,
      reason: "generator-expression",
      help: `Write each value with its option, as $<CONDITION:${parted[0]}=VALUE>, and migrate again.`,
    };
  if (dangling)
    return {
      because: `the value of ${dangling} stands in another command`,
      reason: "split-option",
      help: `Write ${dangling}=VALUE in one command, and migrate again.`,
    };
  if (shared[0])
    return {
      because: `the C++ compiler may get ${shared[0]} too, and would refuse clang's flags for it`,
      reason: "shared-option",
      help: `Pass it as the compile option $<$<COMPILE_LANGUAGE:CUDA>:${shared[0]}>, and migrate again.`,
    };
  const list = replaced
    .filter((option) => TAKES_LIST.test(option))
    .flatMap(variablesIn)
    .find((name) => mayHoldCommas(name, commands));
  if (list)
    return {
      because: `clang would not split ${list} at its commas`,
      reason: "comma-list",
      help: `Give clang the items one by one under if(${IS_CLANG}).`,
    };
  const [math] = replaced
    .filter((option) => /^(?:-Xcompiler|--compiler-options)\b/.test(option))
    .flatMap(variablesIn)
    .flatMap((name) => mathFlagIn(name, commands) ?? []);
  if (math)
    return {
      because: `clang would apply the ${math} in their variable to device code too`,
      reason: "host-flag",
      help: `Keep it out of that variable, write -Xcompiler=${math} here, and migrate again.`,
    };
  const search = searchFor(replaced, commands);
  if (search)
    return {
      because: "another command looks for one of them by its name",
      reason: "searched-flag",
      help: "Add the flag under an if instead of searching for it, and migrate again.",
      related: [{ at: search, message: "it would not find clang's flag" }],
    };
  const counter = noticesTwin(command, text, itemReaders);
  if (counter)
    return {
      because: `another command depends on the number of items in ${variable}`,
      reason: "counted-flags",
      help: `Give clang its own under if(${IS_CLANG}), and make that command suit both: clangify flags -- nvcc FLAGS prints them.`,
      related: [{ at: counter, message: "clang's flags would give it another number" }],
    };
  const reader = otherReaders.get(variable);
  if (reader)
    return {
      because: `another command uses ${variable} too, and may not take clang's`,
      reason: "shared-variable",
      help: "Give that command a variable of its own, and migrate again.",
      related: [{ at: reader, message: "used here" }],
    };
  // Brackets expand no variable.
  const losesVariable = text.includes(UNDO_EXACT_SQRT) && command.args.some(({ form }) => form === "bracket");
  if (
    !isOneCommand(text, command.file) ||
    losesVariable ||
    (text.includes("SHELL:") && (isSeparated(variable, commands) || isJoined(variable, commands)))
  )
    return {
      because: "their quoting is too intricate to rewrite",
      reason: "quoting",
      help: `Give clang its own under if(${IS_CLANG}): clangify flags -- nvcc FLAGS prints them.`,
    };
  return undefined;
}
