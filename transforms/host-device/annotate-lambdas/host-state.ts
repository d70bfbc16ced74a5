// nvcc keeps two copies of a `__host__ __device__` lambda's captures. A call on the host changes one, and the kernel gets the other.
import { type Crossing, contains, type Project } from "../../../src/unstable.ts";
import { TypeClosure } from "../../helpers/type-closure.ts";

function mayChangeItsCaptures({ lambda, captures }: Crossing, project: Project): boolean {
  if (captures.length === 0) return false;
  if (lambda.suffix.some(({ text }) => text === "mutable")) return true;
  const names = captures.flatMap(({ at }) => at.file.tokensIn(at));
  const { classes } = new TypeClosure(project, lambda, true).add(names);
  return [...classes].some(({ body, file }) => /(?<!\)\s*)\bmutable\b/.test(file.codeIn(body)));
}

/** A launcher that takes a new lambda, and launches it or else loops over it. */
function isLaunchedFirst({ lambda, chain, hostUse }: Crossing): boolean {
  const launch = chain[0]?.at;
  const launcher = launch?.file.functionAt(launch.start);
  if (!launch || !launcher || hostUse?.file !== launch.file || !contains(launcher, hostUse)) return false;
  const owner = lambda.file.functionAt(lambda.start);
  const isStored = owner && lambda.file.tokensIn({ start: owner.start, end: lambda.start }).at(-1)?.text === "=";
  return !isStored && hostUse.start > launch.start;
}

export const mayChangeBeforeLaunch = (crossing: Crossing, project: Project): boolean =>
  crossing.hostUse !== undefined && !isLaunchedFirst(crossing) && mayChangeItsCaptures(crossing, project);
