import {
  closingBracket,
  codeOf,
  type Directive,
  defineTransform,
  type EditBuilder,
  enclosingBranches,
  includesOf,
  type Place,
  type Project,
  type ProjectContext,
  type SourceFile,
  sideOfBuiltin,
  splitAtCommas,
  type Token,
} from "../../src/unstable.ts";
import { isDeferred } from "../helpers/deferred.ts";
import { isInDeviceLambda } from "../helpers/lambdas.ts";
import { localsFor } from "../helpers/locals.ts";
import { expansionsOf } from "../helpers/macro-uses.ts";
import { tokenRuns } from "../helpers/token-runs.ts";
import { TypeClosure } from "../helpers/type-closure.ts";
import { isKeptForHcc } from "./helpers/already-ported.ts";
import { DOUBLE_ONLY, NATIVE_MATH, STEPS } from "./helpers/counterparts.ts";
import {
  hcIncludesOf,
  LIBRARY_TRIGGERS,
  type LibraryUse,
  libraryUses,
  ownsNamespace,
  unportedUses,
} from "./helpers/library-uses.ts";
import { argumentPrecision } from "./helpers/precision.ts";

const RUNTIME = "hip/hip_runtime.h";
const MOVED_HEADER =
  /^hip\/(?:hip_hcc\.h|hcc_detail\/(hip_(?:runtime|runtime_api|fp16|complex|vector_types)|(?:device|math)_functions)\.h)$/;
const RENAMED = new Map([
  ["hipHccModuleLaunchKernel", "hipExtModuleLaunchKernel"],
  ["__llvm_amdgcn_move_dpp", "__hip_move_dpp"],
]);
const ANY_RENAMED = new RegExp(`\\b(?:${[...RENAMED.keys()].join("|")})\\b`);

function spellingOf(project: Project, { name, twin = "", file, start, tokens, next }: LibraryUse): string {
  const around = file.functionAt(start);
  const isOnDevice = around && /^(?:device|kernel)$/.test(project.spaces.of(around).space);
  if (name.startsWith("fast_math") && NATIVE_MATH.has(twin) && isOnDevice && tokens[next]?.text === "(")
    return `__${twin}`;
  const { declarations } = project;
  const mayBeHidden =
    tokens[next]?.text !== "(" ||
    declarations.functionsNamed(twin).length + declarations.othersNamed(twin).length > 0 ||
    (around !== undefined && new RegExp(`\\b${twin}\\b(?!\\s*\\()`).test(codeOf(around)));
  return mayBeHidden ? `${file.text[start - 1] === ":" ? " " : ""}::${twin}` : twin;
}

const DEVICE_MATH = /^erfcinvf?$/;

/** An unmarked function counts as the host's unless a kernel is seen to reach it. */
function mayRunOnHost(project: Project, use: Place): boolean {
  const around = use.file.functionAt(use.start);
  if (!around) return false;
  if (project.view({ compiler: "hip", side: "host" }, use).sees(use) === false) return false;
  const graph = project.callGraph();
  const { space } = project.spaces.of(around);
  if (space === "device" || space === "kernel") return false;
  const isHostDevice = space === "host-device" || graph.deviceCode.has(graph.callableOf(around));
  return !isInDeviceLambda(use, project) && !(isHostDevice && (isDeferred(around, project) || space === "unmarked"));
}

function mayBeReal(project: Project, { tokens, next }: LibraryUse): boolean {
  const [address = []] = splitAtCommas(tokens.slice(next + 1, closingBracket(tokens, next)));
  const types = address.flatMap((token) => [token, ...localsFor(token).flatMap(({ type }) => type)]);
  const isReal = types.some(({ text }) => text === "float" || text === "double");
  return isReal || !address[0] || new TypeClosure(project, address[0]).add(address).varying.size > 0;
}

/** A global function by the twin's name, or a macro that would seize the new call and does not stand for HC's. */
function rivalOf(
  { name, twin = "", file }: LibraryUse,
  { declarations, includes, macros }: Project,
): Place | undefined {
  const own = name.replace(/.*::/, "");
  const macro = includes
    .inSight(own === twin ? [] : macros.definitionsOf(twin), file)
    .find(({ body }) => !body.some(({ text }) => text === own));
  return declarations.functionsNamed(twin).find(({ owners }) => owners.length === 0)?.namePlace ?? macro;
}

