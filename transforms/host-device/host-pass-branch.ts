import {
  type Branch,
  type Condition,
  contains,
  defineTransform,
  enclosingBranches,
  isKind,
  joinConditions,
  mapTests,
  namesIn,
  type Place,
  type Project,
  parseCondition,
  placeOf,
} from "../../src/unstable.ts";
import { withMacroBodies } from "../helpers/expansion.ts";
import { hasLastingEffects } from "../helpers/lasting-effects.ts";
import { widen } from "../helpers/nvcc-tests.ts";
import { mentionsPass } from "../helpers/pass-conditions.ts";
import { givesValueOrType } from "../helpers/specifiers.ts";
import { HOST_PASS, mayFailInHostPass } from "./helpers/host-pass.ts";
import { mayNeedOldBranch } from "./helpers/old-branches.ts";

/** The host pass, where the condition's tests of other macros let some GPU take the branch. */
function hostPassFor(condition: Condition, project: Project): string | undefined {
  const rest = [true, false]
    .map((truth) => mapTests(condition, (test) => (mentionsPass(test, project) ? truth : test)))
    .find(Boolean);
  if (rest === true || namesIn(condition).every((name) => project.macros.passDependent.has(name))) return HOST_PASS;
  return rest ? `(${joinConditions("&&", parseCondition(HOST_PASS.slice(1, -1)), rest).text})` : undefined;
}

const NEVER_HOLDS = /^static_assert \( (?:false|0|! sizeof|sizeof \( \w+ \) (?:==|<) 0|[\w: ]*false\w* <)/i;

/** Nothing is lost if the host pass has no other way than into an assertion that always fails. */
function alwaysFails(first: Branch, failing: Place, project: Project): boolean {
  const { file, conditional } = first;
  const old = file.branchAt(failing.start);
  const host = project.view({ compiler: "cuda", side: "host" }, first);
  if (!old || old.conditional !== conditional || host.takes(old) !== true) return false;
  const texts = file.tokensIn(old).map(({ text }) => text);
  return texts.some(
    (text, index) => text === "static_assert" && NEVER_HOLDS.test(texts.slice(index, index + 12).join(" ")),
  );
}

/** Whether the branch may refuse a configuration or a type that the host pass has taken so far. */
function mayRefuse(branch: Branch, failing: Place, project: Project): boolean {
  const { file } = branch;
  const host = project.view({ compiler: "cuda", side: "host" }, branch);
  const mayMeet = (inner: Branch | undefined): boolean =>
    enclosingBranches(inner).every((each) => !contains(branch, each.conditional) || host.takes(each) !== false);
  if (file.directivesIn(branch).some((each) => each.name === "error" && mayMeet(each.branch))) return true;
  if (!withMacroBodies(file.tokensIn(branch), project).some(({ text }) => text === "static_assert")) return false;
  return !alwaysFails(branch, failing, project);
}

export default defineTransform({
  name: "host-pass-branch",
  summary: "Let clang's host pass check device code's real branch, not the one for old GPUs",
  safety: "safe",
  explanation: `clang checks device functions in its host pass too, where \`__CUDA_ARCH__\` is 0. A \`static_assert\` or the like in the branch for old architectures then fires. That pass generates no code for a kernel or a \`__device__\` function, so the rule sends it to the first branch instead, in the configurations in which a GPU can take that. It leaves a branch that uses a name or a header which the host pass may lack, such as \`__CUDA_ARCH__\` itself, and one with an \`#error\` or a \`static_assert\` that could stop a build which works. Unless the old branch always fails, it also leaves an \`#if\` whose old branch declares a local that later code uses, and one whose first branch may get other types in another configuration. So it does an \`#if\` with \`__COUNTER__\`, a \`#line\` or a \`#pragma pack\`, which would change the host code below. Needs \`-p\`.`,
  example: {
    before: `template <class T> __device__ T sum(T x) {
#if __CUDA_ARCH__ >= 800
  return __reduce_add_sync(~0u, x);
#else
  static_assert(sizeof(T) == 0, "needs sm_80");
#endif
}
__global__ void run(int* p) { *p = sum(*p); }\n`,
    after: `template <class T> __device__ T sum(T x) {
#if __CUDA_ARCH__ >= 800 || ${HOST_PASS}
  return __reduce_add_sync(~0u, x);
#else
  static_assert(sizeof(T) == 0, "needs sm_80");
#endif
}
__global__ void run(int* p) { *p = sum(*p); }\n`,
    options: ["-p", "."],
  },
  targets: ["cuda"],
  repair(diagnostic, context) {
    const { project } = context;
    const at = placeOf(project, diagnostic.at);
    const owner = at?.file.functionAt(at.start);
    if (!at || !owner?.body || diagnostic.sides.includes("device") || isKind(diagnostic, "missing-file")) return;
    const { space, isCertain } = project.spaces.of(owner);
    if ((space !== "device" && space !== "kernel") || !isCertain || givesValueOrType(owner, project)) return;
    const { body, file } = owner;
    const [first] =
      enclosingBranches(file.branchAt(at.start)).find(({ conditional, index }) => {
        const { condition } = conditional.branches[0] ?? {};
        const changesMacros = file
          .directivesIn(conditional)
          .some(({ name }) => /^(?:define|undef|include)$/.test(name));
        return (
          index > 0 &&
          contains(body, conditional) &&
          !changesMacros &&
          !hasLastingEffects(conditional, project) &&
          condition &&
          namesIn(condition).some((name) => project.macros.passDependent.has(name)) &&
          !condition.text.includes("__clang__")
        );
      })?.conditional.branches ?? [];
    const { condition, directive } = first ?? {};
    if (!first || !condition || !directive) return;
    if (mayFailInHostPass(first, project) || mayRefuse(first, at, project)) return;
    if (!alwaysFails(first, at, project) && mayNeedOldBranch(first, body, diagnostic, project)) return;
    const part = condition.kind === "unary" && directive.name.endsWith("def") ? undefined : condition;
    const test = part && hostPassFor(part, project);
    if (part && test)
      context.fix(directive, `clang's host pass takes the branch for old GPUs in ${owner.name}`, (edit) =>
        widen(edit, first, [{ part, operator: "", joint: "||", test }]),
      );
  },
});
