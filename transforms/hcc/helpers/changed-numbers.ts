// Code that clang compiles with one number may not compile with HCC's: a mask overflows, or a specialisation is missing.
import {
  anyWordOf,
  type Conditional,
  contains,
  itemsIn,
  type Project,
  spell,
  type Token,
} from "../../../src/unstable.ts";
import { tokenRuns } from "../../helpers/token-runs.ts";
import { clangMaySee } from "../../helpers/visibility.ts";
import { statementAt } from "../../host-device/helpers/statements.ts";

/** The macros and constants that clang has from the conditional, and that another branch gives another number. */
function renumberedBy(conditional: Conditional, project: Project): string[] {
  const { file } = conditional;
  const named = [
    ...itemsIn(file.outline.others, conditional).flatMap((each) =>
      each.names.map((name) => ({ name, at: file.place(each), tokens: file.tokensIn(each) })),
    ),
    ...file
      .directivesIn(conditional)
      .flatMap((at) => (at.name === "define" ? { name: at.subject, at, tokens: at.tokens } : [])),
  ].map(({ name, at, tokens }) => ({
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
  const isReader = (word: Token, index: number, tokens: readonly Token[]): boolean =>
    names.has(word.text) &&
    !tests.some((test) => test.file === word.file && contains(test, word)) &&
    clangMaySee(project, word) &&
    isInConstant(tokens, index);
  return (names.size > 0 ? project.filesNear(conditional.file, names) : [])
    .flatMap((user) => tokenRuns(user, anyWordOf(names)))
    .flatMap((tokens) => tokens.find(isReader) ?? [])[0];
}
