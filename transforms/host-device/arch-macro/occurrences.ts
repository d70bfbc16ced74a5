// Follows a name through the project without tokens, which cost too much for so many files.
import {
  anyWordOf,
  classesAround,
  contains,
  lastStartingBy,
  namesOfClass,
  type Place,
  type Project,
} from "../../../src/unstable.ts";

/** A member with more namesakes, such as `type` or `value`, is known by its class alone. */
const MOST_NAMESAKES = 3;

export function occurrencesOf(names: readonly string[], project: Project): Place[] {
  const pattern = anyWordOf(names, "g");
  return project
    .filesWith(names)
    .flatMap((file) =>
      [...file.code.matchAll(pattern)].map(({ 0: name, index }) =>
        file.place({ start: index, end: index + name.length }),
      ),
    );
}

/** The alias, variable or derived class in whose declaration the word stands, outside functions. */
export function namesDependingOn(word: Place, { declarations }: Project): readonly string[] {
  const { others } = word.file.outline;
  const other = others[lastStartingBy(others, word.start)];
  if (other && contains(other, word)) {
    const owner = other.scope.at(-1);
    if (owner?.kind !== "class") return other.names;
    return other.names.map((name) => (declarations.othersNamed(name).length > MOST_NAMESAKES ? owner.name : name));
  }
  const derived = classesAround(word).find(({ body }) => word.start < body.start);
  return derived ? namesOfClass(derived) : [];
}
