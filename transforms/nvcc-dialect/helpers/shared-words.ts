// The bytes that stand in for a shared object are spelled once, so its declaration must mean the same in every build.
import {
  BUILTIN_TYPES,
  enclosingBranches,
  isKeyword,
  lastStartingBy,
  type MacroDefinition,
  namesIn,
  type Place,
  type Project,
  type Token,
} from "../../../src/unstable.ts";
import { outermost } from "../../helpers/constructors.ts";
import { isDefault } from "../../helpers/default-macros.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";

const DEEPEST = 8;

/** The definitions that count where clang compiles the word's function. */
function definitionsFor(name: string, at: Place, project: Project): MacroDefinition[] {
  const owner = at.file.functionAt(at.start);
  const { space = "", isCertain } = owner ? project.spaces.of(owner) : {};
  const sides = isCertain && /^(?:device|kernel)$/.test(space) ? (["device"] as const) : (["device", "host"] as const);
  return project.includes
    .inSight(project.macros.definitionsOf(name), at.file)
    .filter((each) =>
      sides.some((side) => project.view({ compiler: project.target, side }, each).sees(each) !== false),
    );
}

function isAlwaysShared(words: readonly Token[], at: Place, project: Project, depth = 0): boolean {
  return words.some(({ text }) => {
    if (text === "__shared__") return true;
    const definitions = depth < DEEPEST ? definitionsFor(text, at, project) : [];
    return (
      definitions.length > 0 &&
      definitions.every((each) => !isDefault(each) && isAlwaysShared(each.body, at, project, depth + 1))
    );
  });
}

/** The test that makes one macro `__shared__`, if that test has the same outcome wherever the macro is used. */
function switchOf(name: string, at: Place, project: Project): string | undefined {
  const { macros } = project;
  const [shared, rival] = definitionsFor(name, at, project).filter(({ body }) => isAlwaysShared(body, at, project));
  const [branch, outer] = shared ? enclosingBranches(shared.directive.branch) : [];
  if (!shared || rival || isDefault(shared) || outer || branch?.index !== 0 || !branch.condition) return undefined;
  const isSettled = (word: string): boolean =>
    !macros.isEverUndefined(word) &&
    macros
      .definitionsOf(word)
      .every(({ file, start }) =>
        file === branch.file ? start < branch.start : project.includes.includesBefore(branch, file),
      );
  return !macros.isEverUndefined(name) && namesIn(branch.condition).every(isSettled)
    ? branch.condition.text
    : undefined;
}

/** The condition under which the declaration is shared: empty if it always is, `undefined` if that is unclear. */
export function whenShared(declaration: Place, project: Project): string | undefined {
  const words = declaration.file.tokensIn(declaration);
  if (isAlwaysShared(words, declaration, project)) return "";
  return words.map(({ text }) => switchOf(text, declaration, project)).find(Boolean);
}

/** Whether words under an `#if` above it may belong to the declaration. */
function startsFurtherUp({ file, start }: Place): boolean {
  const { tokens } = file;
  const first = lastStartingBy(tokens, start);
  const previous = tokens.findLast(({ kind }, index) => index < first && kind !== "directive");
  return previous !== undefined && !/^[;{}:]$/.test(previous.text);
}

/** A macro that may stand for more than the type, or than the attributes which the bytes keep or do not need. */
function doubtfulMacro(declaration: Place, type: readonly Token[], project: Project): Token | undefined {
  const inType = new Set(type.map(({ start }) => start));
  const mayHold = (word: Token, pattern: RegExp): boolean =>
    outermost(withMacroBodies([word], project).slice(1)).some(({ text }) => pattern.test(text));
  const isSupplied = (word: Token): boolean =>
    withMacroBodies([word], project).some(({ text }) => project.macros.definitionsOf(text).some(isDefault));
  const isAlignment = (word: Token): boolean => mayHold(word, /align/i);
  const dropped = outermost(declaration.file.tokensIn(declaration)).filter(
    ({ start, text, file }) => !inType.has(start) && file.shapes(text)?.role === "specifier",
  );
  // A second name beside the type is a macro of the build's or a library's.
  const names = outermost(type).filter(
    (word, index, all) =>
      word.kind === "word" &&
      (!isKeyword(word.text) || BUILTIN_TYPES.has(word.text)) &&
      all[index + (all[index + 1]?.text === "<" ? 2 : 1)]?.text !== "::" &&
      !mayHold(word, /^(?:volatile|const)$/),
  );
  return (
    dropped.find((word) => mayHold(word, /^(?:volatile|const)$/) || (isSupplied(word) && !isAlignment(word))) ??
    outermost(type).find((word) => mayHold(word, /^(?:;|_*align(?:as|ed)?_*)$/)) ??
    (names.length > 1 ? names.find(({ text }) => !BUILTIN_TYPES.has(text)) : undefined)
  );
}

/** Why another configuration may declare something else with these words. */
export function doubtAboutWords(declaration: Place, type: readonly Token[], project: Project): string | undefined {
  if (startsFurtherUp(declaration)) return "an #if above it may add words to the declaration";
  if (whenShared(declaration, project) === undefined) return "another configuration may not make it shared";
  const macro = doubtfulMacro(declaration, type, project);
  return macro && `${macro.text} may stand for more in another configuration`;
}
