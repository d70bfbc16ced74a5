// HCC's branch may give a name another number or type than the code around it counts on.
import {
  anyWordOf,
  type Branch,
  BUILTIN_TYPES,
  type Conditional,
  contains,
  itemsIn,
  type OtherDeclaration,
  openingBracket,
  type Place,
  type Project,
  spell,
  type Token,
} from "../../../src/unstable.ts";
import { declaresAt } from "../../helpers/locals.ts";
import { conditionalsTesting } from "../../helpers/nvcc-tests.ts";
import { enclosingBracket } from "../../helpers/places.ts";
import { hasPlainIncluder } from "../../helpers/readers.ts";
import { statementAt } from "../../helpers/statements.ts";
import { tokenRuns } from "../../helpers/token-runs.ts";
import { clangMaySee, plainMaySee } from "../../helpers/visibility.ts";

interface Definition {
  readonly name: string;
  readonly at: Place;
  readonly tokens: readonly Token[];
}

/** The macros of all its branches, and the declarations that `count`. */
function definitionsIn(conditional: Conditional, counts: (kind: OtherDeclaration["kind"]) => boolean): Definition[] {
  const { file } = conditional;
  return [
    ...itemsIn(file.outline.others, conditional)
      .filter(({ kind }) => counts(kind))
      .flatMap((each) => each.names.map((name) => ({ name, at: file.place(each), tokens: file.tokensIn(each) }))),
    ...file
      .directivesIn(conditional)
      .flatMap((at) => (at.name === "define" ? { name: at.subject, at, tokens: at.tokens } : [])),
  ];
}

/** The macros and constants that clang has from the conditional, and that another branch gives another number. */
function renumberedBy(conditional: Conditional, project: Project): string[] {
  const named = definitionsIn(conditional, () => true).map(({ name, at, tokens }) => ({
    name,
    isSeen: clangMaySee(project, at),
    numbers: spell(tokens.filter(({ kind }) => kind === "number")),
  }));
  return named.flatMap(({ name, isSeen, numbers }) =>
    isSeen && numbers && named.some((other) => other.name === name && !other.isSeen && other.numbers !== numbers)
      ? name
      : [],
  );
}

/** The `#if`s that read such a number, also through other macros. */
export function testsOfValues(conditional: Conditional, project: Project): Conditional[] {
  const own = renumberedBy(conditional, project);
  return conditionalsTesting(project, own.length > 0 ? project.macros.expandingTo(own) : []).filter(({ file }) =>
    project.includes.shareAUnit(file, conditional.file),
  );
}

