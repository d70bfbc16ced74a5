// Reads CMake code by the grammar of cmake-language(7).
import type { Place, SourceFile } from "../../../src/unstable.ts";

export interface Argument extends Place {
  readonly form: "quoted" | "unquoted" | "bracket" | "parenthesis";
  /** As written, without the quotes or brackets around it. */
  readonly text: string;
}

export interface Command extends Place {
  /** In lower case. */
  readonly name: string;
  readonly args: readonly Argument[];
  /** For each block that is open around it, the commands that have opened and continued that block. */
  readonly blocks: readonly (readonly Command[])[];
}

interface Reading {
  readonly commands: Command[];
  readonly fault?: Place;
}

const BRACKET = String.raw`\[(=*)\[[\s\S]*?\]\1\]`;
const SPACE = new RegExp(String.raw`(?:\s+|#${BRACKET}|#.*|^\xef\xbb\xbf)*`, "y");
const NAME = /([A-Za-z_]\w*)[ \t]*\(/y;
/** In a file that `configure_file` fills in, such as `@PACKAGE_INIT@`. */
const PLACEHOLDER = /@\w+@/y;
const FORMS = [
  ["parenthesis", /[()]/y],
  ["bracket", new RegExp(BRACKET, "y")],
  ["quoted", /"(?:\\[\s\S]|[^"\\])*"/y],
  // The manual's legacy forms: quotes and $(NAME) inside an unquoted argument.
  ["unquoted", /(?:\\.|\$\(\w*\)|[^\s()#"\\])(?:\\.|\$\(\w*\)|"(?:\\.|[^"\\\n()#])*"|[^\s()#"\\])*/y],
] as const;

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

const afterSpace = (text: string, offset: number): number => offset + (matchAt(SPACE, text, offset)?.[0].length ?? 0);

function argumentAt(text: string, file: SourceFile, start: number): Argument | undefined {
  for (const [form, pattern] of FORMS) {
    const [written, equals = ""] = matchAt(pattern, text, start) ?? [];
    if (written === undefined) continue;
    const margin = form === "quoted" ? 1 : form === "bracket" ? equals.length + 2 : 0;
    return { file, start, end: start + written.length, form, text: written.slice(margin, written.length - margin) };
  }
  return undefined;
}

/** Whether the text is one command with all its quotes and parentheses closed. */
export function isOneCommand(text: string, file: SourceFile): boolean {
  const { commands, fault } = commandsIn(text, file);
  return commands.length === 1 && !fault;
}

/** The first command of a text that is to be written into the file. */
export const commandOf = (text: string, file: SourceFile): Command | undefined => commandsIn(text, file).commands[0];

/** The commands, and the place where the file stops being CMake if it does. */
export const readCommands = (file: SourceFile): Reading => commandsIn(file.text, file);

function commandsIn(text: string, file: SourceFile): Reading {
  const commands: Command[] = [];
  let blocks: (readonly Command[])[] = [];
  for (let start = afterSpace(text, 0); start < text.length; ) {
    const placeholder = matchAt(PLACEHOLDER, text, start);
    if (placeholder) {
      start = afterSpace(text, start + placeholder[0].length);
      continue;
    }
    const head = matchAt(NAME, text, start);
    const args: Argument[] = [];
    let end = start + (head?.[0].length ?? 0);
    for (let depth = 1; head && depth > 0; ) {
      const argument = argumentAt(text, file, afterSpace(text, end));
      if (!argument) return { commands, fault: file.place({ start, end }) };
      if (argument.form === "parenthesis") depth += argument.text === "(" ? 1 : -1;
      if (depth > 0) args.push(argument);
      end = argument.end;
    }
    if (!head) return { commands, fault: file.place({ start, end }) };
    const name = (head[1] as string).toLowerCase();
    if (/^end(?:if|foreach|while|function|macro|block)$/.test(name)) blocks = blocks.slice(0, -1);
    const command = { file, start, end, name, args, blocks };
    commands.push(command);
    if (/^(?:if|foreach|while|function|macro|block)$/.test(name)) blocks = [...blocks, [command]];
    if (/^else(?:if)?$/.test(name)) blocks = [...blocks.slice(0, -1), [...(blocks.at(-1) ?? []), command]];
    start = afterSpace(text, end);
  }
  return { commands };
}
