// The code that clang has in place of nvcc's branch, and whether it works.
import { type Branch, type Conditional, codeOf, includesOf, type Project, type Token } from "../../../src/unstable.ts";
import { isHiddenFromClang, isNeededOutside, withDependents } from "../../helpers/nvcc-tests.ts";
import { contentOf } from "./nvidia-code.ts";

/** Warp functions and instructions that sm_70 has dropped. */
export const DROPPED_WARP_CODE = /\b__(?:shfl(?:_up|_down|_xor)?|ballot|any|all)\s*\(|\b(?:shfl|vote)\.(?!sync)/;

const clangsBranches = ({ branches }: Conditional, project: Project): Branch[] =>
  branches.filter((branch) => !isHiddenFromClang(project, branch));

export const hasFallback = (conditional: Conditional, project: Project): boolean =>
  clangsBranches(conditional, project).some((branch) => contentOf(branch, project));

/** Literals and the headers of libraries are the same to both compilers. */
function mayBeRefused({ kind, file, start }: Token, project: Project): boolean {
  if (kind !== "directive") return kind === "word";
  const include = includesOf(file).find(({ directive }) => directive.start === start);
  return !include || project.resolve(include).length > 0;
}

/** Code of nvcc's that clang would get for its own. Only a compiler can tell whether clang takes it. */
export function codeForFallback(conditional: Conditional, project: Project): Token | undefined {
  if (!hasFallback(conditional, project)) return undefined;
  const nvcc = project.view({ compiler: "nvcc", side: "device" }, conditional);
  return conditional.branches
    .filter((branch) => isHiddenFromClang(project, branch) && !branch.isDisabled)
    .filter((branch) => nvcc.takes(branch) !== false || nvcc.inPass({ side: "host" }).takes(branch) !== false)
    .flatMap((branch) => contentOf(branch, project, (token) => mayBeRefused(token, project)) ?? [])[0];
}

/** Whether clang lacks a name for want of nvcc's branch, or has code that today's GPUs lack. */
export function breaksClang(conditional: Conditional, tests: readonly Conditional[], project: Project): boolean {
  const dependents = withDependents(project, conditional);
  return (
    dependents.some((each) => clangsBranches(each, project).some((branch) => DROPPED_WARP_CODE.test(codeOf(branch)))) ||
    isNeededOutside(project, conditional, [...tests, ...dependents])
  );
}
