// To clang, a function with other attributes overrides nothing. Without `override`, it does not say so.

import {
  type FunctionDeclaration,
  itemsIn,
  memo,
  type Place,
  type Project,
  type SourceFile,
} from "../../../src/unstable.ts";
import { hasPassSpecifier } from "../../helpers/pass-conditions.ts";
import { gpuUnitsOf } from "../../helpers/readers.ts";
import { hasWord } from "../../helpers/specifiers.ts";
import { clangMaySee } from "../../helpers/visibility.ts";
import { ancestorsOf, mayOverrideLibrary } from "./library-virtuals.ts";

export const hasPassMacro = ({ outline }: FunctionDeclaration, project: Project): boolean =>
  hasPassSpecifier(outline.words, project);

/** Whether an `#if` may give it its attributes. */
export const hasPassHead = ({ file, start, outline }: FunctionDeclaration): boolean =>
  itemsIn(file.conditionals.items, { start, end: outline.declaratorStart }).length > 0;

const virtualNames = (project: Project): Set<string> =>
  new Set(
    project
      .filesWith([...project.macros.expandingTo(["virtual"])])
      .flatMap(({ functions }) => functions.items)
      .filter((each) => hasWord(each, ["virtual"], project))
      .map(({ name }) => name),
  );

const bareByName = (): Map<string, FunctionDeclaration[]> => new Map();

const mayDerive = (heir: FunctionDeclaration, base: FunctionDeclaration, project: Project): boolean =>
  ancestorsOf(heir, project).has(base.owners.at(-1)?.name ?? "");

/** A relative of the virtual function that would stay the host's if the function gained both sides. */
export function strandedOverrider(member: FunctionDeclaration, project: Project): Place | undefined {
  const { spaces } = project;
  if (mayOverrideLibrary(member, project)) return member.namePlace;
  if (!member.isInClass || member.isDestructor || !project.derive(virtualNames).has(member.name)) return undefined;
  const followsPass = (other: FunctionDeclaration): boolean => hasPassMacro(other, project) || hasPassHead(other);
  const staysBehind = (other: FunctionDeclaration): boolean =>
    other.isInClass &&
    /^(?:unmarked|host)$/.test(spaces.of(other).space) &&
    !followsPass(other) &&
    clangMaySee(project, other) &&
    (other.file.isHeader || gpuUnitsOf(other.file, project).length > 0);
  const isRelative = (other: FunctionDeclaration): boolean =>
    other.parameters.length === member.parameters.length &&
    (mayDerive(other, member, project) || mayDerive(member, other, project));
  const bare = memo(project.derive(bareByName), member.name, () =>
    project.declarations.functionsNamed(member.name).filter(staysBehind),
  );
  return project.includes.inSight(bare, member.file).find(isRelative)?.namePlace;
}

export function strandedOverriderOfMacro(name: string, file: SourceFile, project: Project): Place | undefined {
  const spellings = project.macros.expandingTo([name]);
  const marked = project
    .filesNear(file, spellings)
    .flatMap(({ functions }) => functions.items)
    .filter(({ outline }) => outline.words.some((word) => spellings.has(word)));
  for (const member of marked) {
    const found = strandedOverrider(member, project);
    if (found) return found;
  }
  return undefined;
}
