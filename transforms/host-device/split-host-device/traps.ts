import { type ClassDeclaration, codeOf, type FunctionDeclaration, memo, type Project } from "../../../src/unstable.ts";
import { hasWord } from "../../helpers/specifiers.ts";
import { calledByDefault } from "./defaults.ts";
import { MOVE_TO_HELPER, type Obstacle, obstacle } from "./obstacle.ts";
import { RIVAL_TRAPS } from "./rivals.ts";
import type { Subject, Trap } from "./subject.ts";
import { USE_TRAPS } from "./uses.ts";

const destructor: Trap = ({ definition }) =>
  definition.isDestructor && obstacle("destructor", "clang allows a class only one destructor", MOVE_TO_HELPER);

const constant: Trap = ({ declarations, project }) =>
  declarations.some((each) => hasWord(each, ["constexpr", "consteval"], project)) &&
  obstacle(
    "constexpr",
    "outside functions clang evaluates the host overload of a constexpr function, even for the device",
    "Remove constexpr if no constant expression needs it.",
  );

const multiversioned: Trap = ({ declarations, project }) => {
  const spellings = project.macros.expandingTo([
    "target",
    "__target__",
    "target_clones",
    "cpu_specific",
    "cpu_dispatch",
  ]);
  const isVersion = ({ headTokens, suffixTokens }: FunctionDeclaration): boolean =>
    [...headTokens, ...suffixTokens].some(({ text }) => spellings.has(text));
  return (
    declarations.some(isVersion) &&
    obstacle("multiversioned", "its target attribute belongs to the host alone", MOVE_TO_HELPER)
  );
};

const isAlias = (name: string, near: FunctionDeclaration, { declarations, includes }: Project): boolean =>
  includes.inSight(declarations.othersNamed(name), near.file).some(({ kind }) => kind === "alias");

const byMacro = (): WeakMap<object, boolean> => new WeakMap();

/** Whether a macro in the class may write a virtual function, which the index cannot see. */
function hidesVirtuals(base: ClassDeclaration, project: Project): boolean {
  const { file, body } = base;
  const spellings = project.macros.expandingTo(["virtual"]);
  const isSuch = (text: string): boolean =>
    text !== "virtual" && spellings.has(text) && file.shapes(text)?.role !== "specifier";
  return (
    spellings.size > 1 &&
    memo(project.derive(byMacro), body, () => file.tokensIn(body).some(({ text }) => isSuch(text)))
  );
}

function mayOverride(member: FunctionDeclaration, project: Project): boolean {
  const { declarations } = project;
  const own = member.owners.at(-1)?.name ?? "";
  const classes = new Set([own]);
  for (const name of classes) {
    const found = project.includes.inSight(declarations.classesNamed(name), member.file);
    if (found.length === 0) return true;
    if (!declarations.synonymsOf(own).includes(name) && found.some((each) => hidesVirtuals(each, project))) return true;
    for (const { bases, scope } of found)
      for (const base of bases) {
        // A class of that name proves nothing if the name may also stand for another.
        const isParameter = scope.some(({ templateParameters }) => templateParameters?.includes(base));
        if (isParameter || isAlias(base, member, project) || member.file.shapes(base)) return true;
        for (const each of declarations.synonymsOf(base)) classes.add(each);
      }
  }
  return declarations
    .functionsNamed(member.name)
    .some((other) => classes.has(other.owners.at(-1)?.name ?? "") && hasWord(other, ["virtual"], project));
}

const virtual: Trap = ({ declarations, project }) => {
  const member = declarations.find(({ isInClass }) => isInClass);
  if (!member || member.isConstructor || member.outline.templates.length > 0 || hasWord(member, ["static"], project))
    return false;
  const isVirtual = hasWord(member, ["virtual", "override", "final"], project);
  const because = `${isVirtual ? "it is virtual" : "it may override a function of a base class"}, and two overloads would change the vtable`;
  return (isVirtual || mayOverride(member, project)) && obstacle("virtual", because, MOVE_TO_HELPER);
};

const namesATemplate = (each: FunctionDeclaration): boolean =>
  each.isSpecialization ||
  each.outline.form === "instantiation" ||
  /^\w+\s*</.test(codeOf(each.namePlace).replace(/^operator/, ""));

const byName = (): Map<string, FunctionDeclaration[]> => new Map();

const specialised: Trap = ({ definition, project }) => {
  const { file, isInClass, name, templateParameters } = definition;
  const { declarations, includes } = project;
  const namesakes = memo(project.derive(byName), name, () => declarations.functionsNamed(name).filter(namesATemplate));
  const mayHaveItsClass = (other: FunctionDeclaration): boolean => {
    const owner = other.owners.at(-1)?.name ?? "";
    return owner === definition.owners.at(-1)?.name || isAlias(owner, other, project) || !!other.file.shapes(owner);
  };
  const isRival = (other: FunctionDeclaration): boolean =>
    (!isInClass || mayHaveItsClass(other)) && includes.shareAUnit(other.file, file);
  const rival = namesATemplate(definition) ? definition : templateParameters.length > 0 && namesakes.find(isRival);
  return (
    rival &&
    obstacle(
      "specialised",
      "a specialisation or explicit instantiation would match neither overload",
      MOVE_TO_HELPER,
      rival,
    )
  );
};

const TRAPS = [destructor, constant, virtual, multiversioned, specialised];

export function trapFor(subject: Subject): Obstacle | undefined {
  for (const trap of [...TRAPS, ...USE_TRAPS, ...RIVAL_TRAPS, calledByDefault]) {
    const found = trap(subject);
    if (found) return found;
  }
  return undefined;
}
