import {
  type Callable,
  type CallGraph,
  type Crossing,
  codeOf,
  contains,
  defineTransform,
  type EditBuilder,
  isKeyword,
  itemsIn,
  type Lambda,
  type ProjectContext,
  type Space,
  sideOfBuiltin,
  type TransformOptions,
} from "../../../src/unstable.ts";
import { AttributeSpelling } from "../../helpers/attribute-spelling.ts";
import { isChecked } from "../../helpers/built-files.ts";
import { keepsNvcc } from "../../helpers/visibility.ts";
import { relatedSteps } from "../helpers/chain.ts";
import { isConvertedOnHost } from "./conversions.ts";
import { isCopiedAway } from "./copies.ts";
import { deviceCallIn } from "./device-calls.ts";
import { discardedHostUse, mayBeDiscarded } from "./discarded-code.ts";
import {
  hasOtherLauncher,
  hostOnlyUseIn,
  mayLoopOnHost,
  mayStayInThrust,
  usesVaryingNamespace,
} from "./host-builds.ts";
import { mayChangeBeforeLaunch } from "./host-state.ts";
import { refusesHostDevice, restrictionOn } from "./nvcc-restrictions.ts";
import { isAskedForResult } from "./result-types.ts";
import { hostFunctionInType } from "./unevaluated-calls.ts";
import { isInUnusedTemplate } from "./unused-templates.ts";

const GOES = "This lambda goes to the device";

function usesDeviceOnly(callable: Callable, graph: CallGraph): boolean {
  return graph.usesOf(callable).some((use) => {
    if (use.doubt) return false;
    if (use.kind === "lambda") return use.callees.some((inner) => usesDeviceOnly(inner, graph));
    if (use.variable) return /\b__(?:device|constant)__\b/.test(codeOf(use.variable));
    const { callees, name } = use;
    return callees.length > 0
      ? callees.every(({ marking, lambda }) => marking.space === "device" && !lambda)
      : sideOfBuiltin(name) === "device";
  });
}

/** clang's host pass would refuse a call of a host function there, once the lambda is `__device__`. */
function callsInHostPass(lambda: Lambda, { project }: ProjectContext): boolean {
  const { file, body } = lambda;
  const host = project.view({ compiler: project.target, side: "host" }, lambda);
  const device = host.inPass({ side: "device" });
  return itemsIn(file.conditionals.items, body)
    .flatMap(({ branches }) => branches)
    .some((branch) => host.takes(branch) !== false && device.takes(branch) === false && codeOf(branch).includes("("));
}

/** Whether every build that compiles the lambda also launches it. */
function isLaunchedWithIt({ lambda, chain }: Crossing, context: ProjectContext): boolean {
  const { project } = context;
  const launch = chain[0]?.at;
  const owner = lambda.file.functionAt(lambda.start);
  if (launch?.file !== lambda.file || !owner || !contains(owner, launch)) return false;
  if (mayLoopOnHost(launch, project) || (!isChecked(lambda.file, context) && mayBeDiscarded(launch, owner, project)))
    return false;
  const branch = launch.file.branchAt(launch.start);
  return (
    launch.start < lambda.start || (branch !== undefined && branch.start > owner.start && contains(branch, lambda))
  );
}

/** Returns whether there is a capture that the device cannot use. */
function reportCaptures({ captures, chain, doubt }: Crossing, context: ProjectContext): boolean {
  const references = captures.filter(({ isByReference }) => isByReference);
  const variables = references.filter(({ name }) => name !== "this");
  const self = references.find(({ name }) => name === "this");
  const related = relatedSteps(chain);
  if (variables[0])
    context.report(
      variables[0].at,
      `${GOES}, but captures ${variables.map(({ name }) => name).join(", ")} by reference: an address on the host's stack`,
      {
        severity: doubt ? "warning" : "error",
        reason: "reference-capture",
        help: "Capture by value, and pass results through device memory.",
        related,
      },
    );
  if (self)
    context.report(
      self.at,
      `${GOES}, but captures this: the address of an object that the device may not be able to read`,
      {
        reason: "this-capture",
        help: "Copy the members into local variables and capture those, or capture *this.",
        related,
      },
    );
  return references.length > 0;
}

