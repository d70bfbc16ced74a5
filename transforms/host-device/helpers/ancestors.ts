import type { ClassDeclaration, FunctionDeclaration, Project } from "../../../src/unstable.ts";
import { classNamesBehind } from "../../helpers/type-spellings.ts";

export const classNameOf = ({ owners }: FunctionDeclaration): string => owners.at(-1)?.name ?? "";

export const classesOf = (name: string, { file }: FunctionDeclaration, project: Project): ClassDeclaration[] =>
  project.includes.inSight(project.declarations.classesNamed(name), file);

/** The project's classes that the member's class derives from, at any remove and under any alias. */
export function ancestorsOf(member: FunctionDeclaration, project: Project): Set<string> {
  const basesOf = (name: string): string[] =>
    classesOf(name, member, project).flatMap(({ bases }) => bases.flatMap((each) => classNamesBehind(each, project)));
  const ancestors = new Set(basesOf(classNameOf(member)));
  for (const name of ancestors) for (const each of basesOf(name)) ancestors.add(each);
  return ancestors;
}
