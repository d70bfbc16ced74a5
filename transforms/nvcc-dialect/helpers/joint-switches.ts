// Code that needs two switches, or a value that only arithmetic shows. The check of other configurations gets there
// only in an edited file, and late.
import {
  type Branch,
  type Condition,
  type Conditional,
  contains,
  enclosingBranches,
  namesIn,
  type Place,
  type Project,
  type Token,
} from "../../../src/unstable.ts";
import { expansionsOf } from "../../helpers/macro-uses.ts";
import { withDependents } from "../../helpers/nvcc-tests.ts";
import { hasFallback, untriedCodeIn } from "./fallbacks.ts";

export const isSwitch = (name: string, { macros }: Project): boolean =>
  !/^(?:__|CUDA(?:RT)?_VERSION$)/.test(name) && !macros.compilerDependent.has(name);

/** The fewest of the project's switches that a build must set for the condition to hold. */
function switchesFor(condition: Condition | undefined, project: Project): string[] {
  if (!condition) return [];
  if (isTriedAlone(condition)) return namesIn(condition).filter((name) => isSwitch(name, project));
  if (condition.kind === "unary" && condition.operator === "!") return [];
  if (condition.kind !== "binary" || (condition.operator !== "&&" && condition.operator !== "||"))
    return namesIn(condition).flatMap((name) => (isSwitch(name, project) ? [name, `the value of ${name}`] : []));
  const [left, right] = [switchesFor(condition.left, project), switchesFor(condition.right, project)];
  return condition.operator === "&&" ? [...left, ...right] : left.length < right.length ? left : right;
}

const isTriedAlone = (test: Condition): boolean =>
  test.kind === "defined" ||
  test.kind === "name" ||
  (test.kind === "binary" &&
    /^(?:[=!]=|[<>]=?)$/.test(test.operator) &&
    test.left.kind === "name" &&
    test.right.kind === "number");

const needJointSwitches = (branches: readonly Branch[], project: Project): boolean =>
  new Set(branches.flatMap(({ condition }) => switchesFor(condition, project))).size > 1;

/** Whether the word is in a macro that only such code uses. */
export function isExpandedUntried(word: Place, project: Project): boolean {
  const uses = word.file.directiveAt(word.start) ? expansionsOf(word, project) : [];
  return (
    uses.length > 0 &&
    uses.every(({ file, start }) => needJointSwitches(enclosingBranches(file.branchAt(start)), project))
  );
}

/** Code that needs two switches, for which clang would give up code of its own. */
export function codeUnderJointSwitches(conditional: Conditional, project: Project): Token | undefined {
  return withDependents(project, conditional)
    .filter((each) => hasFallback(each, project))
    .map((each) =>
      untriedCodeIn(each, project, ({ file, start }) => {
        const inner = enclosingBranches(file.branchAt(start)).filter(
          (branch) => branch.conditional !== conditional && contains(each, branch),
        );
        return needJointSwitches(inner, project);
      }),
    )
    .find(Boolean);
}
