import {
  BUILTIN_TYPES,
  CLASS_KEYS,
  FUNCTION_SUFFIXES,
  isKeyword,
  looksLikeMacro,
  OPERAND_KEYWORDS,
} from "../text/keywords.ts";
import type { Lexeme } from "../text/lexer.ts";
import { conditionalStep } from "./branch-choice.ts";
import type { Scope } from "./outline-types.ts";
import type { TokenReader } from "./token-reader.ts";
import { spell, splitAtCommas } from "./tokens.ts";

/** A possibly qualified name. All numbers here are token indexes. */
export interface QualifiedName {
  readonly first: number;
  readonly last: number;
  readonly next: number;
  readonly name: string;
  readonly templateArguments: string | undefined;
  readonly qualifier: readonly Scope[];
}

const NO_QUALIFIER: readonly Scope[] = [];

function operatorName(reader: TokenReader, keyword: number): { name: string; next: number } {
  let next = reader.text(keyword + 1) === "(" ? keyword + 3 : keyword + 2;
  const isConversion = reader.isWord(keyword + 1);
  while (!["(", ";", "{", ")", ""].includes(reader.text(next)) && (isConversion || reader.text(next) !== "<"))
    next = Math.max(reader.afterAngles(next), next + 1);
  const parts = reader.tokens.slice(keyword + 1, next).map(({ text }) => text);
  return { name: isConversion ? `operator ${parts.join(" ")}` : `operator${parts.join("")}`, next };
}

export function readName(reader: TokenReader, first: number): QualifiedName {
  let qualifier = NO_QUALIFIER;
  let last = reader.text(first) === "::" ? first + 1 : first;
  for (;;) {
    if (reader.text(last) === "template") last++;
    let name = reader.text(last);
    let afterName = last + 1;
    if (name === "~") name += reader.text(afterName++);
    else if (name === "operator") ({ name, next: afterName } = operatorName(reader, last));
    const next = reader.afterAngles(afterName);
    const templateArguments = next > afterName ? spell(reader.tokens.slice(afterName + 1, next - 1)) : undefined;
    const goesOn = reader.text(next) === "::" && (reader.isWord(next + 1) || reader.text(next + 1) === "~");
    if (!goesOn) return { first, last, next, name, templateArguments, qualifier };
    qualifier = qualifier.concat([{ name, kind: "qualifier", templateArguments }]);
    last = next + 1;
  }
}

export function templateParameterNames(tokens: readonly Lexeme[]): string[] {
  return splitAtCommas(tokens).map((parameter) => {
    const equals = parameter.findIndex(({ text }) => text === "=");
    const declared = equals < 0 ? parameter : parameter.slice(0, equals);
    // As in `int (*F)(int)`.
    const pointer = declared.findIndex(({ text }, at) => /^[*&]$/.test(text) && declared[at - 1]?.text === "(");
    if (pointer >= 0 && declared[pointer + 2]?.text === ")") return declared[pointer + 1]?.text ?? "";
    const last = declared.at(-1);
    const isNamed =
      declared.length > 1 && last?.kind === "word" && !isKeyword(last.text) && declared.at(-2)?.text !== "::";
    return isNamed ? last.text : "";
  });
}

/** Reads one declaration outside function bodies, as far as it takes to tell what is declared. */
export class DeclarationHead {
  readonly templates: string[][] = [];
  readonly words: string[] = [];
  /** The `#if`s that open inside the head and are still open. */
  openConditionals = 0;
  isCut = false;
  isInstantiation = false;
  specifiers: number;
  /** The name after `class`, `struct` or `union`, or "" if there is only the keyword. */
  className: QualifiedName | "" | undefined = undefined;
  /** The last name that was read. For a function, its own. */
  name: QualifiedName | undefined = undefined;
  /** For a function, the `(` of its parameter list. */
  parameters = -1;
  /** The token at which reading stopped. */
  index: number;

  constructor(
    private readonly reader: TokenReader,
    readonly first: number,
    private readonly hide: (first: number, last: number) => void,
  ) {
    this.index = first;
    this.readPrefix();
    this.specifiers = this.index;
    this.readToParameters();
  }

  /** Steps over directives. Once part of a declaration is read, the other branches of its `#if` repeat that part. */
  skipDirectives(): void {
    const { reader } = this;
    while (reader.at(this.index).kind === "directive") {
      let step = conditionalStep(reader.at(this.index));
      if (step === "next") {
        const first = this.index;
        for (let depth = 1; depth > 0 && ++this.index < reader.tokens.length; ) {
          step = conditionalStep(reader.at(this.index));
          if (step === "open" || step === "close") depth += step === "open" ? 1 : -1;
        }
        this.hide(first + 1, this.index - 1);
      }
      if (step) this.isCut = true;
      if (step === "open") this.openConditionals++;
      if (step === "close") this.openConditionals = Math.max(this.openConditionals - 1, 0);
      this.index++;
    }
  }

