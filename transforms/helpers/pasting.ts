// The uses of macros that may paste a name together.
import { anyWordOf, lexFragment, memo, type Place, type Project, type SourceFile } from "../../src/unstable.ts";
import { isMadeOf, withMacroBodies } from "./expansion.ts";

interface MacroUse {
  readonly at: Place;
  /** The macro's name and arguments. */
  readonly written: string;
  readonly words: readonly string[];
}

const scans = new WeakMap<SourceFile, { readonly pattern: string; readonly uses: readonly MacroUse[] }>();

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

/** One of each spelling. */
function usesIn(file: SourceFile, macroName: RegExp): readonly MacroUse[] {
  const known = scans.get(file);
  if (known?.pattern === macroName.source) return known.uses;
  const bySpelling = new Map<string, MacroUse>();
  for (const { index: start, 0: name } of file.code.matchAll(macroName)) {
    const directive = file.directiveAt(start);
    if (directive && (directive.name !== "define" || directive.subject === name)) continue;
    const span = { start, end: endOfCall(file.code, start + name.length) };
    const written = file.codeIn(span);
    memo(bySpelling, written, () => ({
      at: file.place({ start, end: start + name.length }),
      written,
      words: [...new Set(written.match(/[A-Za-z_$][\w$]*/g))],
    }));
  }
  const uses = [...bySpelling.values()];
  scans.set(file, { pattern: macroName.source, uses });
  return uses;
}

/** Gives the uses of macros that may paste the name together from shorter words. */
function pastingFinder(project: Project): (name: string) => readonly Place[] {
  const { macros } = project;
  const pastes = (name: string): boolean =>
    macros.definitionsOf(name).some((each) => each.directive.text.includes("##"));
  const names = macros.expandingTo([...macros.names].filter(pastes));
  const macroName = anyWordOf(names, "g");
  const byWord = new Map<string, MacroUse[]>();
  for (const use of project.filesWith(names).flatMap((file) => usesIn(file, macroName)))
    for (const word of use.words) memo(byWord, word, () => []).push(use);
  const pieces = new Map<string, ReadonlySet<string>>();
  const mayMake = (name: string, { written }: MacroUse): boolean => {
    const reach = (): Set<string> => new Set(withMacroBodies(lexFragment(written), project).map(({ text }) => text));
    const own = memo(pieces, written, reach);
    return isMadeOf(name, { has: (piece) => piece !== name && own.has(piece) });
  };
  const found = new Map<string, readonly Place[]>();
  return (name) =>
    memo(found, name, () => {
      const prefixes = [...name.slice(1)].map((_, index) => name.slice(0, index + 1));
      const uses = new Set([...macros.expandingTo(prefixes)].flatMap((word) => byWord.get(word) ?? []));
      return [...uses].filter((use) => mayMake(name, use)).map(({ at }) => at);
    });
}

/** A use of a macro that may paste the name together, in a unit that holds `near`. */
export function pastingOf(name: string, near: SourceFile, project: Project): Place | undefined {
  return project
    .derive(pastingFinder)(name)
    .find(({ file }) => project.includes.shareAUnit(file, near));
}
