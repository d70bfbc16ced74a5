// Whether two spellings of a type, which differ in their qualifiers alone, name the same things.
import type { ClassDeclaration, OtherDeclaration } from "./name-index.ts";
import type { PreprocessorFacts } from "./preprocessor-facts.ts";

/** What the name of a type may stand for. */
export interface TypeNames {
  classesNamed(name: string): readonly ClassDeclaration[];
  othersNamed(name: string): readonly OtherDeclaration[];
}

interface QualifiedName {
  readonly name: string;
  readonly path: readonly string[];
}

function qualifiedNamesIn(type: readonly string[]): QualifiedName[] {
  return type.flatMap((name, index) => {
    if (!/^(?!const$)\w/.test(name) || type[index + 1] === "::") return [];
    const path: string[] = [];
    for (let at = index; type[at - 1] === "::" && /^(?!const$)\w/.test(type[at - 2] ?? ""); at -= 2)
      path.unshift(type[at - 2] as string);
    return { name, path };
  });
}

/** The project's only `string` is not `std::string`, and `thrust::complex` is not `std::complex`. */
export function qualifiersAgree(
  first: readonly string[],
  second: readonly string[],
  declarations: TypeNames,
  { macros }: PreprocessorFacts,
): boolean {
  const declared = (name: string): (ClassDeclaration | OtherDeclaration)[] => [
    ...declarations.classesNamed(name),
    ...declarations.othersNamed(name),
  ];
  const agree = (one: QualifiedName, other: QualifiedName): boolean => {
    if (one.name !== other.name || one.path.join() === other.path.join()) return true;
    const qualifiers = [one, other].flatMap(({ path }) => path.at(-1) ?? []);
    const [own] = declared(one.name);
    // A class inherits names, and an alias or a macro may stand for any scope.
    const isIndirect = (word: string): boolean => declared(word).length + macros.definitionsOf(word).length > 0;
    if (!own) return qualifiers.length < 2 || qualifiers.some(isIndirect);
    const isImported = "kind" in own && own.kind === "using";
    const scopes = isImported ? own.file.tokensIn(own).map(({ text }) => text) : [];
    scopes.push(...own.scope.map(({ name }) => name));
    return qualifiers.every((word) => scopes.includes(word) || isIndirect(word));
  };
  const others = qualifiedNamesIn(second);
  return qualifiedNamesIn(first).every((each, index) => agree(each, others[index] ?? each));
}
