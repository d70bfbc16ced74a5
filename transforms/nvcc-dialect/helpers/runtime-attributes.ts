// In HIP, clang itself knows `__device__` and its kin, but some attributes only from the runtime's header.
import {
  type Conditional,
  includesOf,
  memo,
  type Place,
  type Project,
  type SourceFile,
  type Token,
} from "../../../src/unstable.ts";
import { includingDirectives } from "../../helpers/includers.ts";
import { isHiddenFromClang, wordsIn } from "../../helpers/nvcc-tests.ts";
import { clangMaySee } from "../../helpers/visibility.ts";

const FROM_HEADER = /^__(?:forceinline|launch_bounds|align)__$/;

/** Tells whether the runtime's header comes before a place, in its file or in each one that includes it. */
function runtimeTest(project: Project): (place: Place) => boolean {
  const { files, includes } = project;
  const direct = files
    .flatMap(includesOf)
    .filter(({ name, directive }) => name === "hip/hip_runtime.h" && clangMaySee(project, directive))
    .map(({ directive }) => directive);
  const known = new Map<SourceFile, boolean>();
  const isIncludedAfter = (header: SourceFile): boolean => {
    // A cycle of includes adds no way in.
    known.set(header, true);
    const sites = project.derive(includingDirectives).get(header) ?? [];
    return sites.length > 0 && sites.every(follows);
  };
  const follows = (place: Place): boolean =>
    direct.some(({ file, start }) =>
      file === place.file ? start < place.start : includes.includesBefore(place, file),
    ) || memo(known, place.file, () => isIncludedAfter(place.file));
  return follows;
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
  return uses.find((use) => !project.derive(runtimeTest)(use));
}
