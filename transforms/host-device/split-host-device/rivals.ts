// Other functions of the same name, which a call may come to mean, or stop meaning, once there is a pair.
import { contains, type FunctionDeclaration, memo, type Place, type Project, spell } from "../../../src/unstable.ts";
import { macroAround } from "../../helpers/expansion.ts";
import { typeSpellingsOf } from "../../helpers/type-spellings.ts";
import { findMention } from "../helpers/mentions.ts";
import { isInHostDeviceCode } from "./hazards.ts";
import { NameFacts } from "./name-facts.ts";
import { MOVE_TO_HELPER, obstacle } from "./obstacle.ts";
import { hasDeducedType, SIDES } from "./overloads.ts";
import type { Trap } from "./subject.ts";
import { tokensAround } from "./uses.ts";

const IMPORT = /\busing\s[^;(){}=]*?::\s*(operator\b[^;]*|\w+)\s*(?:[;,]|\.\.\.|$)/gm;
const importsByFile = new WeakMap<Place["file"], readonly [string, Place][]>();

/** By name, the declarations `using Base::name` in classes and in macros. */
function memberImports({ files }: Project): Map<string, Place[]> {
  const imports = new Map<string, Place[]>();
  for (const file of files) {
    const found = memo(importsByFile, file, () =>
      [
        ...file.outline.others.filter(({ kind, scope }) => kind === "using" && scope.at(-1)?.kind === "class"),
        ...file.directives.filter(({ name, text }) => name === "define" && text.includes("using")),
      ].flatMap(({ start, end }) =>
        [...file.codeIn({ start, end }).matchAll(IMPORT)].map(([, name = ""]): [string, Place] => [
          name.replace(/\s|\.\.\./g, ""),
          file.place({ start, end }),
        ]),
      ),
    );
    for (const [name, at] of found) memo(imports, name, () => []).push(at);
  }
  return imports;
}

function isImportedByMacro(mention: Place, { macros }: Project): boolean {
  if (mention.file.functionAt(mention.start)?.body) return false;
  const { tokens, index } = tokensAround(mention);
  return macros.expandingTo(["using"]).has(macroAround(tokens, index)?.text ?? "");
}

/** A template may derive from another specialisation of itself. */
const classOf = ({ owners }: FunctionDeclaration): string =>
  owners.map(({ name, templateArguments = "" }) => name + templateArguments).join();

/** A derived class's member hides what `using` brings in only if their attributes agree. Otherwise the pair wins. */
const hiddenByDerived: Trap = ({ definition, declarations, project }) => {
  const { name, file, parameters, isConstructor } = definition;
  const { includes } = project;
  if (isConstructor || !declarations.some(({ isInClass, isFriend }) => isInClass && !isFriend)) return false;
  const imports = project.derive(memberImports).get(name.replace(/\s/g, "")) ?? [];
  if (includes.inSight(imports, file).length === 0 && !findMention(project, name, file, isImportedByMacro))
    return false;
  const mayHide = (other: FunctionDeclaration): boolean =>
    other.isInClass &&
    !declarations.includes(other) &&
    other.parameters.length === parameters.length &&
    classOf(other) !== classOf(definition);
  const rival = includes.inSight(project.declarations.functionsNamed(name), file).find(mayHide);
  const because = "a derived class may bring it in with using and hide it, and would no longer hide a pair";
  return rival && obstacle("other-overload", because, MOVE_TO_HELPER, rival.namePlace);
};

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

function isOutsideBodies(mention: Place): boolean {
  const { file, start } = mention;
  const directive = file.directiveAt(start);
  if (directive) return directive.name === "define";
  const owner = file.functionAt(start);
  if (owner) return start !== owner.outline.nameStart && start < owner.outline.signatureEnd;
  return !file.outline.others.some((each) => each.kind === "using" && contains(each, mention));
}

/** Outside function bodies, as in an alias or a global's initialiser, both passes get the host overload's type. */
export const typeOfPass: Trap = ({ definition, declarations, project }) => {
  const { name, file, returnType } = definition;
  const mayDiffer =
    hasDeducedType(definition) || declarations.some((each) => spell(each.returnType) !== spell(returnType));
  const use = mayDiffer && findMention(project, name, file, isOutsideBodies);
  const because = "its type may differ by pass, and a use outside functions would get the host's in both";
  return use && obstacle("other-overload", because, MOVE_TO_HELPER, use);
};

export const RIVAL_TRAPS: readonly Trap[] = [hiddenByDerived, oneSidedOverload, typeOfPass];
