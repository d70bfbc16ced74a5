import { assignmentOf, assignmentsIn, knowsCompiler, variablesIn, variablesOf } from "./flag-flow.ts";
import { type Argument, type Command, commandOf } from "./grammar.ts";
import { forClang } from "./rewrite-flags.ts";

export interface ItemReaders {
  /** By variable, a command that counts its items or picks one by its position. */
  readonly counting: ReadonlyMap<string, Command>;
  /** By variable, a command that fails or takes another branch if it is empty. */
  readonly needingOne: ReadonlyMap<string, Command>;
  readonly assignments: ReadonlyMap<string, readonly Command[]>;
}

const BY_POSITION = /^(?:GET|LENGTH|SUBLIST|INSERT|REMOVE_AT|POP_\w+)$/;
const ONLY_VARIABLE = /^\$\{[\w.+-]+\}$/;

/** The variable that is the whole of an unquoted argument, which then becomes one argument for each item. */
const spreadIn = (argument: Argument | undefined): string[] =>
  argument?.form === "unquoted" && ONLY_VARIABLE.test(argument.text) ? variablesIn(argument.text) : [];

function countedBy({ name, args }: Command): string[] {
  if (name === "list") return BY_POSITION.test(args[0]?.text ?? "") ? [args[1]?.text ?? ""] : [];
  // These take names and values in pairs.
  const takesPairs = /^set_\w+_properties$/.test(name);
  return takesPairs ? args.flatMap(({ text }, at) => (text.startsWith("COMPILE_") ? spreadIn(args[at + 1]) : [])) : [];
}

function neededBy({ name, args }: Command): string[] {
  if (/^(?:(?:else)?if|while)$/.test(name)) return args.flatMap(({ text }) => [text, ...variablesIn(text)]);
  const needsInput = name === "string" && !/^(?:APPEND|PREPEND|CONCAT|JOIN)$/.test(args[0]?.text ?? "");
  return needsInput ? args.flatMap(spreadIn) : [];
}

/** The tests that do more than pass a variable on if it has a value, as in `if(F) add_compile_options(${F}) endif()`. */
function decisiveTests(commands: readonly Command[]): ReadonlySet<Command | undefined> {
  const decisive = commands.flatMap(({ args, blocks }) =>
    blocks.flatMap((block) => {
      const [word, more] = block[0]?.args ?? [];
      return block.length === 1 && !more && variablesOf(args).includes(word?.text ?? "") ? [] : block;
    }),
  );
  return new Set(decisive);
}

export function itemReadersIn(commands: readonly Command[]): ItemReaders {
  const decisive = decisiveTests(commands);
  const readers = commands.filter((each) => !knowsCompiler(each) && (each.name !== "if" || decisive.has(each)));
  const byVariable = (read: (command: Command) => string[]): Map<string, Command> =>
    new Map(readers.flatMap((each) => read(each).map((name) => [name, each] as const)));
  return { counting: byVariable(countedBy), needingOne: byVariable(neededBy), assignments: assignmentsIn(commands) };
}

const valuesOf = (command: Command | undefined): readonly Argument[] =>
  (command && assignmentOf(command)?.values) ?? [];

const countOf = (command: Command | undefined): number =>
  valuesOf(command)
    .flatMap(({ text }) => text.split(";"))
    .filter(Boolean).length;

/** Whether `other` runs whenever `command` does, and leaves clang a value that `command` does not replace. */
function fillsBeside(other: Command, command: Command): boolean {
  const isBeside = other.file === command.file && other.blocks.every((block, at) => block === command.blocks[at]);
  if (!isBeside || (command.name === "set" && other.start < command.start)) return false;
  const twin = forClang({ command: other, args: valuesOf(other), form: "list", isForCuda: true });
  return countOf(twin ? commandOf(twin.text, other.file) : other) > 0;
}

/** A command that would notice if clang got `twin` in place of the assignment. */
export function noticesTwin(command: Command, twin: string, readers: ItemReaders): Command | undefined {
  const { variable = "" } = assignmentOf(command) ?? {};
  // clang's defaults fill CMake's own.
  if (variable === "" || variable === "CMAKE_CUDA_FLAGS") return undefined;
  const count = countOf(commandOf(twin, command.file));
  const counter = readers.counting.get(variable);
  if (counter && command.name !== "string" && count !== countOf(command)) return counter;
  const reader = count === 0 ? (readers.needingOne.get(variable) ?? counter) : undefined;
  if (!reader) return undefined;
  const isEarlier = ({ file, start }: Command): boolean => file !== reader.file || start < reader.start;
  const others = readers.assignments.get(variable) ?? [];
  return others.some((each) => isEarlier(each) && fillsBeside(each, command)) ? undefined : reader;
}
