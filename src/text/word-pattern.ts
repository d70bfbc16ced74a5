import { memo } from "../memo.ts";

function alternatives(words: readonly string[]): string {
  const rests = new Map<string, string[]>();
  for (const word of words) memo(rests, word.slice(0, 1), () => []).push(word.slice(1));
  const branches = [...rests].map(([first, rest]) => (first ? first.replace("$", "\\$") + alternatives(rest) : ""));
  return branches.length === 1 ? branches.join("") : `(?:${branches.join("|")})`;
}

/** Matches any of the identifiers as a whole word. They share their prefixes, since V8 tries a flat list one by one. */
export function anyWordOf(words: Iterable<string>, flags = ""): RegExp {
  const all = [...words];
  return new RegExp(all.length > 0 ? `\\b${alternatives(all)}\\b` : "(?!)", flags);
}
