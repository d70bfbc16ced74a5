// Whether the code that only one compiler gets can change what a program does.
import type { Branch, SourceFile, Token } from "../syntax/model.ts";
import { skipGroup } from "../syntax/tokens.ts";
import { ATTRIBUTE_CALLS } from "../text/keywords.ts";

const HINTS = /^(?:_*(?:force)?inline_*|__noinline__|__restrict_*|__host__|__device__|constexpr|noexcept|;)$/;
/** These attributes change a type's layout. */
const CHANGES_LAYOUT = /align|packed|vector_size/;

function hasEffect(tokens: readonly Token[], isInert: (macro: string) => boolean): boolean {
  for (let index = 0; index < tokens.length; ) {
    const { text } = tokens[index] as Token;
    const isCall =
      tokens[index + 1]?.text === "(" && (ATTRIBUTE_CALLS.has(text) || text === "static_assert" || isInert(text));
    const isAttribute = text === "[" && tokens[index + 1]?.text === "[";
    if (!isCall && !isAttribute && !HINTS.test(text) && !isInert(text)) return true;
    const end = skipGroup(tokens, isCall ? index + 1 : index);
    if (tokens.slice(index, end).some((each) => each.kind === "word" && CHANGES_LAYOUT.test(each.text))) return true;
    index = end;
  }
  return false;
}

/** A macro that only conditionals test has no effect of its own: where they part, they are judged themselves. */
export function mayChangeResults(branches: readonly Branch[], files: readonly SourceFile[]): boolean {
  const bodiesOf = (name: string): Token[][] =>
    files
      .flatMap((file) => (file.text.includes(name) ? file.directives.items : []))
      .filter((each) => each.name === "define" && each.subject === name)
      .map(({ tokens }) =>
        tokens.slice(tokens[1]?.start === tokens[0]?.end && tokens[1]?.text === "(" ? skipGroup(tokens, 1) : 1),
      );
  const isInert = (name: string, depth = 0): boolean => {
    const bodies = depth < 4 && /^\w+$/.test(name) ? bodiesOf(name) : [];
    return (
      bodies.length > 0 &&
      bodies.every((body) => body[0]?.text === "#" || !hasEffect(body, (inner) => isInert(inner, depth + 1)))
    );
  };
  const isInCode = (name: string, depth = 0): boolean =>
    files.some(
      (file) =>
        file.text.includes(name) &&
        [...file.code.matchAll(new RegExp(`\\b${name}\\b`, "g"))].some(({ index }) => {
          const directive = file.directiveAt(index);
          return (
            !directive ||
            (directive.name === "define" &&
              directive.subject !== name &&
              (depth > 4 || isInCode(directive.subject, depth + 1)))
          );
        }),
    );
  return branches.some((branch) => {
    const { file } = branch;
    const code = file.tokensIn(branch).filter(({ kind }) => kind !== "directive");
    const directives = file.directivesIn(branch);
    return (
      hasEffect(code, isInert) ||
      directives.some(
        ({ name, subject }) =>
          (name === "define" && !isInert(subject) && isInCode(subject)) || subject === "pack" || name === "error",
      ) ||
      directives.some(({ name, text }) => name === "include" && text.includes('"'))
    );
  });
}
