import {
  type Conditional,
  contains,
  enclosingBranches,
  type FunctionDeclaration,
  itemsIn,
  overlaps,
  type Place,
  type Project,
  type Side,
  type SourceFile,
} from "../../../src/unstable.ts";
import { extentOf } from "../../helpers/extent.ts";
import { dependsOnPass } from "../../helpers/pass-conditions.ts";

/** Code that reads differently in the two passes: one function, or an `#if` that chooses among whole definitions. */
export interface Candidate {
  readonly extent: Place;
  /** The first is the one that findings name. */
  readonly functions: readonly [FunctionDeclaration, ...FunctionDeclaration[]];
}

export const passConditionals = (file: SourceFile, project: Project): Conditional[] =>
  file.conditionals.items.filter((conditional) => dependsOnPass(conditional, project));

/** The original of an earlier split, which stays for other compilers. */
export function hasClangOverloads(declaration: FunctionDeclaration, project: Project): boolean {
  const { file, start, name } = declaration;
  return enclosingBranches(file.branchAt(start)).some(({ conditional, index }) => {
    const [first] = conditional.branches;
    if (index === 0 || !first?.condition?.text.includes("__clang__")) return false;
    return itemsIn(file.functions.items, first).some(
      (other) => other.name === name && project.spaces.of(other).space === "device",
    );
  });
}

/** Whether the span holds directives of conditionals and these functions, and nothing else. */
export function holdsOnly(span: Place, functions: readonly FunctionDeclaration[]): boolean {
  const { file } = span;
  return file.tokensIn(span).every(({ start }) => {
    const owner = file.functionAt(start);
    return owner ? functions.includes(owner) : file.directiveAt(start)?.conditional !== undefined;
  });
}

function choiceOfDefinitions(conditional: Conditional, project: Project): Candidate | undefined {
  const { file, branches } = conditional;
  const [first, ...others] = itemsIn(file.functions.items, conditional);
  if (!first || branches.length < 2 || branches.at(-1)?.condition) return undefined;
  const functions = [first, ...others] as const;
  const isOnEveryBranch = (declaration: FunctionDeclaration): boolean => {
    const { same } = project.declarations.redeclarationsOf(declaration);
    const here = same.filter((other) => other.file === file && other.isDefinition && contains(conditional, other));
    return (
      branches.every((branch) => here.some((other) => contains(branch, other))) &&
      here.some((other) => project.spaces.of(other).space === "host-device")
    );
  };
  const isChoice = functions.every((each) => each.body && isOnEveryBranch(each)) && holdsOnly(conditional, functions);
  return isChoice ? { extent: conditional, functions } : undefined;
}

export function candidatesIn(file: SourceFile, project: Project): Candidate[] {
  const candidates: Candidate[] = [];
  for (const conditional of passConditionals(file, project)) {
    const previous = candidates.at(-1);
    if (previous && overlaps(previous.extent, conditional)) continue;
    const isReached = (side: Side): boolean =>
      project.view({ compiler: project.target, side }, conditional).reaches(conditional.parent) !== false;
    if (!isReached("host") && !isReached("device")) continue;
    const owner = file.functionAt(conditional.start) ?? file.functionAt(conditional.end);
    const isInFunction = owner?.body && project.spaces.of(owner).space === "host-device";
    const candidate = isInFunction
      ? { extent: extentOf(owner), functions: [owner] as const }
      : !owner && choiceOfDefinitions(conditional, project);
    if (candidate && !hasClangOverloads(candidate.functions[0], project)) candidates.push(candidate);
  }
  return candidates;
}
