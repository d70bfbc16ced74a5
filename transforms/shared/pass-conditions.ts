import {
  type Branch,
  type Condition,
  type Conditional,
  enclosingBranches,
  namesIn,
  type Project,
} from "../../src/index.ts";

export function mentionsPass(condition: Condition | undefined, { macros }: Project): boolean {
  return condition !== undefined && namesIn(condition).some((name) => macros.passDependent.has(name));
}

/** Whether the host pass and the device pass may take different branches. */
export function dependsOnPass({ branches, isIncludeGuard }: Conditional, project: Project): boolean {
  return !isIncludeGuard && branches.some(({ condition }) => mentionsPass(condition, project));
}

export function isUnderPassTest(branch: Branch | undefined, project: Project): boolean {
  return enclosingBranches(branch).some(({ conditional }) => dependsOnPass(conditional, project));
}
