// What clang may refuse in functions that it builds for the host alone today, once their macro holds attributes.
import {
  type Conditional,
  classesAround,
  type FunctionDeclaration,
  type Place,
  type Project,
  type Token,
} from "../../../src/unstable.ts";
import { allMentionsOf } from "../../helpers/all-mentions.ts";
import { blockDeclarationOf } from "../../helpers/block-declarations.ts";
import { isDeferred, ONLY_IF_USED } from "../../helpers/deferred.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { isInstantiated } from "../../helpers/explicit-instances.ts";
import { macroDeclarationOf } from "../../helpers/macro-declarations.ts";
import { gpuUnitsOf } from "../../helpers/readers.ts";
import { clangMaySee } from "../../helpers/visibility.ts";
import type { PlaceTest } from "./fallbacks.ts";
import { functionsWith, gainedMarkers, runsOnHost } from "./marked-code.ts";

const isAlwaysCompiled = (each: FunctionDeclaration, project: Project): boolean =>
  !project.declarations
    .redeclarationsOf(each)
    .same.some((other) => (other === each || !other.isInClass) && isDeferred(other, project));

const isVirtual = ({ outline }: FunctionDeclaration): boolean =>
  outline.words.some((word) => /^(?:virtual|override|final)$/.test(word));

/** The use of a macro that writes a function which clang always compiles. */
function unreadFunctionWith(
  markers: ReadonlySet<string>,
  conditional: Conditional,
  project: Project,
  counts: PlaceTest,
): Token | undefined {
  const writesOne = (name: string): boolean =>
    project.macros.definitionsOf(name).some(({ body }) => {
      const words = withMacroBodies(body, project).map(({ text }) => text);
      const head = words.slice(0, Math.max(words.indexOf("{"), 0));
      return head.includes("(") && !head.some((word) => ONLY_IF_USED.test(word) || /^(?:template|\[)$/.test(word));
    });
  const writers = [...markers].filter(writesOne);
  return project
    .filesNear(conditional.file, writers)
    .flatMap(({ tokens }) => tokens.filter(({ text }) => writers.includes(text)))
    .find((use) => classesAround(use).length === 0 && clangMaySee(project, use) && counts(use));
}

/** A function that clang would compile for the device, or check against a bare declaration, though nothing calls it there. */
export function uncalledCodeUnder(conditional: Conditional, project: Project, counts: PlaceTest): Place | undefined {
  const markers = gainedMarkers(conditional, /^__device__$/, project);
  const marked = functionsWith(markers, conditional, project);
  const isCompiled = (each: FunctionDeclaration): boolean =>
    each.body !== undefined &&
    (isAlwaysCompiled(each, project) || isVirtual(each) || isInstantiated(each, project)) &&
    counts(each);
  return (
    marked.flatMap((each) => project.declarations.redeclarationsOf(each).same).find(isCompiled)?.namePlace ??
    unreadFunctionWith(markers, conditional, project, counts) ??
    marked
      .map((each) => blockDeclarationOf(each, project) ?? macroDeclarationOf(each, project))
      .find((at) => at && counts(at))
  );
}

/** Host code that may use a function which would be the device's alone. clang refuses even `decltype` of a call. */
export function hostMentionUnder(conditional: Conditional, project: Project, counts: PlaceTest): Place | undefined {
  const isInGpuUnit = ({ file }: Place): boolean => gpuUnitsOf(file, project).length > 0;
  const functions = functionsWith(gainedMarkers(conditional, /^__device__$/, project), conditional, project).filter(
    (each) => project.spaces.of(each).space === "device" && isInGpuUnit(each),
  );
  // No word shows where an operator is called.
  const operator = functions.find((each) => !/^\w+$/.test(each.name) && counts(each));
  if (operator) return operator.namePlace;
  return [...new Set(functions.map(({ name }) => name))]
    .flatMap((name) => project.includes.inSight(allMentionsOf(project, name), conditional.file))
    .find((use) => isInGpuUnit(use) && clangMaySee(project, use) && runsOnHost(use, project, new Set()) && counts(use));
}
