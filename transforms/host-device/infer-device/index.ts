import {
  type Callable,
  type DeviceCode,
  defineTransform,
  type ProjectContext,
  type Use,
} from "../../../src/unstable.ts";
import { relatedSteps } from "../helpers/chain.ts";
import { Fitness, lacksAttributes, sureCallees } from "./fitness.ts";
import { type Evidence, markAll } from "./mark.ts";
import { repair } from "./repair.ts";
import { mayStandIn } from "./stand-ins.ts";

function isGeneric({ parent, declarations, lambda }: Callable): boolean {
  if (parent)
    return (
      isGeneric(parent) || /\bauto\b/.test(lambda?.file.codeIn({ start: lambda.start, end: lambda.body.start }) ?? "")
    );
  return declarations.some(({ templateParameters }) => templateParameters.length > 0);
}

/** Whichever function the call means, it is one without attributes. */
function isAmbiguous(use: Use, caller: Callable, { project }: ProjectContext): boolean {
  if (use.kind !== "call" || (use.doubt !== "overload" && use.doubt !== "receiver")) return false;
  // In a template, an object of unknown type may be of any class, and not only of the project's.
  if (use.doubt === "receiver" && isGeneric(caller)) return false;
  const { callees } = use;
  return callees.length > Number(use.doubt === "overload") && callees.every((each) => lacksAttributes(each, project));
}

function reportAmbiguous(
  { at, name, callees, doubt }: Use,
  { chain, doubt: way, callable }: DeviceCode,
  context: ProjectContext,
): void {
  const what =
    doubt === "receiver" ? "on an object of unknown type" : `which may be any of ${callees.length} functions`;
  // In a template, the operands may well be numbers.
  const mayBeBuiltIn = /^operator\W/.test(name) && isGeneric(callable);
  context.report(at, `Device code calls ${name}, ${what}, and the candidates have no device attribute`, {
    severity: way || doubt === "receiver" || mayBeBuiltIn ? "note" : "warning",
    reason: "ambiguous",
    help: "Run again with -p, so that clang says which one is meant, or mark it __host__ __device__ by hand.",
    related: [
      ...relatedSteps(chain),
      ...callees.slice(0, 8).map(({ place }) => ({ at: place, message: "a candidate" })),
    ],
  });
}

/** For each unmarked function, those whose callers it would take over if it alone were marked. */
function rivalsIn(code: readonly DeviceCode[], { project }: ProjectContext): Map<Callable, Callable[]> {
  const rivals = new Map<Callable, Callable[]>();
  for (const { candidates } of code.flatMap(({ uses }) => uses))
    if (candidates.length > 1 && candidates.every((each) => lacksAttributes(each, project)))
      for (const each of candidates)
        rivals.set(each, [
          ...new Set([...(rivals.get(each) ?? []), ...candidates.filter((meant) => mayStandIn(each, meant))]),
        ]);
  return rivals;
}

function inferDevice(context: ProjectContext): void {
  const { project, options } = context;
  // clang knows the callees, and `repair` gets them.
  if (options.isGuided) return;
  const graph = project.callGraph();
  const sure = [...graph.deviceCode.values()].filter(({ doubt }) => doubt === undefined || doubt === "condition");
  const fitness = new Fitness(graph, context, false, rivalsIn(sure, context));
  const evidenceFor = (callable: Callable): Evidence => {
    const code = graph.deviceCode.get(callable);
    return { related: relatedSteps(code?.chain ?? []), isConditional: code?.doubt === "condition" };
  };
  const next = (callable: Callable): Callable[] => {
    const code = graph.deviceCode.get(callable);
    const uses = graph.usesOf(callable);
    for (const use of uses)
      if (code && context.canEdit(use.at.file) && isAmbiguous(use, callable, context))
        reportAmbiguous(use, code, context);
    return [...uses.flatMap(sureCallees), ...(lacksAttributes(callable, project) ? fitness.needsOf(callable) : [])];
  };
  // A host file may declare a kernel without its attribute, to pass it to `cudaLaunchKernel`.
  const isKnownRoot = ({ isRoot, callable }: DeviceCode): boolean =>
    isRoot && Boolean(callable.definition ?? callable.lambda);
  markAll(
    sure.filter(isKnownRoot).map(({ callable }) => callable),
    evidenceFor,
    next,
    fitness,
    context,
  );
}

export default defineTransform({
  name: "infer-device",
  summary: "Mark the unmarked functions that device code calls",
  safety: "safe",
  // nvcc drops a call to the wrong side, and the mark brings it back.
  keepsCode: "host",
  targets: ["cuda", "hip"],
  explanation: `
HCC works out for itself which functions run on the GPU, and nvcc only warns when a \`__host__ __device__\` function calls a host function. clang wants to be told. This rule follows the calls from every kernel, \`__device__\` function and device lambda, and gives each unmarked function that they reach \`__host__ __device__\`, on all its declarations, overriders, specialisations and explicit instantiations. A function that uses what only the device has, such as \`threadIdx\`, gets \`__device__\` unless clang alone builds it and it is inline. It is reported if the host may call it too, also through a prototype in a plain source or by a name that a macro pastes together.

The attributes are written with the project's own macro. A header that g++ may include gets a macro that is empty there. \`constexpr\` functions, defaulted members and lambdas stay as they are, since clang already takes them for both sides. Code that only a \`__host__ __device__\` function calls is no device code until a kernel reaches that function.

A function that cannot run on the device is reported with the line that prevents it: I/O, exceptions, host variables, a constant, global or \`static\`, that is set at run time, points to the host's memory or whose object is needed, as for a function's or an operator's reference parameter or a conversion, an array of variable length, the standard library, a launch, or multiversioning. So is one with a declaration, specialisation or overrider that cannot be marked with it, such as one that a macro writes or a local class has. So is a member that hides one for a single side which \`using Base::name\` brings in. A call that may mean several functions is reported too, and so is a function whose version in another branch of an \`#if\` is marked, one that calls something from outside the project or uses a name that a macro may declare, one that may make an object whose member or constructor defaults to a host variable, also through a template argument, one whose local hides a host variable only under an \`#if\`, one that has an \`#include\` in its body, defines a class with code or takes an address as a template argument, and while nvcc is kept, a template that may have an instance for a type such as \`__m128\`, a function for which an \`#if\` may pick such a type, the host's assembly code, or a host variable in place of a constant or a function, one with a statement such as \`TRACE(x);\` whose default drops its arguments, which \`-D\` may make host code, and one that the device reaches only under an \`#if\` or \`if constexpr\`. With \`-p\`, only the functions that clang names are marked, and their callees that would lose the call to a marked overload, which settles these. clang prefers any \`__device__\` function that fits to an unmarked one, and gives no error. That may be one of another namespace, a member operator, another conversion, a base's member or constructor, or CUDA's \`log2\` beside your \`log2(int)\`. So a callee with such a rival is marked with its caller, even if the call may mean another overload, or is made through a lambda or other host/device code. While nvcc is kept, a function that host/device code calls from another unit, or that calls a device function of another unit or puts one into a vtable, is marked only if the build has \`-rdc=true\` for both units.`,
  example: {
    before: `
inline float square(float x) { return x * x; }
__global__ void kernel(float* p) { *p = square(*p); }`,
    after: `
__host__ __device__ inline float square(float x) { return x * x; }
__global__ void kernel(float* p) { *p = square(*p); }`,
  },
  triggers: ["__device__", "__global__", "thrust::"],
  runProject: inferDevice,
  repair,
});