/** Returns whether the use is replaced. */
function replaceByTwin(context: ProjectContext, written: LibraryUse): boolean {
  const precision = DOUBLE_ONLY.has(written.twin ?? "") ? argumentPrecision(written) : "double";
  const use = precision === "float" ? { ...written, twin: `${written.twin}f` } : written;
  const { name, twin = "", tokens, next } = use;
  const message = `clang has no hc::${name}; HIP's ${twin} is the same`;
  const isCall = tokens[next]?.text === "(";
  const rival = rivalOf(use, context.project);
  const help = `Call HIP's ${twin} by hand.`;
  if (rival)
    context.report(use, `${message}, but the project declares a global ${twin} of its own`, {
      severity: "error",
      reason: "name-taken",
      help: `Remove or rename the project's ${twin}.`,
      related: [{ at: rival, message: "declared here" }],
    });
  else if (
    (sideOfBuiltin(twin) === "device" || DEVICE_MATH.test(twin) || twin.startsWith("__")) &&
    expansionsOf(use, context.project).some((place) => mayRunOnHost(context.project, place))
  )
    context.report(use, `${message}, but HIP has it on the device alone, and this code may run on the host`, {
      severity: "error",
      reason: "device-only",
      help: `Make the function __device__, or call ${twin} under #ifdef __HIP_DEVICE_COMPILE__ and give the host its own code.`,
    });
  else if (twin === "atomicSub" && !STEPS.has(name) && mayBeReal(context.project, use))
    context.report(use, `${message}, but for integers alone`, {
      severity: "error",
      reason: "integers-only",
      help: "For a float, call atomicAdd with the negated value.",
    });
  else if (!precision)
    context.report(use, `${message}, but for double alone, and the text does not show the argument's type`, {
      severity: "error",
      reason: "precision",
      help: `Call ${twin}f for a float, and ${twin} for a double.`,
    });
  else if (!isCall && !name.endsWith(twin))
    context.report(use, message, { severity: "error", reason: "not-a-call", help });
  else {
    context.fix(use, message, (edit) => {
      edit.replace(use, spellingOf(context.project, use));
      if (STEPS.has(name)) edit.insertBefore(tokens[closingBracket(tokens, next)] as Token, ", 1");
    });
    return true;
  }
  return false;
}

/** Also removes an `#if` that held nothing else. */
function removeInclude(edit: EditBuilder, directive: Directive): void {
  const { branch, file } = directive;
  const isAlone = branch?.conditional.branches.length === 1 && file.tokensIn(branch).length === 1;
  edit.remove(isAlone ? file.place(branch.conditional) : directive);
}

function replaceIncludes(context: ProjectContext, file: SourceFile): void {
  const { project } = context;
  const [first] = hcIncludesOf(project, file).filter(({ directive }) => !isKeptForHcc(project, directive));
  if (!first) return;
  const { directive, name } = first;
  const around = enclosingBranches(directive.branch);
  const hasRuntime = includesOf(file).some(
    (each) =>
      each.name === RUNTIME && enclosingBranches(each.directive.branch).every((branch) => around.includes(branch)),
  );
  context.fix(directive, `clang has no <${name}>, and nothing needs it any more`, (edit) =>
    hasRuntime ? removeInclude(edit, directive) : edit.replace(directive, `#include <${RUNTIME}>`),
  );
}

