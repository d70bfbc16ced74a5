import type { Directive, Place, SourceFile, Token } from "../syntax/model.ts";
import { spell, splitAtCommas } from "../syntax/tokens.ts";
import { FUNCTION_SUFFIXES, isKeyword } from "../text/keywords.ts";
import type { Lexeme } from "../text/lexer.ts";
import type { Span } from "../text/span.ts";

export interface MacroParts {
  /** `undefined` for an object-like macro. */
  readonly parameters: readonly string[] | undefined;
  readonly body: readonly Token[];
}

/** The tokens start with the macro's name. */
function partsOf(tokens: readonly Token[]): MacroParts {
  if (tokens[1]?.text !== "(" || tokens[1].start !== tokens[0]?.end)
    return { parameters: undefined, body: tokens.slice(1) };
  const close = tokens.findIndex(({ text }) => text === ")");
  const parameters = splitAtCommas(tokens.slice(2, close)).map((parameter) =>
    parameter[0]?.text === "..." ? "__VA_ARGS__" : (parameter[0]?.text ?? ""),
  );
  return { parameters, body: tokens.slice(Math.max(close, 0) + 1) };
}

function wordsOf(body: readonly Token[]): string[] {
  const words = new Set<string>();
  for (const { kind, text } of body) if (kind === "word") words.add(text);
  return [...words];
}

/** One `#define`. */
export class MacroDefinition implements Place {
  #parts: MacroParts | undefined;
  #words: readonly string[] | undefined;

  constructor(
    readonly directive: Directive,
    /** For a definition between `push_macro` and `pop_macro`, the only text in which it holds. */
    readonly onlyIn?: Span,
  ) {}

  get file(): SourceFile {
    return this.directive.file;
  }

  get start(): number {
    return this.directive.start;
  }

  get end(): number {
    return this.directive.end;
  }

  get name(): string {
    return this.directive.subject;
  }

  read(): MacroParts {
    this.#parts ??= partsOf(this.directive.tokens);
    return this.#parts;
  }

  get body(): readonly Token[] {
    return this.read().body;
  }

  /** The distinct words of its body. */
  get words(): readonly string[] {
    // Every macro is asked this, and few are expanded, so their tokens are not kept for it.
    this.#words ??= wordsOf((this.#parts ?? partsOf(this.directive.tokens)).body);
    return this.#words;
  }

  /** The body with the arguments put in. `undefined` if it pastes or quotes tokens. */
  substitute(args: readonly Lexeme[]): string | undefined {
    const { parameters = [], body } = this.read();
    if (body.some(({ text }) => text === "#" || text === "##" || text === "__VA_ARGS__")) return undefined;
    const values = splitAtCommas(args, { angles: false }).map(spell);
    return spell(body.map((token) => ({ ...token, text: values[parameters.indexOf(token.text)] ?? token.text })));
  }
}

interface FileMacros {
  readonly definitions: MacroDefinition[];
  readonly undefines: string[];
  /** The offsets past which other definitions may hold. */
  readonly turns: number[];
}

const macrosByFile = new WeakMap<SourceFile, FileMacros>();

export const changesMacros = ({ name, subject }: Directive): boolean =>
  name === "define" || name === "undef" || subject === "push_macro" || subject === "pop_macro";

/** What one file defines and undefines. */
export function macrosOf(file: SourceFile): FileMacros {
  const known = macrosByFile.get(file);
  if (known) return known;
  const macros: FileMacros = { definitions: [], undefines: [], turns: [] };
  const pushed = new Map<string, { start: number; end: number }>();
  for (const directive of file.directives) {
    const { name, subject } = directive;
    if (changesMacros(directive)) macros.turns.push(directive.start);
    if (subject === "push_macro" || subject === "pop_macro") {
      const macro = /"(\w+)"/.exec(directive.text)?.[1] ?? "";
      const span = pushed.get(macro);
      if (span) span.end = directive.start;
      if (subject === "push_macro") pushed.set(macro, { start: directive.start, end: file.text.length });
      else pushed.delete(macro);
    }
    if (name === "undef" && !pushed.has(subject)) macros.undefines.push(subject);
    // Projects define keywords and GPU attributes away for compilers that lack them.
    if (name === "define" && !isKeyword(subject) && !FUNCTION_SUFFIXES.has(subject) && !directive.branch?.isDisabled)
      macros.definitions.push(new MacroDefinition(directive, pushed.get(subject)));
  }
  macrosByFile.set(file, macros);
  return macros;
}
