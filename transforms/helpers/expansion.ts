// What code may turn into once the project's macros are expanded.
import { type Lexeme, lexFragment, memo, type Place, type Project, type Token } from "../../src/unstable.ts";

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

function isMadeOf(name: string, pieces: Pick<ReadonlySet<string>, "has">): boolean {
  const ends = new Set([0]);
  for (const start of ends)
    for (let end = start + 1; end <= name.length; end++) if (pieces.has(name.slice(start, end))) ends.add(end);
  return ends.has(name.length);
}

interface Pasting {
  readonly at: Place;
  /** All that the use of the macro has to paste. */
  readonly pieces: ReadonlySet<string>;
}

/** By each piece, the uses of macros that have it to paste. */
function pastings(project: Project): Map<string, Pasting[]> {
  const { macros, files } = project;
  const pastes = (name: string): boolean =>
    macros.definitionsOf(name).some((each) => each.directive.text.includes("##"));
  const names = macros.expandingTo([...macros.names].filter(pastes));
  const pattern = new RegExp(`\\b(?:${[...names].join("|")})\\b`, "g");
  const byPiece = new Map<string, Pasting[]>();
  for (const file of names.size > 0 ? files.filter(({ text }) => text.search(pattern) >= 0) : []) {
    const seen = new Set<string>();
    for (const { index: start, 0: name } of file.code.matchAll(pattern)) {
      const directive = file.directiveAt(start);
      if (directive && (directive.name !== "define" || directive.subject === name)) continue;
      const written = file.code.slice(start, endOfCall(file.code, start + name.length));
      if (seen.has(written)) continue;
      seen.add(written);
      const reached = withMacroBodies(lexFragment(written), project);
      const pasting = {
        at: file.place({ start, end: start + name.length }),
        pieces: new Set(reached.map(({ text }) => text)),
      };
      for (const piece of pasting.pieces) memo(byPiece, piece, () => []).push(pasting);
    }
  }
  return byPiece;
}

/** Past the arguments that follow a macro's name, if any do. */
function endOfCall(code: string, afterName: number): number {
  if (!/^[\s\\]*\(/.test(code.slice(afterName, afterName + 200))) return afterName;
  const marks = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|[()]/g;
  marks.lastIndex = afterName;
  for (let depth = 0, mark = marks.exec(code); mark; mark = marks.exec(code)) {
    depth += Number(mark[0] === "(") - Number(mark[0] === ")");
    if (depth === 0) return marks.lastIndex;
  }
  return afterName;
}

/** A use of a macro that may paste the name together from shorter words, in a unit that holds `near`. */
export function pastingOf(name: string, near: Token["file"], project: Project): Place | undefined {
  const pastes = ({ pieces }: Pasting): boolean =>
    isMadeOf(name, { has: (piece: string) => piece !== name && pieces.has(piece) });
  const byPiece = project.derive(pastings);
  const starting = [...name.slice(1)].flatMap((_, index) => byPiece.get(name.slice(0, index + 1)) ?? []);
  return starting.find((each) => project.includes.shareAUnit(each.at.file, near) && pastes(each))?.at;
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
