// Loops, macros and functions may compute the name of `CMAKE_CUDA_FLAGS`.
import type { Command } from "./grammar.ts";

const NAME = "CMAKE_CUDA_FLAGS";

/** The variables that hold the name in a block: a loop's own, or the parameters that some call gives it to. */
function holdersIn(opening: Command, mentioning: readonly Command[]): string[] {
  const [first = "", ...rest] = opening.args.map(({ text }) => text);
  if (opening.name === "foreach") return rest.includes(NAME) ? [first] : [];
  if (!/^(?:macro|function)$/.test(opening.name)) return [];
  const calls = mentioning.filter(({ name }) => name === first.toLowerCase());
  return rest.filter((_, index) => calls.some(({ args }) => args[index]?.text === NAME));
}

/** Whether the variable is that of a loop over other languages. */
const skipsCuda = (variable: string, { blocks }: Command): boolean =>
  blocks.some(
    ([opening]) =>
      opening?.name === "foreach" &&
      opening.args[0]?.text === variable &&
      !opening.args.some(({ text }) => /CUDA|LISTS|\$/.test(text)),
  );

/** The commands, with the name spelled out in the text of each argument that may compute it. */
export function withNameSpelledOut(commands: readonly Command[]): Command[] {
  const mentioning: Command[] = [];
  const spelledOut = (command: Command): Command => {
    const holders = command.blocks.flatMap(([opening]) => (opening ? holdersIn(opening, mentioning) : []));
    const args = command.args.map((argument) => {
      const text = argument.text
        .replace(/\bCMAKE_\$\{(\w+)\}_FLAGS\b/g, (whole, name) => (skipsCuda(name, command) ? whole : NAME))
        .replace(/\$\{(\w+)\}(?![\w$])/g, (whole, name) => (holders.includes(name) ? NAME : whole));
      return { ...argument, text };
    });
    return args.some(({ text }, index) => text !== command.args[index]?.text) ? { ...command, args } : command;
  };
  // A call may itself compute the name, in a loop or from its own parameter.
  for (;;) {
    const all = commands.map(spelledOut);
    const found = all.filter(({ args }) => args.some(({ text }) => text === NAME));
    if (found.length === mentioning.length) return all;
    mentioning.splice(0, mentioning.length, ...found);
  }
}
