// What code may turn into once the project's macros are expanded.
import { closingBracket, type Project, type Token } from "../../src/unstable.ts";
import { tokenRuns } from "./token-runs.ts";

/** The tokens, then those of every definition of every macro that they reach. */
export function withMacroBodies(tokens: readonly Token[], { macros }: Project): Token[] {
  const all = [...tokens];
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

function isMadeOf(name: string, pieces: Pick<ReadonlySet<string>, "has">): boolean {
  const ends = new Set([0]);
  for (const start of ends)
    for (let end = start + 1; end <= name.length; end++) if (pieces.has(name.slice(start, end))) ends.add(end);
  return ends.has(name.length);
}

interface Pasting {
  readonly at: Token;
  /** All that the use of the macro has to paste. */
  readonly pieces: ReadonlySet<string>;
}

function pastings(project: Project): Pasting[] {
  const { macros, files } = project;
  const pastes = (name: string): boolean =>
    macros.definitionsOf(name).some((each) => each.directive.text.includes("##"));
  const names = macros.expandingTo([...macros.names].filter(pastes));
  if (names.size === 0) return [];
  const pattern = new RegExp(`\\b(?:${[...names].join("|")})\\b`);
  return files
    .flatMap((file) => tokenRuns(file, pattern))
    .flatMap((tokens) =>
      tokens.flatMap((at, index) => {
        if (!names.has(at.text)) return [];
        const last = tokens[index + 1]?.text === "(" ? closingBracket(tokens, index + 1) : index;
        const reached = withMacroBodies(tokens.slice(index, last + 1), project);
        return [{ at, pieces: new Set(reached.map(({ text }) => text)) }];
      }),
    );
}

/** A use of a macro that may paste the name together from shorter words, in a unit that holds `near`. */
export function pastingOf(name: string, near: Token["file"], project: Project): Token | undefined {
  const pastes = ({ pieces }: Pasting): boolean =>
    isMadeOf(name, { has: (piece: string) => piece !== name && pieces.has(piece) });
  return project.derive(pastings).find((each) => pastes(each) && project.includes.shareAUnit(each.at.file, near))?.at;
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
