import {
  type Branch,
  type Condition,
  type Conditional,
  defineTransform,
  type FileContext,
  joinConditions,
  mapTests,
  namesIn,
  negate,
  type PassView,
  type Project,
  parseCondition,
  type Token,
} from "../src/index.ts";

const ARCH = "__CUDA_ARCH__";
const ON_HIP_DEVICE = parseCondition("defined(__HIP_DEVICE_COMPILE__)");

/** What CUDA has and HIP on AMD lacks, or spells differently. */
const CUDA_ONLY =
  /^(?:asm|__asm|__asm__|__nvvm_\w+|__nv_\w+|__\w+_sync|__activemask|__syncwarp|__nanosleep|__trap|__ld(?:ca|cg|cs|cv|lu)|__st(?:cg|cs|wb|wt)|__v[a-z]+[24]|__dp[24]a\w*|__isGlobal|__cvta_\w+|nvcuda|cuda[A-Z]\w*)$/;

function codeOf(branch: Branch): Token[] {
  const { file } = branch;
  return file.tokensIn(branch).flatMap((token) => {
    const directive = token.kind === "directive" ? file.directiveAt(token.start) : undefined;
    return directive?.conditional ? [] : (directive?.tokens ?? [token]);
  });
}

/** Why HIP cannot take a branch that was written for CUDA's device pass. */
function cudaOnlyCode(branch: Branch, project: Project, hip: PassView): Token | undefined {
  const { file } = branch;
  const nested = file.conditionals.items.filter(({ parent }) => parent === branch);
  const isSkipped = (token: Token): boolean =>
    nested.some((conditional) => conditional.start < token.start && token.start < conditional.end) &&
    hip.takes(file.branchAt(token.start) as Branch) === false;
  const isCudaOnly = (name: string): boolean => name === ARCH || CUDA_ONLY.test(name);
  const expandsToCuda = (name: string): boolean =>
    hip.definitionsOf(name).some(({ body }) => body.some(({ text }) => isCudaOnly(text)));
  const isCudaHeader = ({ start }: Token): boolean =>
    /^#\s*include\s*<(?:cuda|mma|sm_|cooperative_groups)/.test(file.directiveAt(start)?.text ?? "");
  return codeOf(branch).find(
    (token) =>
      !isSkipped(token) &&
      (isCudaOnly(token.text) ||
        isCudaHeader(token) ||
        (project.macros.definitionsOf(token.text).length > 0 && expandsToCuda(token.text))),
  );
}

