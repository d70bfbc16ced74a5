// What code may turn into once the project's macros are expanded.
import type { Lexeme, Project, Token } from "../../src/unstable.ts";

/** The tokens, then those of every definition of every macro that they reach. */
export function withMacroBodies<Given extends Lexeme>(
  tokens: readonly Given[],
  { macros }: Project,
): (Given | Token)[] {
  const all: (Given | Token)[] = [...tokens];
  const seen = new Set<string>();
  for (const { kind, text } of all) {
    if (kind !== "word" || seen.has(text)) continue;
    seen.add(text);
    for (const definition of macros.definitionsOf(text)) {
      const { parameters = [], body } = definition.read();
      all.push(...body.filter((token) => !parameters.includes(token.text)));
    }
  }
  return all;
}

/** Whether the code may name this, in its own words or a macro's, or by pasting tokens. */
export function mayName(tokens: readonly Token[], name: string, project: Project): boolean {
  const all = withMacroBodies(tokens, project);
  if (all.some(({ text }) => text === name)) return true;
  const pieces = new Set(all.map(({ text }) => text));
  return pieces.has("##") && isMadeOf(name, pieces);
}

export function isMadeOf(name: string, pieces: Pick<ReadonlySet<string>, "has">): boolean {
  const ends = new Set([0]);
  for (const start of ends)
    for (let end = start + 1; end <= name.length; end++) if (pieces.has(name.slice(start, end))) ends.add(end);
  return ends.has(name.length);
}

/** The innermost of the project's macros whose arguments hold the token at `index`. */
export function macroAround(tokens: readonly Token[], index: number): Token | undefined {
  for (let at = index - 1, depth = 0; at > 0 && !(depth === 0 && tokens[at]?.text === ";"); at--) {
    const { text, file } = tokens[at] as Token;
    if (text === ")") depth++;
    else if (text === "(" && depth > 0) depth--;
    else if (text === "(" && file.shapes(tokens[at - 1]?.text ?? "")?.takesArguments) return tokens[at - 1];
  }
  return undefined;
}
