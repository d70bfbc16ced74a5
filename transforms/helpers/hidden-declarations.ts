// The declarations that neither the outline nor `locals.ts` reads: those that a macro writes, and unusual declarators.
import {
  closingBracket,
  isKeyword,
  memo,
  openingBracket,
  type Project,
  type SourceFile,
  type Token,
} from "../../src/unstable.ts";
import { withMacroBodies } from "./expansion.ts";
import { declaresAt, startOfStatement } from "./locals.ts";

/** A macro with its arguments, and the names that it may declare. */
export interface DeclaringUse {
  readonly macro: Token;
  readonly tokens: readonly Token[];
  readonly names: ReadonlySet<string>;
}

const wholeArguments = (tokens: readonly Token[]): string[] =>
  tokens.flatMap(({ kind, text }, index) =>
    kind === "word" && /^[(,]$/.test(tokens[index - 1]?.text ?? "") && /^[,)[=]$/.test(tokens[index + 1]?.text ?? "")
      ? text
      : [],
  );

/** What a macro and those that it reaches declare by themselves, and whether they declare a name that is passed in. */
function declaredBy(macro: Token, project: Project): { own: string[]; passed: string[]; declaresArgument: boolean } {
  const definitions = [...new Set(withMacroBodies([macro], project).map(({ text }) => text))]
    .flatMap((name) => project.macros.definitionsOf(name))
    .map((each) => each.read());
  const declared = definitions.flatMap(({ parameters = [], body }) =>
    body.flatMap(({ kind, text }, index) =>
      kind === "word" && !isKeyword(text) && declaresAt(body, index)
        ? { text, isParameter: parameters.includes(text) }
        : [],
    ),
  );
  return {
    own: declared.flatMap(({ text, isParameter }) => (isParameter ? [] : text)),
    passed: definitions.flatMap(({ body }) => wholeArguments(body)),
    declaresArgument: declared.some(({ isParameter }) => isParameter),
  };
}

const knownMacros = (): Map<string, ReturnType<typeof declaredBy>> => new Map();
const knownUses = (): Map<SourceFile, readonly DeclaringUse[]> => new Map();

export function declaringUsesIn(file: SourceFile, project: Project): readonly DeclaringUse[] {
  return memo(project.derive(knownUses), file, () =>
    file.tokens.flatMap((macro, index, all) => {
      const shape = macro.kind === "word" ? file.shapes(macro.text) : undefined;
      if (!shape || shape.role === "specifier") return [];
      const isCalled = shape.takesArguments && all[index + 1]?.text === "(";
      const tokens = all.slice(index, Math.max(isCalled ? closingBracket(all, index + 1) : 0, index) + 1);
      // One macro may be passed to another, which applies it to a list of names.
      const parts = tokens
        .filter(({ kind, text }) => kind === "word" && file.shapes(text))
        .map((each) => memo(project.derive(knownMacros), each.text, () => declaredBy(each, project)));
      const passed = parts.some(({ declaresArgument }) => declaresArgument)
        ? [...wholeArguments(tokens), ...parts.flatMap((each) => each.passed)]
        : [];
      const names = new Set([...parts.flatMap(({ own }) => own), ...passed]);
      return names.size > 0 ? { macro, tokens, names } : [];
    }),
  );
}

function endOfInitialiser(tokens: readonly Token[], from: number): number {
  let at = from;
  while (at < tokens.length && !/^[,;)\]]$/.test(tokens[at]?.text ?? ""))
    at = /^[([{]$/.test(tokens[at]?.text ?? "") ? closingBracket(tokens, at) + 1 || tokens.length : at + 1;
  return at;
}

/** What gives its type to the name at `index`, if that is `T (&name)[N]`, `auto [name] = x` or `[name = x]`. */
function typeOfUnusual(tokens: readonly Token[], index: number): readonly Token[] {
  const textAt = (at: number): string => tokens[at]?.text ?? "";
  let open = index - 1;
  while (/^(?:\*|&&?|const|__restrict(?:__)?)$/.test(textAt(open))) open--;
  if (textAt(open) === "(" && open < index - 1 && textAt(index + 1) === ")" && /^[([]$/.test(textAt(index + 2)))
    return declaresAt(tokens, open) || textAt(open - 1) === ">"
      ? tokens.slice(startOfStatement(tokens, open), open)
      : [];
  if (!/^[[,]$/.test(textAt(open))) return [];
  const own = endOfInitialiser(tokens, index + 1);
  let close = own;
  while (textAt(close) === ",") close = endOfInitialiser(tokens, close + 1);
  if (textAt(close) !== "]") return [];
  if (textAt(index + 1) === "=") return tokens.slice(index + 2, own);
  const bracket = openingBracket(tokens, close);
  const isBinding = textAt(bracket - 1) === "auto" || /^(?:&&?|const)$/.test(textAt(bracket - 1));
  return isBinding ? tokens.slice(close + 1, endOfInitialiser(tokens, close + 1)) : [];
}

/** The tokens that give the word its type, for each unusual declarator of its name earlier in its function. */
export function unusualDeclarationsOf({ file, start, text }: Token): (readonly Token[])[] {
  const owner = file.functionAt(start);
  const tokens = owner ? file.tokensIn({ start: owner.outline.parameterList.start, end: owner.end }) : [];
  return tokens
    .map((each, index) => (each.text === text && each.start < start ? typeOfUnusual(tokens, index) : []))
    .filter(({ length }) => length > 0);
}
