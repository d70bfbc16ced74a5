import {
  type Branch,
  type Condition,
  type Conditional,
  defineTransform,
  enclosingBranches,
  type FindingDetails,
  type FunctionDeclaration,
  itemsIn,
  joinConditions,
  mapTests,
  namesIn,
  negate,
  type PassView,
  type Place,
  type Project,
  type ProjectContext,
  parseCondition,
  type Token,
  textOf,
} from "../../../src/unstable.ts";
import { isChecked } from "../../helpers/built-files.ts";
import { ownIntrinsicIn } from "../../helpers/own-intrinsics.ts";
import { narrowedListsIn } from "../helpers/narrowed-lists.ts";
import { noteWidening, testOf } from "../helpers/widened-tests.ts";
import {
  ARCH,
  constructedSharedIn,
  constructedVariableBy,
  cudaOnlyCode,
  deadEndIn,
  deviceCodeOnHost,
  intrinsicInConstant,
  unlikeSpecialisationIn,
  wholeCoordinatesIn,
} from "./blockers.ts";
import { globalMathOnHost } from "./host-math.ts";
import { aggregateVectorIn, retypedCallIn, unconvertedCoordinateIn, warpCallIn } from "./intrinsic-types.ts";
import { NAMES_HIP, type SeesAfterwards, unprovenHeaderIn } from "./library-headers.ts";
import {
  instantiationIn,
  isProvenByCuda,
  libraryUseWithout,
  orphanedHeir,
  orphanedOperator,
  orphanedOverrider,
  orphanOf,
  orphanOfMacro,
  refusedInitialiserIn,
  staleUseIn,
  undeclaredIn,
} from "./losses.ts";
import { mixedIntegersIn } from "./mixed-integers.ts";
import { printedStringBy } from "./printed-strings.ts";
import { callAboveRuntimeIn } from "./runtime-order.ts";
import { ptxReachedBy, steeredBy, type Wanted } from "./steering.ts";
import { constexprBranchesOf, undefinedSwitchIn, withSwitched } from "./switches.ts";
import { unprovenCallIn } from "./unproven-types.ts";
import { unfitWordIn } from "./unread-statements.ts";

const ON_HIP_DEVICE = parseCondition("defined(__HIP_DEVICE_COMPILE__)");

interface Refusal {
  readonly at: Place;
  readonly message: string;
  readonly details: FindingDetails;
}

interface Widening {
  readonly at: Place;
  readonly differing: readonly Branch[];
  /** The branches that HIP's device pass would newly take, and those that it would take no longer. */
  readonly gained: readonly Branch[];
  readonly lost: readonly Branch[];
}

const TAKES_HOST_BRANCH = `HIP never defines ${ARCH}, so the GPU takes the host branch`;

