// HCC's branch may give a macro other parameters or specifiers than its users have come to count on.

import { type Conditional, contains, type MacroDefinition, type Place, type Project } from "../../../src/unstable.ts";
import { allMentionsOf } from "../../helpers/all-mentions.ts";
import { definitionsIn } from "../../helpers/nvcc-tests.ts";
import { cursorAt } from "../../helpers/places.ts";
import { isFreeFunction } from "../../helpers/specifiers.ts";
import { clangMaySee } from "../../helpers/visibility.ts";
import { argumentsAt } from "./old-kernels.ts";

function takesArgumentsAt(macro: MacroDefinition, use: Place): boolean {
  const { parameters } = macro.read();
  if (!parameters || /^[^)]*\.\.\./.test(macro.directive.text)) return true;
  const { tokens = [], index = 0 } = cursorAt(use) ?? {};
  const values = tokens[index + 1]?.text === "(" ? argumentsAt(tokens, index + 1) : [];
  // A variadic macro may pass on any number.
  const isOpen = values.flat().some(({ text }) => text === "__VA_ARGS__");
  return isOpen || values.length === 0 || values.length === parameters.length;
}

/** The specifiers of a macro that holds no declaration or expression. */
function specifiersOf(macro: MacroDefinition): string[] {
  const words = macro.read().body.map(({ text }) => text);
  return words.some((word) => /^[;={]$/.test(word)) || words.some((word) => word.includes("_cast"))
    ? []
    : words.filter((word, at) => /^(?:const|explicit|static)$/.test(word) && words[at - 1] !== "(");
}

/** `static` changes only the linkage of a free function, which no use in the unit notices. */
function takesSpecifier(word: string, { file, start }: Place): boolean {
  const owner = file.functionAt(start);
  return word === "static" && owner !== undefined && isFreeFunction(owner) && start < owner.outline.nameStart;
}

/** A use, outside the tests, of a macro that clang has from the conditional, and that another branch defines in another form. */
export function misfitMacroUse(
  conditional: Conditional,
  tests: readonly Conditional[],
  project: Project,
): Place | undefined {
  const { file } = conditional;
  const names = file.directivesIn(conditional).flatMap(({ name, subject }) => (name === "define" ? subject : []));
  for (const name of new Set(names)) {
    const all = definitionsIn(conditional, name, project);
    const now = all.filter((each) => clangMaySee(project, each));
    for (const next of now.length > 0 ? all.filter((each) => !now.includes(each)) : []) {
      const added = specifiersOf(next).filter((word) => !now.some((each) => specifiersOf(each).includes(word)));
      const headOf = (each: MacroDefinition): string => `${each.read().parameters}`;
      if (added.length === 0 && now.every((each) => headOf(each) === headOf(next))) continue;
      const use = project.includes
        .inSight(allMentionsOf(project, name), file)
        .filter((each) => !tests.some((test) => test.file === each.file && contains(test, each)))
        .filter(
          (each) => (each.file.directiveAt(each.start)?.name ?? "define") === "define" && clangMaySee(project, each),
        )
        .find((each) => !takesArgumentsAt(next, each) || !added.every((word) => takesSpecifier(word, each)));
      if (use) return use;
    }
  }
  return undefined;
}