function isInArraySize(tokens: readonly Token[], index: number): boolean {
  let open = enclosingBracket(tokens, index);
  while (tokens[open]?.text === "(") open = enclosingBracket(tokens, open);
  if (tokens[open]?.text !== "[") return false;
  while (tokens[open - 1]?.text === "]") open = openingBracket(tokens, open - 1);
  // Also a later declarator of `float a[2], b[N];`, and `int (&a)[N]`.
  const isListed = tokens[open - 2]?.text === "," && !/^[([]$/.test(tokens[enclosingBracket(tokens, open)]?.text ?? "");
  return declaresAt(tokens, open - 1) || isListed || (tokens[open - 1]?.text === ")" && tokens[open - 4]?.text === "(");
}

/** Whether the word sizes a local array that has no initialiser and is only indexed, so that any size compiles. */
function sizesScratchArray(tokens: readonly Token[], index: number): boolean {
  const word = tokens[index] as Token;
  const body = word.file.functionAt(word.start)?.body;
  const name = /^[\w ]+ (\w+) \[ [\w /*+()]+ \]$/.exec(
    statementAt(tokens, index)
      .map(({ text }) => text)
      .join(" "),
  )?.[1];
  if (!body || !name || !contains(body, word)) return false;
  return word.file.tokensIn(body).every(({ text }, at, all) => text !== name || all[at + 1]?.text === "[");
}

/** The `const` that the word initialises, with nothing but numbers and other constants. */
function constantSetBy(tokens: readonly Token[], index: number): string | undefined {
  const statement = statementAt(tokens, index).map((token) => (token === tokens[index] ? "0" : token.text));
  return /\bconst\b[\w :]* (\w+) = (?:[^\w]|sizeof \([^)]*\)|k?[A-Z\d]\w*\b)*$/.exec(statement.join(" "))?.[1];
}

/** Whether the word is in an assertion, a constant, a label, a bit-field's width, a braced list or a template's arguments. */
function isInConstant(tokens: readonly Token[], index: number): boolean {
  const statement = statementAt(tokens, index);
  const text = statement.map((token) => (token === tokens[index] ? "@" : token.text)).join(" ");
  const isListed = tokens[tokens.indexOf(statement.at(-1) as Token) + 1]?.text === "}";
  return isListed || /\b(?:static_assert|constexpr|case)\b.*@|^[\w :]+ : @$|\w < [^<>]*@[^<>]*>/.test(text);
}

/** A use, outside the tests, of such a name where the compiler checks the value. */
export function constantReaderOf(
  conditional: Conditional,
  tests: readonly Conditional[],
  project: Project,
): Token | undefined {
  const own = renumberedBy(conditional, project);
  const names = new Set([...own, ...(own.length > 0 ? project.macros.expandingTo(own) : [])]);
  for (const name of names)
    for (const tokens of project
      .filesNear(conditional.file, new Set([name]))
      .flatMap((user) => tokenRuns(user, anyWordOf([name]))))
      for (const [index, word] of tokens.entries()) {
        if (
          word.text !== name ||
          tests.some((test) => test.file === word.file && contains(test, word)) ||
          !clangMaySee(project, word)
        )
          continue;
        if (isInConstant(tokens, index) || (isInArraySize(tokens, index) && !sizesScratchArray(tokens, index)))
          return word;
        names.add(constantSetBy(tokens, index) ?? name);
      }
  return undefined;
}

/** Whether a plain source reads the test too, and goes on taking the branch that clang leaves. */
export function isSharedWithPlain(conditional: Conditional, project: Project): boolean {
  const { file, branches } = conditional;
  return (
    file.isHeader && hasPlainIncluder(file, project) && plainMaySee(project, branches[0]?.directive ?? conditional)
  );
}

/** A data member, an enumerator or one of two types by a name. All who read the test must agree on those. */
export function layoutIn(conditional: Conditional): Place | undefined {
  const { file } = conditional;
  if (file.outline.others.some((each) => each.kind === "enum" && contains(each, conditional))) return conditional;
  const others = itemsIn(file.outline.others, conditional);
  const found = others.find((each) => {
    const isMember =
      each.kind === "variable" && each.scope.at(-1)?.kind === "class" && !/\bstatic\b/.test(file.codeIn(each));
    if (isMember) return !itemsIn(file.outline.classes, conditional).some((owner) => contains(owner, each));
    return (
      (each.kind === "alias" || each.kind === "enum") &&
      others.some((other) => other.names[0] === each.names[0] && file.codeIn(other) !== file.codeIn(each))
    );
  });
  return found && file.place(found);
}

const LAYOUT = /\b(?:align(?:ed|as)|__align(?:ed)?__|pack)\s*\(([^)]*)|\b(?:__)?packed(?:__)?\b/g;

const layoutAssertions = ({ files }: Project): Place[] =>
  files
    .filter(({ text }) => text.includes("static_assert"))
    .flatMap((file) =>
      [...file.code.matchAll(/\bstatic_assert\b[^;]*\b(?:sizeof|alignof|offsetof)\b[^;]*/g)].map(({ 0: text, index }) =>
        file.place({ start: index, end: index + text.length }),
      ),
    );

/** An assertion about the layout of a class, if HCC's branch aligns or packs otherwise than clang's or has a data member. */
export function layoutReaderOf(conditional: Conditional, project: Project): Place | undefined {
  const { file, branches } = conditional;
  const layoutOf = (branch: Branch): string[] => [
    ...[...file.codeIn(branch).matchAll(LAYOUT)].map(([, amount = "packed"]) => amount.trim()),
    ...itemsIn(file.outline.others, branch).flatMap((each) =>
      each.kind === "variable" && each.scope.at(-1)?.kind === "class" ? each.names : [],
    ),
  ];
  const now = branches.filter((branch) => clangMaySee(project, branch)).flatMap(layoutOf);
  if (branches.every((branch) => clangMaySee(project, branch) || `${layoutOf(branch)}` === `${now}`)) return undefined;
  const namesClass = (assertion: Place): boolean =>
    assertion.file.tokensIn(assertion).some(({ text }) => project.declarations.classesNamed(text).length > 0);
  return project.includes
    .inSight(project.derive(layoutAssertions), file)
    .find(
      (each) => !(each.file === file && contains(conditional, each)) && clangMaySee(project, each) && namesClass(each),
    );
}

/** An alias that clang has, or a macro that is a type for it, and that would be another type. Its users may count on the first. */
export function retypedNameIn(conditional: Conditional, project: Project): Place | undefined {
  const { file } = conditional;
  const named = definitionsIn(conditional, (kind) => kind === "alias").map(({ name, at, tokens }) => {
    const words = tokens
      .map(({ text }) => text)
      .filter((text) => text !== name && !/^(?:typedef|using|[=;])$/.test(text));
    return { name, at, words };
  });
  const isOfType = (word: string): boolean =>
    BUILTIN_TYPES.has(word) ||
    project.declarations.classesNamed(word).length > 0 ||
    project.declarations.othersNamed(word).some(({ kind }) => kind === "alias") ||
    /^(?:std|::|\*|size_t|u?int\d+_t)$/.test(word);
  return named.find(
    ({ name, at, words }) =>
      words.length > 0 &&
      (!file.directiveAt(at.start) || words.every(isOfType)) &&
      clangMaySee(project, at) &&
      named.some((other) => other.name === name && `${other.words}` !== `${words}` && !clangMaySee(project, other.at)),
  )?.at;
}
