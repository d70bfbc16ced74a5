// The project's classes that a value is made of.
import {
  type ClassDeclaration,
  type FunctionDeclaration,
  itemsIn,
  type Project,
  skipGroup,
  splitAtCommas,
  type Token,
} from "../../../src/unstable.ts";
import { outermost } from "../../helpers/constructors.ts";
import { typePartsOf } from "../../helpers/declared-types.ts";

const HOLDS_ARGUMENTS = /^(?:array|optional|pair|tuple|variant)$/;

export const membersOf = ({ file, body, scope }: ClassDeclaration): FunctionDeclaration[] =>
  itemsIn(file.functions.items, body).filter(({ owners }) => owners.at(-1)?.name === scope.at(-1)?.name);

const isValue = (type: readonly Token[]): boolean =>
  !outermost(type).some(({ text }) => /^(?:\*|&&?|static)$/.test(text));

const namesIn = (type: readonly Token[]): Token[] =>
  isValue(type) ? outermost(type).filter(({ kind }, at, all) => kind === "word" && all[at + 1]?.text !== "::") : [];

const aliasedBy = ({ text, file }: Pick<Token, "text" | "file">, project: Project): (readonly Token[])[] =>
  project.includes
    .inSight(project.declarations.othersNamed(text), file)
    .flatMap((each) => (each.kind === "alias" ? [typePartsOf(each).tokens] : []));

/** The classes that a value of the type may be, through any aliases. */
export function classesNamedBy(type: readonly Token[], project: Project, seen = new Set<string>()): ClassDeclaration[] {
  return namesIn(type)
    .filter(({ text }) => !seen.has(text) && seen.add(text))
    .flatMap((word) => [
      ...project.includes.inSight(project.declarations.classesNamed(word.text), word.file),
      ...aliasedBy(word, project).flatMap((each) => classesNamedBy(each, project, seen)),
    ]);
}

const headOf = ({ file, start, body }: ClassDeclaration): readonly Token[] => file.tokensIn({ start, end: body.start });

/** The types of its bases and data members, in the order in which a list initialises them. */
export function partsOf(owner: ClassDeclaration): (readonly Token[])[] {
  const { file, body, scope } = owner;
  const head = headOf(owner);
  const colon = outermost(head).find(({ text }) => text === ":");
  const members = itemsIn(file.outline.others, body).filter(
    (each) => each.kind === "variable" && each.scope.length === scope.length,
  );
  return [
    ...(colon ? splitAtCommas(head.slice(head.indexOf(colon) + 1)) : []),
    ...members.flatMap((each) => each.names.map(() => typePartsOf({ ...each, file }).tokens)),
  ].filter((type) => !type.some(({ text }) => text === "static"));
}

/** Whether a base or a data member is of a parameter's type. A view holds only a pointer to one. */
export const holdsParameter = (owner: ClassDeclaration): boolean =>
  partsOf(owner).some(
    (type) => isValue(type) && type.some(({ text }) => owner.scope.at(-1)?.templateParameters?.includes(text)),
  );

const listAt = (tokens: readonly Token[], open: number): Token[][] =>
  tokens[open]?.text === "<" ? splitAtCommas(tokens.slice(open + 1, skipGroup(tokens, open) - 1)) : [];

/** The classes that a value of the type is or holds. */
export function classesHeldBy(type: readonly Token[], project: Project, seen = new Set<string>()): ClassDeclaration[] {
  return namesIn(type).flatMap((word) => {
    const given = listAt(type, type.indexOf(word) + 1);
    const templates = given.length > 0 ? classesNamedBy([word], project) : [];
    const holdsThem = templates.length > 0 ? templates.some(holdsParameter) : HOLDS_ARGUMENTS.test(word.text);
    return [
      ...classesBehind(word, project, seen),
      ...(holdsThem ? given.flatMap((each) => classesHeldBy(each, project, seen)) : []),
    ];
  });
}

export function classesBehind(
  word: Pick<Token, "text" | "file">,
  project: Project,
  seen = new Set<string>(),
): ClassDeclaration[] {
  if (seen.has(word.text) || !seen.add(word.text)) return [];
  const classes = project.includes.inSight(project.declarations.classesNamed(word.text), word.file);
  // A template's head has the default arguments.
  const defaults = classes.filter(holdsParameter).flatMap((each) => listAt(headOf(each), 1));
  const parts = [...classes.flatMap(partsOf), ...defaults, ...aliasedBy(word, project)];
  return [...classes, ...parts.flatMap((part) => classesHeldBy(part, project, seen))];
}
