// A lambda with no attributes runs where its function does, unless it is handed to the device.
import { type Callable, contains, type Lambda, type Place, type Project, type Use } from "../../src/unstable.ts";

const STANDARD_SUFFIX = /^(?:mutable|noexcept|constexpr)$/;

function mayBeMarked({ introducerMacro, attributes, suffix }: Lambda): boolean {
  const firstOther = suffix.find(({ text }) => !STANDARD_SUFFIX.test(text));
  return (
    introducerMacro !== undefined || attributes.length > 0 || (firstOther !== undefined && firstOther.text !== "->")
  );
}

const keyOf = ({ file, start }: Lambda): string => `${file.path}:${start}`;

const crossingKeys = (project: Project): ReadonlySet<string> =>
  new Set(project.callGraph().crossings.map(({ lambda }) => keyOf(lambda)));

const isForDevice = (lambda: Lambda, project: Project): boolean =>
  mayBeMarked(lambda) || project.derive(crossingKeys).has(keyOf(lambda));

export function isInDeviceLambda(place: Place, project: Project): boolean {
  const lambdas = place.file.functionAt(place.start)?.lambdas;
  return lambdas?.some((lambda) => contains(lambda, place) && isForDevice(lambda, project)) === true;
}

/** What the function does, itself or in the lambdas that stay on its side. */
export function usesWithLambdas(callable: Callable, project: Project): Use[] {
  const uses = [...project.callGraph().usesOf(callable)];
  for (const { kind, callees } of uses)
    for (const callee of kind === "lambda" ? callees : [])
      if (callee.lambda && !isForDevice(callee.lambda, project)) uses.push(...project.callGraph().usesOf(callee));
  return uses;
}
