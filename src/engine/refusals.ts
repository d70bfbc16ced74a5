import { existsSync } from "node:fs";
import { memo } from "../memo.ts";
import type { Project } from "../project/project.ts";
import type { FunctionDeclaration, Place, SourceFile, Token } from "../syntax/model.ts";
import { isKeyword } from "../text/keywords.ts";
import { displayPath } from "../text/paths.ts";
import { lastStartingBy } from "../text/span.ts";
import type { Severity } from "./change-set.ts";
import { isBuildFile } from "./discover.ts";
import type { Edit, EditBuilder } from "./edit-builder.ts";
import type { Workspace } from "./workspace.ts";

/** Why the engine does not make a change, whichever rule proposes it. */
export interface Refusal {
  readonly reason: string;
  /** Completes "Not changed, because …". */
  readonly because: string;
  readonly help: string;
  /** In place of the finding's own. */
  readonly severity?: Severity;
}

export const UNPARSED_HELP =
  "Check this code by hand. If a macro from elsewhere hides its syntax, add the header that defines it to the paths.";

/** What follows one parenthesis, up to the next. */
interface Stretch {
  readonly start: number;
  readonly group: Group | undefined;
}

/** A `(` that is open, with the word before it. */
interface Group {
  readonly name: string;
  readonly outer: Group | undefined;
}

function stretchesOf(tokens: readonly Token[]): Stretch[] {
  const stretches: Stretch[] = [];
  let group: Group | undefined;
  let previous = "";
  for (const { text, start } of tokens) {
    if (text === "(" || text === ")") {
      group = text === "(" ? { name: previous, outer: group } : group?.outer;
      stretches.push({ start: start + 1, group });
    }
    previous = text;
  }
  return stretches;
}

const stretchesByPlace = new WeakMap<FunctionDeclaration | SourceFile, readonly Stretch[]>();

interface MacroCall {
  readonly name: string;
  /** The function whose call is in the macro's arguments and holds the place. */
  readonly callee: string;
}

/** Around such a call, a macro with such a name checks its status, and quotes it only to report a failure. */
const RETURNS_STATUS = /^(?:cuda|(?:cu|hip)(?:blas|dnn|fft|rand|solver|sparse)?|nccl)[A-Z]\w+$/;
const CHECKS_STATUS = /ch(?:ec)?k|err|assert|verify|safe|_try$|^(?:cu|hip|nccl)[a-z]*(?:_rt)?_call$/i;

/** The macros whose arguments hold the place, innermost first. */
function enclosingMacroCalls({ file, start }: Place): MacroCall[] {
  // No function that the outline lists is a macro's argument, so the text from one to the next is enough.
  const functions = file.functions.items;
  const index = lastStartingBy(functions, start);
  const previous = functions[index];
  const stretches = memo(stretchesByPlace, previous ?? file, () =>
    stretchesOf(file.tokensIn({ start: previous?.start ?? 0, end: functions[index + 1]?.start ?? file.text.length })),
  );
  const calls: MacroCall[] = [];
  let callee = "";
  for (let group = stretches[lastStartingBy(stretches, start)]?.group; group; group = group.outer) {
    const { name } = group;
    if (!isKeyword(name) && file.shapes(name)?.takesArguments) calls.push({ name, callee });
    callee = name;
  }
  return calls;
}

/** The macros that may turn an argument into a string. */
function quotingMacros({ macros }: Project): ReadonlySet<string> {
  const quotes = (name: string): boolean =>
    macros.definitionsOf(name).some((definition) => {
      if (!definition.directive.text.includes("#", 1)) return false;
      const { parameters = [], body } = definition.read();
      return body.some(({ text }, index) => text === "#" && parameters.includes(body[index + 1]?.text ?? ""));
    });
  return macros.expandingTo([...macros.names].filter(quotes));
}

