// Whether the code that only one compiler gets can change what a program does.
import { memo } from "../memo.ts";
import type { Branch, Directive, SourceFile, Token } from "../syntax/model.ts";
import { skipGroup } from "../syntax/tokens.ts";
import { ATTRIBUTE_CALLS } from "../text/keywords.ts";

const HINTS = /^(?:_*(?:force)?inline_*|__noinline__|__restrict_*|__host__|__device__|constexpr|noexcept|;)$/;
const MOST_PASTED_PIECES = 3;

/** An attribute's word, or the text of a `_Pragma`. */
const changesLayout = ({ kind, text }: Token): boolean =>
  /^"?\s*pack\b/.test(text) || (kind === "word" && /align|packed|vector_size/.test(text));

/** A header that a macro names is taken for the project's. */
function includesOwnHeader({ name, text }: Directive, files: readonly SourceFile[]): boolean {
  const header = /<([^>]+)>/.exec(text)?.[1];
  return name === "include" && (!header || files.some(({ path }) => path.endsWith(`/${header}`)));
}

/** Whether a macro pastes tokens, and the name falls into pieces that each stand somewhere as a word. */
function mayBePasted(name: string, files: readonly SourceFile[]): boolean {
  if (!files.some(({ code }) => code.includes("##"))) return false;
  const known = new Map<string, boolean>();
  const stands = (piece: string): boolean =>
    memo(known, piece, () => files.some(({ code }) => new RegExp(`\\b${piece}\\b`).test(code)));
  const splits = (rest: string, pieces: number): boolean =>
    pieces > 1 &&
    [...rest.slice(1)].some((_, index) => {
      const tail = rest.slice(index + 1);
      return stands(rest.slice(0, index + 1)) && (stands(tail) || splits(tail, pieces - 1));
    });
  return splits(name, MOST_PASTED_PIECES);
}

function hasEffect(tokens: readonly Token[], isInert: (macro: string) => boolean): boolean {
  for (let index = 0; index < tokens.length; ) {
    const { text } = tokens[index] as Token;
    const isCall =
      tokens[index + 1]?.text === "(" && (ATTRIBUTE_CALLS.has(text) || text === "static_assert" || isInert(text));
    const isAttribute = text === "[" && tokens[index + 1]?.text === "[";
    if (!isCall && !isAttribute && !HINTS.test(text) && !isInert(text)) return true;
    const end = skipGroup(tokens, isCall ? index + 1 : index);
    if (tokens.slice(index, end).some(changesLayout)) return true;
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
          (/^(?:define|undef)$/.test(name) &&
            !isInert(subject) &&
            (isInCode(subject) || mayBePasted(subject, files))) ||
          subject === "pack" ||
          name === "error",
      ) ||
      directives.some((directive) => includesOwnHeader(directive, files))
    );
  });
}
