// A kernel may lose its `hipLaunchParm` only if every launch that may start it loses the argument too.
import {
  anyWordOf,
  areAlternatives,
  contains,
  type Directive,
  type FunctionDeclaration,
  memo,
  type Place,
  type Project,
  spell,
  type Token,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { localsFor } from "../../helpers/locals.ts";
import { pastingOf } from "../../helpers/pasting.ts";
import { enclosingBracket } from "../../helpers/places.ts";
import { hasAttributeStubs } from "../../helpers/readers.ts";
import { tokenRuns } from "../../helpers/token-runs.ts";
import { plainMaySee } from "../../helpers/visibility.ts";
import { isKeptForHcc } from "./already-ported.ts";
import { kernelsHidingParm } from "./hidden-parameters.ts";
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
  passesValue,
  takesParm,
} from "./old-kernels.ts";
import { launchStandIns, standInFor } from "./own-launch-macro.ts";

/** The runtime's ways to launch a kernel with its arguments in an array. */
const TAKES_ARRAY = /^hip(?:(?:Ext)?Launch(?:Cooperative|Multi)?Kernel(?:MultiDevice)?|GraphAddKernelNode)$/;
const FUNCTION_TYPE = /(?:\btypedef\s+void\s+\w+|\bvoid)\s*\(\s*(?:const\s+)?hipLaunchParm\b/;
const KERNEL_IN_MACRO = /\bvoid[\s\\]+(\w[\w\s#]*?)\s*\([\s\\]*(?:const\s+)?hipLaunchParm\b/;

interface Site extends Place {
  readonly kernel: readonly Token[];
  /** It suits a kernel without the parameter, as it is or once it is rewritten. */
  readonly isSettled: boolean;
}

/** What makes a kernel keep the parameter. */
export interface Cause {
  readonly at: Place;
  readonly reason: "own-launcher" | "namesake" | "conditional" | "hidden-parameter" | "counted" | "symbol";
}

export interface Keeping {
  /** By name, the kernels that keep the parameter. */
  readonly kernels: ReadonlyMap<string, Cause>;
  /** Pointers to kernels, and launches of a caller's kernel, may serve one of those and so stay too. */
  readonly holdsIndirection: boolean;
  /** The macros whose kernels keep it, since their launches cannot be told from those of a caller's kernel. */
  readonly macros: ReadonlyMap<Directive, Cause>;
  /** The kernels that a pointer or a launcher of the project's may start. */
  readonly handedOn: ReadonlySet<string>;
}

/** Whether the launch has just the arguments of the kernel without its `hipLaunchParm`, or of a namesake that has none. */
function omitsParm(project: Project, { kernel, args }: Launch): boolean {
  if (args.flat().some(({ text }) => text === "..." || text === "__VA_ARGS__")) return false;
  const named = kernelsNamedBy(project, kernel);
  if (named.some((each) => takesParm(each) && each.parameters.length === args.length)) return false;
  return named.some(
    (each) =>
      each.parameters.length - Number(takesParm(each)) === args.length &&
      !each.parameters.some(({ hasDefault, isVariadic }) => hasDefault || isVariadic),
  );
}

function siteAt(project: Project, tokens: readonly Token[], index: number): Site | undefined {
  const token = tokens[index] as Token;
  const { file, start, end, text } = token;
  const launch = launchAt(tokens, index);
  if ((!launch && !TAKES_ARRAY.test(text)) || isKeptForHcc(project, token)) return undefined;
  if (launch) {
    // A project's own hipLaunchKernel macro has no user left afterwards, or only users that are not settled.
    const isIdle = file.directiveAt(start)?.subject === "hipLaunchKernel";
    const isSettled =
      isIdle || (passesParm(project, launch) && !passesValue(project, launch)) || omitsParm(project, launch);
    return { file, start, end, kernel: launch.kernel, isSettled };
  }
  const args = argumentsAt(tokens, index + 1);
  if (!args[0] || tokens[index - 1]?.text === "hipError_t") return undefined;
  // A call that may be either is reported by itself.
  const isSettled =
    text === "hipLaunchKernel" &&
    !isOwnLauncher(tokens, index) &&
    isOldLaunch(project, args) !== false &&
    !standInFor(token, project);
  return { file, start, end, kernel: args[0], isSettled };
}

function isUseOfOldKernel(project: Project, tokens: readonly Token[], index: number): boolean {
  const token = tokens[index] as Token;
  const before = tokens[index - 1];
  if (!project.derive(oldKernels).has(token.text) || /^(?:\.|->|#)$/.test(before?.text ?? "")) return false;
  const owner = token.file.functionAt(token.start);
  const isDeclared = before?.text === "void" || (owner !== undefined && contains(owner.namePlace, token));
  return (
    !isDeclared &&
    localsFor(token).length === 0 &&
    !isKeptForHcc(project, token) &&
    oldKernelNamedBy(project, [token]) !== undefined
  );
}

/** The names of the calls among whose arguments the token at `index` stands, innermost first. */
function callsAround(tokens: readonly Token[], index: number): string[] {
  const open = enclosingBracket(tokens, index);
  return tokens[open]?.text === "(" ? [tokens[open - 1]?.text ?? "", ...callsAround(tokens, open)] : [];
}

/** Where `__global__` is defined away, the kernel is a plain function, and its caller supplies the parameter. */
function mayBeEmulated(project: Project, use: Token): boolean {
  return hasAttributeStubs(use.file, project) && plainMaySee(project, use);
}

/** Whether a function that is no kernel takes the parameter and is handed on, so that a pointer's type must suit it. */
function handsOnOtherFunction(project: Project): boolean {
  const names = new Set(
    project.files
      .filter(({ text }) => text.includes("hipLaunchParm"))
      .flatMap(({ functions }) => functions.items)
      .filter((each) => takesParm(each) && project.spaces.of(each).space !== "kernel")
      .map(({ name }) => name)
      .filter((name) => !project.derive(oldKernels).has(name)),
  );
  const runs = names.size > 0 ? project.files.flatMap((file) => tokenRuns(file, anyWordOf(names))) : [];
  return runs.some((tokens) =>
    tokens.some(
      (token, index) =>
        names.has(token.text) && /^[,;)}]$/.test(tokens[index + 1]?.text ?? "") && localsFor(token).length === 0,
    ),
  );
}

/** Whether a function's type takes the parameter, as in `typedef void Kernel(hipLaunchParm)`. No edit reaches those. */
const hasFunctionType = ({ files }: Project): boolean =>
  files.some(({ text, code }) => text.includes("hipLaunchParm") && FUNCTION_TYPE.test(code));

/** The strings that hold a mangled name, as for `hipModuleGetFunction`. */
const symbolStrings = ({ files }: Project): Token[] =>
  files
    .filter(({ text }) => text.includes('"_Z'))
    .flatMap((file) => [...file.tokens, ...file.directives.items.flatMap(({ tokens }) => tokens)])
    .filter(({ text }) => text.startsWith('"_Z'));

/** What stands in the way in the kernel's own declaration. */
function causeIn(kernel: FunctionDeclaration, project: Project): Cause | undefined {
  const { file, name, qualifiedName, outline } = kernel;
  const [first, ...rest] = kernel.parameters;
  const [directive] = file.directivesIn({ start: outline.parameterList.start, end: first?.end ?? 0 });
  if (directive) return { at: directive, reason: "conditional" };
  const head = withMacroBodies(file.tokensIn({ start: kernel.start, end: outline.signatureEnd }), project);
  const counter = head.find(({ text }, at) => /^(?:__)?nonnull/.test(text) && head[at + 1]?.text === "(");
  if (counter) return { at: counter, reason: "counted" };
  const symbol = project.derive(symbolStrings).find(({ text }) => text.includes(`${name.length}${name}`));
  if (symbol) return { at: symbol, reason: "symbol" };
  const wouldClash = (other: FunctionDeclaration): boolean =>
    other.qualifiedName === qualifiedName &&
    other.parameters.length === rest.length &&
    !takesParm(other) &&
    !areAlternatives(kernel, other) &&
    (project.spaces.of(other).space !== "kernel" ||
      other.parameters.every(({ type }, index) => spell(type) === spell(rest[index]?.type ?? [])));
  const rival = project.includes.inSight(project.declarations.functionsNamed(name), file).find(wouldClash);
  return rival && { at: rival.namePlace, reason: "namesake" };
}

/** The macros that define a kernel with the parameter, by a name that no declaration shows. */
function kernelMacros(project: Project): Directive[] {
  return project
    .filesWith(["hipLaunchParm"])
    .flatMap(({ directives }) => directives.items)
    .filter(({ name, text }) => {
      const kernel = name === "define" ? KERNEL_IN_MACRO.exec(text)?.[1] : undefined;
      return kernel !== undefined && !project.derive(oldKernels).has(kernel);
    });
}

export function keptKernels(project: Project): Keeping {
  const kernels = new Map<string, Cause>();
  const names = project.derive(oldKernels);
  for (const each of [...names].flatMap((name) => project.declarations.functionsNamed(name)).filter(takesParm)) {
    const cause = isKeptForHcc(project, each) ? undefined : causeIn(each, project);
    if (cause) kernels.set(each.name, cause);
  }
  const hiding = project.derive(kernelsHidingParm);
  for (const { name, namePlace } of hiding) kernels.set(name, { at: namePlace, reason: "hidden-parameter" });
  const keep = (at: Token): Cause => memo(kernels, at.text, () => ({ at, reason: "own-launcher" }));
  const servesOthers =
    hiding.length > 0 ||
    handsOnOtherFunction(project) ||
    hasFunctionType(project) ||
    project.derive(launchStandIns).length > 0;
  const writers = kernelMacros(project);
  if (names.size + writers.length === 0)
    return { kernels, holdsIndirection: servesOthers, macros: new Map(), handedOn: new Set() };
  const pattern = new RegExp(`<<<|Launch|KernelNode|${anyWordOf(names).source}`);
  const runs = project.files.flatMap((file) => tokenRuns(file, pattern));
  const sites = runs.flatMap((tokens) => tokens.flatMap((_, index) => siteAt(project, tokens, index) ?? []));
  const siteOf = new Map(sites.flatMap((site) => site.kernel.map((token) => [token, site] as const)));
  const indirect = sites.filter(({ kernel }) => kernelsNamedBy(project, kernel).length === 0);
  const byLauncher = new Map<string, Site[]>();
  for (const site of indirect) {
    const launcher = site.file.directiveAt(site.start)?.subject ?? site.file.functionAt(site.start)?.name;
    if (launcher) memo(byLauncher, launcher, () => []).push(site);
  }

  /** The mentions that may get to a pointer or a launcher which the rule rewrites. */
  const handedOn: Token[] = [];
  for (const tokens of runs)
    tokens.forEach((token, index) => {
      if (!isUseOfOldKernel(project, tokens, index)) return;
      const site = siteOf.get(token);
      const ofLauncher = callsAround(tokens, index).flatMap((name) => byLauncher.get(name) ?? []);
      const known = site ? [site] : ofLauncher;
      const isSettled = (known.length > 0 ? known : indirect).every((each) => each.isSettled);
      if (!isSettled || mayBeEmulated(project, token)) keep(token);
      const isCast = site?.kernel.some(({ text }) => text === "hipLaunchParm");
      if (site ? isCast : known.length === 0 || known.some((each) => each.isSettled)) handedOn.push(token);
    });
  const pasted = [...names].flatMap((name) => {
    const [at] = project.declarations.functionsNamed(name).flatMap(({ file }) => pastingOf(name, file, project) ?? []);
    return at ? [{ name, at }] : [];
  });
  // Any launch that names no declared kernel may start one whose name a macro makes.
  const unsettled = pasted.length + writers.length > 0 ? indirect.find(({ isSettled }) => !isSettled) : undefined;
  const indirectNames = new Set([...handedOn.map(({ text }) => text), ...pasted.map(({ name }) => name)]);
  const holdsIndirection =
    servesOthers || unsettled !== undefined || [...indirectNames].some((name) => kernels.has(name));
  const macros = new Map<Directive, Cause>();
  if (holdsIndirection) {
    for (const token of handedOn) keep(token);
    for (const { name, at } of pasted) memo(kernels, name, (): Cause => ({ at, reason: "own-launcher" }));
    for (const each of writers) macros.set(each, { at: unsettled ?? indirect[0] ?? each, reason: "own-launcher" });
  }
  return { kernels, holdsIndirection, macros, handedOn: indirectNames };
}
