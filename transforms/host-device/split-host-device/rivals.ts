// Other functions of the same name, which a call may come to mean, or stop meaning, once there is a pair.
import {
  contains,
  type FunctionDeclaration,
  type Place,
  type Project,
  skipGroup,
  spell,
} from "../../../src/unstable.ts";
import { findMention } from "../../helpers/first-mention.ts";
import { HOST_MATH } from "../../helpers/host-math-names.ts";
import { isFreeFunction } from "../../helpers/specifiers.ts";
import { typeSpellingsOf } from "../../helpers/type-spellings.ts";
import { mayBeUnevaluated } from "../../helpers/unevaluated.ts";
import { importedNamesakes } from "../helpers/imported-members.ts";
import { isInHostDeviceCode } from "./hazards.ts";
import { NameFacts } from "./name-facts.ts";
import { MOVE_TO_HELPER, type Obstacle, obstacle } from "./obstacle.ts";
import { hasDeducedType, SIDES } from "./overloads.ts";
import type { Subject, Trap } from "./subject.ts";
import { tokensAround } from "./uses.ts";

/** A derived class's member hides what `using` brings in only if their attributes agree. Otherwise the pair wins. */
const hiddenByDerived: Trap = ({ definition, declarations, project }) => {
  if (!declarations.some(({ isInClass, isFriend }) => isInClass && !isFriend)) return false;
  const rival = importedNamesakes(definition, project).find((other) => !declarations.includes(other));
  return rival && noLongerHidden(rival);
};

export const noLongerHidden = ({ namePlace }: FunctionDeclaration): Obstacle =>
  obstacle(
    "other-overload",
    "a derived class may bring it in with using and hide it, and would no longer hide a pair",
    MOVE_TO_HELPER,
    namePlace,
  );

const mayChooseByPass = (mention: Place, project: Project): boolean =>
  !mention.file.functionAt(mention.start) || isInHostDeviceCode(mention, project);

function isMember({ isFriend, owners }: FunctionDeclaration, { declarations }: Project): boolean {
  const owner = owners.at(-1);
  return !isFriend && !!owner && owner.kind !== "namespace" && declarations.classesNamed(owner.name).length > 0;
}

const isOperator = ({ name }: FunctionDeclaration): boolean => /^operator\s*[^\w\s]/.test(name);

/** The least and the most arguments. A member operator's object is one. */
function takesBetween(declaration: FunctionDeclaration, project: Project): [number, number] {
  const { parameters } = declaration;
  const self = Number(isOperator(declaration) && isMember(declaration, project));
  return [
    self + parameters.filter(({ hasDefault, isVariadic }) => !hasDefault && !isVariadic).length,
    parameters.some(({ isVariadic }) => isVariadic) ? Infinity : self + parameters.length,
  ];
}

/** Namespaces meet through `using` and through arguments, and a free operator competes with its operand's members. */
function competitorsOf(definition: FunctionDeclaration, project: Project): FunctionDeclaration[] {
  const { declarations, includes } = project;
  const takesObjectOf = (
    { parameters, templateParameters }: FunctionDeclaration,
    member: FunctionDeclaration,
  ): boolean => {
    if (!isOperator(member)) return false;
    const names = typeSpellingsOf(member.owners.at(-1)?.name ?? "", project);
    const mayBeIt = (name: string): boolean =>
      names.has(name) ||
      templateParameters.includes(name) ||
      declarations.classesNamed(name).some(({ bases }) => bases.length > 0);
    return parameters[0]?.type.some(({ text }) => mayBeIt(text)) === true;
  };
  const mayCompete = (other: FunctionDeclaration): boolean =>
    isMember(definition, project)
      ? !isMember(other, project) && takesObjectOf(other, definition)
      : !isMember(other, project) || takesObjectOf(definition, other);
  return [
    ...includes.inSight(declarations.overloadsOf(definition), definition.file),
    ...includes.inSight(declarations.functionsNamed(definition.name), definition.file).filter(mayCompete),
  ];
}

/**
 * In host/device code, clang drops the other side's overloads as soon as one is for this side alone. A call that only
 * the host runs would then have another type in the device pass, which instantiates the kernels.
 */
