// The declarations that would stop matching a function if it got its attributes in both passes.
import {
  areAlternatives,
  type FunctionDeclaration,
  itemsIn,
  type Place,
  type Project,
  type ProjectContext,
  type SourceFile,
  sideOfBuiltin,
  type Token,
} from "../../../src/unstable.ts";
import { blockDeclarationOf } from "../../helpers/block-declarations.ts";
import { HOST_MATH } from "../../helpers/host-math-names.ts";
import { macroDeclarationOf, macrosWriting } from "../../helpers/macro-declarations.ts";
import { hasPassSpecifier, isUnderPassTest } from "../../helpers/pass-conditions.ts";
import { gpuUnitsOf } from "../../helpers/readers.ts";
import { hasWord } from "../../helpers/specifiers.ts";
import { GLOBAL_FUNCTIONS } from "../../helpers/standard-headers.ts";
import { clangMaySee } from "../../helpers/visibility.ts";
import { passConditionals } from "./candidates.ts";
import { hasPassHead, hasPassMacro } from "./stranded-overriders.ts";

/** The device's own `strlen` overloads the library's, and the host's own `atomicAdd` CUDA's. A function for both sides cannot. */
function standsInForLibrary(declaration: FunctionDeclaration, project: Project): boolean {
  const { file, start, name, owners, parameters, templateParameters } = declaration;
  // C's functions take none of the project's classes, no vectors and no references.
  const isOwnType = ({ text }: Token): boolean =>
    /^(?:&&?|[a-z]+[1-4])$/.test(text) || project.declarations.classesNamed(text).length > 0;
  const isCudas = name.startsWith("__") || HOST_MATH.has(name) || sideOfBuiltin(name) !== undefined;
  return (
    owners.length + templateParameters.length === 0 &&
    isUnderPassTest(file.branchAt(start), project) &&
    (GLOBAL_FUNCTIONS.has(name) || (isCudas && !isHiddenFromHostPass(declaration, project))) &&
    !parameters.some(({ type }) => type.some(isOwnType))
  );
}

/** Whether the function's words say `__host__` in the device pass, where it then stays as it is. */
function hasHostInDevicePass(declaration: FunctionDeclaration, project: Project): boolean {
  const view = project.view({ compiler: project.target, side: "device" }, declaration);
  const givesHost = (word: string, around: readonly string[]): boolean => {
    if (word === "__host__") return true;
    const definitions = around.includes(word) ? [] : view.definitionsOf(word);
    return (
      definitions.length > 0 &&
      definitions.every(({ body }) => body.some(({ text }) => givesHost(text, [...around, word])))
    );
  };
  return project.spaces.of(declaration).words.some((word) => givesHost(word, []));
}

const isHiddenFromHostPass = (place: Place, project: Project): boolean =>
  project.view({ compiler: project.target, side: "host" }, place).sees(place) === false;

type Follower = Pick<FunctionDeclaration, "name" | "namePlace">;

/** A declaration in a block or a macro that would keep to one side. */
function unlistedFollowerOf(declaration: FunctionDeclaration, project: Project): Follower | undefined {
  const { name, file } = declaration;
  const { spaces } = project;
  const staysBehind = (head: Place): boolean => {
    const words = head.file.codeIn(head).split(/\W+/);
    return !hasPassSpecifier(words, project) && spaces.ofWords(words, head).space !== "host-device";
  };
  const lineOf = ({ file, start, end }: Place): Place =>
    file.place({ start: file.code.lastIndexOf("\n", start) + 1, end });
  const inBlock = blockDeclarationOf(declaration, project);
  if (inBlock && staysBehind(lineOf(inBlock))) return { name, namePlace: inBlock };
  const inMacro = macroDeclarationOf(declaration, project);
  return inMacro && macrosWriting(name, file, project).some(staysBehind) ? { name, namePlace: inMacro } : undefined;
}

