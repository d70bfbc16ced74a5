import { defineTransform, type ProjectContext, type SourceFile } from "../../../src/unstable.ts";
import { type Candidate, candidatesIn, passConditionals } from "./candidates.ts";
import { keepIfLasting, lastingObstacle } from "./lasting-obstacles.ts";
import type { Obstacle } from "./obstacle.ts";
import type { Reading } from "./overloads.ts";
import { fixPassAttributes } from "./pass-attributes.ts";
import { examine, type Plan, planSplit } from "./plan.ts";
import { fixTwins } from "./twins.ts";

function propose(candidate: Candidate, plan: Plan | Obstacle, context: ProjectContext, isTrial = false): void {
  const [{ namePlace, qualifiedName }] = candidate.functions;
  if (typeof plan === "function")
    context.fix(
      namePlace,
      `${qualifiedName} branches on the pass, and can be a __host__ and a __device__ overload`,
      plan,
      { isStyle: true, isTrial },
    );
  else {
    const { reason, because, help, at } = plan;
    keepIfLasting(candidate, plan, context.project);
    const related = at && [{ at, message: "because of this" }];
    const severity = reason === "unparsed" ? "warning" : "note";
    context.report(namePlace, `${qualifiedName} is not split, because ${because}`, { severity, reason, help, related });
  }
}

function split(candidate: Candidate, reading: Reading, context: ProjectContext): void {
  const plan = planSplit(candidate, reading, context);
  // Under a condition that the build does not meet, clang would judge nothing.
  const isForClang =
    context.options.isWholeProgram &&
    reading.requirement === true &&
    typeof plan !== "function" &&
    /^(?:dependent|wrong-side)-call$/.test(plan.reason);
  const trial = isForClang && planSplit(candidate, reading, context, true);
  if (typeof trial === "function") propose(candidate, trial, context, true);
  else propose(candidate, plan, context);
}

function reportUnparsed(file: SourceFile, { project, report }: ProjectContext): void {
  for (const gap of file.gaps) {
    const conditional = passConditionals(file, project).find(({ start }) => gap.start <= start && start < gap.end);
    if (!conditional || file.functionAt(conditional.start)) continue;
    const help =
      "Check that its brackets and #ifs match. If a macro from elsewhere hides its syntax, add the header that defines it to the paths.";
    report(conditional, "This code tests the pass, but could not be parsed", { reason: "unparsed", help });
  }
}

