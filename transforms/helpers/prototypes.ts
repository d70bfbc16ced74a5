import { BUILTIN_TYPES, type FunctionDeclaration, type Place, type Project, type Token } from "../../src/unstable.ts";

/** `Vec unit(one);` reads like a prototype. It is one if it has a definition, or a parameter that is plainly no value. */
export function mayBeVariable(declaration: FunctionDeclaration, { declarations, includes, macros }: Project): boolean {
  const { file, name, isDefinition, isInClass, parameters, templateParameters } = declaration;
  if (isDefinition || isInClass || parameters.length === 0 || templateParameters.length > 0) return false;
  const near = <T extends Place>(all: readonly T[]): readonly T[] => includes.inSight(all, file);
  const isType = ({ text }: Token): boolean =>
    BUILTIN_TYPES.has(text) ||
    /^(?:const|\w+_t|[a-z]+[1-4])$/.test(text) ||
    near(declarations.classesNamed(text)).length > 0 ||
    near(declarations.othersNamed(text)).some(({ kind }) => kind === "alias" || kind === "enum") ||
    near(macros.definitionsOf(text)).some(({ body }) => body.some((word) => BUILTIN_TYPES.has(word.text)));
  return (
    !parameters.some((each) => each.name || each.type.some(isType)) &&
    !near(declarations.functionsNamed(name)).some((each) => each.isDefinition)
  );
}
