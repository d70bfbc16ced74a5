import {
  type Branch,
  type Condition,
  type Conditional,
  enclosingBranches,
  namesIn,
  type Project,
  type Target,
} from "../../src/unstable.ts";

/** True for clang when it compiles for the target, and false for nvcc even with clang as its host compiler. */
export const CLANG_ONLY: Readonly<Record<Target, string>> = {
  cuda: "defined(__clang__) && defined(__CUDA__)",
  hip: "defined(__clang__) && defined(__HIP__)",
  sycl: "defined(__clang__) && defined(SYCL_LANGUAGE_VERSION)",
};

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

/** Whether one of the words is a macro whose GPU attributes may differ between the passes. */
export const hasPassSpecifier = (words: readonly string[], { macros }: Project): boolean =>
  words.some((word) => macros.passDependent.has(word) && macros.gpuSpecifiers.has(word));
