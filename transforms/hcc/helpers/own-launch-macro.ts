// A project's own `hipLaunchKernel` macro, for a compiler that has no HIP and so no `hipLaunchKernelGGL`.
import {
  contains,
  enclosingBranches,
  includesOf,
  type MacroDefinition,
  type Place,
  type Project,
} from "../../../src/unstable.ts";

const TODAYS = "hipLaunchKernelGGL";

export function launchStandIns({ macros, includes }: Project): MacroDefinition[] {
  return macros.definitionsOf("hipLaunchKernel").filter((definition) => {
    const { file, directive, body } = definition;
    const isInForce = ({ branch }: MacroDefinition["directive"]): boolean =>
      enclosingBranches(branch).every((each) => each.file === file && contains(each, directive));
    const hasTodays =
      body.some(({ text }) => text === TODAYS) ||
      includes.inSight(macros.definitionsOf(TODAYS), file).some((each) => isInForce(each.directive)) ||
      includesOf(file).some((each) => each.name === "hip/hip_runtime.h" && isInForce(each.directive));
    return !hasTodays && !directive.branch?.isDisabled;
  });
}

export const standInFor = ({ file }: Place, project: Project): MacroDefinition | undefined =>
  project.includes.inSight(project.derive(launchStandIns), file)[0];