function examine(conditional: Conditional, file: FileContext): void {
  const { project } = file;
  const tests = conditional.branches.filter(({ condition }) => condition && namesIn(condition).includes(ARCH));
  const hip = project.view({ compiler: "hip", side: "device" }, conditional);
  const [first] = tests;
  if (!first || hip.reaches(conditional.parent) === false) return;
  const hipHost = hip.inPass({ side: "host" });
  // The author has thought of HIP if another test already sends its device pass elsewhere.
  const mentionsHip = ({ condition }: Branch): boolean =>
    condition !== undefined &&
    (/HIP|HCC|ROCM|AMD/i.test(condition.text) || hip.truth(condition) !== hipHost.truth(condition));
  if (
    conditional.branches.some(mentionsHip) ||
    /HIP/.test(conditional.parent?.conditional.branches[0]?.condition?.text ?? "")
  )
    return;

  const cuda = hip.inPass({ compiler: "cuda" });
  const cudaHost = cuda.inPass({ side: "host" });
  const isArch = (test: Condition): boolean => namesIn(test).includes(ARCH);
  const forHip = (view: PassView, condition: Condition): Condition | boolean =>
    mapTests(condition, (test) => (isArch(test) ? view : hip).truth(test) ?? test);
  const spelled = (condition: Condition | boolean): string =>
    typeof condition === "boolean" ? String(condition) : condition.text;
  const differing = tests.filter(
    ({ condition }) => condition && spelled(forHip(cuda, condition)) !== spelled(forHip(cudaHost, condition)),
  );
  if (differing.length === 0) return;

  const asksArchitecture = differing.find(
    ({ condition }) => condition && spelled(forHip(cuda, condition)).includes(ARCH),
  );
  if (asksArchitecture) {
    const help =
      "Add a branch for defined(__HIP_DEVICE_COMPILE__), or test a feature with HIP's __HIP_ARCH_HAS_*__ macros.";
    file.report(
      asksArchitecture.directive,
      `This asks for an NVIDIA architecture. HIP never defines ${ARCH}, so the GPU takes the branch for the host or the oldest architecture`,
      { reason: "architecture", help },
    );
    return;
  }
  const gained = conditional.branches.filter((branch) => cuda.takes(branch) !== false && hip.takes(branch) === false);
  const blocker = gained.map((branch) => cudaOnlyCode(branch, project, hip)).find(Boolean);
  if (blocker) {
    const what = /asm/.test(blocker.text) ? "inline PTX" : `${blocker.text}, which HIP lacks`;
    const help = "Write a branch for defined(__HIP_DEVICE_COMPILE__), unless the other branch is right on the GPU too.";
    file.report(
      first.directive,
      `HIP never defines ${ARCH}, so the GPU takes the host branch; the device branch has ${what}`,
      { reason: "cuda-only", help, related: [{ at: blocker, message: "CUDA only" }] },
    );
    return;
  }
  file.fix(
    first.directive,
    `HIP never defines ${ARCH}, so the GPU would take the host branch`,
    (edit) => {
      for (const { directive, condition } of differing) {
        const widened = condition && widen(condition, cuda, cudaHost);
        const keyword = directive.name.startsWith("el") ? "elif" : "if";
        const start = directive.start + directive.text.indexOf(directive.name);
        edit.replace(
          file.source.place({ start, end: directive.tokens.at(-1)?.end ?? directive.end }),
          `${keyword} ${widened?.text}`,
        );
      }
    },
    { severity: "error" },
  );
}

const asksOnlyArch = (condition: Condition): boolean => namesIn(condition).every((name) => name === ARCH);

/** Adds HIP's macro to each largest part of the condition that only asks "am I on the device". */
function widen(condition: Condition, device: PassView, host: PassView): Condition {
  if (!namesIn(condition).includes(ARCH)) return condition;
  if (asksOnlyArch(condition)) {
    if (device.truth(condition) === host.truth(condition)) return condition;
    return device.truth(condition)
      ? joinConditions("||", condition, ON_HIP_DEVICE)
      : joinConditions("&&", condition, negate(ON_HIP_DEVICE));
  }
  if (condition.kind === "unary" && condition.operator === "!") return negate(widen(condition.operand, device, host));
  if (condition.kind !== "binary" || (condition.operator !== "&&" && condition.operator !== "||")) return condition;
  const { operator, left, right } = condition;
  // In `A && defined(ARCH) && ARCH > 0` the last two belong together.
  if (left.kind === "binary" && left.operator === operator && [left.right, right].every(asksOnlyArch))
    return joinConditions(
      operator,
      widen(left.left, device, host),
      widen(joinConditions(operator, left.right, right), device, host),
    );
  return joinConditions(operator, widen(left, device, host), widen(right, device, host));
}

export default defineTransform({
  name: "arch-macro",
  summary: "Make tests of __CUDA_ARCH__ that mean “on the device” true for HIP too",
  targets: ["hip"],
  explanation: `
HIP on AMD never defines \`__CUDA_ARCH__\`, so code that tests it silently takes its host branch on the GPU. Where a test only asks whether this is the device pass, the rule adds \`__HIP_DEVICE_COMPILE__\`. nvcc and clang's CUDA mode see the same code as before.

It reports a test that asks for an architecture, and one whose device branch holds inline PTX, an intrinsic that HIP lacks, or \`__CUDA_ARCH__\` as a value. It leaves conditionals that already provide for HIP, and code that HIP never sees.`,
  example: {
    before: `
#ifdef __CUDA_ARCH__
#define ON_DEVICE 1
#else
#define ON_DEVICE 0
#endif`,
    after: `
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define ON_DEVICE 1
#else
#define ON_DEVICE 0
#endif`,
    options: ["--target", "hip"],
  },
  triggers: [ARCH],
  lexical: true,
  run(file) {
    for (const conditional of file.conditionals) examine(conditional, file);
  },
});
