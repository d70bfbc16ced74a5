// The branches and conditionals that clang gets to once a test is widened.
import {
  type Branch,
  type Conditional,
  contains,
  type Directive,
  includesOf,
  itemsIn,
  type Project,
  type SourceFile,
} from "../../../src/unstable.ts";
import { includingDirectives } from "../../helpers/includers.ts";
import { isHiddenFromClang, withDependents } from "../../helpers/nvcc-tests.ts";

export function gainedIn(conditional: Conditional, project: Project): Branch[] {
  const nvcc = project.view({ compiler: "nvcc", side: "device" }, conditional);
  return conditional.branches.filter((each) => isHiddenFromClang(project, each) && nvcc.takes(each) !== false);
}

/** The files that the branch includes, and nothing else does. */
export function filesBehind(branch: Branch, project: Project): SourceFile[] {
  const files = new Set<SourceFile>();
  const isBehind = (include: Directive): boolean =>
    files.has(include.file) || (include.file === branch.file && contains(branch, include));
  const pending = includesOf(branch.file).filter(({ directive }) => contains(branch, directive));
  for (const include of pending)
    for (const file of project.resolve(include)) {
      if (files.has(file) || !project.derive(includingDirectives).get(file)?.every(isBehind)) continue;
      files.add(file);
      pending.push(...includesOf(file));
    }
  return [...files];
}

/** The conditionals in the branch, and in the files behind it. */
export function conditionalsBehind(branch: Branch, project: Project): Conditional[] {
  return [
    ...itemsIn(branch.file.conditionals.items, branch),
    ...filesBehind(branch, project).flatMap(({ conditionals }) => conditionals.items),
  ].filter((each) => each !== branch.conditional);
}

/** Those that test one of its macros, and all in the branches that clang gains. */
export function testsReachedThrough(conditional: Conditional, project: Project): Conditional[] {
  return withDependents(project, conditional)
    .flatMap((each) => [each, ...gainedIn(each, project).flatMap((branch) => conditionalsBehind(branch, project))])
    .filter((each) => each !== conditional);
}