/** What to do with the conditional, whatever becomes of the others. */
function examine(conditional: Conditional, project: Project): Refusal | Widening | undefined {
  const tests = conditional.branches.filter(({ condition }) => condition && namesIn(condition).includes(ARCH));
  const hip = project.view({ compiler: "hip", side: "device" }, conditional);
  const [first] = tests;
  if (!first || hip.reaches(conditional.parent) === false) return undefined;
  const hipHost = hip.inPass({ side: "host" });
  // The author has thought of HIP if another test already sends its device pass elsewhere.
  const mentionsHip = ({ condition }: Branch): boolean =>
    condition !== undefined && (NAMES_HIP.test(condition.text) || hip.truth(condition) !== hipHost.truth(condition));
  if (
    conditional.branches.some(mentionsHip) ||
    /(?<![A-Z])HIP/.test(conditional.parent?.conditional.branches[0]?.condition?.text ?? "")
  )
    return undefined;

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
  if (differing.length === 0) return undefined;

  const asksArchitecture = differing.find(
    ({ condition }) => condition && spelled(forHip(cuda, condition)).includes(ARCH),
  );
  if (asksArchitecture)
    return {
      at: asksArchitecture.directive,
      message: `This asks for an NVIDIA architecture. HIP never defines ${ARCH}, so the GPU takes the branch for the host or the oldest architecture`,
      details: {
        reason: "architecture",
        help: "Add a branch for defined(__HIP_DEVICE_COMPILE__), or test a feature with HIP's __HIP_ARCH_HAS_*__ macros.",
      },
    };
  const at = first.directive;
  const { gained, lost } = withSwitched(
    conditional.branches.filter((branch) => cuda.takes(branch) !== false && hip.takes(branch) === false),
    conditional.branches.filter((branch) => cuda.takes(branch) === false && hip.takes(branch) !== false),
    project,
  );
  const blocker = gained
    .flatMap((branch) => [branch, ...constexprBranchesOf(branch, project)])
    .map((place) => cudaOnlyCode(place, project, hip))
    .find(Boolean);
  if (blocker) return lacking(at, blocker, describe(blocker));
  const deadEnd = gained.map((branch) => deadEndIn(branch, hip)).find(Boolean);
  if (deadEnd)
    return {
      at,
      message: `${TAKES_HOST_BRANCH}; in the device branch it would meet an #error, or find no code for its architecture`,
      details: {
        reason: "architecture",
        help: WRITE_BRANCH,
        related: [{ at: deadEnd, message: "for NVIDIA's GPUs only" }],
      },
    };
  const onHost = gained.map((branch) => deviceCodeOnHost(branch, project)).find(Boolean);
  if (onHost)
    return {
      at,
      message: `${TAKES_HOST_BRANCH}; the device branch would put device code into a host function`,
      details: {
        reason: "host-function",
        help: "Make that function __host__ __device__ for HIP too, or give it the host's code in both passes. Then run again.",
        related: [{ at: onHost, message: "in a host function" }],
      },
    };
  const wrapped = gained.map((branch) => ptxReachedBy(branch, lost, project)).find(Boolean);
  if (wrapped) return lacking(at, wrapped, `a possible call of ${describe({ text: textOf(wrapped) })}`);
  return { at, differing, gained, lost };
}

const describe = ({ text }: Pick<Token, "text">): string =>
  /asm/.test(text) ? "inline PTX" : `${text}, which HIP lacks`;

const WRITE_BRANCH =
  "Write a branch for defined(__HIP_DEVICE_COMPILE__), unless the other branch is right on the GPU too.";
const SAME_TYPE = "Give both operands the same type. Then run again.";
const INCLUDE_RUNTIME = "Include <hip/hip_runtime.h> above this code, under #ifdef __HIPCC__. Then run again.";
const PASS_CHARS = "Pass the string's c_str() there. Then run again.";
const ASK_COMPILER =
  "Run with -p, so that the compiler settles it, or write a branch for defined(__HIP_DEVICE_COMPILE__).";
const CAST_VALUE = "Cast the value to the type of the list's elements. Then run again.";
const CAST_IT = "Cast that member to the type that is needed there. Then run again.";

const lacking = (at: Place, code: Place, what: string, help = WRITE_BRANCH): Refusal => ({
  at,
  message: `${TAKES_HOST_BRANCH}; the device branch has ${what}`,
  details: {
    reason: "cuda-only",
    help,
    related: [{ at: code, message: "CUDA only" }],
  },
});

const verdicts = (): Map<Conditional, Refusal | Widening | undefined> => new Map();

function verdictOn(conditional: Conditional, project: Project): Refusal | Widening | undefined {
  const known = project.derive(verdicts);
  if (!known.has(conditional)) known.set(conditional, examine(conditional, project));
  return known.get(conditional);
}

function sightAfter({ gained, lost }: Widening, { project, canEdit }: ProjectContext): SeesAfterwards {
  return (place) =>
    enclosingBranches(place.file.branchAt(place.start)).every((branch) => {
      if (gained.includes(branch) || lost.includes(branch)) return gained.includes(branch);
      const verdict = canEdit(branch.file) && verdictOn(branch.conditional, project);
      if (verdict && "gained" in verdict && [...verdict.gained, ...verdict.lost].includes(branch))
        return verdict.gained.includes(branch);
      return project.view({ compiler: "hip", side: "device" }, branch.conditional).takes(branch) !== false;
    });
}

