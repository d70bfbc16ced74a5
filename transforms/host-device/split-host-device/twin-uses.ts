// Where only host/device code calls twins, clang takes them as they are. Showing it both must then change no use.
import type { FunctionDeclaration, Place, Project, Side } from "../../../src/unstable.ts";
import { isUnderPassTest } from "../../helpers/pass-conditions.ts";
import { findMention } from "../helpers/mentions.ts";
import { calledByDefault } from "./defaults.ts";
import { isInHostDeviceCode } from "./hazards.ts";
import type { Obstacle } from "./obstacle.ts";
import { typeOfPass } from "./rivals.ts";
import { addressTaken } from "./uses.ts";

/** A call by a function of one side, which clang refuses in the other side's pass. */
function isOneSidedCall(mention: Place, project: Project): boolean {
  const { file, start, end } = mention;
  const caller = file.functionAt(start);
  return (
    caller !== undefined &&
    start > caller.outline.signatureEnd &&
    /^\s*[(<]/.test(file.codeIn({ start: end, end: caller.end })) &&
    !isUnderPassTest(file.branchAt(start), project) &&
    !isInHostDeviceCode(mention, project)
  );
}

export function useAgainst(twins: Record<Side, FunctionDeclaration>, project: Project): Obstacle | undefined {
  const { host, device } = twins;
  if (findMention(project, device.name, device.file, isOneSidedCall)) return undefined;
  const subject = { definition: device, declarations: [host, device], project };
  return addressTaken(subject) || typeOfPass(subject) || calledByDefault(subject) || undefined;
}
