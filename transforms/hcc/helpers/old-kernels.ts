// Which kernel a launch means, and whether the launch passes a `hipLaunchParm`.
import {
  chevronsAt,
  closingBracket,
  type FunctionDeclaration,
  type Project,
  spell,
  splitAtCommas,
  type Token,
} from "../../../src/unstable.ts";
import { outermost } from "../../helpers/constructors.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { localsFor } from "../../helpers/locals.ts";

/** The kernel, the grid, the block, the shared memory and the stream. */
const CONFIGURATION = 5;
/** For each launcher of today's, how many arguments come before the kernel's own. */
const LEADING_ARGUMENTS = new Map([
  ["hipLaunchKernelGGL", CONFIGURATION],
  ["hipExtLaunchKernelGGL", 8],
]);

export const argumentsAt = (tokens: readonly Token[], open: number): Token[][] =>
  tokens[open]?.text === "(" ? splitAtCommas(tokens.slice(open + 1, Math.max(closingBracket(tokens, open), 0))) : [];

export const takesParm = ({ parameters }: FunctionDeclaration): boolean =>
  parameters[0]?.type.some(({ text }) => text === "hipLaunchParm") ?? false;

/** The names of the kernels whose first parameter is a `hipLaunchParm`. */
export function oldKernels(project: Project): ReadonlySet<string> {
  const all = project.files
    .filter(({ text }) => text.includes("hipLaunchParm"))
    .flatMap(({ functions }) => functions.items);
  return new Set(
    all.filter((each) => project.spaces.of(each).space === "kernel" && takesParm(each)).map(({ name }) => name),
  );
}

/** The kernels in sight that have the name which the expression ends in. */
export function kernelsNamedBy(project: Project, expression: readonly Token[]): FunctionDeclaration[] {
  const inside = expression.filter(({ text }) => text !== "HIP_KERNEL_NAME" && text !== "(" && text !== ")");
  const name = outermost(inside).findLast(({ kind }) => kind === "word");
  if (!name) return [];
  const all = project.declarations
    .functionsNamed(name.text)
    .filter((each) => project.spaces.of(each).space === "kernel");
  const near = project.includes.inSight(all, name.file);
  return near.length > 0 ? near : all;
}

export const oldKernelNamedBy = (project: Project, expression: readonly Token[]): FunctionDeclaration | undefined =>
  kernelsNamedBy(project, expression).findLast(takesParm);

/** A launch with `<<<`, or with `hipLaunchKernelGGL` and its kin, which supply no `hipLaunchParm`. */
export interface Launch {
  readonly kernel: readonly Token[];
  readonly args: readonly Token[][];
}

export function launchAt(tokens: readonly Token[], index: number): Launch | undefined {
  const leading = LEADING_ARGUMENTS.get(tokens[index]?.text ?? "");
  if (leading) {
    const args = argumentsAt(tokens, index + 1);
    return { kernel: args[0] ?? [], args: args.slice(leading) };
  }
  if (tokens[index]?.text !== "<<<") return undefined;
  let first = index;
  while (first > 0 && !/^[;{})]$/.test(tokens[first - 1]?.text ?? "")) first--;
  return {
    kernel: tokens.slice(first, index),
    args: argumentsAt(tokens, (chevronsAt(tokens, index)?.last ?? index) + 1),
  };
}

/** Whether the number of arguments shows that the launch passes a `hipLaunchParm`: no namesake without one fits. */
function fillsOldKernel(project: Project, { kernel, args }: Launch): boolean {
  const fitting = kernelsNamedBy(project, kernel).filter(({ parameters }) => parameters.length === args.length);
  return fitting.length > 0 && fitting.every(takesParm) && args[0]?.length === 1;
}

