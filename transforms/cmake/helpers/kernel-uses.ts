// Uses of kernels that only the stand-in's objects allow, and not those of clang alone.
import {
  type Callable,
  closingBracket,
  memo,
  type Place,
  type Project,
  type ProjectContext,
  type SourceFile,
  type Token,
} from "../../../src/unstable.ts";
import { outermost } from "../../helpers/constructors.ts";
import { DEVICE_STORAGE } from "../../helpers/host-variables.ts";
import { mayBeVariable } from "../../helpers/prototypes.ts";
import type { Command } from "./grammar.ts";
import { ELSE_BUILD } from "./unfollowed.ts";

/** Thrust fills these with a kernel. */
const FILLED = /\b(?:device|universal)_vector$/;
const NOT_RUN = ["extern", "constexpr", "__global__", ...DEVICE_STORAGE];
const TAKES_KERNEL = [
  "cudaLaunchKernel",
  "cudaLaunchCooperativeKernel",
  "cudaFuncGetAttributes",
  "cudaFuncSetAttribute",
  "cudaFuncSetCacheConfig",
  "cudaOccupancyMaxPotentialBlockSize",
  "cudaOccupancyMaxActiveBlocksPerMultiprocessor",
];
const LOST_ATTRIBUTES = {
  __cluster_dims__: {
    effect: "runs in clusters of one block",
    help: "Give the size at the launch, with cudaLaunchKernelEx.",
  },
  __maxnreg__: { effect: "may take more registers", help: "Limit them with __launch_bounds__." },
};

/** The launches that a call of the function is sure to reach in the text. */
function launchesFrom(start: Callable, project: Project): Place[] {
  const reached = new Set([start]);
  const launches: Place[] = [];
  for (const callable of reached)
    for (const { kind, at, doubt, callees } of project.callGraph().usesOf(callable)) {
      if (kind === "launch" || kind === "offload") launches.push(at);
      else if (kind === "call" && !doubt) for (const callee of callees) reached.add(callee);
    }
  return launches;
}

const launchesByName = (): Map<string, Place[]> => new Map();

/** The functions and constructors that a global's declaration names as it runs. */
function namesRunBy(tokens: readonly Token[]): Token[] {
  const outer = outermost(tokens);
  const head = outer.slice(
    0,
    outer.findIndex(({ text }) => /^[=({;]$/.test(text)),
  );
  const isObject = !head.some(({ text }) => /^[*&]$/.test(text));
  // A lambda's body runs later.
  const lambda = tokens.findIndex(({ text }, index) => text === "[" && /^[=({,]$/.test(tokens[index - 1]?.text ?? ""));
  const calls = tokens
    .slice(0, lambda < 0 ? undefined : lambda)
    .filter((token, index) => tokens[index + 1]?.text === "(" && !head.includes(token));
  return [...(isObject ? head.slice(0, -1) : []), ...calls].filter(({ kind }) => kind === "word");
}

function launchBy(tokens: readonly Token[], project: Project): Place | undefined {
  const names = namesRunBy(tokens);
  const hasSize = outermost(tokens).some(({ text }) => text === "(") && tokens.at(-3)?.text !== "(";
  const vector = hasSize ? names.find(({ text }) => FILLED.test(text)) : undefined;
  const launchesOf = (name: string): Place[] =>
    project.declarations
      .functionsNamed(name)
      .flatMap((each) => (each.body ? launchesFrom(project.callGraph().callableOf(each), project) : []));
  return (
    vector ??
    names.flatMap(({ text, file }) =>
      memo(project.derive(launchesByName), text, () => launchesOf(text)).filter((at) =>
        project.includes.includes(file, at.file),
      ),
    )[0]
  );
}

function globalsOf(file: SourceFile, project: Project): Place[] {
  const variables = file.outline.others.filter(
    ({ kind, scope }) => kind === "variable" && scope.every((each) => each.kind !== "class"),
  );
  return [
    ...variables.map((each) => file.place(each)),
    ...file.functions.items.filter((each) => mayBeVariable(each, project)),
  ];
}

function reportEarlyLaunches(file: SourceFile, context: ProjectContext): void {
  for (const global of globalsOf(file, context.project)) {
    const tokens = file.tokensIn(global);
    if (tokens.some(({ text }) => NOT_RUN.includes(text))) continue;
    const launch = launchBy(tokens, context.project);
    if (launch)
      context.report(global, "This global may launch a kernel before clang alone has registered it", {
        severity: "note",
        reason: "early-launch",
        help: `Make it a static variable of a function that returns it. ${ELSE_BUILD}`,
        related: [{ at: launch, message: "launched here" }],
      });
  }
}

function reportNamedKernel(file: SourceFile, context: ProjectContext): void {
  const { project } = context;
  const isKernel = (name: string): boolean =>
    project.declarations.functionsNamed(name).some((each) => project.spaces.of(each).space === "kernel");
  const [use] = file.tokens.flatMap((token, index) =>
    TAKES_KERNEL.includes(token.text)
      ? (file.tokens
          .slice(index, closingBracket(file.tokens, index + 1) + 1)
          .find(({ kind, text }) => kind === "word" && isKernel(text)) ?? [])
      : [],
  );
  if (use)
    context.report(use, `Plain C++ names the kernel ${use.text}, and clang alone gives the host no such symbol`, {
      severity: "note",
      reason: "kernel-in-plain-source",
      help: `Take its address in a CUDA source. ${ELSE_BUILD}`,
    });
}

function reportLostAttributes(file: SourceFile, context: ProjectContext): void {
  const inMacros = [...file.directives].flatMap(({ tokens }) => tokens.slice(1));
  const tokens = [...file.tokens, ...inMacros];
  for (const [attribute, loss] of Object.entries(LOST_ATTRIBUTES)) {
    const use = tokens.find(({ text }, index) => text === attribute && tokens[index + 1]?.text === "(");
    if (use)
      context.report(use, `clang alone ignores ${attribute}, so the kernel ${loss.effect}`, {
        severity: "note",
        reason: "lost-attribute",
        help: `${loss.help} ${ELSE_BUILD}`,
      });
  }
}

/** For clang, CMake's device link leaves out the device runtime. */
function reportDeviceLaunch(context: ProjectContext): void {
  const { project } = context;
  const launches = project
    .filesWith(["<<<"])
    .filter((file) => context.canEdit(file))
    .flatMap((file) => file.functions.items)
    .filter((each) => each.body && /^(?:device|kernel)$/.test(project.spaces.of(each).space))
    .flatMap((each) => each.file.tokensIn(each).find(({ text }) => text === "<<<") ?? []);
  if (launches[0])
    context.report(launches[0], "With clang alone, CMake cannot link device code that launches a kernel", {
      severity: "note",
      reason: "device-launch",
      help: `Launch it from the host. ${ELSE_BUILD}`,
    });
}

export function reportKernelUses(commands: readonly Command[], context: ProjectContext): void {
  reportDeviceLaunch(context);
  for (const file of context.project.filesWith(Object.keys(LOST_ATTRIBUTES)))
    if (context.canEdit(file)) reportLostAttributes(file, context);
  for (const file of context.files) if (file.path.endsWith(".cu")) reportEarlyLaunches(file, context);
  if (commands.some(({ name, args }) => name.startsWith("set_") && args.some(({ text }) => text === "LANGUAGE")))
    return;
  for (const file of context.project.filesWith(TAKES_KERNEL))
    if (/\.(?:cc|cpp|cxx)$/.test(file.path) && context.canEdit(file)) reportNamedKernel(file, context);
}
