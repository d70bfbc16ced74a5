// What `if constexpr` discards, in a lambda and around it.
import {
  type Callable,
  type FunctionDeclaration,
  type Place,
  type Project,
  spell,
  type Token,
  type Use,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { lacksAttributes } from "../infer-device/fitness.ts";
import { verdictOn } from "../infer-device/obstacles.ts";

const discards = (tokens: readonly Token[], project: Project): boolean =>
  /\bif constexpr\b/.test(spell(withMacroBodies(tokens, project)));

/** nvcc takes an unmarked lambda in a launch that every instance of its template discards. */
export const mayBeDiscarded = (launch: Place, owner: FunctionDeclaration, project: Project): boolean =>
  discards(launch.file.tokensIn({ start: owner.start, end: launch.start }), project);

/** What may be for the host alone, and may be discarded wherever the device calls the lambda. clang checks it anyway. */
export function discardedHostUse(callable: Callable, project: Project): Use | undefined {
  const { lambda } = callable;
  if (!lambda || !discards(lambda.file.tokensIn(lambda.body), project)) return undefined;
  const isForHost = (use: Use): boolean =>
    typeof verdictOn(use, project) === "object" || use.callees.some((each) => lacksAttributes(each, project));
  return project
    .callGraph()
    .usesOf(callable)
    .find((use) => (use.doubt === "condition" || use.doubt === "overload") && isForHost(use));
}
