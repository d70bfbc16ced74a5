// An implicit constructor takes its side from those of its members and bases. clang names the class, but not which.
import {
  type ClassDeclaration,
  type FunctionDeclaration,
  itemsIn,
  type Place,
  type Project,
  type SourceFile,
} from "../../../src/unstable.ts";

const wordsIn = (text: string): string[] => text.match(/[A-Za-z_]\w*/g) ?? [];

const defaultConstructorsOf = ({ file, body, scope }: ClassDeclaration): FunctionDeclaration[] =>
  itemsIn(file.functions.items, body).filter(
    ({ isConstructor, parameters, outline }) =>
      isConstructor && parameters.length === 0 && outline.form !== "special" && outline.scope.length === scope.length,
  );

/** The names in its bases, and in the types of the members that it holds by value. */
function partsOf({ file, body, bases }: ClassDeclaration): string[] {
  const heads = itemsIn(file.outline.others, body)
    .filter(({ kind }) => kind === "variable")
    .map((member) => file.codeIn(member).replace(/[={].*/s, ""));
  return [...bases, ...heads.filter((head) => !/[*&]|\bstatic\b/.test(head))].flatMap(wordsIn);
}

/** The written default constructors that making an object of `type` may run. `type` is as clang spells it. */
export function constructorsBehind(type: string, user: SourceFile, project: Project): FunctionDeclaration[] {
  const { declarations, includes } = project;
  const near = <T extends Place>(all: readonly T[]): T[] => includes.inSight(all, user);
  const names = new Set(wordsIn(type));
  const found: FunctionDeclaration[] = [];
  for (const name of names) {
    const aliases = near(declarations.othersNamed(name)).filter(({ kind }) => kind === "alias");
    for (const text of aliases.map((alias) => alias.file.codeIn(alias)))
      if (!/[*&]/.test(text)) for (const word of wordsIn(text)) names.add(word);
    for (const each of near(declarations.classesNamed(name))) {
      const written = defaultConstructorsOf(each);
      found.push(...written);
      if (written.length === 0) for (const word of partsOf(each)) names.add(word);
    }
  }
  return found;
}
