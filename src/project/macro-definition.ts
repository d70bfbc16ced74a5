import type { Directive } from "../syntax/directives.ts";
import type { Lexeme } from "../syntax/lexer.ts";
import type { Place, Span } from "../syntax/place.ts";
import type { SourceFile } from "../syntax/source-file.ts";
import { spell, splitAtCommas, type Token } from "../syntax/tokens.ts";

/** One `#define`. */
export class MacroDefinition implements Place {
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

  /** `parameters` is `undefined` for an object-like macro. */
  read(): { parameters: readonly string[] | undefined; body: readonly Token[] } {
    const [name, ...rest] = this.directive.tokens;
    if (rest[0]?.text !== "(" || rest[0].start !== name?.end) return { parameters: undefined, body: rest };
    const close = rest.findIndex(({ text }) => text === ")");
    const parameters = splitAtCommas(rest.slice(1, close)).map(([first]) =>
      first?.text === "..." ? "__VA_ARGS__" : (first?.text ?? ""),
    );
    return { parameters, body: rest.slice(close + 1) };
  }

  get body(): readonly Token[] {
    return this.read().body;
  }

  /** The body with the arguments put in. `undefined` if it pastes or quotes tokens. */
  substitute(args: readonly Lexeme[]): string | undefined {
    const { parameters = [], body } = this.read();
    if (body.some(({ text }) => text === "#" || text === "##" || text === "__VA_ARGS__")) return undefined;
    const values = splitAtCommas(args, { angles: false }).map(spell);
    return spell(body.map((token) => ({ ...token, text: values[parameters.indexOf(token.text)] ?? token.text })));
  }
}