interface Refusal {
  message: string;
  reason: string;
  help: string;
}

function chooseSpace(crossing: Crossing, context: ProjectContext): Space | Refusal {
  const { callable, lambda } = crossing;
  const forNvcc = keepsNvcc(context);
  const doubt = crossing.doubt === "condition" && isLaunchedWithIt(crossing, context) ? undefined : crossing.doubt;
  // Where it stays on the host, its body may hold what nvcc refuses in device code.
  if (doubt && (doubt !== "condition" || forNvcc))
    return {
      message: `This lambda may go to the device, depending on ${doubt === "condition" ? "the configuration" : "which overload is meant"}`,
      reason: "ambiguous",
      help: "If it does, write __host__ __device__ after its captures, and give nvcc --extended-lambda.",
    };
  const restriction = forNvcc ? restrictionOn(crossing) : undefined;
  if (restriction)
    return {
      message: `${GOES}. clang accepts that, but nvcc refuses attributes on a lambda ${restriction.where}`,
      reason: "nvcc-restriction",
      help: restriction.help,
    };
  const hostOnly = forNvcc ? hostOnlyUseIn(callable, context.project) : undefined;
  if (hostOnly)
    return {
      message: `${GOES}, but with attributes nvcc would refuse its use of ${hostOnly.name}, even where it stays on the host`,
      reason: "nvcc-restriction",
      help: "Capture the value through a local variable, or put that part under #ifndef __CUDA_ARCH__. Then run again.",
    };
  if (forNvcc && mayChangeBeforeLaunch(crossing, context.project))
    return {
      message: `${GOES}, and a call on the host may change its captures first. With attributes, nvcc would give the kernel the old values`,
      reason: "nvcc-restriction",
      help: "Make it a functor. Or write __host__ __device__ after the captures, if no launch follows such a call.",
    };
  const definition = lambda.file.directiveAt(lambda.start);
  if (definition && forNvcc && !/<<\s*<|Launch/.test(codeOf(definition)))
    return {
      message: `${GOES} in one use of its macro`,
      reason: "in-macro",
      help: "Write __host__ __device__ after its captures, if that suits every use.",
    };
  if (forNvcc && !isChecked(lambda.file, context) && isInUnusedTemplate(lambda, context.project))
    return {
      message: `${GOES}, in a template that nothing is sure to use. With attributes, every unit that reads it would need nvcc's --extended-lambda`,
      reason: "unused-template",
      help: "Run again with -p or --build, or add the code that uses the template to the paths. Or write __host__ __device__ after the captures, and give nvcc the flag.",
    };
  if (
    forNvcc &&
    !isChecked(lambda.file, context) &&
    (hasOtherLauncher(crossing, context.project) || mayStayInThrust(crossing, context.project))
  )
    return {
      message: `${GOES} in some configurations. With attributes, the others would need nvcc's --extended-lambda too`,
      reason: "ambiguous",
      help: "Run again with -p or --build. Or write __host__ __device__ after the captures, and give nvcc the flag.",
    };
  const deviceCall = forNvcc ? deviceCallIn(callable, context.project) : undefined;
  // Host code that ran such a body would not compile, and the compilers check what else it does with the lambda.
  const isNeverRunOnHost = deviceCall !== undefined && isChecked(lambda.file, context);
  const isBoundToHost =
    doubt !== undefined ||
    (!isNeverRunOnHost && (crossing.hostUse !== undefined || isCopiedAway(lambda))) ||
    isAskedForResult(crossing, context.project) ||
    callsInHostPass(lambda, context) ||
    usesVaryingNamespace(crossing, context.project);
  const hostFunction = isBoundToHost
    ? undefined
    : (hostFunctionInType(lambda, context.project)?.text ?? discardedHostUse(callable, context.project)?.name);
  if (hostFunction && forNvcc && usesDeviceOnly(callable, context.project.callGraph()))
    return {
      message: `${GOES}. nvcc needs __device__ alone for its body, and clang would then refuse ${hostFunction}`,
      reason: "nvcc-restriction",
      help: "Name that type or size outside the lambda, or move that use into a __host__ __device__ template. Then run again.",
    };
  // nvcc lets a call pass that depends on a template's arguments.
  if (isBoundToHost && deviceCall && !lambda.file.functionAt(lambda.start)?.templateParameters.length)
    return {
      message: `${GOES} and may be used on the host too, but with __host__ nvcc would refuse its call of ${deviceCall.name}`,
      reason: "nvcc-restriction",
      help: "If the host neither calls it nor asks what it returns, write __device__ after its captures. Otherwise put that call under #ifdef __CUDA_ARCH__, and run again.",
    };
  const needsHost = isBoundToHost || hostFunction !== undefined;
  if (!forNvcc || !refusesHostDevice(lambda))
    return !needsHost && usesDeviceOnly(callable, context.project.callGraph()) ? "device" : "host-device";
  if (!needsHost) return "device";
  const need = hostFunction ? `needs __host__ too for ${hostFunction}` : "may be used on the host too";
  return {
    message: `${GOES} and ${need}, which nvcc refuses for a generic lambda or one with an init-capture`,
    reason: "nvcc-restriction",
    help: "Write out the parameters' types and capture plain variables, or make it a functor.",
  };
}

