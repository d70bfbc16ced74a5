// A host and a device overload have one symbol, and so have their lambdas and local types.
import { enclosingBranches, type FunctionDeclaration, type Project, spell } from "../../../src/unstable.ts";
import { localTypeIn } from "../../helpers/local-types.ts";
import { sidesOf } from "./overriders.ts";

const keyOf = ({ qualifiedName, parameters }: FunctionDeclaration): string =>
  [qualifiedName, ...parameters.map(({ type }) => spell(type))].join();

/** The function's overload for the other side, if both define a lambda or a type, so that one would run the other's. */
export function collidingOverload(own: FunctionDeclaration, project: Project): FunctionDeclaration | undefined {
  const around = enclosingBranches(own.file.branchAt(own.start));
  const isAlternative = ({ file, start }: FunctionDeclaration): boolean =>
    enclosingBranches(file.branchAt(start)).some((branch) =>
      around.some((each) => each !== branch && each.conditional === branch.conditional),
    );
  return project.includes
    .inSight(project.declarations.functionsNamed(own.name), own.file)
    .find(
      (other) =>
        keyOf(other) === keyOf(own) &&
        !isAlternative(other) &&
        sidesOf(other, project) !== sidesOf(own, project) &&
        [own, other].every((each) => localTypeIn(each, project)),
    );
}
