import {
  type Branch,
  type Condition,
  type Conditional,
  contains,
  defineTransform,
  enclosingBranches,
  type FileContext,
  joinConditions,
  mapTests,
  namesIn,
  negate,
  type PassView,
  type Place,
  type Project,
  parseCondition,
  type Token,
} from "../../src/unstable.ts";

const ARCH = "__CUDA_ARCH__";
const MOST_CALLEES = 200;
const ON_HIP_DEVICE = parseCondition("defined(__HIP_DEVICE_COMPILE__)");

/** Not `CHIP`, `OWNERSHIP` or `__amd64__`. */
const NAMES_HIP = /(?<![CSW])HIP|HCC|ROCM|AMD(?!64)/i;

/** What CUDA has and HIP on AMD lacks, or spells differently. */
const CUDA_ONLY =
  /^(?:asm|__asm|__asm__|__nvvm_\w+|__nv_\w+|__\w+_sync|__activemask|__syncwarp|__nanosleep|__trap|__brkpt|__prof_trigger|atomic[A-Z]\w+_block|__ld(?:ca|cg|cs|cv|lu)|__st(?:cg|cs|wb|wt)|__v[a-z]+[24]|__dp[24]a\w*|__is(?:Global|Shared|Constant|Local)|__cvta_\w+|nvcuda|cuda[A-Z]\w*)$/;

function codeOf(place: Place): Token[] {
  const { file } = place;
  return file.tokensIn(place).flatMap((token) => {
    const directive = token.kind === "directive" ? file.directiveAt(token.start) : undefined;
    return directive?.conditional ? [] : (directive?.tokens ?? [token]);
  });
}

/** Why HIP cannot take code that was written for CUDA's device pass. `seen` holds the functions that were followed. */
function cudaOnlyCode(place: Place, project: Project, hip: PassView, seen = new Set<string>()): Token | undefined {
  const { file } = place;
  const isSkipped = ({ start }: Token): boolean =>
    enclosingBranches(file.branchAt(start)).some(
      (branch) => contains(place, branch.conditional) && hip.takes(branch) === false,
    );
  const isCudaOnly = (name: string): boolean => name === ARCH || CUDA_ONLY.test(name);
  const expandsToCuda = (name: string): boolean =>
    project.macros.definitionsOf(name).length > 0 &&
    hip.definitionsOf(name).some(({ body }) => body.some(({ text }) => isCudaOnly(text)));
  const isCudaHeader = ({ start }: Token): boolean =>
    /^#\s*include\s*<(?:cuda|mma|sm_|cooperative_groups)/.test(file.directiveAt(start)?.text ?? "");
  // An inline wrapper of PTX does no harm until something calls it.
  const cudaOnlyCallee = (name: string): Token | undefined => {
    if (seen.has(name) || seen.size >= MOST_CALLEES) return undefined;
    const bodies = project.declarations
      .functionsNamed(name)
      .filter((each) => project.spaces.of(each).space === "device" && project.includes.shareAUnit(each.file, file))
      .flatMap((each) => (each.body && hip.sees(each) !== false ? [each.body] : []));
    if (bodies.length > 0) seen.add(name);
    const blockers = bodies.map((body) => cudaOnlyCode(body, project, hip, seen));
    return blockers.every(Boolean) ? blockers[0] : undefined;
  };
  const tokens = codeOf(place).filter((token) => !isSkipped(token));
  return (
    tokens.find((token) => isCudaOnly(token.text) || isCudaHeader(token) || expandsToCuda(token.text)) ??
    tokens
      .filter(({ kind }, index) => kind === "word" && /^[(<]$/.test(tokens[index + 1]?.text ?? ""))
      .map(({ text }) => cudaOnlyCallee(text))
      .find(Boolean)
  );
}

/** The branches elsewhere that CUDA's device pass takes, and HIP's does not yet, because of a macro that `branch` defines. */
function branchesSwitchedOn(branch: Branch, project: Project): Branch[] {
  const names = branch.file.directivesIn(branch).flatMap(({ name, subject }) => (name === "define" ? [subject] : []));
  const isSwitch = ({ condition }: Branch): boolean =>
    condition !== undefined && namesIn(condition).some((name) => names.includes(name));
  return project.files
    .filter((file) => names.some((name) => file.text.includes(name)) && project.includes.shareAUnit(file, branch.file))
    .flatMap(({ conditionals }) => conditionals.items.filter(({ branches }) => branches.some(isSwitch)))
    .filter(({ branches }) => !branches.some(({ condition }) => /__CUDA|__NVCC/.test(condition?.text ?? "")))
    .flatMap((conditional) => {
      const hip = project.view({ compiler: "hip", side: "device" }, conditional);
      const cuda = hip.inPass({ compiler: "cuda" });
      if (hip.reaches(conditional.parent) === false) return [];
      return conditional.branches.filter((each) => cuda.takes(each) === true && hip.takes(each) === false);
    });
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
    condition !== undefined && (NAMES_HIP.test(condition.text) || hip.truth(condition) !== hipHost.truth(condition));
  if (
    conditional.branches.some(mentionsHip) ||
    /(?<![A-Z])HIP/.test(conditional.parent?.conditional.branches[0]?.condition?.text ?? "")
  )
    return;

  const cuda = hip.inPass({ compiler: "cuda" });
  const cudaHost = cuda.inPass({ side: "host" });
  const isArch = (test: Condition): boolean => namesIn(test).includes(ARCH);
  const forHip = (view: PassView, condition: Condition): Condition | boolean =>
    mapTests(condition, (test) => (isArch(test) || asksOnlyArch(condition) ? view : hip).truth(test) ?? test);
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
  const blocker = gained
    .flatMap((branch) => [branch, ...branchesSwitchedOn(branch, project)])
    .map((branch) => cudaOnlyCode(branch, project, hip))
    .find(Boolean);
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

/** Beside it, `__CUDACC__` adds nothing. */
const asksOnlyArch = (condition: Condition): boolean =>
  namesIn(condition).every((name) => name === ARCH || name === "__CUDACC__");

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
  safety: "safe",
  targets: ["hip"],
  explanation: `
HIP on AMD never defines \`__CUDA_ARCH__\`, so code that tests it silently takes its host branch on the GPU. Where a test only asks whether this is the device pass, the rule adds \`__HIP_DEVICE_COMPILE__\`. nvcc and clang's CUDA mode see the same code as before.

It reports a test that asks for an architecture, and one whose device branch holds inline PTX, an intrinsic that HIP lacks, or \`__CUDA_ARCH__\` as a value, be it in the branch itself, in a device function that it calls, or under a macro that it defines. It leaves conditionals that already provide for HIP, and code that HIP never sees.`,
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
