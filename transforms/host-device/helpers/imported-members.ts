// To clang, a member hides what `using Base::name` brings in only if their attributes agree. Otherwise the two compete,
// and a caller prefers the one that is for its own side alone.

import {
  classesAround,
  contains,
  type FunctionDeclaration,
  isKeyword,
  type Parameter,
  type Place,
  type Project,
} from "../../../src/unstable.ts";
import { findMention } from "../../helpers/first-mention.ts";
import { importsOf, isImportedByMacro, isNameImported } from "../../helpers/member-imports.ts";
import { hasWord } from "../../helpers/specifiers.ts";

/** A template may derive from another specialisation of itself. */
const classOf = ({ owners }: FunctionDeclaration): string =>
  owners.map(({ name, templateArguments = "" }) => name + templateArguments).join();

/** The members of other classes that a using-declaration may bring together with this one. */
export function importedNamesakes(member: FunctionDeclaration, project: Project): FunctionDeclaration[] {
  const { name, file, parameters, isConstructor } = member;
  if (isConstructor || !isNameImported(member, project)) return [];
  return project.includes
    .inSight(project.declarations.functionsNamed(name), file)
    .filter(
      (other) => other.isInClass && other.parameters.length === parameters.length && classOf(other) !== classOf(member),
    );
}

/** Whether the member's own class may have the using-declaration. */
function mayImport(member: FunctionDeclaration, project: Project): boolean {
  const own = classesAround(member).at(-1);
  if (!own?.bases.length) return false;
  const isInside = (place: Place): boolean => place.file === member.file && contains(own.body, place);
  return (
    importsOf(member, project).some((each) => isInside(each) || each.file.directiveAt(each.start)) ||
    findMention(project, member.name, member.file, isImportedByMacro, isInside) !== undefined
  );
}

/** The words that tell the type from others, or `undefined` if one may stand for any type. */
function plainType({ type }: Parameter, { declarations }: Project): string | undefined {
  const words = type
    .map(({ text }) => text)
    .filter((text) => !/^(?:const|volatile|signed|int|struct|class)$/.test(text));
  const isPlain = (word: string): boolean =>
    /^[*&]+$/.test(word) ||
    isKeyword(word) ||
    (declarations.classesNamed(word).length > 0 && declarations.othersNamed(word).length === 0);
  return words.every(isPlain) ? words.toSorted().join(" ") : undefined;
}

function mayHide(heir: FunctionDeclaration, base: FunctionDeclaration, project: Project): boolean {
  const mayBeAlike = (own: Parameter, index: number): boolean => {
    const [first, second] = [own, base.parameters[index] ?? own].map((each) => plainType(each, project));
    return first === undefined || second === undefined || first === second;
  };
  return heir.parameters.every(mayBeAlike) && mayImport(heir, project);
}

/** A member for both sides that may hide `base`, and whose calls `base` takes if it is for one side. */
export const heirForBothSides = (base: FunctionDeclaration, project: Project): FunctionDeclaration | undefined =>
  importedNamesakes(base, project).find(
    (heir) => project.spaces.of(heir).space === "host-device" && mayHide(heir, base, project),
  );

/** A base's member for one side that `heir` may hide, and that takes its calls if `heir` is for both sides. A `constexpr` one is for both. */
export const baseForOneSide = (
  heir: FunctionDeclaration,
  isForOneSide: (base: FunctionDeclaration) => boolean,
  project: Project,
): FunctionDeclaration | undefined =>
  heir.isInClass && !heir.isFriend && mayImport(heir, project)
    ? importedNamesakes(heir, project).find(
        (base) => !hasWord(base, ["constexpr"], project) && isForOneSide(base) && mayHide(heir, base, project),
      )
    : undefined;
