// nvcc compiles every instance of a host/device template for the device, and refuses some types there.
import type { Callable, Project } from "../../../src/unstable.ts";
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
