// Finds the functions whose heads may give a GPU attribute that the project's text does not show.
import { LIMITS } from "../syntax/limits.ts";
import type { FunctionDeclaration, Token } from "../syntax/model.ts";
import { skipGroup } from "../syntax/tokens.ts";
import { BUILTIN_TYPES, isKeyword, looksLikeMacro } from "../text/keywords.ts";
import type { MacroDefinition } from "./macro-definition.ts";
import type { MacroTable } from "./macros.ts";

/** What some words of a head come to, with the project's macros expanded. */
interface Yield {
  /** How many could be the return type. */
  readonly names: number;
  readonly hasBuiltinType: boolean;
  /** One of the names is pasted together, or is a macro from outside the paths. */
  readonly hasUnknownName: boolean;
  /** `__attribute__((device))`, which no rule can take apart. */
  readonly isSpelledOut: boolean;
}

const NOTHING: Yield = { names: 0, hasBuiltinType: false, hasUnknownName: false, isSpelledOut: false };
const NAME: Yield = { ...NOTHING, names: 1 };
const UNKNOWN_NAME: Yield = { ...NAME, hasUnknownName: true };
const SPELLED_OUT = /__attribute__\s*\(\([\w\s,]*\b(?:__)?(?:host|device|global)(?:__)?\b/;

function combine(parts: readonly Yield[], count: (a: number, b: number) => number): Yield {
  return {
    names: parts.reduce((all, { names }) => count(all, names), 0),
    hasBuiltinType: parts.some(({ hasBuiltinType }) => hasBuiltinType),
    hasUnknownName: parts.some(({ hasUnknownName }) => hasUnknownName),
    isSpelledOut: parts.some(({ isSpelledOut }) => isSpelledOut),
  };
}

const inRow = (parts: readonly Yield[]): Yield => combine(parts, (a, b) => a + b);

/** The words outside brackets, with only the first piece of a qualified or pasted name. */
function outerWords(body: readonly Token[]): { text: string; isPasted: boolean }[] {
  const words = [];
  for (let index = 0; index < body.length; index = skipGroup(body, index)) {
    const { kind, text } = body[index] as Token;
    const continues = body[index - 1]?.text === "##" || (index > 1 && body[index - 1]?.text === "::");
    if (kind === "word" && !continues) words.push({ text, isPasted: body[index + 1]?.text === "##" });
  }
  return words;
}

export class HiddenAttributes {
  readonly #yields = new Map<string, Yield>();

  constructor(private readonly macros: MacroTable) {}

  /** Whether a function with this word in its head needs a closer look. */
  isSuspect(word: string): boolean {
    const { hasUnknownName, isSpelledOut } = this.ofWord(word, 0);
    return hasUnknownName || isSpelledOut || word === "__attribute__";
  }

  mayBeIn({ outline, isConstructor, isDestructor, name, file, start }: FunctionDeclaration): boolean {
    if (outline.words.some((word) => this.ofWord(word, 0).isSpelledOut)) return true;
    if (outline.words.includes("__attribute__") && SPELLED_OUT.test(file.codeIn({ start, end: outline.signatureEnd })))
      return true;
    const head = file.codeIn({ start: outline.specifiersStart, end: outline.declaratorStart });
    const { names, hasBuiltinType, hasUnknownName } = inRow(
      outline.words.filter((word) => /^\w+$/.test(word) && head.includes(word)).map((word) => this.ofWord(word, 0)),
    );
    const hasType = isConstructor || isDestructor || name.startsWith("operator ") || hasBuiltinType;
    // More than one word that could be the return type means that one of them is something else.
    return hasUnknownName && names > (hasType ? 0 : 1);
  }

  private ofWord(word: string, depth: number): Yield {
    if (isKeyword(word)) return BUILTIN_TYPES.has(word) ? { ...NOTHING, hasBuiltinType: true } : NOTHING;
    if (!this.macros.shapes(word) || depth > LIMITS.macroDepth) return looksLikeMacro(word) ? UNKNOWN_NAME : NAME;
    let found = this.#yields.get(word);
    if (!found) {
      // Inside its own expansion, a macro's name is an ordinary word.
      this.#yields.set(word, NAME);
      const choices = this.macros.definitionsOf(word).map((definition) => this.ofBody(definition, depth + 1));
      found = combine(choices, Math.max);
      this.#yields.set(word, found);
    }
    return found;
  }

  private ofBody(definition: MacroDefinition, depth: number): Yield {
    const { parameters = [], body } = definition.read();
    // An argument may be any macro.
    const parts = outerWords(body).map(({ text, isPasted }) =>
      isPasted || parameters.includes(text) ? UNKNOWN_NAME : this.ofWord(text, depth),
    );
    return inRow([...parts, { ...NOTHING, isSpelledOut: SPELLED_OUT.test(definition.directive.text) }]);
  }
}
