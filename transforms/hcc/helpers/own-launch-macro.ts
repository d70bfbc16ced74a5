// A project's own `hipLaunchKernel` macro, for a compiler that has no HIP and so no `hipLaunchKernelGGL`.
import { includesOf, isReadWith, type MacroDefinition, type Place, type Project } from "../../../src/unstable.ts";

const TODAYS = "hipLaunchKernelGGL";

export function launchStandIns({ macros, includes }: Project): MacroDefinition[] {
  return macros.definitionsOf("hipLaunchKernel").filter((definition) => {
    const { file, directive, body } = definition;
    const hasTodays =
      body.some(({ text }) => text === TODAYS) ||
      includes.inSight(macros.definitionsOf(TODAYS), file).some((each) => isReadWith(each.directive, directive)) ||
      includesOf(file).some((each) => each.name === "hip/hip_runtime.h" && isReadWith(each.directive, directive));
    return !hasTodays && !directive.branch?.isDisabled;
  });
}

export const standInFor = ({ file }: Place, project: Project): MacroDefinition | undefined =>
  project.includes.inSight(project.derive(launchStandIns), file)[0];
