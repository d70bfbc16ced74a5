import type { Callable, FunctionDeclaration, Place, ProjectContext } from "../../../src/unstable.ts";
import { usesWithLambdas } from "../../helpers/lambdas.ts";
import { keepsNvcc } from "../../helpers/visibility.ts";
import { findNearCalls, isInFunction } from "../helpers/call-names.ts";

/** An unmarked template or inline function may be device code that no kernel of the project happens to reach. */
const isEmitted = ({ isInClass, templateParameters, outline }: FunctionDeclaration): boolean =>
  !isInClass && templateParameters.length === 0 && !outline.words.includes("inline");

/** A call that would stop compiling if the function became `__device__` alone. */
export function hostCallOf(callable: Callable, { project, options }: ProjectContext): Place | undefined {
  const [first] = callable.declarations;
  if (!first) return undefined;
  const graph = project.callGraph();
  const callsOnHost = (mention: Place): boolean => {
    const owner = mention.file.functionAt(mention.start);
    if (!owner || project.view({ compiler: project.target, side: "host" }, mention).sees(mention) === false)
      return false;
    const caller = graph.callableOf(owner);
    const { space } = caller.marking;
    const runsOnHost =
      space === "host" ||
      (space === "unmarked" && !graph.deviceCode.has(caller) && caller.marking.isCertain && isEmitted(owner)) ||
      // nvcc checks the host side of such a function even if nothing calls it there.
      (space === "host-device" && keepsNvcc({ options }) && owner.templateParameters.length === 0);
    return (
      runsOnHost &&
      usesWithLambdas(caller, project).some(
        ({ callees, doubt }) => (!doubt || doubt === "condition") && callees.includes(callable),
      )
    );
  };
  return findNearCalls(first, project, isInFunction, callsOnHost);
}
