// nvcc refuses some types on the device, for which it compiles every instance and configuration of a host/device function.
import type { Callable, Project } from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { TypeClosure } from "../../helpers/type-closure.ts";
import { useWithType } from "../helpers/instance-types.ts";
import type { Obstacle } from "./obstacles.ts";

const HOST_TYPES = [
  ...["vector_size", "__vector_size__", "__float128", "_Complex", "__complex__"],
  ...["__m128", "__m256", "__m512"].flatMap((name) => [name, `${name}i`, `${name}d`]),
];
const HOST_TYPE = new RegExp(`\\b(?:${HOST_TYPES.join("|")})\\b`);

const hasHostTypes = (project: Project): boolean => project.filesWith(HOST_TYPES).length > 0;

export function hostInstanceObstacle({ definition }: Callable, project: Project): Obstacle | undefined {
  if (!definition?.templateParameters.length || !project.derive(hasHostTypes)) return undefined;
  const at = useWithType(definition, HOST_TYPE, project);
  return at && { at, because: "may have an instance for a type that nvcc refuses on the device", reason: "unknown" };
}

/** Such a type under an `#if`, in the function or behind its names. The compilers may not check that configuration. */
export function optionalTypeObstacle({ definition }: Callable, project: Project): Obstacle | undefined {
  if (!definition?.body || !project.derive(hasHostTypes)) return undefined;
  const { file, start } = definition;
  const device = project.view({ compiler: "nvcc", side: "device" }, definition).assuming(file.branchAt(start));
  const own = file.tokensIn(definition).filter((token) => device.sees(token) !== false);
  const declared = [...new TypeClosure(project, definition).add(own).names]
    .flatMap((name) => project.includes.inSight(project.declarations.othersNamed(name), file))
    .flatMap((each) => each.file.tokensIn(each));
  const at = withMacroBodies([...own, ...declared], project).find(
    (token) => token.kind === "word" && HOST_TYPE.test(token.text) && device.sees(token) === undefined,
  );
  const because = `may use ${at?.text} in some configurations, which nvcc refuses on the device`;
  return at && { at, because, reason: "host-only" };
}