export function passesParm(project: Project, launch: Launch): boolean {
  const [first = []] = launch.args;
  const type = first.length === 1 ? (localsFor(first[0] as Token).at(-1)?.type ?? []) : [];
  const isExplicit = /^hipLaunchParm ?[({]/.test(spell(first)) || type.some(({ text }) => text === "hipLaunchParm");
  return isExplicit || fillsOldKernel(project, launch);
}

/** Today's `hipLaunchParm` is an `int`. A kernel that reads it would get 0 in place of the launch's value. */
export function passesValue(project: Project, { kernel, args: [first = []] }: Launch): boolean {
  const [only] = first;
  const isParm =
    !only ||
    spell(first) === "0" ||
    only.text === "hipLaunchParm" ||
    localsFor(only).some(({ type }) => type.some(({ text }) => text === "hipLaunchParm"));
  const readsIt = ({ file, body, parameters }: FunctionDeclaration): boolean =>
    withMacroBodies(body ? file.tokensIn(body) : [], project).some(({ text }) => text === parameters[0]?.name?.text);
  const name = isParm ? undefined : oldKernelNamedBy(project, kernel)?.name;
  return project.declarations
    .functionsNamed(name ?? "")
    .filter(takesParm)
    .some(readsIt);
}

/** `&k` or `k<void*>`, with no cast before it. */
function isPlainOldKernel(project: Project, expression: readonly Token[]): boolean {
  const name = oldKernelNamedBy(project, expression)?.name;
  const before = expression.slice(
    0,
    expression.findIndex(({ text }) => text === name),
  );
  return name !== undefined && !before.some(({ text }) => text === "void");
}

/** A macro such as `GRID_AND_BLOCK`, or a pack. */
function standsForSeveral(argument: readonly Token[], project: Project): boolean {
  const isList = ({ text }: Token): boolean =>
    project.macros.definitionsOf(text).some(({ body }) => splitAtCommas(body).length > 1);
  return argument.at(-1)?.text === "..." || withMacroBodies(argument.slice(0, 1), project).some(isList);
}

/** Whether the expression ends in a variable that is a `void*`. The macro could not call that. */
function isUntypedPointer(expression: readonly Token[], { declarations, includes }: Project): boolean {
  const name = outermost(expression).findLast(({ kind }) => kind === "word");
  if (!name) return false;
  const locals = localsFor(name).map(({ type, rest }) => spell(type.some(({ text }) => text === "auto") ? rest : type));
  const others = includes
    .inSight(declarations.othersNamed(name.text), name.file)
    .map((each) => spell(outermost(each.file.tokensIn(each))));
  const declared = locals.length > 0 ? locals : others;
  return declared.length > 0 && declared.every((text) => /\bvoid ?(?:const ?)?\*/.test(text));
}

/** Whether the name at `index` is the project's own function or member, and not HIP's macro or function. */
export function isOwnLauncher(tokens: readonly Token[], index: number): boolean {
  const token = tokens[index] as Token;
  const before = tokens[index - 1]?.text ?? "";
  const isQualified = before === "::" && /^(?!return$|else$)\w+$/.test(tokens[index - 2]?.text ?? "");
  return (
    /^(?:\.|->)$/.test(before) || isQualified || token.file.functionAt(token.start)?.namePlace.start === token.start
  );
}

/** `undefined` if it may as well be the runtime's function of the same name, which takes up to six arguments. */
export function isOldLaunch(project: Project, args: readonly Token[][]): boolean | undefined {
  const [kernel = [], , , fourth = []] = args;
  const isCast = kernel.some(({ text }) => text === "void" || text === "&") && !isPlainOldKernel(project, kernel);
  const isVariadic = args.flat().some(({ text }) => text === "__VA_ARGS__");
  if (isCast || (args.length < CONFIGURATION && !isVariadic)) return false;
  if (oldKernelNamedBy(project, kernel)) return true;
  if (args.length > CONFIGURATION + 1 && !isVariadic) return true;
  if (isUntypedPointer(kernel, project)) return false;
  const mayBeSix = args.length === CONFIGURATION && args.some((each) => standsForSeveral(each, project));
  if (!project.files.some(({ text }) => text.includes("hipLaunchParm"))) return false;
  return (!mayBeSix && fourth[0]?.kind === "number") || isVariadic || undefined;
}
