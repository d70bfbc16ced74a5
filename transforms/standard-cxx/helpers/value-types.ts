// Configurations may choose among the types of an alias, and all of them be no pointer.
import {
  BUILTIN_TYPES,
  contains,
  enclosingBranches,
  type OtherDeclaration,
  type Project,
  type Token,
} from "../../../src/unstable.ts";
import { typePartsOf } from "../../helpers/declared-types.ts";
import { localsFor } from "../../helpers/locals.ts";
import { isToolkitVector, STANDARD_TYPE } from "../../helpers/scalar-types.ts";

const FILLER = /^(?:typedef|using|const|struct|std|::|=|;)$/;

/** Whether no branch of the `#if`s around the aliases leaves the name to the build or to a library. */
const coverAllBranches = (aliases: readonly OtherDeclaration[]): boolean =>
  aliases.every(({ file, start }) =>
    enclosingBranches(file.branchAt(start)).every(
      ({ conditional: { branches } }) =>
        branches.at(-1)?.condition === undefined &&
        branches.every((branch) => aliases.some((each) => each.file === file && contains(branch, each))),
    ),
  );

function isValueType(name: string, project: Project, path: readonly string[]): boolean {
  const { declarations, macros } = project;
  if (path.includes(name) || macros.definitionsOf(name).length > 0) return false;
  const aliases = declarations.othersNamed(name);
  if (aliases.length === 0)
    return (
      BUILTIN_TYPES.has(name) ||
      STANDARD_TYPE.test(name) ||
      isToolkitVector(name) ||
      declarations.classesNamed(name).length > 0
    );
  const isValue = (alias: OtherDeclaration): boolean => {
    const { defined, tokens } = typePartsOf(alias);
    const rest = tokens.filter(({ start }) => !defined || start >= defined.body.end);
    return (
      alias.kind === "alias" &&
      rest.every(({ text }) => FILLER.test(text) || isValueType(text, project, [...path, name]))
    );
  };
  return coverAllBranches(aliases) && aliases.every(isValue);
}

/** Whether every meaning that the project gives the word is a number, a vector or a class. */
export function namesValueType(word: Token, project: Project): boolean {
  const owner = word.file.functionAt(word.start);
  return (
    owner !== undefined &&
    !owner.templateParameters.includes(word.text) &&
    localsFor(word).length === 0 &&
    isValueType(word.text, project, [])
  );
}
