// In HIP, clang itself knows `__device__` and its kin, but some attributes only from the runtime's header.
import {
  type Conditional,
  contains,
  type Directive,
  enclosingBranches,
  type Place,
  type Project,
  type Token,
} from "../../../src/unstable.ts";
import { above, type IncludesByFile, includesLeadingTo, isReachedBare } from "../../helpers/header-order.ts";
import { isHiddenFromClang, wordsIn } from "../../helpers/nvcc-tests.ts";
import { clangMaySee } from "../../helpers/visibility.ts";

const FROM_HEADER = /^__(?:forceinline|launch_bounds|align)__$/;

const RUNTIME = "hip/hip_runtime.h";

const runtimeIncludes = (project: Project): IncludesByFile =>
  includesLeadingTo(project, ({ name, directive }) => name === RUNTIME && clangMaySee(project, directive));

/** Whether the runtime's header comes before the place neither in its file nor in each one that includes it. */
function isAboveRuntime(place: Place, project: Project): boolean {
  const holdsAt = ({ text, branch }: Directive, at: Place): boolean =>
    text.includes(RUNTIME) || enclosingBranches(branch).every((each) => contains(each, at));
  const isBare = (at: Place): boolean => !above(project.derive(runtimeIncludes), at).some((each) => holdsAt(each, at));
  return isReachedBare(place, project, isBare, (_, isIncluded) => !isIncluded);
}

/** A use of such an attribute that nvcc's branch would bring, and that the header is not known to precede. */
export function earlyAttributeIn({ branches, file }: Conditional, project: Project): Token | undefined {
  const attributes = branches
    .filter((branch) => isHiddenFromClang(project, branch))
    .flatMap(wordsIn)
    .filter(({ text }) => FROM_HEADER.test(text) && project.macros.definitionsOf(text).length === 0);
  if (attributes.length === 0) return undefined;
  const holders = project.macros.expandingTo(attributes.flatMap(({ start }) => file.directiveAt(start)?.subject ?? []));
  const firstUses = project
    .filesWith([...holders])
    .flatMap(({ tokens }) => tokens.find((token) => holders.has(token.text) && clangMaySee(project, token)) ?? []);
  const uses = [
    ...attributes.filter(({ start }) => !file.directiveAt(start)),
    ...project.includes.inSight(firstUses, file),
  ];
  return uses.find((use) => isAboveRuntime(use, project));
}
