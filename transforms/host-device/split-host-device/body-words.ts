import {
  type Branch,
  chevronsAt,
  closingAngle,
  closingBracket,
  type FunctionDeclaration,
  isKeyword,
  type PassView,
  splitAtCommas,
  type Token,
} from "../../../src/unstable.ts";
import { declaresAt, isLocal, localsFor } from "../../helpers/locals.ts";

/** A word of a function's body or initialisers, or of a macro that it uses. */
export interface BodyWord {
  readonly name: string;
  /** In the function itself: for a word of a macro, the macro's name. */
  readonly token: Token;
  readonly branch: Branch | undefined;
  readonly isCalled: boolean;
  /** Of a call, unless a macro or a pack may stand for several. */
  readonly argumentCount?: number | undefined;
  /** The word before `::`, `.` or `->`, or "?" if something else stands there. */
  readonly after: { readonly operator: string; readonly owner: string } | undefined;
  /** A parameter, a template parameter or a local variable. */
  readonly isLocal: boolean;
}

export const LAUNCH = "<<<";
const TELLING_KEYWORDS = new Set(["throw", "try", "static_assert", "__shared__"]);

type Word = Omit<BodyWord, "token" | "branch">;

function wordAt(tokens: readonly Token[], index: number, locals: ReadonlySet<string>): Word | undefined {
  const { kind, text } = tokens[index] as Token;
  if (chevronsAt(tokens, index)) return { name: LAUNCH, isCalled: false, after: undefined, isLocal: false };
  if (kind !== "word" || (isKeyword(text) && !TELLING_KEYWORDS.has(text))) return undefined;
  const before = tokens[index - 1]?.text === "template" ? index - 2 : index - 1;
  const operator = tokens[before]?.text ?? "";
  const owner = tokens[before - 1];
  const after = /^(?:::|\.|->)$/.test(operator)
    ? { operator, owner: owner?.kind === "word" ? owner.text : "?" }
    : undefined;
  const next = tokens[index + 1]?.text === "<" ? closingAngle(tokens, index + 1) + 1 : index + 1;
  const isCalled = next > 0 && tokens[next]?.text === "(" && !declaresAt(tokens, index);
  const inside = isCalled ? tokens.slice(next + 1, closingBracket(tokens, next)) : [];
  const isCountable =
    isCalled && !inside.some(({ text, file }) => /^(?:\.\.\.|<|__VA_ARGS__)$/.test(text) || file.shapes(text));
  const argumentCount = isCountable ? splitAtCommas(inside).length : undefined;
  return { name: text, isCalled, argumentCount, after, isLocal: !after && locals.has(text) };
}

function localsAmong(tokens: readonly Token[]): string[] {
  return tokens
    .filter(({ kind }, index) => kind === "word" && declaresAt(tokens, index) && tokens[index + 1]?.text !== "::")
    .map(({ text }) => text);
}

/** The words that a macro may expand to, through its definitions for the pass and the macros that they use. */
function expansionWords(name: string, view: PassView): Word[] {
  const words: Word[] = [];
  const names = new Set([name]);
  for (const each of names)
    for (const definition of view.definitionsOf(each)) {
      const { parameters = [], body } = definition.read();
      const locals = new Set([...parameters, ...localsAmong(body)]);
      for (const word of body.flatMap((_, index) => wordAt(body, index, locals) ?? [])) {
        if (word.isLocal) continue;
        words.push(word);
        names.add(word.name);
      }
    }
  return words;
}

export function bodyWords(definition: FunctionDeclaration, end: number, view: PassView): BodyWord[] {
  const { file, outline, parameters, templateParameters } = definition;
  const tokens = file.tokensIn({ start: outline.signatureEnd, end }).filter(({ kind }) => kind !== "directive");
  const locals = new Set([
    ...templateParameters,
    ...parameters.map(({ name }) => name?.text ?? ""),
    ...localsAmong(tokens),
  ]);
  const expansions = new Map<string, Word[]>();
  const words: BodyWord[] = [];
  for (const [index, token] of tokens.entries()) {
    const found = wordAt(tokens, index, locals);
    if (!found) continue;
    // A variable of a block that has ended hides no function.
    const isPastIt = found.isLocal && found.isCalled && localsFor(token).length > 0 && !isLocal(token);
    const word = isPastIt ? { ...found, isLocal: false } : found;
    const isMacro =
      !word.isLocal && (file.shapes(word.name)?.takesArguments === false || (word.isCalled && file.shapes(word.name)));
    if (isMacro && !expansions.has(word.name)) expansions.set(word.name, expansionWords(word.name, view));
    const branch = file.branchAt(token.start);
    for (const each of [word, ...((isMacro && expansions.get(word.name)) || [])])
      words.push({ ...each, token, branch });
  }
  return words;
}
