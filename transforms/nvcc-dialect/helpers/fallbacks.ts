// The code that clang has in place of nvcc's branch, and whether it works.
import {
  type Branch,
  type Conditional,
  codeOf,
  contains,
  type FunctionDeclaration,
  includesOf,
  itemsIn,
  type Place,
  type Project,
  type Token,
} from "../../../src/unstable.ts";
import { allMentionsOf } from "../../helpers/all-mentions.ts";
import { isHiddenFromClang, isNeededOutside, withDependents } from "../../helpers/nvcc-tests.ts";
import { clangMaySee } from "../../helpers/visibility.ts";
import { needsMarkers } from "./marked-code.ts";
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

/** Code that clang would see for the first time. Only a compiler can tell whether clang takes it. */
export function untriedCodeIn(conditional: Conditional, project: Project): Token | undefined {
  const nvcc = project.view({ compiler: "nvcc", side: "device" }, conditional);
  return conditional.branches
    .filter((branch) => isHiddenFromClang(project, branch) && !branch.isDisabled)
    .filter((branch) => nvcc.takes(branch) !== false || nvcc.inPass({ side: "host" }).takes(branch) !== false)
    .flatMap((branch) => contentOf(branch, project, (token) => mayBeRefused(token, project)) ?? [])[0];
}

/** Whether code that clang sees calls a function of which it sees only a prototype. */
function lacksDefinition({ branches, file }: Conditional, project: Project): boolean {
  const isCall = (use: Place): boolean => {
    const body = use.file.functionAt(use.start)?.body;
    const isCalled = /^\s*\(/.test(use.file.code.slice(use.end, use.end + 8));
    return body !== undefined && contains(body, use) && isCalled && clangMaySee(project, use);
  };
  const isLacking = ({ name }: FunctionDeclaration): boolean => {
    const seen = project.declarations.functionsNamed(name).filter((each) => clangMaySee(project, each));
    return (
      seen.length > 0 && !seen.some(({ isDefinition }) => isDefinition) && allMentionsOf(project, name).some(isCall)
    );
  };
  return branches
    .filter((branch) => isHiddenFromClang(project, branch))
    .flatMap((branch) => itemsIn(file.functions.items, branch))
    .some((each) => each.isDefinition && /^\w+$/.test(each.name) && isLacking(each));
}

/** Whether clang lacks a name or an attribute for want of nvcc's branch, or has code that today's GPUs lack. */
export function breaksClang(conditional: Conditional, tests: readonly Conditional[], project: Project): boolean {
  const dependents = withDependents(project, conditional);
  const guarded = [...tests, ...dependents];
  return dependents.some(
    (each) =>
      clangsBranches(each, project).some((branch) => DROPPED_WARP_CODE.test(codeOf(branch))) ||
      isNeededOutside(project, each, guarded) ||
      lacksDefinition(each, project) ||
      needsMarkers(each, project),
  );
}
