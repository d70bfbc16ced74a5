// Which kernel a launch means, and whether that kernel can do without its `hipLaunchParm`.
import {
  chevronsAt,
  closingBracket,
  type FunctionDeclaration,
  type Project,
  splitAtCommas,
  type Token,
} from "../../../src/unstable.ts";
import { outermost } from "../../helpers/constructors.ts";
import { enclosingBracket } from "../../helpers/places.ts";
import { tokenRuns } from "../../helpers/token-runs.ts";

/** The kernel, the grid, the block, the shared memory and the stream. */
export const CONFIGURATION = 5;

export const argumentsAt = (tokens: readonly Token[], open: number): Token[][] =>
  tokens[open]?.text === "(" ? splitAtCommas(tokens.slice(open + 1, Math.max(closingBracket(tokens, open), 0))) : [];

const takesParm = ({ parameters }: FunctionDeclaration): boolean =>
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
function kernelsNamedBy(project: Project, expression: readonly Token[]): FunctionDeclaration[] {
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

/** A launch with `<<<` or `hipLaunchKernelGGL`, which supply no `hipLaunchParm`. */
export interface Launch {
  readonly kernel: readonly Token[];
  readonly args: readonly Token[][];
}

export function launchAt(tokens: readonly Token[], index: number): Launch | undefined {
  if (tokens[index]?.text === "hipLaunchKernelGGL") {
    const args = argumentsAt(tokens, index + 1);
    return { kernel: args[0] ?? [], args: args.slice(CONFIGURATION) };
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
export function fillsOldKernel(project: Project, { kernel, args }: Launch): boolean {
  const fitting = kernelsNamedBy(project, kernel).filter(({ parameters }) => parameters.length === args.length);
  return fitting.length > 0 && fitting.every(takesParm) && args[0]?.length === 1;
}

/** The functions and macros that launch a kernel of their caller's choice, and pass it a 0 first. */
function zeroPassers(project: Project): Set<string> {
  const runs = project.files.flatMap((file) => tokenRuns(file, /<<<|hipLaunchKernelGGL/));
  const names = runs.flatMap((tokens) =>
    tokens.flatMap(({ file, start }, index) => {
      const launch = launchAt(tokens, index);
      const [first, second] = launch?.args[0] ?? [];
      if (!launch || first?.text !== "0" || second || kernelsNamedBy(project, launch.kernel).length > 0) return [];
      return file.directiveAt(start)?.subject ?? file.functionAt(start)?.name ?? [];
    }),
  );
  return new Set(names.filter((name) => !name.startsWith("hipLaunchKernel")));
}

/** By name, the old kernels that are handed to such a launcher. Its 0 may be their `hipLaunchParm`. */
export function kernelsWithOwnLauncher(project: Project): Map<string, Token> {
  const found = new Map<string, Token>();
  const kernels = project.derive(oldKernels);
  const launchers = kernels.size > 0 ? zeroPassers(project) : new Set<string>();
  if (launchers.size === 0) return found;
  for (const tokens of project.files.flatMap((file) => tokenRuns(file, /\w/)))
    tokens.forEach((token, index) => {
      if (!kernels.has(token.text)) return;
      for (
        let open = enclosingBracket(tokens, index);
        tokens[open]?.text === "(";
        open = enclosingBracket(tokens, open)
      )
        if (launchers.has(tokens[open - 1]?.text ?? "")) found.set(token.text, token);
    });
  return found;
}
