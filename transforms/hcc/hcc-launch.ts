import {
  between,
  closingBracket,
  defineTransform,
  type EditBuilder,
  indentationAt,
  isKeyword,
  openingBracket,
  type Place,
  type Project,
  type ProjectContext,
  skipGroup,
  type Token,
  textOf,
} from "../../src/unstable.ts";
import { withMacroBodies } from "../helpers/expansion.ts";
import { tokenRuns } from "../helpers/token-runs.ts";
import { isKeptForHcc } from "./helpers/already-ported.ts";
import { kernelsHidingParm } from "./helpers/hidden-parameters.ts";
import { type Cause, keptKernels } from "./helpers/kept-kernels.ts";
import { fixTogether, type Step } from "./helpers/launch-changes.ts";
import { isPointerDeclarator } from "./helpers/markers.ts";
import {
  argumentsAt,
  isOldLaunch,
  isOwnLauncher,
  kernelsNamedBy,
  type Launch,
  launchAt,
  oldKernelNamedBy,
  oldKernels,
  passesParm,
  takesParm,
} from "./helpers/old-kernels.ts";
import { standInFor } from "./helpers/own-launch-macro.ts";

const KEPT: Readonly<Record<Cause["reason"], { because: string; there: string; help: string }>> = {
  "own-launcher": {
    because: "a launch that cannot be rewritten may pass one",
    there: "launched or handed on here",
    help: "Remove the parameter by hand, with that argument or its slot in the array of arguments.",
  },
  namesake: {
    because: "without it, the kernel would clash with a function of the same name",
    there: "declared here",
    help: "Rename one of the two, and migrate again.",
  },
  "hidden-parameter": {
    because: "a macro or an alias supplies it",
    there: "declared here",
    help: "Write hipLaunchParm itself in each declaration of the kernel, and migrate again.",
  },
  counted: {
    because: "an attribute counts the parameters",
    there: "counted here",
    help: "Remove the parameter by hand, with the argument of each launch, and lower the attribute's numbers by one.",
  },
  symbol: {
    because: "without it, the kernel would have another symbol than a string names",
    there: "named here",
    help: "Remove the parameter by hand, and bring the string and the buffer of arguments up to date.",
  },
  conditional: {
    because: "that stands under a condition",
    there: "tested here",
    help: "Remove the parameter by hand, with the argument of each launch.",
  },
};

function reportKept(context: ProjectContext, at: Place, subject: string, cause: Cause): void {
  const { because, there, help } = KEPT[cause.reason];
  const related = cause.at === at ? [] : [{ at: cause.at, message: there }];
  context.report(at, `${subject} keeps its hipLaunchParm, since ${because}`, { reason: cause.reason, help, related });
}

/** Removes the first of a list, with its comma. */
function removeFirst(edit: EditBuilder, [first = [], second]: readonly Token[][]): void {
  const whole = between(first[0] as Token, first.at(-1) as Token);
  if (!second?.[0]) edit.replace(whole, "");
  else {
    const gap = whole.file.text.slice(whole.end, second[0].start);
    const comma = whole.file.tokensIn({ start: whole.end, end: second[0].start })[0] as Token;
    edit.replace({ ...whole, end: /^[\s,]*$/.test(gap) ? second[0].start : comma.end }, "");
  }
}

/** The declaration's tokens before the parameter list at `open`. */
function headBefore(tokens: readonly Token[], open: number): Token[] {
  let first = open;
  while (first > 0 && !/^[;{}]$/.test(tokens[first - 1]?.text ?? "")) first--;
  return tokens.slice(first, open);
}

/** Whether the parameter list at `open` is a kernel's, or that of a pointer to one. */
function isKernelSignature(project: Project, tokens: readonly Token[], open: number): boolean {
  if (isPointerDeclarator(tokens, open - 1)) return true;
  const head = headBefore(tokens, open);
  const isMarked =
    project.spaces.ofWords(
      head.map(({ text }) => text),
      tokens[open] as Token,
    ).space === "kernel";
  return isMarked || (head[0]?.text === "template" && oldKernelNamedBy(project, head) !== undefined);
}

/** The token before the specifiers and attributes that stand in front of the type. */
function beforeSpecifiers(tokens: readonly Token[], type: number): number {
  let at = type - 1;
  while (tokens[at]?.kind === "directive" || /^(?:\w+|::|[)\]])$/.test(tokens[at]?.text ?? ""))
    at = (/^[)\]]$/.test(tokens[at]?.text ?? "") ? openingBracket(tokens, at) : at) - 1;
  return at;
}