/** For each run, the files in which it has given lambdas attributes that nvcc reads. */
const annotatedFiles = new WeakMap<TransformOptions, Set<string>>();

function writeAttributes(edit: EditBuilder, { introducer, file }: Lambda, words: string): void {
  edit.insertAfter(introducer, ` ${words}${/\s/.test(file.text[introducer.end] ?? "") ? "" : " "}`);
}

function annotate(crossing: Crossing, context: ProjectContext): void {
  const { project, options } = context;
  const { lambda, chain } = crossing;
  const { introducer, file } = lambda;
  const related = relatedSteps(chain);
  const space = chooseSpace(crossing, context);
  if (typeof space === "object") {
    context.report(introducer, space.message, { ...space, related });
    return;
  }
  if (keepsNvcc(context))
    annotatedFiles.set(options, (annotatedFiles.get(options) ?? new Set<string>()).add(file.path));

  context.fix(
    introducer,
    `${GOES} but has no attributes${keepsNvcc(context) ? "; with them, nvcc needs --extended-lambda" : ""}`,
    (edit) => writeAttributes(edit, lambda, new AttributeSpelling(lambda, project).write(space, edit)),
    { related, help: "Write __host__ __device__ after its captures.", isStyle: true, probe: " __host__ " },
  );
}

/** clang also takes attributes after the parameters, and nvcc does not. */
function moveAttributes(crossing: Crossing, context: ProjectContext): void {
  const {
    lambda,
    callable: { marking },
  } = crossing;
  const late = lambda.suffix.filter(({ text }) => marking.words.includes(text));
  const isRefused = restrictionOn(crossing) || (marking.space === "host-device" && refusesHostDevice(lambda));
  if (late.length === 0 || !keepsNvcc(context) || isRefused) return;
  context.fix(
    lambda.introducer,
    "nvcc takes a lambda's attributes only after its captures",
    (edit) => {
      writeAttributes(edit, lambda, late.map(({ text }) => text).join(" "));
      for (const token of late) edit.remove(token);
    },
    { help: "Move the attributes to just after the captures.", isStyle: true },
  );
}

