// A launcher may be a loop on the host in another configuration. The lambda's attributes must suit that build too.
import {
  areAlternatives,
  type Callable,
  type Crossing,
  codeOf,
  type MacroDefinition,
  type Place,
  type Project,
  spell,
  type Use,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { storageOf } from "../../helpers/host-variables.ts";

/** What nvcc refuses in a lambda with attributes, even if only the host calls it. */
export function hostOnlyUseIn(lambda: Callable, project: Project): Use | undefined {
  const isRefused = ({ kind, name, variable }: Use): boolean =>
    kind === "keyword"
      ? name === "throw" || name === "try"
      : variable !== undefined &&
        /^(?:host|constant-array)$/.test(storageOf(variable, name.split("::").at(-1) ?? "", project));
  const uses = project.callGraph().usesOf(lambda);
  return (
    uses.find(isRefused) ??
    uses
      .flatMap(({ kind, callees }) => (kind === "lambda" ? callees : []))
      .map((inner) => hostOnlyUseIn(inner, project))
      .find(Boolean)
  );
}

/** Whether the lambda's function uses a namespace alias that has several meanings, of which the call graph follows one. */
export function usesVaryingNamespace({ lambda: { file, start } }: Crossing, project: Project): boolean {
  const owner = file.functionAt(start);
  const varies = (name: string): boolean =>
    project.includes
      .inSight(project.declarations.othersNamed(name), file)
      .filter((each) => codeOf(each).startsWith("namespace")).length > 1;
  return withMacroBodies(owner ? file.tokensIn(owner) : [], project).some(
    ({ text }, index, tokens) => tokens[index + 1]?.text === "::" && varies(text),
  );
}

/** Whether a switch of the build may replace the function that launches the lambda with another of that name. */
export function hasOtherLauncher({ lambda, chain }: Crossing, project: Project): boolean {
  const launch = chain[0]?.at;
  const launcher = launch?.file.functionAt(launch.start);
  if (!launcher) return false;
  const nvcc = project.view({ compiler: "nvcc", side: "host" }, lambda).assuming(lambda.file.branchAt(lambda.start));
  return project.declarations
    .functionsNamed(launcher.name)
    .some(
      (other) => areAlternatives(other, launcher) && nvcc.sees(other) !== false && !/<<\s*<|Launch/.test(codeOf(other)),
    );
}

/** Whether the launch is a macro of which one definition launches and another does not. */
export function mayLoopOnHost(launch: Place, project: Project): boolean {
  const launches = ({ body }: MacroDefinition): boolean => /<<\s*<|Launch/.test(spell(withMacroBodies(body, project)));
  return withMacroBodies(launch.file.tokensIn(launch).slice(0, 1), project).some(({ text }) => {
    const definitions = project.includes.inSight(project.macros.definitionsOf(text), launch.file);
    return definitions.some(launches) && !definitions.every(launches);
  });
}

/** Whether the lambda goes to one of Thrust's algorithms, and the project may put Thrust's device on the CPU. */
export function mayStayInThrust({ lambda, chain }: Crossing, project: Project): boolean {
  const launch = chain[0]?.at;
  const owner = launch?.file.functionAt(launch.start);
  const isForCpu = ({ body }: MacroDefinition): boolean => spell(body) !== "THRUST_DEVICE_SYSTEM_CUDA";
  const systems = project.includes.inSight(project.macros.definitionsOf("THRUST_DEVICE_SYSTEM"), lambda.file);
  if (!launch || !owner || !systems.some(isForCpu)) return false;
  const graph = project.callGraph();
  return graph
    .usesOf(graph.callableOf(owner))
    .some(({ kind, name, at }) => kind === "offload" && at.start === launch.start && name.startsWith("thrust::"));
}
