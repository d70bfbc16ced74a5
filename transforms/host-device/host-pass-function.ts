import {
  type Branch,
  codeOf,
  contains,
  defineTransform,
  type FunctionDeclaration,
  itemsIn,
  type Place,
  type Project,
  type Side,
  spell,
} from "../../src/unstable.ts";
import { withMacroBodies } from "../helpers/expansion.ts";
import { findMention } from "../helpers/first-mention.ts";
import { hasLastingEffects } from "../helpers/lasting-effects.ts";
import { widen } from "../helpers/nvcc-tests.ts";
import { isUnderPassTest } from "../helpers/pass-conditions.ts";
import { pastingOf } from "../helpers/pasting.ts";
import { cursorAt, writtenAt } from "../helpers/places.ts";
import { givesValueOrType, isFreeFunction } from "../helpers/specifiers.ts";
import { uncoverIntrinsic } from "./helpers/hidden-intrinsics.ts";
import { HOST_PASS, mayFailInHostPass } from "./helpers/host-pass.ts";

/** An `#if` with no `#else`, which every GPU's pass enters and the host pass never does. */
function isForDevicePass(branch: Branch, project: Project): boolean {
  const takes = (side: Side): boolean | undefined => project.view({ compiler: "cuda", side }, branch).takes(branch);
  return (
    branch.conditional.branches.length === 1 &&
    !isUnderPassTest(branch.parent, project) &&
    takes("device") === true &&
    takes("host") === false
  );
}

/** Code that has no part in the host's program. A member could change its class, and an operator is called unnamed. */
function holdsOnlyDeviceFunctions(branch: Branch, project: Project): boolean {
  const { file, directive } = branch;
  const isPlain = (each: FunctionDeclaration | undefined): boolean =>
    each !== undefined &&
    contains(branch, each) &&
    project.spaces.of(each).space === "device" &&
    project.spaces.of(each).isCertain &&
    /^\w+$/.test(each.name) &&
    !each.isSpecialization &&
    isFreeFunction(each);
  const tokens = file.tokensIn({ start: directive.end, end: branch.end });
  return (
    tokens.every(
      ({ kind, text, start }) =>
        isPlain(file.functionAt(start)) && (kind !== "directive" || /^#\s*pragma\s+unroll\b/.test(text)),
    ) &&
    !hasLastingEffects(branch, project) &&
    // A launch would register a kernel.
    !/<<\s*<|\bstatic_assert\b/.test(spell(withMacroBodies(tokens, project)))
  );
}

/** A mention that may give the host's code or a declaration another meaning. */
function mayConcernHost(mention: Place, project: Project): boolean {
  if (project.view({ compiler: "cuda", side: "host" }, mention).sees(mention) === false) return false;
  const owner = mention.file.directiveAt(mention.start) ? undefined : mention.file.functionAt(mention.start);
  if (!owner?.body || !contains(owner.body, mention) || givesValueOrType(owner, project)) return true;
  const { space, isCertain } = project.spaces.of(owner);
  // The host has no atomic function that the name could hide, unless the project declares one.
  if (space === "host-device" && /^atomic[A-Z]/.test(codeOf(mention))) return false;
  return !isCertain || (space !== "device" && space !== "kernel");
}

function servesOnlyDevice(branch: Branch, project: Project): boolean {
  const { file } = branch;
  return itemsIn(file.functions.items, branch).every(
    ({ name }) => !findMention(project, name, file, mayConcernHost) && !pastingOf(name, file, project),
  );
}

const exampleWith = (test: string): string => `namespace bounds {
#if ${test}
__device__ inline float atomicMax(float* p, float x) { return __int_as_float(::atomicMax((int*)p, __float_as_int(x))); }
#endif
template <class T> __global__ void grow(T* top, const T* values) { atomicMax(top, values[threadIdx.x]); }
}
void run(float* top, float* values) { bounds::grow<<<1, 32>>>(top, values); }
`;

export default defineTransform({
  name: "host-pass-function",
  summary: "Show clang's host pass the __device__ functions that only the device pass has",
  safety: "safe",
  explanation: `nvcc lets a kernel template call a function that stands under \`#ifdef __CUDA_ARCH__\`. clang instantiates the template in its host pass too, and does not find the function there. The rule lets that pass enter the \`#if\`; it generates no code for a \`__device__\` function.

The \`#if\` must have no \`#else\`, hold for every GPU, and contain free \`__device__\` functions alone, with no further directive, \`static_assert\` or name that the host pass may lack, and no class that some configuration gives an operator in the device pass alone. Their names may stand only in the bodies of kernels and \`__device__\` functions, since elsewhere they could hide a function of the host's; an atomic function's may stand in host/device code too. What the rule leaves goes to [\`device-pass-body\`](device-pass-body.md).

A namespace may also have the host's own \`__float_as_int\` or the like under \`#ifndef __CUDA_ARCH__\`, which hides the intrinsic in that pass. It gets a using-declaration for clang beside it, if the name is only ever called. Needs \`-p\`.`,
  example: {
    before: exampleWith("defined(__CUDA_ARCH__)"),
    after: exampleWith(`defined(__CUDA_ARCH__) || ${HOST_PASS}`),
    options: ["-p", "."],
  },
  targets: ["cuda"],
  repair(diagnostic, context) {
    const { project } = context;
    const call = diagnostic.sides.includes("device") ? undefined : cursorAt(writtenAt(project, diagnostic))?.token;
    if (!call) return;
    uncoverIntrinsic(diagnostic, context);
    const callees = project.includes.inSight(project.declarations.functionsNamed(call.text), call.file);
    for (const branch of new Set(callees.flatMap(({ file, start }) => file.branchAt(start) ?? []))) {
      const { condition: part, directive } = branch;
      if (!part || directive.name === "ifndef" || !isForDevicePass(branch, project)) continue;
      if (!holdsOnlyDeviceFunctions(branch, project) || mayFailInHostPass(branch, project)) continue;
      if (servesOnlyDevice(branch, project))
        context.fix(
          directive,
          `clang's host pass checks a call of ${call.text}, which only the device pass has`,
          (edit) => widen(edit, branch, [{ part, operator: "", joint: "||", test: HOST_PASS }]),
        );
    }
  },
});