/** A declaration or specialisation with the attribute of one side, which would not match both. */
export function followerOf(declaration: FunctionDeclaration, project: Project): Follower | undefined {
  const { declarations, spaces, includes } = project;
  if (standsInForLibrary(declaration, project)) return declaration;
  // Today, that is the same function in one pass and an overload in the other.
  const isOneSided = (other: FunctionDeclaration): boolean =>
    /^(?:host|device)$/.test(spaces.of(other).space) &&
    !other.isSpecialization &&
    !(other.isDefinition && declaration.isDefinition) &&
    !areAlternatives(other, declaration) &&
    !hasPassHead(other) &&
    !hasHostInDevicePass(declaration, project) &&
    [other, declaration].every((each) => clangMaySee(project, each));
  const isFollower = (other: FunctionDeclaration): boolean =>
    other !== declaration &&
    (isUnderPassTest(other.file.branchAt(other.start), project) || isOneSided(other)) &&
    spaces.of(other).space !== "host-device" &&
    !hasPassMacro(other, project) &&
    includes.shareAUnit(other.file, declaration.file) &&
    !(isHiddenFromHostPass(other, project) && hasHostInDevicePass(declaration, project));
  const { same } = declarations.redeclarationsOf(declaration);
  // clang takes a free function's bare declaration for an overload today. match-declarations has marked those that it can.
  const staysBare = (other: FunctionDeclaration): boolean =>
    other !== declaration &&
    (other.isFriend || !same.some((each) => each.isInClass && !each.isFriend)) &&
    spaces.of(other).space === "unmarked" &&
    !hasWord(other, ["constexpr"], project) &&
    !(other.isDefinition && declaration.isDefinition) &&
    !areAlternatives(other, declaration) &&
    includes.shareAUnit(other.file, declaration.file) &&
    (other.file.isHeader || other.file === declaration.file || gpuUnitsOf(other.file, project).length > 0) &&
    clangMaySee(project, other);
  const specialisations =
    declaration.templateParameters.length > 0
      ? declarations.overloadsOf(declaration).filter(({ isSpecialization }) => isSpecialization)
      : [];
  return (
    [...same, ...specialisations].find(isFollower) ??
    (hasPassMacro(declaration, project) ? same.find(staysBare) : undefined) ??
    unlistedFollowerOf(declaration, project)
  );
}

export function reportOverrider(context: ProjectContext, at: Place, message: string, overrider: Place): void {
  context.report(at, `${message}. Not changed, because overriders must have the same attributes`, {
    reason: "overrider",
    help: "Give the virtual function its attributes in the same way in every class, and run clangify again.",
    related: [{ at: overrider, message: "this would no longer override, or be overridden" }],
  });
}

export function reportUncovered(context: ProjectContext, at: Place, message: string, base: Place): void {
  context.report(at, `${message}. Not changed, because a member would stop hiding one that using brings in`, {
    reason: "other-overload",
    help: "Give the base's member its attributes in the same way, and run clangify again.",
    related: [{ at: base, message: "this would take the calls of its side" }],
  });
}

export function reportFollower(
  context: ProjectContext,
  at: Place,
  message: string,
  { name, namePlace }: Follower,
): void {
  context.report(at, `${message}. Not changed, because ${name} is also declared with other attributes`, {
    reason: "unsure-declaration",
    help: `Give every declaration and specialisation of ${name} its attributes in the same way, and run clangify again.`,
    related: [{ at: namePlace, message: "this would no longer match" }],
  });
}

/** The functions that share a name with one that is declared under a test of the pass, or with one that lacks the macro. */
function possiblyFollowed(project: Project): FunctionDeclaration[] {
  const names = project.files.flatMap((file) => [
    ...passConditionals(file, project).flatMap((each) => itemsIn(file.functions.items, each)),
    ...file.functions.items.filter((each) => (!each.isInClass || each.isFriend) && !hasPassMacro(each, project)),
    ...file.functions.items.filter((each) => hasPassMacro(each, project) && unlistedFollowerOf(each, project)),
  ]);
  return [...new Set(names.map(({ name }) => name))]
    .flatMap((name) => project.declarations.functionsNamed(name))
    .filter((each) => hasPassMacro(each, project));
}

export function followerOfMacro(name: string, file: SourceFile, project: Project): Follower | undefined {
  const spellings = project.macros.expandingTo([name]);
  return project.includes
    .inSight(project.derive(possiblyFollowed), file)
    .filter((each) => each.outline.words.some((word) => spellings.has(word)))
    .map((each) => followerOf(each, project))
    .find(Boolean);
}
