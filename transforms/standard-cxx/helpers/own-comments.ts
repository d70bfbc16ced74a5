import { afterTrailingComments, lastStartingBy, type Place, startsLine } from "../../../src/unstable.ts";

const COMMENT = /\/\/(?:\\\r?\n|[^\n])*|\/\*[\s\S]*?\*\//g;
/** These open or close a region, and so belong to no one declaration. */
const MARKER = /\b(?:clangify|clang-format|NOLINT(?:BEGIN|END))\b|[@\\][{}]/;
const ONE_LINE_BREAK = /^[ \t\r]*\n?[ \t]*$/;

/** Where the comments start that stand right above a declaration. One that opens the file is the file's. */
export function startOfComments({ file, start }: Place): number {
  const { text, tokens } = file;
  const from = tokens[lastStartingBy(tokens, start - 1)]?.end ?? 0;
  let top = start;
  for (const { 0: comment, index } of [...text.slice(from, start).matchAll(COMMENT)].reverse()) {
    const at = from + index;
    if (MARKER.test(comment) || !startsLine(text, at) || !ONE_LINE_BREAK.test(text.slice(at + comment.length, top)))
      break;
    top = at;
  }
  return /\w/.test(text.slice(0, top)) ? top : start;
}

/** A declaration with the comments above it and at the end of its line. */
export function withOwnComments(declaration: Place): Place {
  const { file, start, end } = declaration;
  const last = startsLine(file.text, start) ? afterTrailingComments(file.text, end) : end;
  return file.place({ start: startOfComments(declaration), end: MARKER.test(file.text.slice(end, last)) ? end : last });
}
