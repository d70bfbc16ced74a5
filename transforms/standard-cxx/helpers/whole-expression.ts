// Whether an expression of the syntax tree is the one that every compiler sees once macros are expanded.
import {
  asKind,
  type Diagnostic,
  isKeyword,
  lastStartingBy,
  looksLikeMacro,
  type Place,
  type Project,
  type Span,
  type Token,
} from "../../../src/unstable.ts";
import { outermost } from "../../helpers/constructors.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { cursorAt, enclosingBracket } from "../../helpers/places.ts";

const IN_ARITHMETIC = /^(?:[-+*/%&|^~!.([<]|<<|>>|::|->|##)$/;

/** Whether no macro beside the expression goes on with it, and those in it stand for arithmetic alone. */
export function keepsItsEnds(expression: Place, { macros }: Project): boolean {
  const { file, start, end } = expression;
  const neighbours = [lastStartingBy(file.tokens, start) - 1, lastStartingBy(file.tokens, end - 1) + 1];
  const [before, after] = neighbours.map((index) => file.tokens[index]);
  // One before an assignment is a statement of its own, or a pragma.
  const isOpen = (token: Token | undefined): boolean => token?.kind === "word" && !isKeyword(token.text);
  if (isOpen(after) || (isOpen(before) && /^[(,]$/.test(file.tokens[(neighbours[0] ?? 0) - 1]?.text ?? "")))
    return false;
  const names = new Set(outermost(file.tokensIn(expression)).map(({ text }) => text));
  for (const name of names)
    for (const { kind, text } of macros.definitionsOf(name).flatMap(({ body }) => outermost(body)))
      if (kind === "word") names.add(text);
      else if (!/^[\w.']/.test(text) && !IN_ARITHMETIC.test(text)) return false;
  return true;
}

/**
 * Whether the macros of `use`, whose arguments hold the expression, can neither regroup it nor give its names another
 * meaning: it stands in brackets that are no macro's, and the macros have none of its names.
 */
export function isLeftAloneByMacros(expression: Place, use: Span, { notes }: Diagnostic, project: Project): boolean {
  const { file } = expression;
  const { tokens = [], index = 0 } = cursorAt(expression) ?? {};
  const expanded = notes.map((note) => asKind(note, "macro-expansion")?.name);
  const isMacro = ({ text, start }: Token): boolean =>
    start === use.start || file.shapes(text) !== undefined || looksLikeMacro(text) || expanded.includes(text);
  const callees: Token[] = [];
  for (
    let at = enclosingBracket(tokens, index);
    (tokens[at]?.start ?? -1) > use.start;
    at = enclosingBracket(tokens, at)
  )
    callees.push((tokens[at]?.text === "(" ? tokens[at - 1] : tokens[at]) as Token);
  if (!callees[0] || isMacro(callees[0])) return false;
  const own = new Set(withMacroBodies(file.tokensIn(expression), project).map(({ text }) => text));
  const bodies = withMacroBodies(callees.filter(isMacro), project);
  // A macro may also declare a name that it is given, as a loop's does.
  const others = file.tokensIn(use).filter((_, at, all) => {
    const open = all[enclosingBracket(all, at) - 1];
    return open !== undefined && isMacro(open) && /^[,)=]$/.test(all[at + 1]?.text ?? "");
  });
  return ![...bodies, ...others].some(({ kind, text }) => kind === "word" && !isKeyword(text) && own.has(text));
}
