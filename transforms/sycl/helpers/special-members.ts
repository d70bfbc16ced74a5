// The constructors, assignments and destructors that run where the call graph has no call.
import {
  type ClassDeclaration,
  closingBracket,
  type FunctionDeclaration,
  type Project,
  spell,
  type Token,
  type Use,
} from "../../../src/unstable.ts";
import { cursorAt } from "../../helpers/places.ts";
import { typesOf } from "../../host-device/arch-macro/operand-types.ts";
import { type Construction, constructionsIn, isCopy, isOneOf, made, takes, valuesFrom } from "./constructions.ts";
import { classesBehind, classesHeldBy, holdsParameter, membersOf, partsOf } from "./held-classes.ts";

/** The functions of `std` that copy, assign or destroy what they are given. */
const COPYING =
  /^(?:std::)?(?:copy\w*|fill(?:_n)?|(?:iter_)?swap|exchange|reverse|rotate|transform|iota|accumulate|reduce|partial_sum|make_(?:pair|tuple|optional))$/;

const isDestructor = (each: FunctionDeclaration): boolean => each.isDestructor;

export const copies = ({ name, isConstructor, parameters: [first] }: FunctionDeclaration): boolean =>
  name === "operator=" || (isConstructor && (first?.type ?? []).some(({ text }) => text === name));

const isAggregate = (owner: ClassDeclaration): boolean =>
  !membersOf(owner).some(({ isConstructor, outline }) => isConstructor && outline.form !== "special");

const DEEPEST_PART = 6;

const constructorsOf = (classes: readonly ClassDeclaration[]): FunctionDeclaration[] =>
  classes.flatMap(membersOf).filter(({ isConstructor }) => isConstructor);

const partsHeldBy = ({ classes, held }: Construction): ClassDeclaration[] =>
  held.filter((each) => !classes.includes(each));

/** The constructors that may take `count` of the values, none of which is of their class. */
function taking(count: number, classes: readonly ClassDeclaration[], { values }: Construction): FunctionDeclaration[] {
  const hasText = values.flat().some(({ kind }) => kind === "string");
  const needsText = ({ parameters }: FunctionDeclaration): boolean =>
    parameters.slice(0, count).some(({ type }) => /\b(?:char ?\*|string|\w*stream)/.test(spell(type)));
  return constructorsOf(classes).filter((each) => takes(each, count) && !copies(each) && (hasText || !needsText(each)));
}

/** Where the text does not show which part gets which value. */
function ofAnyPart(construction: Construction, project: Project): FunctionDeclaration[] {
  const { values } = construction;
  const lists = values.flatMap((value) => (value[0]?.text === "{" ? valuesFrom(value, 0).length : []));
  const counts = new Set(values.length > 0 ? [0, 1, values.length, ...lists] : [0]);
  return partsHeldBy(construction).flatMap((part) =>
    values.some((value) => isOneOf([part], value, project))
      ? constructorsOf([part]).filter(copies)
      : [...counts].flatMap((count) => taking(count, [part], construction)),
  );
}

/** The call graph has only the constructor of a class that is named, and the parts which that one initialises. */
function constructorsFor(construction: Construction, project: Project, depth = 0): FunctionDeclaration[] {
  const { at, classes, values, form } = construction;
  const deeper = (part: Construction): FunctionDeclaration[] =>
    depth < DEEPEST_PART ? constructorsFor(part, project, depth + 1) : [];
  const valuesOf = (value: readonly Token[] | undefined): Token[][] => (value ? valuesFrom(value, 0) : []);
  if (form === "element")
    return [undefined, ...values].flatMap((value) =>
      deeper({ ...construction, form: "unnamed", values: valuesOf(value) }),
    );
  const isKnown = form === "named" || form === "returned";
  if (isCopy(construction, project)) {
    // The result of a call or an operator is not copied.
    if (form === "assigned" || (form !== "named" && values[0]?.some(({ text }) => /^[({+]$/.test(text)))) return [];
    const own = constructorsOf(classes).filter(copies);
    return own.length === 0 ? constructorsOf(partsHeldBy(construction)).filter(copies) : isKnown ? [] : own;
  }
  const own = isKnown ? [] : taking(values.length, classes, construction);
  const isTemplate = classes.some(holdsParameter);
  if (!isTemplate && !classes.every(isAggregate)) return own;
  const [only, another] = classes;
  const parts = only && !another && !isTemplate ? partsOf(only) : [];
  const isOneByOne = parts.length >= Math.max(values.length, 1) && !parts.flat().some(({ text }) => text === "[");
  if (!isOneByOne) return [...own, ...ofAnyPart(construction, project)];
  return parts
    .flatMap((type, index) => made(at, { type, form: "unnamed", values: valuesOf(values[index]) }, project))
    .flatMap(deeper);
}

function ofConstruction(construction: Construction, project: Project): FunctionDeclaration[] {
  const { classes, held, form } = construction;
  const members = held.flatMap(membersOf);
  const isAssignment = ({ name }: FunctionDeclaration): boolean => name === "operator=";
  if (form !== "assigned") return [...members.filter(isDestructor), ...constructorsFor(construction, project)];
  // The call graph has a class's own operator.
  if (classes.flatMap(membersOf).some(isAssignment)) return [];
  return [...members.filter(isAssignment), ...constructorsFor(construction, project)];
}

/** Those of the classes that a function of `std` gets. */
function ofArguments({ kind, name, callees, at }: Use, project: Project): FunctionDeclaration[] {
  if (kind !== "call" || callees.length > 0 || !COPYING.test(name)) return [];
  const { tokens = [], index = 0 } = cursorAt(at) ?? {};
  const open = tokens.findIndex(({ text }, each) => each > index && text === "(");
  return typesOf(open < 0 ? [] : tokens.slice(open + 1, closingBracket(tokens, open)), project)
    .flatMap((text) => classesBehind({ text, file: at.file }, project))
    .flatMap(membersOf)
    .filter((each) => isDestructor(each) || copies(each));
}

export const specialMembersFor = (
  definition: FunctionDeclaration,
  uses: readonly Use[],
  project: Project,
): Set<FunctionDeclaration> =>
  new Set([
    // The call graph has no destructor for a result that is not stored.
    ...classesHeldBy(definition.returnType, project).flatMap(membersOf).filter(isDestructor),
    ...constructionsIn(definition, project).flatMap((each) => ofConstruction(each, project)),
    ...uses.flatMap((use) => ofArguments(use, project)),
  ]);
