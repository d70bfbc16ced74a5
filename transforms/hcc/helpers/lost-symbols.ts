// Another branch may compile, and yet leave the program without a symbol or a kernel.
import {
  type Branch,
  type Conditional,
  codeOf,
  contains,
  type FunctionDeclaration,
  itemsIn,
  type Place,
  type Project,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { mayBeLost } from "./lost-names.ts";

const LAUNCH = /<<<|\bhip(?:Ext)?LaunchKernel/;

/** A kernel in the branch, or its use of a template that is or launches one. The device pass must see those. */
export function kernelMadeIn(branch: Branch, project: Project): Place | undefined {
  const { declarations, includes, spaces } = project;
  const { file } = branch;
  const isKernel = (each: FunctionDeclaration): boolean => spaces.of(each).space === "kernel";
  const makesKernel = (each: FunctionDeclaration): boolean =>
    each.templateParameters.length > 0 && (isKernel(each) || LAUNCH.test(codeOf(each)));
  return (
    itemsIn(file.functions.items, branch).find((each) => each.isDefinition && isKernel(each))?.namePlace ??
    withMacroBodies(file.tokensIn(branch), project).find(
      ({ kind, text }) =>
        kind === "word" && includes.inSight(declarations.functionsNamed(text), file).some(makesKernel),
    )
  );
}

/** A prototype outside the tests, of a function that only this branch defines in its unit. */
export function prototypeLeftBy(branch: Branch, tests: readonly Conditional[], project: Project): Place | undefined {
  const { file } = branch;
  const isInside = (each: Place): boolean => each.file === file && contains(branch, each);
  const isTested = (each: Place): boolean => tests.some((test) => test.file === each.file && contains(test, each));
  // A namesake in another unit may be another program's.
  const takesOver = (each: FunctionDeclaration): boolean =>
    each.isDefinition && !isInside(each) && project.includes.shareAUnit(each.file, file);
  return (mayBeLost(branch) ? itemsIn(file.functions.items, branch) : []).flatMap((lost) => {
    const all = project.declarations
      .functionsNamed(lost.name)
      .filter((each) => each.qualifiedName === lost.qualifiedName);
    const isOnlyHere = lost.isDefinition && !all.some(takesOver);
    return (isOnlyHere && all.find((each) => !each.isDefinition && !isTested(each))?.namePlace) || [];
  })[0];
}

/** The word in a macro, or the head of a block that goes on behind the test. */
const LINKAGE =
  /^\s*#\s*define\b.*\b(?:extern\s*"|namespace\b|virtual\b)|\b(?:extern\s*"[^"]*"|namespace[\w\s:]*)\s*\{?\s*(?![\s\S])/m;

/** Whether the branches give the declarations around or behind them different symbols. */
export function changesLinkage({ file, branches }: Conditional): boolean {
  const count = branches.filter((branch) => LINKAGE.test(file.codeIn(branch))).length;
  return count > 0 && (count < branches.length || branches.at(-1)?.condition !== undefined);
}
