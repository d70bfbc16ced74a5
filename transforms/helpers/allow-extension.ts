// clang takes some of nvcc's extensions once it is asked to. The code stays as it is, and other compilers see no change.

import {
  classesAround,
  contains,
  type EditBuilder,
  lastStartingBy,
  type Place,
  type Project,
  type ProjectContext,
  type Span,
} from "../../src/unstable.ts";
import { macroAround, withMacroBodies } from "./expansion.ts";
import { extentOf } from "./extent.ts";

/** From this many declarations that use one macro, one pair of pragmas is for them all. */
const MANY_USERS = 3;

/** Warnings that some releases of clang lack. To name one there is an error under `-Werror`. */
const NOT_IN_EVERY_RELEASE = ["-Wmissing-template-arg-list-after-template-kw", "-Wenum-constexpr-conversion"];
const ANY_RELEASE = 'ignored "-Wunknown-warning-option"';

/** Up to its `;`. */
function classAround(at: Place): Span | undefined {
  const around = classesAround(at).at(-1);
  const end = around && at.file.code.indexOf(";", around.body.end - 1);
  return around && end && end > 0 ? { start: around.start, end: end + 1 } : undefined;
}

function spanAround(at: Place): Span | undefined {
  return at.file.functionAt(at.start) ?? at.file.outline.others.find((each) => contains(each, at));
}

/** From the first to the last declaration that uses the macro which the place is in, if there are many. */
function usersOfMacroAt({ file, start }: Place): Span | undefined {
  const { tokens } = file;
  const index = lastStartingBy(tokens, start);
  const macro = file.shapes(tokens[index]?.text ?? "") ? tokens[index] : macroAround(tokens, index);
  const users = [...new Set(tokens.filter(({ text }) => text === macro?.text).map(spanAround))];
  const [first, last] = [users[0], users.at(-1)];
  const isOneStretch = first && last && file.branchAt(first.start) === file.branchAt(last.end - 1);
  return isOneStretch && users.length >= MANY_USERS ? { start: first.start, end: last.end } : undefined;
}

/** The declaration around a place. Where none could be read, as for a macro that writes one, it is the whole file. */
export function declarationAround(at: Place): Place {
  const { file } = at;
  const span = usersOfMacroAt(at) ?? spanAround(at) ?? classAround(at);
  const first = file.tokens[0]?.start ?? 0;
  return extentOf(file.place(span ?? { start: first, end: file.tokens.at(-1)?.end ?? first }));
}

const WARNING_PRAGMA = /^(?:#\s*pragma\s+|"\s*)(?:GCC|clang)\s+diagnostic\s+(\w+)/;

/** Whether the code sets warnings for what follows it, which the `pop` behind it would undo. */
function setsLaterWarnings(around: Place, project: Project): boolean {
  const { file, end } = around;
  if (!file.isHeader && end >= (file.tokens.at(-1)?.end ?? 0)) return false;
  let depth = 0;
  for (const { text } of withMacroBodies(file.tokensIn(around), project)) {
    const action = WARNING_PRAGMA.exec(text)?.[1];
    if (action === "push") depth++;
    else if (action && depth === 0) return true;
    else if (action === "pop") depth--;
  }
  return depth > 0;
}

/** Lets `write` put its pragmas around the declaration at a place, or reports that place. */
export function fixAround(
  context: ProjectContext,
  at: Place,
  message: string,
  help: string,
  write: (edit: EditBuilder, around: Place) => void,
): void {
  const around = declarationAround(at);
  if (setsLaterWarnings(around, context.project))
    context.report(at, `${message}. Not changed, because the declaration sets warnings for the code below it`, {
      severity: "error",
      reason: "own-pragma",
      help,
    });
  else context.fix(at, message, (edit) => write(edit, around), { help });
}

function fence(edit: EditBuilder, around: Place, settings: readonly string[]): void {
  const pragmas = (all: readonly string[]): string =>
    `#ifdef __clang__\n${all.map((each) => `#pragma clang diagnostic ${each}\n`).join("")}#endif`;
  edit.insertLinesBefore(around, pragmas(["push", ...settings])).insertLinesAfter(around, pragmas(["pop"]));
}

/** `option` is a warning that clang makes an error by default, such as `-Wc++11-narrowing`. */
export function allowExtension(edit: EditBuilder, around: Place, option: string): void {
  fence(edit, around, [...(NOT_IN_EVERY_RELEASE.includes(option) ? [ANY_RELEASE] : []), `ignored "${option}"`]);
}

/** The pragma outranks `-Werror`. */
export function keepAsWarning(edit: EditBuilder, around: Place, option: string): void {
  fence(edit, around, [ANY_RELEASE, `warning "${option}"`]);
}
