// The declarations that must be split along with a definition.

import { contains, type FunctionDeclaration, type Project } from "../../../src/unstable.ts";
import { isUnderPassTest } from "../../helpers/pass-conditions.ts";
import type { Candidate } from "./candidates.ts";
import { MOVE_TO_HELPER, type Obstacle, obstacle } from "./obstacle.ts";
import { trapFor } from "./traps.ts";

export const BY_HAND = "Make the declarations read the same, and run clangify again.";

export function otherDeclarations(
  { extent, functions }: Candidate,
  project: Project,
): FunctionDeclaration[] | Obstacle {
  const others = new Set<FunctionDeclaration>();
  for (const definition of functions) {
    const { same, doubtful } = project.declarations.redeclarationsOf(definition);
    const trap = trapFor({ definition, declarations: same, project });
    if (trap) return trap;
    const outside = same.filter((each) => each.file !== extent.file || !contains(extent, each));
    const unsure =
      doubtful.find((each) => !each.isDefinition) ??
      (definition.outline.isCut
        ? project.declarations
            .functionsNamed(definition.name)
            .find((each) => each !== definition && project.includes.shareAUnit(each.file, extent.file))
        : undefined);
    if (unsure)
      return obstacle("unsure-declaration", "another declaration may or may not be the same function", BY_HAND, unsure);
    const rival = outside.find((each) => each.isDefinition && outside.some(({ isDefinition }) => !isDefinition));
    if (rival)
      return obstacle("other-definition", "its declaration serves another definition too", MOVE_TO_HELPER, rival);
    const declarations = outside.filter(({ isDefinition }) => !isDefinition);
    const odd = declarations.find(
      (each) =>
        each.outline.isCut ||
        project.spaces.of(each).space !== "host-device" ||
        isUnderPassTest(each.file.branchAt(each.start), project),
    );
    if (odd)
      return obstacle(
        "unsure-declaration",
        "another declaration of it is marked differently or depends on an #if",
        BY_HAND,
        odd,
      );
    if (definition.outline.qualifier.length > 0 && declarations.length === 0)
      return obstacle(
        "unsure-declaration",
        "its declaration was not found",
        "Add the header that declares it to the paths.",
      );
    for (const each of declarations) others.add(each);
  }
  return [...others];
}
