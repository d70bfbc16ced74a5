// clang always has what `--extended-lambda` and `--expt-relaxed-constexpr` allow, so a widened test holds in all builds.
import {
  type Branch,
  type Condition,
  type Conditional,
  classesAround,
  contains,
  itemsIn,
  mapTests,
  namesOfClass,
  type Project,
  type Span,
} from "../../../src/unstable.ts";
import { declarationsOf } from "../../helpers/names.ts";
import { hasError, namesTested, withDependents } from "../../helpers/nvcc-tests.ts";
import { contentOf } from "./nvidia-code.ts";

export const OPTION_MACROS: readonly string[] = ["__CUDACC_EXTENDED_LAMBDA__", "__CUDACC_RELAXED_CONSTEXPR__"];

/** Whether no build without the option takes the branch. */
function needsOption({ conditional, index }: Branch): boolean {
  const isOption = (test: Condition): boolean =>
    (test.kind === "defined" || test.kind === "name") && OPTION_MACROS.includes(test.name);
  const outcomes = conditional.branches.map(
    ({ condition }) => !condition || mapTests(condition, (test) => (isOption(test) ? false : test)),
  );
  return outcomes[index] === false || outcomes.slice(0, index).includes(true);
}

/** Whether the branch has whole declarations of new names, which code that builds without it cannot use. */
function onlyAddsNames(branch: Branch, project: Project): boolean {
  const { file, conditional } = branch;
  const { classes, others } = file.outline;
  const isInDeclaration = [...file.functions.items, ...others].some((each) => contains(each, conditional));
  const isOutermost = (each: Span): boolean =>
    !classes.some((own) => own !== each && contains(branch, own) && contains(own, each));
  const variables = itemsIn(others, branch).filter(isOutermost);
  const addsData = classesAround(conditional).length > 0 && variables.some(({ kind }) => kind === "variable");
  const names = [
    ...itemsIn(file.functions.items, branch)
      .filter(isOutermost)
      .map(({ name }) => name),
    ...classes.filter((each) => contains(branch, each) && isOutermost(each)).flatMap(namesOfClass),
    ...variables.flatMap((each) => each.names),
    ...file.directivesIn(branch).flatMap(({ name, subject }) => (name === "define" ? subject : [])),
  ];
  const isNew = (name: string): boolean =>
    declarationsOf(name, file, project).every((each) => each.file === file && contains(branch, each));
  return !isInDeclaration && !addsData && names.every(isNew);
}

/** Whether a build without the option may work, and do something else than one with it. */
export function choosesByOption(project: Project, conditional: Conditional): boolean {
  if (!namesTested(conditional).some((name) => OPTION_MACROS.includes(name))) return false;
  const branches = withDependents(project, conditional).flatMap((each) => each.branches);
  return (
    !branches.some(hasError) &&
    branches.some((branch) => contentOf(branch, project) && !(needsOption(branch) && onlyAddsNames(branch, project)))
  );
}
