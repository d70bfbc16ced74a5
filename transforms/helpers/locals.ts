// The declarations of parameters and local names, read from a function's tokens in all its #if branches.
import {
  BUILTIN_TYPES,
  type FunctionDeclaration,
  isKeyword,
  memo,
  openingBracket,
  skipGroup,
  type Token,
} from "../../src/unstable.ts";

const BEFORE_OPERAND = /^(?:return|throw|case|co_return|->|[-+*/%&|^!~?.[]|&&|\|\||<<|[-+*/%&|^!=<>]?=)$/;
const AFTER_OPERAND = /^(?:->|[-+*/%&|^?.\]]|&&|\|\||<<|[!=<>]=)$/;

/** Whether `a * b`, with `a` at `first` and `b` at `last`, stands in an expression or starts with a variable. */
function isProduct(tokens: readonly Token[], first: number, last: number): boolean {
  let start = first;
  while (tokens[start - 1]?.text === "::" && tokens[start - 2]?.kind === "word") start -= 2;
  if (BEFORE_OPERAND.test(tokens[start - 1]?.text ?? "") || AFTER_OPERAND.test(tokens[last + 1]?.text ?? ""))
    return true;
  const isVariable = (at: number): boolean =>
    BUILTIN_TYPES.has(tokens[at - 1]?.text ?? "") && tokens[startOfStatement(tokens, at)]?.text !== "typedef";
  const isArgument = /^[(,]$/.test(tokens[start - 1]?.text ?? "");
  return isArgument && tokens.some(({ text }, at) => at < start && text === tokens[first]?.text && isVariable(at));
}

/** Whether the word at `index` follows a type, as the name in a declaration does. */
export function declaresAt(tokens: readonly Token[], index: number): boolean {
  let before = index - 1;
  while (/^(?:\*|&&?|\.\.\.)$/.test(tokens[before]?.text ?? "")) before--;
  const previous = tokens[before];
  if (previous?.kind !== "word") return previous?.text === ">" && /^[=;,{[)]$/.test(tokens[index + 1]?.text ?? "");
  if (/^(?:return|else|case|new|delete|throw|goto|sizeof|do|template|typename)$/.test(previous.text)) return false;
  if (before === index - 1 || isKeyword(previous.text)) return true;
  // `a * f(x)` is a product too.
  return tokens[index + 1]?.text !== "(" && !isProduct(tokens, before, index);
}

export interface Local {
  readonly name: Token;
  /** The specifiers, and what stands between them and this name. */
  readonly type: readonly Token[];
  /** From after the name to the end of its initialiser. */
  readonly rest: readonly Token[];
}

/** Where the statement or parameter starts that holds the token at `index`. */
export function startOfStatement(tokens: readonly Token[], index: number): number {
  let at = index - 1;
  for (; at >= 0; at--) {
    const { kind, text } = tokens[at] as Token;
    if (kind === "directive" || /^[;{(:]$/.test(text)) break;
    const open = /^[)\]}]$/.test(text) ? openingBracket(tokens, at) : at;
    const endsHead = /^(?:if|for|while)$/.test(tokens[open - 1]?.text ?? "") && text === ")";
    if (endsHead || (text === "}" && !/^[,;]$/.test(tokens[at + 1]?.text ?? ""))) break;
    at = open;
  }
  return Math.max(at, -1) + 1;
}

const MAY_BE_IN_TYPE = /^(?:\w+|::|[*&<([]|&&|\.\.\.)$/;

const mayBeDeclarator = (tokens: readonly Token[], at: number): boolean =>
  tokens[at]?.kind === "word" &&
  !isKeyword(tokens[at].text) &&
  /^[=;,()[{:]$/.test(tokens[at + 1]?.text ?? "") &&
  tokens[at - 1]?.text !== "::";

/** The declarators of one statement or parameter list. */
function localsFrom(tokens: readonly Token[], start: number): Local[] {
  const parts: number[][] = [[]];
  for (let at = start; at < tokens.length && !/^[;)}:]$/.test(tokens[at]?.text ?? ""); at = skipGroup(tokens, at))
    if (tokens[at]?.text === ",") parts.push([]);
    else parts.at(-1)?.push(at);
  let specifiers: Token[] | undefined;
  return parts.flatMap((part) => {
    const at = part.find((each) => mayBeDeclarator(tokens, each));
    if (at === undefined || !part.every((each) => each >= at || MAY_BE_IN_TYPE.test(tokens[each]?.text ?? "")))
      return [];
    const own = tokens.slice(part[0], at);
    const hasType = declaresAt(tokens, at) || (tokens[at - 1]?.text === ">" && tokens[at + 1]?.text === "(");
    const type = hasType && own[0]?.text !== "*" ? own : specifiers && [...specifiers, ...own];
    if (type === own) specifiers = own.slice(0, own.findLastIndex(({ text }) => !/^[*&]+$/.test(text)) + 1);
    const last = part.at(-1) as number;
    // The range of a loop is its variable's initialiser.
    const end = skipGroup(tokens, last);
    const range = tokens[end]?.text === ":" ? tokens.findIndex(({ text }, next) => next > end && text === ")") : end;
    return type ? [{ name: tokens[at] as Token, type, rest: tokens.slice(at + 1, range) }] : [];
  });
}

/** Every declaration of the name among a function's tokens, in whichever block. */
export function localsNamed(tokens: readonly Token[], name: string): Local[] {
  const starts = new Set<number>();
  for (const [index, { text }] of tokens.entries())
    if (text === name && mayBeDeclarator(tokens, index)) starts.add(startOfStatement(tokens, index));
  return [...starts].flatMap((start) => localsFrom(tokens, start)).filter((local) => local.name.text === name);
}

const localsByName = new WeakMap<FunctionDeclaration, Map<string, Local[]>>();
/** Tokens are large, and questions about one function come in a row, so only the latest function's are kept. */
let latest: { owner: FunctionDeclaration; tokens: Token[] } | undefined;

function tokensOf(owner: FunctionDeclaration): Token[] {
  if (latest?.owner !== owner)
    latest = { owner, tokens: owner.file.tokensIn({ start: owner.outline.parameterList.start, end: owner.end }) };
  return latest.tokens;
}

/** The declarations of a word in its function, up to the word itself. */
export function localsFor({ file, start, end, text }: Token): Local[] {
  const owner = file.functionAt(start);
  if (!owner || end <= owner.outline.parameterList.start) return [];
  const { parameterList } = owner.outline;
  const known = memo(localsByName, owner, () => new Map());
  const locals =
    end <= parameterList.end
      ? localsNamed(file.tokensIn(parameterList), text)
      : memo(known, text, () => localsNamed(tokensOf(owner), text));
  return locals.filter(({ name }) => name.start < end);
}

/** Whether a declaration of the word surely covers it: its block is still open there. */
export function isLocal(word: Token): boolean {
  const signatureEnd = word.file.functionAt(word.start)?.outline.signatureEnd ?? 0;
  return localsFor(word).some(({ name }) => {
    let [depth, parentheses, isInHead] = [0, 0, false];
    for (const { text } of word.file.tokensIn({ start: name.start, end: word.start })) {
      if (text === "{") depth++;
      else if (text === "}" && --depth < 0) return false;
      else if (text === "(") parentheses++;
      else if (text === ")" && --parentheses < 0) isInHead = name.start > signatureEnd;
      // What the head of a loop or a lambda declares ends with its body.
      if (isInHead && depth === 0 && (text === "}" || text === ";")) return false;
    }
    return true;
  });
}
