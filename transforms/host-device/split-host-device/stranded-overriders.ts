// To clang, a function with other attributes overrides nothing. Without `override`, it does not say so.
import {
  classesAround,
  type FunctionDeclaration,
  itemsIn,
  memo,
  type Place,
  type Project,
  type SourceFile,
} from "../../../src/unstable.ts";
import { gpuUnitsOf } from "../../helpers/readers.ts";
import { hasWord } from "../../helpers/specifiers.ts";
import { classNamesBehind } from "../../helpers/type-spellings.ts";
import { clangMaySee } from "../../helpers/visibility.ts";

export const hasPassMacro = ({ outline }: FunctionDeclaration, { macros }: Project): boolean =>
  outline.words.some((word) => macros.passDependent.has(word) && macros.gpuSpecifiers.has(word));

/** The virtual function of the standard library that code commonly overrides. */
const OF_EXCEPTIONS = "what";

const virtualNames = (project: Project): Set<string> =>
  new Set(
    project
      .filesWith([...project.macros.expandingTo(["virtual"])])
      .flatMap(({ functions }) => functions.items)
      .filter((each) => hasWord(each, ["virtual"], project))
      .map(({ name }) => name),
  ).add(OF_EXCEPTIONS);

const bareByName = (): Map<string, FunctionDeclaration[]> => new Map();

/** Whether the class of `heir` names that of `base` among its bases, at any remove and under any alias. */
function mayDerive(heir: FunctionDeclaration, base: FunctionDeclaration, project: Project): boolean {
  const { declarations, includes } = project;
  const basesOf = (name: string): string[] =>
    includes
      .inSight(declarations.classesNamed(name), heir.file)
      .flatMap(({ bases }) => bases.flatMap((each) => classNamesBehind(each, project)));
  const ancestors = new Set(basesOf(heir.owners.at(-1)?.name ?? ""));
  for (const name of ancestors) for (const each of basesOf(name)) ancestors.add(each);
  return ancestors.has(base.owners.at(-1)?.name ?? "");
}

/** A relative of the virtual function that would stay the host's if the function gained both sides. */
export function strandedOverrider(member: FunctionDeclaration, project: Project): Place | undefined {
  const { spaces } = project;
  if (!member.isInClass || member.isDestructor || !project.derive(virtualNames).has(member.name)) return undefined;
  const followsPass = (other: FunctionDeclaration): boolean =>
    hasPassMacro(other, project) ||
    itemsIn(other.file.conditionals.items, { start: other.start, end: other.outline.declaratorStart }).length > 0;
  const staysBehind = (other: FunctionDeclaration): boolean =>
    other.isInClass &&
    /^(?:unmarked|host)$/.test(spaces.of(other).space) &&
    !followsPass(other) &&
    clangMaySee(project, other) &&
    (other.file.isHeader || gpuUnitsOf(other.file, project).length > 0);
  const bases = classesAround(member).at(-1)?.bases ?? [];
  if (member.name === OF_EXCEPTIONS && bases.some((base) => project.declarations.classesNamed(base).length === 0))
    return member.namePlace;
  const isRelative = (other: FunctionDeclaration): boolean =>
    other.parameters.length === member.parameters.length &&
    (mayDerive(other, member, project) || mayDerive(member, other, project));
  const bare = memo(project.derive(bareByName), member.name, () =>
    project.declarations.functionsNamed(member.name).filter(staysBehind),
  );
  return project.includes.inSight(bare, member.file).find(isRelative)?.namePlace;
}

const membersOfVirtualName = (project: Project): FunctionDeclaration[] =>
  [...project.derive(virtualNames)].flatMap((name) => project.declarations.functionsNamed(name));

export function strandedOverriderOfMacro(name: string, file: SourceFile, project: Project): Place | undefined {
  const spellings = project.macros.expandingTo([name]);
  const marked = project
    .derive(membersOfVirtualName)
    .filter(({ outline }) => outline.words.some((word) => spellings.has(word)));
  for (const member of project.includes.inSight(marked, file)) {
    const found = strandedOverrider(member, project);
    if (found) return found;
  }
  return undefined;
}
