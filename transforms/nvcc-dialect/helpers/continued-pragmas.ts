// nvcc takes the rest of the line into a `#pragma` that a macro writes. `_Pragma` ends where its string does.
import { anyWordOf, memo, type Place, type Project } from "../../../src/unstable.ts";
import { mayBeQuoted } from "../../helpers/macro-arguments.ts";
import { cursorAt } from "../../helpers/places.ts";
import { isDisabled } from "../../helpers/token-runs.ts";

const MORE_ON_LINE = /(?:[ \t]|\\\r?\n)*[^\s\\]/y;

/** As in the source of a shader that a macro turns into a string. */
export function isQuoted(use: Place, project: Project): boolean {
  const cursor = cursorAt(use);
  return cursor !== undefined && mayBeQuoted(cursor, project);
}

/** For each macro that expands to `#pragma`, the uses that more code follows on their line, or that become text. */
export function continuedUses(project: Project): ReadonlyMap<string, readonly Place[]> {
  const { files, macros } = project;
  const writers = [...macros.names].filter((name) =>
    macros.definitionsOf(name).some(({ directive }) => /^\s*#\s*define\s+\w+[\s\\]+#\s*pragma\b/.test(directive.text)),
  );
  const writersBehind = new Map<string, string[]>();
  for (const writer of writers)
    for (const name of macros.expandingTo([writer])) {
      const isAlias = macros.definitionsOf(name).some((each) => !each.read().parameters && each.body.length === 1);
      if (name === writer || isAlias) memo(writersBehind, name, () => []).push(writer);
    }
  const anyName = anyWordOf(writersBehind.keys(), "g");
  const uses = new Map<string, Place[]>();
  for (const file of files.filter(({ text }) => text.search(anyName) >= 0))
    for (const { 0: name, index: start } of file.code.matchAll(anyName)) {
      const use = file.place({ start, end: start + name.length });
      const directive = file.directiveAt(start);
      MORE_ON_LINE.lastIndex = use.end;
      if (directive && (directive.name !== "define" || directive.subject === name)) continue;
      if (!(MORE_ON_LINE.test(file.code) || isQuoted(use, project)) || isDisabled(use)) continue;
      for (const writer of writersBehind.get(name) ?? []) memo(uses, writer, () => []).push(use);
    }
  return uses;
}