function renameWithinHip(context: ProjectContext, file: SourceFile): void {
  for (const include of includesOf(file)) {
    const { name, directive } = include;
    const moved = MOVED_HEADER.exec(name);
    if (!moved || isKeptForHcc(context.project, directive)) continue;
    // A header of the project's own has not moved.
    if (context.project.resolve(include).some((each) => context.canEdit(each))) continue;
    const header = `hip/${moved[1] ?? "hip_ext"}.h`;
    context.fix(directive, `${name} is now ${header}`, (edit) =>
      edit.replace(directive, directive.text.replace(name, header)),
    );
  }
  const tokens = tokenRuns(file, ANY_RENAMED).flat();
  for (const [index, token] of tokens.entries()) {
    const name = RENAMED.get(token.text);
    if (
      name &&
      !isKeptForHcc(context.project, token) &&
      // A loader keeps the function in a member or a variable of the same name.
      !/^(?:\.|->)$/.test(tokens[index - 1]?.text ?? "") &&
      context.project.declarations.othersNamed(token.text).length === 0 &&
      context.project.declarations.functionsNamed(token.text).length === 0 &&
      context.project.macros.definitionsOf(token.text).length === 0
    ) {
      const message = `${token.text} is now ${name}`;
      // The new launcher has one more parameter, with a default, and so another type.
      const isPointer = name.startsWith("hipExt") && !file.directiveAt(token.start) && tokens[index + 1]?.text !== "(";
      const help = `Call ${name}, or give the pointer its last parameter, the flags.`;
      if (isPointer) context.report(token, `${message}, which has another type`, { reason: "not-a-call", help });
      else context.fix(token, message, (edit) => edit.replace(token, name));
    }
  }
}

export default defineTransform({
  name: "hcc-library",
  summary: "Replace HC's math, atomics, lane functions and headers with HIP's",
  safety: "safe",
  explanation: `Each function of \`hc::precise_math\`, \`hc::fast_math\` and \`hc::\` that has an exact twin in HIP becomes that twin, also through using-directives and namespace aliases. An alias that has a second meaning, as under \`#else\`, or that other files use, is left with its uses, and so is a math namespace that the project supplies to other compilers. \`fast_math\` computes in \`float\`, so its \`sqrt\` becomes \`sqrtf\`. In device-only code, its approximations become \`__expf\` and its kin. A twin that HIP has on the device alone, such as \`rsqrt\`, is not written into host code or into a macro that host code uses, and \`atomicSub\` is not written for a \`float\`. HIP's \`rsqrt\`, \`exp10\` and their kin take only a \`double\`, so a \`float\` gets \`rsqrtf\`, and an argument of unknown type is reported. So is a twin whose name is a macro of the project's.

Once nothing in a translation unit needs HC any more, its headers give way to \`<hip/hip_runtime.h>\` and its using-directives go. \`hip_hcc.h\` becomes \`hip_ext.h\`, and \`__llvm_amdgcn_move_dpp\` becomes \`__hip_move_dpp\`. \`hcc-runtime\` reports the rest.`,
  example: {
    before: "#include <hc.hpp>\n__device__ void count(int* n) { hc::atomic_fetch_add(n, 2); }\n",
    after: "#include <hip/hip_runtime.h>\n__device__ void count(int* n) { atomicAdd(n, 2); }\n",
    options: ["--target", "hip"],
  },
  targets: ["hip"],
  triggers: [...LIBRARY_TRIGGERS, "__llvm_amdgcn_move_dpp"],
  lexical: true,
  runProject(context) {
    const { project } = context;
    const uses = project.derive(libraryUses);
    const usingNames = [...new Set(uses.filter(({ kind }) => kind === "name").map(({ file }) => file))];
    const unported = new Set(project.derive(unportedUses).map(({ file }) => file));
    const isNeededBy = (users: readonly SourceFile[], file: SourceFile): boolean =>
      users.some((user) => project.includes.shareAUnit(file, user));
    for (const use of uses.filter(({ file }) => context.canEdit(file)))
      if (use.twin) {
        if (!replaceByTwin(context, use)) unported.add(use.file);
      } else if (
        use.kind === "namespace" &&
        (use.name || !project.derive(ownsNamespace)) &&
        !isNeededBy(usingNames, use.file)
      )
        context.fix(use, "clang has no such namespace, and nothing needs it any more", (edit) => edit.remove(use));
    for (const file of context.files) {
      renameWithinHip(context, file);
      if (hcIncludesOf(project, file).length > 0 && !isNeededBy([...unported], file)) replaceIncludes(context, file);
    }
  },
});