/** A macro that the project does not define may be the attributes. */
const isBare = ({ callable, lambda }: Crossing): boolean =>
  callable.marking.space === "unmarked" &&
  !lambda.introducerMacro &&
  !/\[\[|__attribute__|restrict|\b[A-Z_][A-Z_0-9]{3,}\b/.test(
    [...lambda.attributes, ...lambda.suffix]
      .map(({ text }) => (isKeyword(text) ? " " : text))
      .join("")
      .replace(/__attribute__\(\(_*(?:always_inline|noinline|flatten)_*\)\)/g, "")
      .replace(/->.*|<.*>/, ""),
  );

export default defineTransform({
  name: "annotate-lambdas",
  summary: "Give the lambdas that go to a kernel the attributes that clang and nvcc both accept",
  safety: "safe",
  targets: ["cuda", "hip"],
  explanation: `
clang and HCC take an unmarked lambda for host and device code, and nvcc takes it for host code. This rule finds the lambdas that host code hands to the device: directly, through variables, forwarding functions, launch macros, \`cudaLaunchKernel\`'s array of arguments and launchers that return lambdas, and through Thrust and CUB algorithms where the policy or the iterators are the device's. It writes \`__host__ __device__\` after the captures, the one position that both compilers accept, and for CUDA moves attributes there from after the parameters. nvcc then needs \`--extended-lambda\`.

The lambda gets \`__device__\` alone if the host neither uses it, also by its address or in an array, nor asks what it returns or whether it can be called, as a trait or a concept may, it calls no host function in \`decltype\` or \`sizeof\`, it has no host code under \`if constexpr\`, and either its body is for the device only, or nvcc allows nothing else, as for a generic lambda or an init-capture. A body that calls a device function, such as \`atomicAdd\`, cannot have \`__host__\` for nvcc. If host code only holds or passes such a lambda, it gets \`__device__\` with \`-p\` and, outside templates, is reported without. Host lambdas and lambdas inside device code stay as they are. With \`-p\`, a change is kept only if clang confirms that device code calls the lambda.

It reports a capture by reference or of \`this\` that crosses to the device. For \`--target cuda\` without \`--drop-nvcc\` it also reports, and leaves, a lambda where nvcc allows no attributes: at namespace scope, in a constructor, a private member, a generic lambda or a function with a deduced return type, or with a capture of a local class or enum, among others. So it does if the body throws or uses a host variable, in any configuration, and if a call on the host may change its captures before a launch, since nvcc would give the kernel the old values. Without \`-p\` it also leaves those that nvcc may take as they are: in a template that no call is sure to instantiate, after an \`if constexpr\`, for a launcher that a switch turns into a loop, or for Thrust if the project defines \`THRUST_DEVICE_SYSTEM\` as another system than CUDA.`,
  example: {
    before: `
template <class F> __global__ void each(F f) { f(threadIdx.x); }
void clear(int* p) { each<<<1, 32>>>([=](int i) { p[i] = 0; }); }`,
    after: `
template <class F> __global__ void each(F f) { f(threadIdx.x); }
void clear(int* p) { each<<<1, 32>>>([=] __host__ __device__ (int i) { p[i] = 0; }); }`,
  },
  triggers: ["<<<", "Launch", "thrust::", "cub::"],
  runProject(context) {
    const { crossings } = context.project.callGraph();
    const extended = crossings.filter(({ callable }) => callable.marking.space !== "unmarked");
    const ours = extended
      .filter(({ lambda }) => annotatedFiles.get(context.options)?.has(lambda.file.path))
      .sort(({ lambda: a }, { lambda: b }) => a.file.path.localeCompare(b.file.path) || a.start - b.start)[0];
    if (ours)
      context.report(
        ours.lambda.introducer,
        "nvcc needs --extended-lambda for lambdas with attributes, such as this one",
        {
          severity: "note",
          reason: "extended-lambda",
          help: "Add --extended-lambda to nvcc's flags. clang needs no flag.",
        },
      );
    for (const crossing of crossings) {
      if (!context.canEdit(crossing.lambda.file) || isConvertedOnHost(crossing, context)) continue;
      if (reportCaptures(crossing, context)) continue;
      if (isBare(crossing)) annotate(crossing, context);
      else moveAttributes(crossing, context);
    }
  },
});
