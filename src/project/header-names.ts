// Expands the macros of an `#include` line, once for each choice among their definitions.
import { memo } from "../memo.ts";
import type { MacroDefinition } from "./macro-definition.ts";
import type { MacroTable } from "./macros.ts";

const MOST_CHOICES = 256;
const MOST_STEPS = 256;
/** Pasting can double an argument at each step. */
const LONGEST_ARGUMENTS = 4096;

/** The definition that each macro has in one expansion. */
type Choices = ReadonlyMap<string, MacroDefinition>;

/** The arguments in the brackets at `open`, and the index of the closing one. */
function argumentsAt(words: readonly string[], open: number): { args: string[][]; close: number } | undefined {
  if (words[open] !== "(") return undefined;
  const args: string[][] = [[]];
  for (let close = open + 1, depth = 0; close < words.length; close++) {
    const word = words[close] as string;
    if (depth === 0 && word === ")") return { args, close };
    depth += Number(word === "(") - Number(word === ")");
    if (depth === 0 && word === ",") args.push([]);
    else args.at(-1)?.push(word);
  }
  return undefined;
}

class Expansion {
  /** The first macro with several definitions that the choices leave open. */
  undecided: string | undefined;
  #steps = 0;

  constructor(
    private readonly macros: MacroTable,
    private readonly choices: Choices,
  ) {}

  expand(words: readonly string[], active: readonly string[] = []): string[] {
    const output: string[] = [];
    for (let index = 0; index < words.length; index++) {
      const name = words[index] as string;
      const definition = active.includes(name) ? undefined : this.definitionOf(name);
      const takesArguments = definition?.read().parameters !== undefined;
      const call = takesArguments ? argumentsAt(words, index + 1) : { args: [], close: index };
      if (!definition || !call || this.#steps++ > MOST_STEPS || call.args.join().length > LONGEST_ARGUMENTS) {
        output.push(name);
        continue;
      }
      const result = this.expand(this.substitute(definition, call.args, active), [...active, name]);
      // The result may end with a macro whose arguments follow, as after `#define HEADER QUOTE`.
      const rest = words.slice(call.close + 1);
      if (rest[0] === "(")
        return [...output, ...result.slice(0, -1), ...this.expand([...result.slice(-1), ...rest], active)];
      output.push(...result);
      index = call.close;
    }
    return output;
  }

  private definitionOf(name: string): MacroDefinition | undefined {
    const definitions = this.macros.definitionsOf(name);
    if (definitions.length > 1 && !this.choices.has(name)) this.undecided ??= name;
    return this.choices.get(name) ?? definitions[0];
  }

  private substitute(definition: MacroDefinition, args: readonly string[][], active: readonly string[]): string[] {
    const { parameters = [], body } = definition.read();
    const output: string[] = [];
    for (const [index, { text }] of body.entries()) {
      if (text === "#" || text === "##") continue;
      const [before, after] = [body[index - 1]?.text, body[index + 1]?.text];
      const given = args[parameters.indexOf(text)];
      const isVerbatim = before === "#" || before === "##" || after === "##";
      const words = given && !isVerbatim ? this.expand(given, active) : (given ?? [text]);
      if (before === "#") output.push(`"${words.join("")}"`);
      else if (before === "##") output.push((output.pop() ?? "") + (words[0] ?? ""), ...words.slice(1));
      else output.push(...words);
    }
    return output;
  }
}

function expansionsOf(words: readonly string[], macros: MacroTable): string[] {
  const texts = new Set<string>();
  const pending: Choices[] = [new Map()];
  for (const choices of pending) {
    const expansion = new Expansion(macros, choices);
    texts.add(expansion.expand(words).join(""));
    const name = expansion.undecided;
    if (name && pending.length < MOST_CHOICES)
      for (const each of macros.definitionsOf(name)) pending.push(new Map([...choices, [name, each]]));
  }
  return [...texts];
}

const known = new WeakMap<MacroTable, Map<string, readonly string[]>>();

/** The texts that the words may expand to. A name that the project does not define stays. */
export function headerNames(words: readonly string[], macros: MacroTable): readonly string[] {
  const byLine = memo(known, macros, () => new Map<string, readonly string[]>());
  return memo(byLine, words.join(" "), () => expansionsOf(words, macros));
}
