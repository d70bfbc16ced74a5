import type { Callable, FunctionDeclaration, Place, Project, ProjectContext, Use } from "../../../src/unstable.ts";
import { usesWithLambdas } from "../../helpers/lambdas.ts";
import { pastingOf } from "../../helpers/pasting.ts";
import { keepsNvcc } from "../../helpers/visibility.ts";
import { findNearCalls, isInFunction } from "../helpers/call-names.ts";
import { holdsGpuCode } from "../helpers/gpu-units.ts";

/** An unmarked template or inline function may be device code that no kernel of the project happens to reach. */
const isEmitted = ({ isInClass, templateParameters, outline }: FunctionDeclaration): boolean =>
  !isInClass && templateParameters.length === 0 && !outline.words.includes("inline");

/** A prototype by which a unit that never sees the definition's attributes links to its host code. */
function foreignPrototypeOf({ definition }: Callable, project: Project): Place | undefined {
  if (!definition || !isEmitted(definition) || definition.outline.words.includes("static")) return undefined;
  return project.declarations
    .functionsNamed(definition.name)
    .find(
      (other) =>
        !other.isDefinition &&
        other.qualifiedName === definition.qualifiedName &&
        other.parameters.length === definition.parameters.length &&
        !project.includes.shareAUnit(other.file, definition.file) &&
        !holdsGpuCode(other.file, project),
    )?.namePlace;
}

/** No search for the name finds a call that a macro pastes together. */
const pastedCallOf = ({ declarations }: Callable, project: Project): Place | undefined =>
  declarations.flatMap(({ name, file }) => pastingOf(name, file, project) ?? [])[0];

/** A call that would stop compiling or linking if the function became `__device__` alone. */
export function hostCallOf(callable: Callable, { project, options }: ProjectContext): Place | undefined {
  const graph = project.callGraph();
  // The function, and those that lead to it and run on the host if the host calls them.
  const leading = new Set([callable]);
  const callsOnHost = (mention: Place, callee: Callable): boolean => {
    const owner = mention.file.functionAt(mention.start);
    if (!owner || project.view({ compiler: project.target, side: "host" }, mention).sees(mention) === false)
      return false;
    const caller = graph.callableOf(owner);
    const { space, isCertain } = caller.marking;
    const mayRunOnHost = /^host/.test(space) || (space === "unmarked" && !graph.deviceCode.has(caller));
    const isCall = ({ callees, doubt }: Use): boolean => (!doubt || doubt === "condition") && callees.includes(callee);
    if (!mayRunOnHost || !usesWithLambdas(caller, project).some(isCall)) return false;
    leading.add(caller);
    return (
      space === "host" ||
      (space === "unmarked" && isCertain && isEmitted(owner)) ||
      // nvcc checks the host side of such a function even if nothing calls it there.
      (space === "host-device" && keepsNvcc({ options }) && owner.templateParameters.length === 0)
    );
  };
  for (const callee of leading) {
    const [first] = callee.declarations;
    const named = first && findNearCalls(first, project, isInFunction, (mention) => callsOnHost(mention, callee));
    const call = named ?? pastedCallOf(callee, project);
    if (call) return call;
  }
  return foreignPrototypeOf(callable, project);
}