export default defineTransform({
  name: "split-host-device",
  summary: "Turn a function that branches on the compilation pass into a __host__ and a __device__ overload",
  safety: "safe",
  targets: ["cuda", "hip"],
  explanation: `
nvcc has one function per signature, so code for both sides tests \`__CUDA_ARCH__\`. clang overloads on \`__host__\` and \`__device__\`. This rule writes the two overloads, each with its own side's code and comments, and splits earlier declarations too. It follows the project's own macros for the attributes and for the test. Tests of the architecture stay in the device overload, and tests of other macros stay in both.

The pair stands under a guard, and other compilers see the original. The guard names CUDA and HIP only if both would get the same overloads, and repeats any condition on which the project's attribute macro depends. \`--drop-nvcc\` writes the bare pair; in a header that plain C++ compilers can include, the device overload keeps a guard.

clang parses both overloads in both passes. A body that uses a name, macro or header of one pass only, that tests the GPU's model as with \`__gfx906__\`, or that would reach an \`#error\`, is therefore wrapped in an \`#if\` for its pass. So is one that may depend on one pass's declarations without naming them: through the type of a parameter or a member, a base class, an operator, a using-directive or a macro that declares. So is one that calls or tests a macro from outside the paths, in a unit that includes a library from there, since it may stand for the pass as \`NV_IF_TARGET\` does.

Where each pass has its own definition of a function, the conditions are widened so that clang sees both. If a branch cannot be shown to the other pass, as when it has a lambda or a local type, that pass gets an empty overload, which is never emitted. They are left if a derived class would stop hiding them, or if their return types or \`noexcept\` differ and code outside functions may ask for those. If clang may accept them as they are, \`address-taken\` applies to them too. A function that is \`__device__\` in the device pass alone, through a macro or an \`#if\` in its signature, becomes \`__host__ __device__\` in both for clang, in one change with the macro's copies in other headers. That is reported instead if the macro has another definition too, if it would part a virtual function from one that overrides it, or that it overrides, be it in a local class or a macro, if a member would stop hiding one that \`using Base::f\` brings in, if a member may override one of a library outside the paths, if a function has another declaration that would keep to one side, be it in a block or a macro, or if it stands in for one of C's library or of CUDA's, such as \`strlen\` or the host's own \`atomicAdd\`. So is a macro that may also mark a variable or become a string, and one with which another macro writes functions for the host pass alone.

A function that cannot be split gets a note, since clang compiles it as it is:

| Reason | Why a split would be wrong |
|---|---|
| \`destructor\` | A class has only one. |
| \`virtual\` | Overriders would not match, and the vtable would differ from g++'s. |
| \`constexpr\` | Outside functions clang evaluates the host overload, even for the device. |
| \`multiversioned\` | \`target\` and \`cpu_dispatch\` belong to the host. |
| \`specialised\` | A specialisation or explicit instantiation would match neither overload. |
| \`special-member\` | The implicit constructors and assignments of a class that holds this one get one side only. |
| \`address-taken\` | A pointer, a template argument, a default argument or a member's initialiser fixes one overload for both sides. Any mention but a plain call counts, and so does a constructor or operator that such a default may call. |
| \`other-overload\` | A call would mean another function: a derived class that has \`using Base::f\` no longer hides the pair, host/device code prefers the pair to a better overload for the other side, a \`min\` or \`max\` of your own takes the host's calls of nvcc's, and an alias, a global's initialiser or \`std::invoke_result\` gets the host's return type. |
| \`pasted-name\` | A macro may paste the name together and do one of these. |
| \`wrong-side-call\` | A call to the other side is an error in an overload, even one that is never used. Operators, constructors and conversions count, also in \`decltype\` and \`sizeof\`, and so do a host variable, an array of variable length, a statement that \`-D\` may supply and a name that the project does not declare. |
| \`dependent-call\` | The same for a call that depends on template arguments, such as a functor, or the copy of a \`std::string\` that a host/device caller may pass on. |
| \`one-pass-name\` | Code that needs its own pass cannot be wrapped: it is in an initialiser list, the return type is deduced, or the device pass instantiates a kernel through it. |
| \`local-type\` | A lambda or a local type in the body would have one symbol in both overloads, and one side would run the other's code. |
| \`line-number\` | \`__COUNTER__\` is in the body, or \`__LINE__\` is in or below it with no \`__FILE__\` near. Line numbers in assertions and error reports do move. |
| \`directive-in-body\` | A second \`#define\` or \`#include\` would affect other code. |
| \`attribute-macro\`, \`cut-signature\` | The signature depends on the configuration, or the attributes do and no guard can say when they are both sides', or the project defines them away for the target. |
| \`unsure-declaration\`, \`hidden-declaration\`, \`other-definition\` | Not every declaration can be split with it. |

With \`-p\` and \`--whole-program\`, which says that the build holds every use of the code, clang settles \`wrong-side-call\` and \`dependent-call\`: the function is split if every unit that reads it compiles to the same code as before.

The rule sees the given paths and what they include. Give it the code that uses a header too, since a specialisation or a pointer there can forbid a split.`,
  example: {
    before: `
__host__ __device__ int count_bits(unsigned word) {
#ifdef __CUDA_ARCH__
  return __popc(word);
#else
  return __builtin_popcount(word);
#endif
}`,
    after: `
__host__ int count_bits(unsigned word) {
  return __builtin_popcount(word);
}

__device__ int count_bits(unsigned word) {
  return __popc(word);
}`,
    options: ["--drop-nvcc"],
  },
  triggers: ["__CUDA_ARCH__", "__HIP_DEVICE_COMPILE__"],
  keepsMeaning: true,
  runProject(context) {
    const { project } = context;
    const files = context.files.filter((file) => passConditionals(file, project).length > 0);
    const examined = files
      .flatMap((file) => candidatesIn(file, project))
      .map((candidate) => ({ candidate, result: lastingObstacle(candidate, project) ?? examine(candidate, context) }));
    for (const { candidate, result } of examined) {
      if (result && "host" in result) split(candidate, result, context);
      else if (result) propose(candidate, result, context);
    }
    for (const file of files) {
      fixTwins(file, context);
      fixPassAttributes(file, context);
      reportUnparsed(file, context);
    }
  },
});