function dropParameter(context: ProjectContext, tokens: readonly Token[], type: number): Step | undefined {
  const open = beforeSpecifiers(tokens, type);
  if (
    tokens[open]?.text !== "(" ||
    closingBracket(tokens, open) < 0 ||
    /^[({]$/.test(tokens[type + 1]?.text ?? "") ||
    !isKernelSignature(context.project, tokens, open)
  )
    return;
  const at = tokens[type] as Token;
  const parameters = argumentsAt(tokens, open);
  // An attribute may follow the name, or a macro may wrap it.
  const words = (parameters[0] ?? []).filter(
    ({ kind, text, start }, index, all) =>
      kind === "word" && start > at.start && !isKeyword(text) && all[index + 1]?.text !== "(",
  );
  const name = words[0]?.text;
  let brace = closingBracket(tokens, open) + 1;
  while (tokens[brace]?.kind === "word" || tokens[brace]?.kind === "directive" || tokens[brace]?.text === "(")
    brace = skipGroup(tokens, brace);
  const body = tokens[brace]?.text === "{" ? tokens.slice(brace, closingBracket(tokens, brace)) : [];
  const isUsed = withMacroBodies(body, context.project).some(
    ({ text }, index, all) => text === name && !/^(?:\.|->)$/.test(all[index - 1]?.text ?? ""),
  );
  const declared = oldKernelNamedBy(context.project, headBefore(tokens, open))?.name;
  const kernel = declared ?? at.file.functionAt(at.start)?.name ?? tokens[open - 1]?.text;
  const { kernels, holdsIndirection, macros } = context.project.derive(keptKernels);
  const isPointer = isPointerDeclarator(tokens, open - 1);
  if (isPointer && holdsIndirection) return;
  const macro = at.file.directiveAt(at.start);
  const ofMacro = macro && macros.get(macro);
  const cause = isPointer ? undefined : (ofMacro ?? kernels.get(kernel ?? ""));
  if (cause) {
    reportKept(context, at, ofMacro ? `The kernel of ${macro.subject}` : `${kernel}`, cause);
    return;
  }
  if (tokens.slice(open, type).some(({ kind }) => kind === "directive")) return;
  const isLoaded = context.project.files.some(
    ({ text }) => text.includes("hipModuleGetFunction") && text.includes(`"${kernel}"`),
  );
  const advice = isLoaded
    ? `${kernel} is loaded from a module: check that its argument buffer has no slot for it`
    : undefined;
  const build = (edit: EditBuilder): void => {
    removeFirst(edit, parameters);
    if (!isUsed) return;
    const next = body[1] as Token;
    const isOwnLine = !at.file.directiveAt(at.start) && textOf(between(body[0] as Token, next)).includes("\n");
    edit.insertAfter(
      body[0] as Token,
      `${isOwnLine ? `\n${indentationAt(at.file.text, next.start)}` : " "}hipLaunchParm ${name}{};`,
    );
  };
  return {
    at,
    kernel: isPointer ? undefined : declared,
    message: "HIP passes no hipLaunchParm to a kernel",
    advice,
    build,
  };
}

function keepsParameter(project: Project, kernel: readonly Token[]): boolean {
  const { kernels, holdsIndirection } = project.derive(keptKernels);
  const named = kernelsNamedBy(project, kernel);
  const old = named.find((each) => takesParm(each) || project.derive(kernelsHidingParm).includes(each));
  return old ? kernels.has(old.name) : holdsIndirection && named.length === 0;
}

function convertLaunch(context: ProjectContext, name: Token, args: readonly Token[][]): Step | undefined {
  const isOld = isOldLaunch(context.project, args);
  const standIn = isOld === false ? undefined : standInFor(name, context.project);
  if (standIn)
    context.report(
      name,
      "HIP has no hipLaunchKernel macro any more, and the project's own has no twin for the new one",
      {
        reason: "own-macro",
        help: "Define hipLaunchKernelGGL beside it, with no argument for the hipLaunchParm, and migrate again.",
        related: [{ at: standIn, message: "defined here" }],
      },
    );
  else if (keepsParameter(context.project, args[0] ?? [])) return;
  else if (isOld)
    return {
      at: name,
      kernel: kernelsNamedBy(context.project, args[0] ?? [])[0]?.name,
      message: "The hipLaunchKernel macro is now hipLaunchKernelGGL",
      build: (edit) => edit.insertAfter(name, "GGL"),
    };
  else if (isOld === undefined)
    context.report(name, "This may be HCC's hipLaunchKernel macro or the runtime's function of that name", {
      reason: "ambiguous",
      help: "If the last argument is the kernel's own, write hipLaunchKernelGGL.",
    });
  return undefined;
}

/** A launch that passes the `hipLaunchParm` itself loses it together with the kernel. */
function dropArgument(project: Project, at: Place, launch: Launch): Step | undefined {
  const { args } = launch;
  const [first = []] = args;
  if (!passesParm(project, launch) || keepsParameter(project, launch.kernel)) return;
  const kernel = oldKernelNamedBy(project, launch.kernel);
  // A kernel that gets the parameter from a macro or an alias keeps it.
  if (!kernel && kernelsNamedBy(project, launch.kernel).length > 0) return;
  const build = (edit: EditBuilder): void => {
    if (args.length === 1 && textOf(at) !== "<<<") {
      const comma = at.file.tokensIn({ start: at.start, end: (first[0] as Token).start }).at(-1) as Token;
      edit.replace(between(comma, first.at(-1) as Token), "");
    } else removeFirst(edit, args);
  };
  return { at, kernel: kernel?.name, message: "The kernel no longer takes a hipLaunchParm", build };
}

function stepAt(context: ProjectContext, tokens: readonly Token[], index: number): Step | undefined {
  const token = tokens[index] as Token;
  const { text } = token;
  if (!/^(?:hip(?:Ext)?Launch|<<<)/.test(text) || isKeptForHcc(context.project, token)) return undefined;
  if (text === "hipLaunchParm") return dropParameter(context, tokens, index);
  if (text === "hipLaunchKernel" && tokens[index - 1]?.text !== "hipError_t" && !isOwnLauncher(tokens, index))
    return convertLaunch(context, token, argumentsAt(tokens, index + 1));
  const launch = launchAt(tokens, index);
  return launch && dropArgument(context.project, token, launch);
}

export default defineTransform({
  name: "hcc-launch",
  summary: "Drop hipLaunchParm, and launch with hipLaunchKernelGGL",
  safety: "safe",
  explanation: `Under HCC, a kernel took a \`hipLaunchParm\` first, and the macro \`hipLaunchKernel\` supplied it. Today's \`hipLaunchKernel\` is a function with other arguments. The parameter goes from kernels and from pointers to them, and the macro becomes \`hipLaunchKernelGGL\`. A kernel that hands the parameter on gets a local variable instead. A kernel, its launches and the pointers that may hold it are one change, so all stay if one of them cannot be edited.

Calls of today's function are left. A call that could be either is reported, and so is one of the project's own \`hipLaunchKernel\` macro for a compiler without HIP, until \`hipLaunchKernelGGL\` is defined beside it. A kernel keeps its parameter, and is reported, unless every launch that may start it loses the argument too: one with an array of arguments does not, nor one that passes a number which the kernel reads, nor one that passes a plain 0 through a pointer or a launcher of the project's own, nor one that passes it to a kernel whose name a macro makes or whose namesake takes as many arguments, nor one that runs on the CPU with \`__global__\` defined away. It also keeps a parameter under an \`#if\`, one that a macro or an alias supplies, one that \`nonnull\` counts, one that is part of a mangled name in a string, and one that tells it from a function of the same name. Pointers keep the parameter if a function that is no kernel takes one and is handed on, or if an alias of a function's type has one. For a kernel that is loaded from a module by name, check the argument buffer that the host writes.`,
  example: {
    before:
      "#include <hip/hip_runtime.h>\n__global__ void clear(hipLaunchParm lp, int* p) { *p = 0; }\nvoid run(int* p) { hipLaunchKernel(clear, 1, 1, 0, 0, p); }\n",
    after:
      "#include <hip/hip_runtime.h>\n__global__ void clear(int* p) { *p = 0; }\nvoid run(int* p) { hipLaunchKernelGGL(clear, 1, 1, 0, 0, p); }\n",
    options: ["--target", "hip"],
  },
  targets: ["hip"],
  triggers: ["hipLaunchParm", "hipLaunchKernel(", "hipLaunchKernel ("],
  lexical: true,
  runProject(context) {
    const { project } = context;
    for (const { file, name, namePlace: at } of project.derive(kernelsHidingParm))
      if (context.canEdit(file) && !isKeptForHcc(project, at))
        reportKept(context, at, name, { at, reason: "hidden-parameter" });
    const kernels = project.derive(oldKernels);
    const pattern = kernels.size > 0 ? /hip(?:Ext)?Launch|<<</ : /\bhipLaunch(?:Parm|Kernel)\b/;
    // A file outside the paths gets no finding, but holds back the kernels that it declares or launches.
    const outside = { ...context, report: () => {} };
    const steps = project.files.flatMap((file) =>
      tokenRuns(file, pattern)
        .flatMap((tokens) =>
          tokens.flatMap((_, index) => stepAt(context.canEdit(file) ? context : outside, tokens, index) ?? []),
        )
        .filter(({ kernel }) => kernel !== undefined || context.canEdit(file)),
    );
    fixTogether(steps, context);
  },
});
