// Attributes that only the device pass sees. nvcc lets that go, but clang checks every caller in both passes.

import type { Conditional, ProjectContext, SourceFile, Token } from "../../../src/unstable.ts";
import { passConditionals } from "./candidates.ts";
import type { Language } from "./guard.ts";
import { SIDES } from "./overloads.ts";
import { followerOf, reportFollower, reportOverrider, reportUncovered } from "./pass-followers.ts";
import { fixMacros } from "./pass-macros.ts";
import { BOTH, has, isInFunctionHead, isSide, overrideForClang, WHY } from "./pass-words.ts";
import { strandedOverrider, uncoveredMember } from "./stranded-overriders.ts";

/** `#ifdef __CUDA_ARCH__ __device__ #endif` in front of a function. */
function fixHead(conditional: Conditional, context: ProjectContext): void {
  const { file, branches } = conditional;
  if ((file.functionAt(conditional.start)?.outline.declaratorStart ?? Infinity) < conditional.start) return;
  const code = file
    .tokensIn(conditional)
    .filter(({ start }) => !branches.some(({ directive }) => directive.start === start));
  const words = code.slice(0, -1);
  if (words.length === 0 || !words.every(isSide) || !words.every(isInFunctionHead)) return;
  const [onHost, onDevice] = SIDES.map((side) => {
    const view = context.project.view({ compiler: context.options.target as Language, side }, conditional);
    const taken = view.reaches(conditional.parent) === false ? undefined : branches.find((each) => view.takes(each));
    return taken !== undefined && has(file.tokensIn(taken), "__device__");
  });
  if (!onDevice || onHost) return;
  const message = `This function is __device__ ${WHY}`;
  const owner = file.functionAt((words[0] as Token).start);
  const follower = owner && followerOf(owner, context.project);
  const overrider = owner && strandedOverrider(owner, context.project);
  const base = owner && uncoveredMember(owner, context.project);
  if (follower) reportFollower(context, conditional, message, follower);
  else if (overrider) reportOverrider(context, conditional, message, overrider);
  else if (base) reportUncovered(context, conditional, message, base);
  else context.fix(conditional, message, (edit) => overrideForClang(edit, conditional, BOTH, context));
}

export function fixPassAttributes(file: SourceFile, context: ProjectContext): void {
  for (const conditional of passConditionals(file, context.project)) {
    fixHead(conditional, context);
    fixMacros(conditional, context);
  }
}
