// nvcc refuses a call of a device function in a `__host__ __device__` lambda, even if the host never runs the lambda.
import { type Callable, type Project, sideOfBuiltin, type Use } from "../../../src/unstable.ts";
import { isUnderPassTest } from "../../helpers/pass-conditions.ts";

/** nvcc has the rest of the device's library, such as `rsqrtf`, on the host too. */
const isIntrinsic = (name: string): boolean =>
  sideOfBuiltin(name) === "device" && /^(?:__|atomic|clock64|tex|surf)/.test(name);

/** A call that both passes are sure to read, of a function that only the device has. */
export function deviceCallIn(callable: Callable, project: Project): Use | undefined {
  const isForDevice = ({ marking, lambda, declarations }: Callable): boolean =>
    marking.space === "device" &&
    marking.isCertain &&
    !lambda &&
    declarations.every((each) => !isUnderPassTest(each.file.branchAt(each.start), project));
  const hasOwnHostForm = (name: string): boolean =>
    project.includes
      .inSight(project.declarations.functionsNamed(name.replace(/.*::/, "")), callable.place.file)
      .some((each) => project.spaces.of(each).space !== "device");
  return project
    .callGraph()
    .usesOf(callable)
    .find(
      ({ kind, doubt, at, spelledAt, callees, name }) =>
        kind === "call" &&
        !doubt &&
        (callees.length > 0 ? callees.every(isForDevice) : isIntrinsic(name)) &&
        [at, spelledAt].every(({ file, start }) => !isUnderPassTest(file.branchAt(start), project)) &&
        !hasOwnHostForm(name),
    );
}