/** Whether the change leaves a use without its declaration, or a launch without its kernel. */
function lossBy(widening: Widening, context: ProjectContext): Refusal | undefined {
  const { project } = context;
  const { at, gained, lost } = widening;
  const sees = sightAfter(widening, context);
  const isUnchecked = !isChecked(at.file, context);
  const undeclared = gained
    .flatMap((branch) => [branch, ...constexprBranchesOf(branch, project)])
    .map((place) => undeclaredIn(place, project, sees))
    .find(Boolean);
  if (undeclared) return lacking(at, undeclared, describe(undeclared));
  const early = gained.map((branch) => callAboveRuntimeIn(branch, project, sees)).find(Boolean);
  if (early) return lacking(at, early, `${early.text}, and a unit reads it before HIP's runtime`, INCLUDE_RUNTIME);
  const printed = gained.map((branch) => printedStringBy(branch, project, sees)).find(Boolean);
  if (printed) return lacking(at, printed, `a printf, to which ${printed.text} may pass a string object`, PASS_CHARS);
  const coordinates = gained.map((branch) => wholeCoordinatesIn(branch, sees)).find(Boolean);
  if (coordinates) return lacking(at, coordinates, `${coordinates.text} as a whole, which is no uint3 in HIP`);
  const member = gained.map((branch) => unconvertedCoordinateIn(branch, project, sees)).find(Boolean);
  if (member) return lacking(at, member, `a member of ${member.text}, which is no plain number in HIP`, CAST_IT);
  const retyped = gained.map((branch) => retypedCallIn(branch, project, sees)).find(Boolean);
  if (retyped) return lacking(at, retyped, `${retyped.text}, which has other types in HIP`);
  const mixed = gained.map((branch) => mixedIntegersIn(branch, project, sees)).find(Boolean);
  if (mixed)
    return lacking(at, mixed, `${mixed.text}, which gives a double in HIP if its integers differ in type`, SAME_TYPE);
  const list = gained.flatMap((branch) => narrowedListsIn(branch, project)).find(sees);
  // With -p, clang's error brings the cast.
  if (list && isUnchecked) return lacking(at, list, "a braced list that narrows a value", CAST_VALUE);
  const own = gained.map(ownIntrinsicIn).find(Boolean);
  if (own) return lacking(at, own.namePlace, `its own ${own.name}, which HIP may define too`);
  const special = gained.map((branch) => unlikeSpecialisationIn(branch, project)).find(Boolean);
  if (special) return lacking(at, special.namePlace, "a specialisation with other attributes than its template");
  const undone = gained.map((branch) => undefinedSwitchIn(branch, project)).find(Boolean);
  if (undone) return lacking(at, undone, `an #undef of ${undone.subject}, which decides on other code`);
  const warp = gained.map((branch) => warpCallIn(branch, sees)).find(Boolean);
  if (warp) return lacking(at, warp, `${warp.text}, and a warp of AMD's may have 64 threads`);
  const shared = gained.map((branch) => constructedSharedIn(branch, project, sees)).find(Boolean);
  if (shared) return lacking(at, shared, "a __shared__ variable with a constructor, which clang refuses");
  const isProven = (word: Token): boolean => !sees(word) || isProvenByCuda(word, project);
  const variable = gained.map((branch) => constructedVariableBy(branch, project, isProven)).find(Boolean);
  if (variable) return lacking(at, variable, `a constructor of ${variable.text}, which no variable on the GPU may run`);
  const intrinsic = gained.map((branch) => intrinsicInConstant(branch, project, sees)).find(Boolean);
  if (intrinsic) return lacking(at, intrinsic, `${intrinsic.text}, which no constant expression may use`);
  const vector = gained.map((branch) => aggregateVectorIn(branch, project, sees)).find(Boolean);
  if (vector) return lacking(at, vector, "a vector that is used as an aggregate, which HIP's are not");
  const header = gained.map((branch) => unprovenHeaderIn(branch, project, sees)).find(Boolean);
  if (header) return lacking(at, header.directive, `${header.name}, which HIP may lack`);
  const call = gained.map((branch) => unprovenCallIn(branch, lost, context, sees)).find(Boolean);
  if (call)
    return lacking(
      at,
      call,
      `${call.text}, which may not take the types that code for HIP alone gives it`,
      ASK_COMPILER,
    );
  const stale =
    isUnchecked &&
    gained.map((branch) => staleUseIn(branch, project, sees) ?? unfitWordIn(branch, project, sees)).find(Boolean);
  if (stale)
    return lacking(at, stale, `${stale.text}, which fits no declaration, and only HIP builds this file`, ASK_COMPILER);
  const refused = isUnchecked && gained.map(refusedInitialiserIn).find(Boolean);
  if (refused)
    return lacking(at, refused, `${refused.text} and an initialiser, which clang may refuse together`, ASK_COMPILER);
  const needed = lost
    .map(
      (branch) =>
        orphanOf(branch, project, sees) ??
        orphanOfMacro(branch, project, sees) ??
        orphanedHeir(branch, project, sees) ??
        orphanedOperator(branch, project, sees) ??
        orphanedOverrider(branch, project, sees) ??
        libraryUseWithout(branch, project, sees) ??
        instantiationIn(branch, project),
    )
    .find(Boolean);
  return (
    needed && {
      at,
      message: `${TAKES_HOST_BRANCH}; its device pass needs that branch for ${needed.text}`,
      details: {
        reason: "host-branch-needed",
        help: "Move that declaration, #include or launch out of the #if. Then run again.",
        related: [{ at: needed, message: "needed here" }],
      },
    }
  );
}

