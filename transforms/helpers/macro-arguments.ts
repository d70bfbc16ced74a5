// What the project's macros may do to the spelling of their arguments, in any configuration.
import type { Project, Token } from "../../src/unstable.ts";
import { macroAround, withMacroBodies } from "./expansion.ts";
import { type Cursor, enclosingBracket } from "./places.ts";

/** Whether the macro, or one that it reaches, has a token that passes the test. */
function reaches(macro: Token, project: Project, test: (body: readonly Token[], index: number) => boolean): boolean {
  return withMacroBodies([macro], project)
    .flatMap(({ text }) => project.macros.definitionsOf(text))
    .some(({ body }) => body.some((_, index) => test(body, index)));
}

/** Whether the token opens or ends an argument of a macro that pastes. `, ##__VA_ARGS__` joins nothing. */
export function mayBePasted({ tokens, index }: Omit<Cursor, "token">, project: Project): boolean {
  const isAtEdge = /^[(,]$/.test(tokens[index - 1]?.text ?? "") || /^[),]$/.test(tokens[index + 1]?.text ?? "");
  const macro = isAtEdge ? macroAround(tokens, index) : undefined;
  return !!macro && reaches(macro, project, (body, at) => body[at]?.text === "##" && body[at - 1]?.text !== ",");
}

/** Whether a macro around the token may turn it into a string. */
export function mayBeQuoted({ tokens, index }: Omit<Cursor, "token">, project: Project): boolean {
  const quotes = (body: readonly Token[], at: number): boolean =>
    body[at]?.text === "#" && body[at + 1]?.text !== "pragma";
  for (let open = enclosingBracket(tokens, index); open > 0; open = enclosingBracket(tokens, open))
    if (tokens[open]?.text === "(" && reaches(tokens[open - 1] as Token, project, quotes)) return true;
  return false;
}
