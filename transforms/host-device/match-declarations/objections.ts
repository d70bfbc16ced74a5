// New attributes on a declaration reach code that has never seen the definition: overriders, and callers in other units.
import {
  type Callable,
  classesAround,
  type FunctionDeclaration,
  mergeSpaces,
  type Place,
  type Project,
  type Space,
  type Token,
} from "../../../src/unstable.ts";
import { findMention } from "../../helpers/first-mention.ts";
import { includeIn } from "../../helpers/included-code.ts";
import { cursorAt } from "../../helpers/places.ts";
import { unevaluatedAmong } from "../../helpers/unevaluated.ts";
import { worksOnBothSides } from "../helpers/both-sides.ts";
import { findNearCalls } from "../helpers/call-names.ts";
import { baseForOneSide, heirForBothSides } from "../helpers/imported-members.ts";
import { overriderObstacle } from "../infer-device/overriders.ts";

/** A function that overrides a lacking member, or that it overrides, and whose class gives it other attributes. */
export function unmatchedOverrider(
  lacking: readonly FunctionDeclaration[],
  space: Space,
  project: Project,
): Place | undefined {
  const member = lacking.find(({ isInClass, isFriend }) => isInClass && !isFriend);
  if (!member) return undefined;
  const graph = project.callGraph();
  const own = graph.callableOf(member);
  const relative = (graph.virtualFamily(own) ?? [])
    .flatMap((each) => (each === own ? [] : each.declarations))
    .find((each) => each.isInClass && project.spaces.of(each).space !== space);
  return relative?.namePlace ?? overriderObstacle(own, graph, project)?.at;
}

/** A namesake with which a using-declaration joins a lacking member, where the base's would take the heir's calls. */
export function importedRival(
  lacking: readonly FunctionDeclaration[],
  space: Space,
  project: Project,
): Place | undefined {
  const member = lacking.find(({ isInClass, isFriend }) => isInClass && !isFriend);
  if (!member) return undefined;
  // The same run may give the namesake the attributes of its other declarations.
  const isForOneSide = (base: FunctionDeclaration): boolean =>
    mergeSpaces(project.declarations.redeclarationsOf(base).same.map((each) => project.spaces.of(each).space)) !==
    "host-device";
  return (space === "host-device" ? baseForOneSide(member, isForOneSide, project) : heirForBothSides(member, project))
    ?.namePlace;
}

function isInHostFunction({ file, start }: Place, { spaces }: Project): boolean {
  const caller = file.functionAt(start);
  return caller?.body !== undefined && !/^(?:device|kernel)$/.test(spaces.of(caller).space);
}

/** A call in the initialiser of a global or a member, or in a type. */
function isCallOutsideFunctions({ file, start, end }: Place): boolean {
  return !file.functionAt(start) && !file.directiveAt(start) && /^\s*\(/.test(file.code.slice(end, end + 80));
}

/** A mention of a class outside functions that may make an object of it: a variable, a member, a base or an alias. */
function mayMakeObject(mention: Place): boolean {
  const { file, start } = mention;
  const { tokens, index } = (!file.functionAt(start) && !file.directiveAt(start) && cursorAt(mention)) || {};
  if (!tokens || index === undefined) return false;
  const [before, after] = [tokens[index - 1]?.text ?? "", tokens[index + 1]?.text ?? ""];
  const isOwnHead = /^(?:class|struct)$/.test(before) && /^(?:[{:;]|final)$/.test(after);
  return !isOwnHead && !/^(?:[*&]|::)$/.test(after);
}

/** An object that a unit without the definition may construct or destroy on the host, with no call in any body. */
function implicitUseOf(member: FunctionDeclaration, project: Project): Place | undefined {
  const { includes } = project;
  const { definition } = project.callGraph().callableOf(member);
  const name = member.owners.at(-1)?.name;
  if (!name || !definition || !(member.isConstructor || member.isDestructor)) return undefined;
  const lacksDefinition = (path: string): boolean => {
    const unit = project.file(path);
    return unit !== undefined && !unit.isHeader && !includes.shareAUnit(unit, definition.file);
  };
  const mayBeThere = (mention: Place): boolean =>
    !classesAround(mention).some(({ scope }) => scope.at(-1)?.name === name) &&
    [...includes.includersOf(mention.file)].some(lacksDefinition);
  return findMention(project, name, member.file, mayMakeObject, mayBeThere);
}

/** Host code that may call the function, which nvcc allows only while the declaration in its sight is unmarked. */
export function hostCallOf(lacking: readonly FunctionDeclaration[], project: Project): Place | undefined {
  const bare = lacking.find((each) => each.outline.form === "declaration" && !each.isSpecialization && !each.isFriend);
  if (!bare) return undefined;
  const graph = project.callGraph();
  const callsIt = (caller: Callable): boolean =>
    !/^(?:device|kernel)$/.test(caller.marking.space) &&
    graph
      .usesOf(caller)
      .some(({ kind, callees }) =>
        callees.some((callee) => (kind === "lambda" ? callsIt(callee) : callee.declarations.includes(bare))),
      );
  const isInCaller = ({ file, start }: Place): boolean => {
    const caller = file.functionAt(start) as FunctionDeclaration;
    // clang refuses the call in `decltype` and `sizeof` too, where the call graph has none.
    const isUnevaluated = ({ text, start: at }: Token): boolean => at === start && text === bare.name;
    return callsIt(graph.callableOf(caller)) || unevaluatedAmong(file.tokensIn(caller), project).some(isUnevaluated);
  };
  return (
    findNearCalls(bare, project, isInHostFunction, isInCaller) ??
    (bare.isConstructor ? undefined : findMention(project, bare.name, bare.file, isCallOutsideFunctions)) ??
    implicitUseOf(bare, project)
  );
}

/** clang takes a free function's `__host__` and `__device__` declarations for a pair, and may refuse the body on both sides. */
export function oneSidedUseIn(group: readonly FunctionDeclaration[], project: Project): Place | undefined {
  if (group.some((each) => (each.isInClass && !each.isFriend) || project.spaces.of(each).space === "host-device"))
    return undefined;
  const graph = project.callGraph();
  const definitions = group.filter(({ isDefinition }) => isDefinition);
  const uses = definitions.flatMap((each) => graph.usesOf(graph.callableOf(each)));
  return uses.find((use) => !worksOnBothSides(use))?.at ?? definitions.map(includeIn).find(Boolean);
}