function insideMacro(edit: Edit, project: Project, { guided }: Leeway): Refusal | undefined {
  const directive = edit.file.directiveAt(edit.start);
  if (directive && edit.start > directive.start && edit.end < directive.end && /(?<!\\\r?|\r)\r?\n/.test(edit.text))
    return { reason: "in-macro", because: "the new lines would end the directive", help: "Make the change by hand." };
  const addsDirective = /^[ \t]*#/m.test(edit.text);
  if (directive || edit.isShared) return undefined;
  const mayBeData = ({ name, callee }: MacroCall): boolean =>
    project.derive(quotingMacros).has(name) && !(guided && RETURNS_STATUS.test(callee) && CHECKS_STATUS.test(name));
  const macro = enclosingMacroCalls(edit).find((call) => addsDirective || mayBeData(call))?.name;
  if (!macro) return undefined;
  const because = `it is an argument of the macro ${macro}, which ${addsDirective ? "cannot hold a directive" : "may turn it into a string"}`;
  return {
    reason: "in-macro",
    because,
    help: "Move the code out of the macro's arguments, or make the change by hand.",
  };
}

function isUnparsed({ anchor, file, start }: Edit): boolean {
  if (file.preprocessing.unmatched.length > 0) return true;
  if (file.directiveAt(anchor.start) || file.directiveAt(start)) return false;
  return file.gapAt(anchor) !== undefined || file.tree.unparsedAround(anchor) !== undefined;
}

/** A reason that lies in another file counts only if it is sure that the edited one is the header which that file means. */
export function guessedInclude(
  edits: readonly Edit[],
  reasons: readonly Place[],
  { includes }: Project,
): Refusal | undefined {
  const filesOf = (places: readonly Pick<Place, "file">[]): SourceFile[] => [
    ...new Set(places.map(({ file }) => file)),
  ];
  const pairs = filesOf(edits).flatMap((file) => filesOf(reasons).map((other) => [file, other] as const));
  const [guess] = pairs.flatMap((pair) => includes.guessJoining(...pair) ?? []);
  if (!guess) return pairs.some((pair) => includes.isOfOtherBackEnd(...pair)) ? OTHER_BACK_END : undefined;
  return {
    reason: "ambiguous-include",
    severity: "warning",
    because: `${displayPath(guess.from)} includes ${guess.name}, which may be any of ${guess.paths.length} files`,
    help: "Give the #include a path that fits one file, or migrate one program at a time. -p and --build settle it if the include path has only one of them.",
  };
}

export const OTHER_BACK_END: Refusal = {
  reason: "other-back-end",
  severity: "note",
  because: "that follows only from a header which has a namesake beside this file",
  help: "If this file is built with the other header, migrate with -p or --build for that build.",
};

export interface Leeway {
  /** The rule needs no syntax tree. */
  readonly lexical: boolean;
  /** clang has parsed the code and refuses it as it stands. */
  readonly guided: boolean;
}

export function refusalOf({ edits, newFiles }: EditBuilder, workspace: Workspace, leeway: Leeway): Refusal | undefined {
  for (const [path, text] of newFiles)
    if (workspace.project.file(path)?.text !== text && (workspace.documents.has(path) || existsSync(path)))
      return { reason: "file-exists", because: `${displayPath(path)} exists already`, help: "Rename that file." };
  for (const edit of edits) {
    if (!workspace.canEdit(edit.file)) {
      const path = displayPath(edit.file.path);
      return {
        reason: "outside-paths",
        because: `${path} would have to change too`,
        help: `Add ${path} to the paths, if it is yours.`,
      };
    }
    if (isBuildFile(edit.file.path)) continue;
    if (!leeway.lexical && !leeway.guided && !edit.isShared && isUnparsed(edit))
      return { reason: "unparsed", because: "the code there could not be parsed", help: UNPARSED_HELP };
    const refusal = edit.isClaim ? undefined : insideMacro(edit, workspace.project, leeway);
    if (refusal) return refusal;
  }
  return undefined;
}
