// nvcc compiles every instance of a host/device template for the device, also those that only the host calls.
import type { Callable, Project, Token } from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { isStaticMember, storageOf } from "../../helpers/host-variables.ts";
import type { Obstacle } from "./obstacles.ts";

/** A member's name that may, for some type, mean a static member in the host's memory. */
export function staticMemberObstacle({ definition }: Callable, project: Project): Obstacle | undefined {
  if (!definition?.body) return undefined;
  const { file, outline, end, templateParameters, parameters } = definition;
  const isGeneric =
    templateParameters.length > 0 || parameters.some(({ type }) => type.some(({ text }) => text === "auto"));
  const device = project.view({ compiler: project.target, side: "device" }, definition);
  const isOnHost = ({ kind, text }: Token, index: number, tokens: readonly Token[]): boolean => {
    const [before, after] = [tokens[index - 1]?.text, tokens[index + 1]?.text];
    if (kind !== "word" || after === "(" || after === "::") return false;
    const namesakes = project.declarations.othersNamed(text);
    // Outside templates, the call graph resolves a name that is qualified or comes through `using Base::name`.
    const mayDepend = isGeneric && (before === "::" || namesakes.some((each) => each.kind === "using"));
    if (before !== "." && before !== "->" && !mayDepend) return false;
    return project.includes.inSight(namesakes, file).some((member) => {
      const storage = isStaticMember(member, project) && storageOf(member, text, project);
      return storage === "host" || (storage === "constant-array" && after === "[");
    });
  };
  const own = file.tokensIn({ start: outline.signatureEnd, end }).filter((token) => device.sees(token) !== false);
  const at = withMacroBodies(own, project).find(isOnHost);
  return at && { at, because: `uses ${at.text}, which may be a static member on the host`, reason: "host-variable" };
}