const oneSidedOverload: Trap = ({ definition, declarations, project }) => {
  const { name, file, isConstructor, returnType, templateParameters } = definition;
  if (isConstructor) return false;
  const facts = new NameFacts(project, file);
  const mayTakeItsCalls = (other: FunctionDeclaration): boolean => {
    const [least, most] = takesBetween(other, project);
    return declarations
      .map((each) => takesBetween(each, project))
      .some(([ownLeast, ownMost]) => least <= ownMost && ownLeast <= most);
  };
  const isOfFixedType =
    !hasDeducedType(definition) && !returnType.some(({ text }) => templateParameters.includes(text));
  const isRival = (other: FunctionDeclaration): boolean =>
    !declarations.includes(other) &&
    !(isOfFixedType && spell(other.returnType) === spell(returnType)) &&
    mayTakeItsCalls(other) &&
    project.spaces.of(other).isCertain &&
    SIDES.some((side) => !facts.hasFormFor(other, side));
  const rival = competitorsOf(definition, project).find(isRival);
  if (!rival || (/^\w+$/.test(name) && !findMention(project, name, file, mayChooseByPass))) return false;
  const because = "host/device code that calls this overload for one side would get the pair in the other side's pass";
  return obstacle("other-overload", because, MOVE_TO_HELPER, rival.namePlace);
};

/** The pair would take the host's calls of nvcc's `min` or `max` without an error, so `host-math` would not supply those. */
const besideHostMath: Trap = ({ definition }) =>
  HOST_MATH.has(definition.name) &&
  isFreeFunction(definition) &&
  obstacle(
    "other-overload",
    `clang has CUDA's ${definition.name} on the device alone, and the pair could take the host's calls of it`,
    MOVE_TO_HELPER,
  );

function isOutsideBodies(mention: Place): boolean {
  const { file, start } = mention;
  const directive = file.directiveAt(start);
  if (directive) return directive.name === "define";
  const owner = file.functionAt(start);
  if (owner) return start !== owner.outline.nameStart && start < owner.outline.signatureEnd;
  return !file.outline.others.some((each) => each.kind === "using" && contains(each, mention));
}

/** The library's traits make their call in a host function. */
const CALLING_TRAITS = ["invoke_result", "invoke_result_t", "result_of", "result_of_t"];

const isAnyMention = (): boolean => true;

/** The return type and the exception specification, as they are written. */
function typeOf({ returnType, suffixTokens }: FunctionDeclaration): string {
  const at = suffixTokens.findIndex(({ text }) => text === "noexcept" || text === "throw");
  const end = suffixTokens[at + 1]?.text === "(" ? skipGroup(suffixTokens, at + 1) : at + 1;
  return `${spell(returnType)} ${at < 0 ? "" : spell(suffixTokens.slice(at, end))}`;
}

/** No use names an operator, so definitions that differ are enough. A deduced type seldom differs, and needs a trait. */
function operatorTypeUse({ definition, declarations, project }: Subject): Place | undefined {
  const other = declarations.find((each) => each.isDefinition && typeOf(each) !== typeOf(definition));
  if (other) return other.namePlace;
  if (!hasDeducedType(definition) || definition.name !== "operator()") return undefined;
  return CALLING_TRAITS.map((trait) => findMention(project, trait, definition.file, isAnyMention)).find(Boolean);
}

const asksOutsideBodies = (mention: Place, project: Project): boolean =>
  isOutsideBodies(mention) && mayBeUnevaluated(mention, tokensAround(mention).tokens, project);

/**
 * Outside function bodies, as in an alias or a global's initialiser, both passes get the host overload's type.
 * With `isRepair`, to leave the code leaves an error, so a use counts only in `decltype`, `sizeof` or the like.
 */
export function typeOfPass(subject: Subject, isRepair = false): Obstacle | false | undefined {
  const { definition, declarations, project } = subject;
  const mayDiffer = hasDeducedType(definition) || declarations.some((each) => typeOf(each) !== typeOf(definition));
  const use =
    mayDiffer &&
    (isOperator(definition)
      ? operatorTypeUse(subject)
      : findMention(project, definition.name, definition.file, isRepair ? asksOutsideBodies : isOutsideBodies));
  const because = "its type may differ by pass, and a use outside functions would get the host's in both";
  return use && obstacle("other-overload", because, MOVE_TO_HELPER, use);
}

export const RIVAL_TRAPS: readonly Trap[] = [hiddenByDerived, oneSidedOverload, besideHostMath, typeOfPass];
