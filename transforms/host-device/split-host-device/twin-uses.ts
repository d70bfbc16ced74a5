// Where only host/device code calls twins, clang takes them as they are. Showing it both must then change no use.
import type { FunctionDeclaration, Place, Project, Side } from "../../../src/unstable.ts";
import { findMention } from "../../helpers/first-mention.ts";
import { isUnderPassTest } from "../../helpers/pass-conditions.ts";
import { heirForBothSides } from "../helpers/imported-members.ts";
import { calledByDefault } from "./defaults.ts";
import { isInHostDeviceCode } from "./hazards.ts";
import type { Obstacle } from "./obstacle.ts";
import { noLongerHidden, typeOfPass } from "./rivals.ts";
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

const BY_HAND =
  "Merge the definitions into one __host__ __device__ function with one type, and test the pass in its body.";

/** `isRefused` says that clang cannot take the twins as they are. */
export function useAgainst(
  twins: Record<Side, FunctionDeclaration>,
  project: Project,
): (Obstacle & { readonly isRefused?: boolean }) | undefined {
  const { host, device } = twins;
  const subject = { definition: device, declarations: [host, device], project };
  const heir = device.isInClass && !device.isFriend && heirForBothSides(device, project);
  const isRefused = findMention(project, device.name, device.file, isOneSidedCall) !== undefined;
  // These would give clang another program without a word, which is worse than its error.
  const silent = heir ? noLongerHidden(heir) : typeOfPass(subject, isRefused);
  if (isRefused) return silent ? { ...silent, help: BY_HAND, isRefused } : undefined;
  const use = addressTaken(subject) || silent || calledByDefault(subject) || undefined;
  // No search by name finds an operator's callers.
  return use && !/^\w+$/.test(device.name) ? { ...use, help: BY_HAND } : use;
}
