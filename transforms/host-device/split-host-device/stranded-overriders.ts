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
import { macroOverriderOf, macrosWriting } from "../../helpers/macro-declarations.ts";
import { hasPassSpecifier } from "../../helpers/pass-conditions.ts";
import { gpuUnitsOf } from "../../helpers/readers.ts";
import { hasWord } from "../../helpers/specifiers.ts";
import { clangMaySee } from "../../helpers/visibility.ts";
import { ancestorsOf } from "../helpers/ancestors.ts";
import { baseForOneSide } from "../helpers/imported-members.ts";
import { localClassesIn } from "../helpers/local-classes.ts";
import { mayOverrideLibrary } from "./library-virtuals.ts";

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

/** A template's parameter may stand for any base. */
function mayDerive(heir: FunctionDeclaration, base: FunctionDeclaration, project: Project): boolean {
  const bases = classesAround(heir).at(-1)?.bases ?? [];
  const parameters = heir.owners.flatMap(({ templateParameters }) => templateParameters ?? []);
  return (
    ancestorsOf(heir, project).has(base.owners.at(-1)?.name ?? "") ||
    (hasWord(base, ["virtual"], project) && parameters.some((each) => bases.includes(each)))
  );
}

const isReadByClang = (place: Place, project: Project): boolean =>
  clangMaySee(project, place) && (place.file.isHeader || gpuUnitsOf(place.file, project).length > 0);

/** By name, the words before `(` in the local classes that have a base, each with the start of its declaration. */
function localMembers({ files }: Project): Map<string, Place[]> {
  const found = new Map<string, Place[]>();
  for (const { body } of files.flatMap(localClassesIn).filter(({ hasBases }) => hasBases)) {
    const tokens = body.file.tokensIn(body);
    let [start, depth] = [body.start, 0];
    for (const [index, { kind, text, end }] of tokens.entries()) {
      depth += Number(text === "{") - Number(text === "}");
      if (/^[;{}]$/.test(text)) start = end;
      else if (depth === 1 && kind === "word" && (text === "operator" || tokens[index + 1]?.text === "("))
        memo(found, text, () => []).push(body.file.place({ start, end }));
    }
  }
  return found;
}

/** An overrider that the index does not list, in a local class or a macro, and that has no device side. */
function unlistedOverrider(member: FunctionDeclaration, project: Project): Place | undefined {
  const { name, file } = member;
  const isBare = (head: Place): boolean =>
    !head.file
      .codeIn(head)
      .split(/\W+/)
      .some((word) => word === "__device__" || project.macros.gpuSpecifiers.has(word));
  const locals = project.includes.inSight(project.derive(localMembers).get(/^\w+/.exec(name)?.[0] ?? "") ?? [], file);
  const macros = macroOverriderOf(member, project) ? macrosWriting(name.replace(/\s/g, ""), file, project) : [];
  return [...locals, ...macros].find((each) => isBare(each) && isReadByClang(each, project));
}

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
    isReadByClang(other, project);
  const isRelative = (other: FunctionDeclaration): boolean =>
    other.parameters.length === member.parameters.length &&
    (mayDerive(other, member, project) || mayDerive(member, other, project));
  const bare = memo(project.derive(bareByName), member.name, () =>
    project.declarations.functionsNamed(member.name).filter(staysBehind),
  );
  return (
    project.includes.inSight(bare, member.file).find(isRelative)?.namePlace ??
    (hasWord(member, ["virtual", "override"], project) ? unlistedOverrider(member, project) : undefined)
  );
}

/** A base's member that would take the calls of this one, which hides it while both are for one side. */
export function uncoveredMember(member: FunctionDeclaration, project: Project): Place | undefined {
  const staysOnOneSide = (base: FunctionDeclaration): boolean =>
    project.spaces.of(base).space !== "host-device" && !hasPassMacro(base, project) && !hasPassHead(base);
  return baseForOneSide(member, staysOnOneSide, project)?.namePlace;
}

/** What `find` has against the first of the members that the macro marks. */
export const amongMarked =
  (find: (member: FunctionDeclaration, project: Project) => Place | undefined) =>
  (name: string, file: SourceFile, project: Project): Place | undefined => {
    const spellings = project.macros.expandingTo([name]);
    const marked = project
      .filesNear(file, spellings)
      .flatMap(({ functions }) => functions.items)
      .filter(({ outline }) => outline.words.some((word) => spellings.has(word)));
    for (const member of marked) {
      const found = find(member, project);
      if (found) return found;
    }
    return undefined;
  };