/** A test in the function that stays as it is, so that HIP's device pass goes on taking its branch for the host. */
function hostBranchIn(user: FunctionDeclaration, project: Project): Conditional | undefined {
  return itemsIn(user.file.conditionals.items, user).find((conditional) => {
    const verdict = verdictOn(conditional, project);
    if (!verdict || "gained" in verdict) return false;
    const hip = project.view({ compiler: "hip", side: "device" }, conditional);
    return conditional.branches.some((branch) => hip.takes(branch) !== false);
  });
}

/** Whether host code that HIP keeps would meet the device's types and constants. */
function mismatchBy({ at, gained, lost }: Widening, keepsHostBranch: Wanted, project: Project): Refusal | undefined {
  const [user] = gained.flatMap((branch) => steeredBy(branch, lost, keepsHostBranch, project));
  const kept = user && hostBranchIn(user, project);
  return (
    kept && {
      at,
      message: `${TAKES_HOST_BRANCH}; ${user.name} uses what it declares, and keeps its own host branch`,
      details: {
        reason: "host-branch-needed",
        help: `Write a branch for defined(__HIP_DEVICE_COMPILE__) in ${user.name}. Then run again.`,
        related: [{ at: kept, message: "HIP takes the host branch here" }],
      },
    }
  );
}

/** Whether host code would lose its `isnan`. With `-p`, clang's error brings the header that has it. */
function hostMathLostBy(widening: Widening, context: ProjectContext): Refusal | undefined {
  const { project } = context;
  const { at, gained, lost } = widening;
  const use = isChecked(at.file, context)
    ? undefined
    : globalMathOnHost(gained, lost, project, sightAfter(widening, context));
  return (
    use && {
      at,
      message: `${TAKES_HOST_BRANCH}; without it, ${use.text} in host code would mean a function that only the device has`,
      details: {
        reason: "host-function",
        help: "Include <math.h>, which gives the host that name too. Then run again.",
        related: [{ at: use, message: "in a host function" }],
      },
    }
  );
}

/** A test that stays may hide what another one's branch needs, so each refusal reopens the others. */
function settle(tests: readonly Conditional[], context: ProjectContext): void {
  const { project } = context;
  const known = project.derive(verdicts);
  const refuse = (objection: (widening: Widening) => Refusal | undefined): boolean => {
    let hasRefused = false;
    for (const test of tests) {
      const verdict = verdictOn(test, project);
      const refusal = verdict && "gained" in verdict && objection(verdict);
      if (!refusal) continue;
      known.set(test, refusal);
      hasRefused = true;
    }
    return hasRefused;
  };
  for (let isOpen = true; isOpen; ) {
    // steeredBy remembers its answers for each such function.
    const keepsHostBranch: Wanted = (user) => !!hostBranchIn(user, project);
    isOpen = refuse((each) => lossBy(each, context) ?? hostMathLostBy(each, context));
    if (refuse((each) => mismatchBy(each, keepsHostBranch, project))) isOpen = true;
  }
}

