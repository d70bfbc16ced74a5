// Whether a function's body gives a word of its signature another meaning, in any configuration.
import { contains, type FunctionDeclaration, type Project, type Token } from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { declaringUsesIn, unusualDeclarationsOf } from "../../helpers/hidden-declarations.ts";
import { localsFor } from "../../helpers/locals.ts";

/** Whether a using-declaration or an enum declares the name, or a using-directive may bring a namesake. */
function isBroughtIn(name: string, tokens: readonly Token[], { declarations }: Project): boolean {
  const hasNamesake = declarations.classesNamed(name).length + declarations.othersNamed(name).length > 1;
  let keyword = "";
  return tokens.some(({ text }, index) => {
    if (text === "using" || text === "enum") keyword = text;
    else if (text === ";" || (text === "=" && keyword === "using")) keyword = "";
    if (keyword === "using" && text === "namespace") return hasNamesake;
    return keyword !== "" && text === name && /^[;,=}]$/.test(tokens[index + 1]?.text ?? "");
  });
}

/** `use` is the word where it would stand. */
export function mayBeRedeclared(use: Token, owner: FunctionDeclaration, project: Project): boolean {
  const { file, text } = use;
  const before = file.place({ start: owner.outline.parameterList.end, end: use.start });
  return (
    localsFor(use).some(({ name }) => contains(before, name)) ||
    unusualDeclarationsOf(use).length > 0 ||
    declaringUsesIn(file, project).some(({ macro, names }) => names.has(text) && contains(before, macro)) ||
    // C++ lets nothing hide a template's parameter.
    (!owner.templateParameters.includes(text) &&
      isBroughtIn(text, withMacroBodies(file.tokensIn(before), project), project))
  );
}
