// A host and a device overload have one symbol, and so have their lambdas and local types. clang takes one for the other.
import { codeOf, type FunctionDeclaration, type Place, type Project, spell } from "../../src/unstable.ts";
import { withMacroBodies } from "./expansion.ts";

/** A type with a name or with functions. The `union { float f; int i; }` that reads a number's bits has no symbol. */
const DEFINES_TYPE = /\b(?:struct|class|union|enum)\b\s*(?:[\w:][^;={]*\{|\{[^}]*\()/;
const WRITES_LAMBDA = /(?:^|[(,={;] ?|\breturn ?)\[(?! ?\[)/;

/** A lambda or a type that the function defines, or a macro by which it may. */
export function localTypeIn({ file, body, lambdas }: FunctionDeclaration, project: Project): Place | undefined {
  if (!body) return undefined;
  const writesOne = (name: string): boolean =>
    project.macros
      .definitionsOf(name)
      .some((each) => [DEFINES_TYPE, WRITES_LAMBDA].some((pattern) => pattern.test(spell(each.read().body))));
  const typeStart = body.start + codeOf(body).search(DEFINES_TYPE);
  return (
    lambdas.items[0] ??
    file
      .tokensIn(body)
      .find(
        (token) => token.start === typeStart || withMacroBodies([token], project).some(({ text }) => writesOne(text)),
      )
  );
}
