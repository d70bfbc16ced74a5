// clang checks the host code in a `__device__` lambda even where `if constexpr` discards it.
import { type Callable, type Project, spell, type Use } from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { lacksAttributes } from "../infer-device/fitness.ts";
import { verdictOn } from "../infer-device/obstacles.ts";

/** What may be for the host alone, and may be discarded wherever the device calls the lambda. */
export function discardedHostUse(callable: Callable, project: Project): Use | undefined {
  const { lambda } = callable;
  const body = lambda ? withMacroBodies(lambda.file.tokensIn(lambda.body), project) : [];
  if (!/\bif constexpr\b/.test(spell(body))) return undefined;
  const isForHost = (use: Use): boolean =>
    typeof verdictOn(use, project) === "object" || use.callees.some((each) => lacksAttributes(each, project));
  return project
    .callGraph()
    .usesOf(callable)
    .find((use) => (use.doubt === "condition" || use.doubt === "overload") && isForHost(use));
}
