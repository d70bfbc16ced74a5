// What clang's host pass would lack if it were shown a branch of the device pass.
import {
  type Branch,
  contains,
  type Directive,
  enclosingBranches,
  type FunctionDeclaration,
  itemsIn,
  memo,
  type Place,
  type Project,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { localsFor } from "../../helpers/locals.ts";
import { declarationsOf } from "../../helpers/names.ts";
import { CLANG_ONLY, dependsOnPass, isUnderPassTest } from "../../helpers/pass-conditions.ts";
import { foreignIncludes } from "../arch-macro/library-headers.ts";

export const HOST_PASS = `(${CLANG_ONLY.cuda} && !defined(__CUDA_ARCH__))`;

/** Whether the branch reads `__CUDA_ARCH__` in its code, with no further test of the pass around that. */
function readsArchitecture(branch: Branch, project: Project): boolean {
  const around = enclosingBranches(branch);
  const isGuard = (each: Branch): boolean => !around.includes(each) && dependsOnPass(each.conditional, project);
  return withMacroBodies(branch.file.tokensIn(branch), project).some(
    ({ text, file, start }) => text === "__CUDA_ARCH__" && !enclosingBranches(file.branchAt(start)).some(isGuard),
  );
}

/** The operators and constructors under a test of the pass, by the classes that they serve. No word shows their calls. */
function unnamedOfOnePass(project: Project): Map<string, FunctionDeclaration[]> {
  const byClass = new Map<string, FunctionDeclaration[]>();
  const functions = project.files.flatMap((file) =>
    file.conditionals.items.flatMap((each) =>
      dependsOnPass(each, project) ? itemsIn(file.functions.items, each) : [],
    ),
  );
  for (const each of new Set(functions.filter(({ name, isConstructor }) => isConstructor || /\W/.test(name)))) {
    const types = each.parameters.flatMap(({ type }) => type.map(({ text }) => text));
    for (const name of new Set([each.owners.at(-1)?.name ?? "", ...types]))
      if (project.declarations.classesNamed(name).length > 0) memo(byClass, name, () => []).push(each);
  }
  return byClass;
}

/** Whether the branch uses a name that the host pass lacks in some configuration. clang has checked only one. */
function needsDevicePass(branch: Branch, project: Project): boolean {
  const { file, conditional } = branch;
  const host = project.view({ compiler: "cuda", side: "host" }, branch).assuming(conditional.parent);
  const isThere = (place: Place): boolean =>
    (place.file === file && contains(branch, place)) ||
    !isUnderPassTest(place.file.branchAt(place.start), project) ||
    host.sees(place) === true;
  const words = file.tokensIn(branch).filter((token) => token.kind === "word" && localsFor(token).length === 0);
  const device = host.inPass({ side: "device" });
  return [...new Set(withMacroBodies(words, project).map(({ text }) => text))].some((name) => {
    const near = declarationsOf(name, file, project);
    const unnamed = project.includes.inSight(project.derive(unnamedOfOnePass).get(name) ?? [], file);
    return (
      (near.length > 0 && !near.some(isThere)) ||
      unnamed.some((each) => !isThere(each) && device.sees(each) === undefined)
    );
  });
}

const headersOfOnePass = (project: Project): Directive[] =>
  project
    .derive(foreignIncludes)
    .flatMap(({ directive }) => (isUnderPassTest(directive.branch, project) ? directive : []));

/** Whether a library's header is kept from the host pass in a configuration that clang may not have checked. */
function mayLackHeader(branch: Branch, project: Project): boolean {
  const { file, conditional } = branch;
  const host = project.view({ compiler: "cuda", side: "host" }, branch).assuming(conditional.parent);
  const isConfigured =
    file.directivesIn(branch).some((each) => each.conditional && each.conditional !== conditional) ||
    withMacroBodies(file.tokensIn(branch), project).some(({ text }) => project.macros.definitionsOf(text).length > 1);
  return project.includes.inSight(project.derive(headersOfOnePass), file).some((directive) => {
    const isSeen = host.sees(directive);
    return isSeen === undefined || (!isSeen && isConfigured);
  });
}

export const mayFailInHostPass = (branch: Branch, project: Project): boolean =>
  readsArchitecture(branch, project) || needsDevicePass(branch, project) || mayLackHeader(branch, project);
