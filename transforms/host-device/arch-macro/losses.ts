// What HIP's device pass would lack once it takes the branches of CUDA's.
import {
  type Branch,
  type FunctionDeclaration,
  itemsIn,
  type Place,
  type Project,
  sideOfBuiltin,
  type Token,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { localsFor } from "../../helpers/locals.ts";
import { isOnHost, wordsNamed } from "./blockers.ts";

/** False if HIP's device pass does not see the place once the rule has made its changes. */
export type SeesAfterwards = (place: Place) => boolean;

const isMember = ({ file, start }: Token): boolean =>
  /(?:\.|->)\s*$/.test(file.text.slice(Math.max(start - 8, 0), start));

/** Whether the project declares the name, but only where that pass does not look. A library's namesake is not known. */
function isHidden(word: Token, project: Project, sees: SeesAfterwards): boolean {
  const { declarations, includes, macros } = project;
  const { kind, text, file } = word;
  if (kind !== "word" || text.startsWith("__") || sideOfBuiltin(text)) return false;
  const all: Place[] = [
    ...declarations.functionsNamed(text),
    ...declarations.classesNamed(text),
    ...declarations.othersNamed(text),
    ...macros.definitionsOf(text),
  ];
  const near = includes.inSight(all, file);
  return near.length > 0 && !near.some(sees) && !isMember(word) && localsFor(word).length === 0;
}

/** A word in a newly taken branch whose declaration is for CUDA alone. */
export const undeclaredIn = (gained: Branch, project: Project, sees: SeesAfterwards): Token | undefined =>
  gained.file.tokensIn(gained).find((word) => isHidden(word, project, sees) && sees(word));

/** A use, in code that CUDA's device pass does not see, of a function that a branch which is no longer taken declares. */
export function orphanOf(lost: Branch, project: Project, sees: SeesAfterwards): Token | undefined {
  const names = itemsIn(lost.file.functions.items, lost).flatMap(({ name, isInClass }) => (isInClass ? [] : name));
  const isForHip = (word: Token): boolean =>
    project.view({ compiler: "cuda", side: "device" }, word).sees(word) === false;
  return wordsNamed(names, lost.file, project).find(
    (word) => sees(word) && isForHip(word) && isHidden(word, project, sees),
  );
}

/** A launch in host code that makes the device pass instantiate a kernel. Without it, the program lacks that kernel. */
export function instantiationIn(lost: Branch, project: Project): Token | undefined {
  const launches = (place: Place): boolean =>
    withMacroBodies(place.file.tokensIn(place), project).some(({ text }) => /^(?:<<<|hipLaunchKernel\w*)$/.test(text));
  const instantiates = (each: FunctionDeclaration): boolean =>
    each.templateParameters.length > 0 &&
    (project.spaces.of(each).space === "kernel" || (each.body !== undefined && launches(each.body)));
  return lost.file
    .tokensIn(lost)
    .find(
      (word) =>
        project.includes.inSight(project.declarations.functionsNamed(word.text), lost.file).some(instantiates) &&
        isOnHost(word, project),
    );
}