function convert(conditional: Conditional, context: ProjectContext): void {
  const { project } = context;
  const verdict = verdictOn(conditional, project);
  if (!verdict) return;
  if ("message" in verdict) {
    context.report(verdict.at, verdict.message, verdict.details);
    return;
  }
  const cuda = project.view({ compiler: "cuda", side: "device" }, conditional);
  context.fix(
    verdict.at,
    `HIP never defines ${ARCH}, so the GPU would take the host branch`,
    (edit) => {
      for (const { directive, condition } of verdict.differing) {
        const widened = condition && widen(condition, cuda, cuda.inPass({ side: "host" }));
        const keyword = directive.name.startsWith("el") ? "elif" : "if";
        const text = `${keyword} ${widened?.text}`;
        edit.replace(testOf(directive), text);
        noteWidening(directive, text, context.options);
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

It reports a test that asks for an architecture, and one whose device branch holds inline PTX, an intrinsic that HIP lacks, or \`__CUDA_ARCH__\`, \`__CUDACC__\` or nvcc's version as a value, be it in the branch itself, in a device function that it may call, in a header that it includes, or under an \`#if\` or \`if constexpr\` that its macros decide. PTX also counts behind a host/device function, an operator, an object or a function that is passed on, and in code that uses an alias, a constant or a macro which the branch chooses. Such a chain is followed through at most one name that has several meanings. So it does if the branch or its macros use a header, a name or a device function that only CUDA is known to have, if it depends on the types of \`__popc\`, \`__ffs\` or \`rsqrt\` and its kin, which differ in HIP, if it gives \`threadIdx.x\` or the like to \`auto\`, a template, a class, \`&\`, \`decltype\`, \`printf\`, \`min\` or an overloaded math function, since HIP 5.2 makes that an object, if it calls \`atomicMin\`, \`atomicMax\` or a bitwise atomic on a \`long long\`, \`atomicCAS\` on a \`short\`, \`sincos\` on a \`float\` or \`__ldg\` on a \`ushort4\`, which HIP 5.2 lacks, be it through a template or a macro, if code that only HIP compiles gives its template or macro a type that \`__ldg\` or an atomic is not known to take, if it gives \`min\` or \`max\` what may be two types of integer, which HIP takes for \`double\`s, if it defines a global function with an intrinsic's name, such as \`atomicMin\` for \`float\`, if it has an \`#undef\` of a macro that other code tests, if it specialises a template with other attributes, if it shuffles or votes in a warp without naming \`warpSize\`, if a \`__shared__\` variable has a constructor, if it gives a constructor to a class of which only HIP has a variable on the GPU, if it or its macro puts an intrinsic into a \`constexpr\` function, if it gives a vector a designated initialiser, too few values or no braces of its own in an array or a struct, a structured binding or the word \`struct\` or \`constexpr\`, if a unit reads its intrinsics before HIP's runtime in a project that includes it, if host code may pass a string object to its macro's \`printf\`, if HIP would meet an \`#error\` in that branch or find no code for its architecture there, if a host function would get device code or be left with the device's global \`isnan\`, if a use would lose its declaration, its base class, its operator or its header, if a function that keeps its own host branch would get the device's type or constant, or if the device pass would miss the launch of a kernel template. A test that stays holds back those that need its declarations. It leaves conditionals that already provide for HIP, and code that HIP never sees.

HIP's \`__popc\` and \`__ffs\` are unsigned. So the rule reports one that meets a minus or an \`int\` that may be negative, if the result is then compared, divided, shifted right or widened. A cast to \`int\` settles it.

In a header that back ends share, each of HIP's units must have the declarations that the device branch needs: a function in \`cuda/main.cu\` does not serve \`hip/main.hip\`.

Without \`-p\`, it also reports a braced list of numbers that narrows a local variable, and any other call or operator in a template's or a macro's branch, if code that only HIP compiles gives it a type that it is not known to take. Where a switch chooses a type, or only HIP's units read the file, each call and each arithmetic operator must be seen to fit its operands. In such a file it also reports a name that nothing declares, a call with the wrong number of arguments, a variable that is declared twice, a \`return\` that does not fit its function, and a variable whose use does not fit its declaration: as a pointer, as an object, or as the target of an assignment or an atomic. In any file it reports a \`goto\` that may pass an initialiser, and an initialised \`__shared__\` variable.

Beyond that, the rule assumes that CUDA's device pass compiles the code. If only HIP has built it lately, migrate with \`-p\`: the device branch may have another error, and host code in a \`.cu\` file may have come to use a name that the test hides from that pass.`,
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
  runProject(context) {
    const tests = context.files.flatMap((file) => (file.text.includes(ARCH) ? file.conditionals.items : []));
    settle(tests, context);
    for (const test of tests) convert(test, context);
  },
});
