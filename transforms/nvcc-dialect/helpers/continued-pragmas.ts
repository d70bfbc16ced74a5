// nvcc takes the rest of the line into a `#pragma` that a macro writes. `_Pragma` ends where its string does.
import { anyWordOf, memo, type Place, type Project } from "../../../src/unstable.ts";
import { isDisabled } from "../../helpers/token-runs.ts";

const MORE_ON_LINE = /(?:[ \t]|\\\r?\n)*[^\s\\]/y;

/** For each macro that expands to `#pragma`, the uses that more code follows on their line. */
export function continuedUses({ files, macros }: Project): ReadonlyMap<string, readonly Place[]> {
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
      if (!MORE_ON_LINE.test(file.code) || isDisabled(use)) continue;
      for (const writer of writersBehind.get(name) ?? []) memo(uses, writer, () => []).push(use);
    }
  return uses;
}
