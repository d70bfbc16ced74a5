import { codeOf, memo, namesOfClass, type Project } from "../../src/unstable.ts";

const DEEPEST_ALIAS = 3;

function aliasesByWord({ files }: Project): Map<string, string[]> {
  const found = new Map<string, string[]>();
  const add = (words: readonly string[], names: readonly string[]): void => {
    for (const word of words) memo(found, word, () => []).push(...names);
  };
  for (const file of files) {
    for (const other of file.outline.others)
      if (other.kind === "alias" && other.scope.at(-1)?.kind !== "class")
        add(file.codeIn(other).match(/\w+/g) ?? [], other.names);
    for (const each of file.outline.classes) if (each.aliases.length > 0) add(namesOfClass(each), namesOfClass(each));
  }
  return found;
}

/** The name of a type, with the aliases and macros that may stand for it. */
export function typeSpellingsOf(name: string, project: Project): ReadonlySet<string> {
  const names = new Set([name]);
  const aliases = project.derive(aliasesByWord);
  for (const each of names) for (const alias of aliases.get(each) ?? []) names.add(alias);
  return project.macros.expandingTo([...names]);
}

/** The names of the project's class that the word stands for, with each alias on the way. Empty if there is none. */
export function classNamesBehind(word: string, { declarations }: Project): string[] {
  const namesBehind = (name: string, depth: number): string[] => {
    const aliases = declarations
      .othersNamed(name)
      .filter(({ kind, scope }) => kind === "alias" && scope.at(-1)?.kind !== "class");
    const words =
      depth < DEEPEST_ALIAS ? aliases.flatMap((each) => codeOf(each).replace(/<.*>/s, "").match(/\w+/g) ?? []) : [];
    const behind = [...new Set(words)].flatMap((each) => (each === name ? [] : namesBehind(each, depth + 1)));
    return behind.length + declarations.classesNamed(name).length > 0
      ? [...declarations.synonymsOf(name), ...behind]
      : [];
  };
  return namesBehind(word, 0);
}