  /** Steps over one attribute, noting its word. */
  skipAttribute(): boolean {
    const { reader, index } = this;
    this.index = reader.afterAttribute(index);
    if (this.index === index) return false;
    this.words.push(reader.isWord(index) ? reader.text(index) : "[[", ...reader.keywordsAt(index));
    return true;
  }

  private readPrefix(): void {
    const { reader } = this;
    for (;;) {
      this.skipDirectives();
      const text = reader.text(this.index);
      if (text === "template" && reader.text(this.index + 1) === "<") {
        const next = reader.afterAngles(this.index + 1);
        this.templates.push(templateParameterNames(reader.tokens.slice(this.index + 2, next - 1)));
        this.index = next;
      } else if (text === "template" || (text === "extern" && reader.text(this.index + 1) === "template")) {
        this.isInstantiation = true;
        this.index++;
      } else if (text === "extern" && reader.at(this.index + 1).kind === "string") {
        this.words.push(`extern ${reader.text(this.index + 1)}`);
        this.index += 2;
      } else if (text === "[" || reader.text(reader.afterAttributes(this.index)) === "template") {
        if (!this.skipAttribute()) return;
      } else return;
    }
  }

  private readToParameters(): void {
    const { reader } = this;
    for (;;) {
      this.skipDirectives();
      if (this.skipAttribute()) continue;
      const { kind, text } = reader.at(this.index);
      if (text === "(") {
        if (this.readParenthesisedName()) return;
        this.index = reader.after(this.index);
      } else if (text === "*" || text === "&" || text === "&&" || text === "...") this.index++;
      else if (kind !== "word" && text !== "::" && text !== "~") return;
      else if (OPERAND_KEYWORDS.has(text)) {
        this.words.push(text);
        this.index = reader.afterCall(this.index);
      } else if (isKeyword(text) && text !== "operator") {
        this.words.push(text);
        if (CLASS_KEYS.has(text)) this.className = "";
        this.index++;
      } else if (this.readNameOrDeclarator()) return;
    }
  }

  /** `T (min)(T a, T b)`, which keeps a macro `min` away. */
  private readParenthesisedName(): boolean {
    const { reader } = this;
    const next = reader.after(this.index);
    if (reader.text(next) !== "(" || !reader.isWord(this.index + 1)) return false;
    const name = readName(reader, this.index + 1);
    if (name.next !== next - 1) return false;
    this.name = { ...name, first: this.index };
    this.parameters = this.index = next;
    return true;
  }

  private readNameOrDeclarator(): boolean {
    const { reader } = this;
    const name = readName(reader, this.index);
    const open = reader.afterAttributes(name.next);
    if (reader.text(open) === "(" && this.opensParameters(name, open)) {
      this.name = name;
      this.parameters = this.index = open;
      return true;
    }
    const isMacroCall = reader.text(name.next) === "(" && this.mayBeMacro(name);
    const followsClassKey = this.className === "" || (this.className && looksLikeMacro(this.className.name));
    if (followsClassKey && !isMacroCall && name.name !== "final") this.className = name;
    this.name = name;
    this.words.push(name.name);
    this.index = isMacroCall ? reader.after(name.next) : name.next;
    return false;
  }

  private mayBeMacro({ name, qualifier }: QualifiedName): boolean {
    return qualifier.length === 0 && (this.reader.shapes(name)?.takesArguments ?? looksLikeMacro(name));
  }

  private opensParameters(name: QualifiedName, open: number): boolean {
    const { reader } = this;
    const first = reader.at(open + 1);
    const after = reader.at(reader.after(open));
    if (reader.partner(open) < 0 || ["*", "&", "-", "(", "{"].includes(first.text)) return false;
    if (first.kind === "number" || first.kind === "string" || after.text === "(" || after.text === "::") return false;
    if (!this.mayBeMacro(name)) return true;
    // A macro may write the return type, or an attribute that the project does not define.
    if (after.text === "*" || after.text === "&") return false;
    if (after.kind !== "word") return true;
    if (BUILTIN_TYPES.has(after.text) || after.text === "operator") return false;
    const afterSuffix = reader.afterAttributes(reader.after(open) + Number(FUNCTION_SUFFIXES.has(after.text)));
    return after.text === "throw" || after.text === "noexcept" || !reader.isWord(afterSuffix);
  }
}
