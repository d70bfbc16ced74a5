// nvcc takes the rest of the line into a `#pragma` that a macro writes. `_Pragma` ends where its string does.
import {
  anyWordOf,
  closingBracket,
  looksLikeMacro,
  memo,
  openingBracket,
  type Place,
  type Project,
  type Token,
} from "../../../src/unstable.ts";
import { mayBeQuoted } from "../../helpers/macro-arguments.ts";
import { type Cursor, cursorAt, enclosingBracket } from "../../helpers/places.ts";
import { isDisabled } from "../../helpers/token-runs.ts";

const MORE_ON_LINE = /(?:[ \t]|\\\r?\n)*[^\s\\]/y;

/** As in the source of a shader that a macro turns into a string. */
export function isQuoted(use: Place, project: Project): boolean {
  const cursor = cursorAt(use);
  return cursor !== undefined && mayBeQuoted(cursor, project);
}

/** A macro puts its arguments on one line. */
function isInArguments({ tokens, index }: Cursor): boolean {
  for (let open = enclosingBracket(tokens, index); open > 0; open = enclosingBracket(tokens, open)) {
    const { text, file } = tokens[open - 1] as Token;
    if (tokens[open]?.text === "(" && (file.shapes(text) || looksLikeMacro(text))) return true;
  }
  return false;
}

function isContinued(use: Place): boolean {
  const { file } = use;
  const name = file.codeIn(use);
  const cursor = cursorAt(use);
  const isCall = cursor?.tokens[cursor.index + 1]?.text === "(" && file.shapes(name)?.takesArguments;
  MORE_ON_LINE.lastIndex = ((isCall && cursor.tokens[closingBracket(cursor.tokens, cursor.index + 1)]) || use).end;
  return MORE_ON_LINE.test(file.code) || (cursor !== undefined && isInArguments(cursor));
}

/** The macro, and those whose expansion may end with it. */
function endingWith(writer: string, { macros }: Project): Set<string> {
  const lastName = (body: readonly Token[]): string | undefined =>
    body[body.at(-1)?.text === ")" ? openingBracket(body, body.length - 1) - 1 : body.length - 1]?.text;
  const byLastName = new Map<string | undefined, string[]>();
  for (const name of macros.expandingTo([writer]))
    for (const each of macros.definitionsOf(name)) memo(byLastName, lastName(each.read().body), () => []).push(name);
  const found = new Set([writer]);
  for (const name of found) for (const user of byLastName.get(name) ?? []) found.add(user);
  return found;
}

/** For each macro that expands to `#pragma`, the uses that more code follows on their line, or that become text. */
export function continuedUses(project: Project): ReadonlyMap<string, readonly Place[]> {
  const { files, macros } = project;
  const writers = [...macros.names].filter((name) =>
    macros.definitionsOf(name).some(({ directive }) => /^\s*#\s*define\s+\w+[\s\\]+#\s*pragma\b/.test(directive.text)),
  );
  const writersBehind = new Map<string, string[]>();
  for (const writer of writers)
    for (const name of endingWith(writer, project)) memo(writersBehind, name, () => []).push(writer);
  const anyName = anyWordOf(writersBehind.keys(), "g");
  const uses = new Map<string, Place[]>();
  for (const file of files.filter(({ text }) => text.search(anyName) >= 0))
    for (const { 0: name, index: start } of file.code.matchAll(anyName)) {
      const use = file.place({ start, end: start + name.length });
      const directive = file.directiveAt(start);
      if (directive && (directive.name !== "define" || directive.subject === name)) continue;
      if (!(isContinued(use) || isQuoted(use, project)) || isDisabled(use)) continue;
      for (const writer of writersBehind.get(name) ?? []) memo(uses, writer, () => []).push(use);
    }
  return uses;
}
