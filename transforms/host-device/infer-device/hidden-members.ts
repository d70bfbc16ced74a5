// With other attributes than a member that `using Base::name` brings in, a function no longer hides it from clang.
import type { Callable, FunctionDeclaration, Project } from "../../../src/unstable.ts";
import { baseForOneSide } from "../helpers/imported-members.ts";
import type { Obstacle } from "./obstacles.ts";

export function hiddenMemberObstacle({ declarations }: Callable, project: Project): Obstacle | undefined {
  const isForOneSide = (base: FunctionDeclaration): boolean => project.spaces.of(base).space !== "host-device";
  const base = declarations.map((each) => baseForOneSide(each, isForOneSide, project)).find(Boolean);
  return (
    base && {
      at: base.namePlace,
      because: "hides a base's member, which would then get its calls",
      reason: "hidden-member",
    }
  );
}
