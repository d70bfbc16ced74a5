// What the bases of a class template declare.
import {
  type ClassDeclaration,
  contains,
  isReadWith,
  type OtherDeclaration,
  type Place,
  type Project,
} from "../../../src/unstable.ts";
import { inSightOrRival } from "../../helpers/rival-headers.ts";

export interface Member {
  readonly place: Place;
  /** How many namespaces and classes stand around it. */
  readonly depth: number;
  readonly isStaticFunction: boolean;
}

/** An enum declares its own name as a type, and those in its braces as values. */
export function declaresType(other: OtherDeclaration, name: string): boolean {
  if (other.kind !== "enum") return other.kind === "alias";
  return other.file.codeIn(other).split("{")[0]?.split(/\W+/).includes(name) === true;
}

function membersNamed(name: string, { file }: Place, project: Project): Member[] {
  const { declarations } = project;
  const functions = inSightOrRival(declarations.functionsNamed(name), name, file, project).filter(
    ({ isInClass }) => isInClass,
  );
  return [
    ...functions.map((place) => ({
      place,
      depth: place.outline.scope.length,
      isStaticFunction: place.outline.words.includes("static"),
    })),
    ...inSightOrRival(declarations.othersNamed(name), name, file, project).map((place) => ({
      place,
      depth: place.scope.length,
      isStaticFunction: false,
    })),
  ];
}

/**
 * The members of that name, if a base has one whatever the template's arguments are.
 * A base that is a parameter or an alias, or that has a specialisation without the member, proves nothing.
 */
export function alwaysInherited(name: string, heir: ClassDeclaration, project: Project): Member[] | undefined {
  const members = membersNamed(name, heir, project);
  const known = new Map<string, Member[] | undefined>();
  const ownOf = ({ file, body, scope }: ClassDeclaration): Member[] | undefined => {
    const own = members.filter(
      ({ place, depth }) => place.file === file && contains(body, place) && depth === scope.length,
    );
    const isAlwaysThere = ({ place }: Member): boolean => isReadWith(place, file.place(body));
    return own.some(isAlwaysThere) ? own : undefined;
  };
  const fromBase = (base: string): Member[] | undefined => {
    if (known.has(base)) return known.get(base);
    // A template that derives from itself ends in a specialisation, which decides.
    known.set(base, []);
    const definitions = inSightOrRival(project.declarations.classesNamed(base), base, heir.file, project);
    const found = definitions.map((each) => ownOf(each) ?? fromBases(each));
    known.set(base, found.length > 0 && found.every(Boolean) ? found.flatMap((each) => each ?? []) : undefined);
    return known.get(base);
  };
  const fromBases = ({ bases, scope }: ClassDeclaration): Member[] | undefined =>
    bases
      .filter((base) => !scope.some(({ templateParameters }) => templateParameters?.includes(base)))
      .map(fromBase)
      .find(Boolean);
  const found = fromBases(heir);
  return found?.length ? found : undefined;
}
