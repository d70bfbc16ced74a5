import type { Directive, MacroDefinition, Project, SourceFile, Token } from "../../src/unstable.ts";
import { declaresAt } from "./locals.ts";

export interface PastedName {
  readonly pattern: RegExp;
  readonly file: SourceFile;
  readonly directive: Directive;
}

/** Patterns for the names that macros paste together in a declaration. */
export function pastedNames({ macros }: Project): PastedName[] {
  const patternsOf = (definition: MacroDefinition): RegExp[] => {
    const { parameters = [], body } = definition.read();
    const piece = ({ text }: Token): string => (parameters.includes(text) ? "\\w*" : text.replace(/\W/g, ""));
    return body.flatMap((first, index) => {
      if (body[index + 1]?.text !== "##" || !declaresAt(body, index)) return [];
      let source = piece(first);
      for (let at = index + 2; at < body.length && body[at - 1]?.text === "##"; at += 2)
        source += piece(body[at] as Token);
      return /^(?:\\w\*|_)*$/.test(source) ? [] : new RegExp(`^${source}$`);
    });
  };
  return [...macros.names]
    .flatMap((name) => macros.definitionsOf(name))
    .filter(({ directive }) => directive.text.includes("##"))
    .flatMap((each) => patternsOf(each).map((pattern) => ({ pattern, file: each.file, directive: each.directive })));
}
