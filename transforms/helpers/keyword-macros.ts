import type { Directive, Project } from "../../src/unstable.ts";

/** The `#define`s of keywords and GPU attributes, which the project's table of macros leaves out. */
export function keywordDefinitions({ files }: Project, keywords: readonly string[]): Directive[] {
  const pattern = new RegExp(String.raw`define\s+(?:${keywords.join("|")})\b`);
  return files
    .filter(({ text }) => pattern.test(text))
    .flatMap(({ directives }) => directives.items)
    .filter(({ name, subject, branch }) => name === "define" && keywords.includes(subject) && !branch?.isDisabled);
}
