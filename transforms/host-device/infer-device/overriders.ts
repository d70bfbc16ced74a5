// Overriders must have the same attributes, and the call graph knows only those that spell the same signature.
import {
  type Callable,
  type CallGraph,
  type FunctionDeclaration,
  isKeyword,
  type Place,
  type Project,
} from "../../../src/unstable.ts";
import { macroOverriderOf } from "../../helpers/macro-declarations.ts";
import { hasWord } from "../../helpers/specifiers.ts";
import { classNameOf } from "../helpers/ancestors.ts";
import { localClassesIn } from "../helpers/local-classes.ts";
import type { Obstacle } from "./obstacles.ts";

/** Whether the class of `member` derives from that of `other`, or has a base that may stand for it. */
function mayDerive(member: FunctionDeclaration, other: FunctionDeclaration, project: Project): boolean {
  const { declarations, includes } = project;
  const names = new Set([classNameOf(member)]);
  for (const name of names)
    for (const { bases, scope } of includes.inSight(declarations.classesNamed(name), member.file))
      for (const base of bases) {
        const isParameter = scope.some(({ templateParameters }) => templateParameters?.includes(base));
        const isAlias = declarations.othersNamed(base).some(({ kind }) => kind === "alias");
        if (
          declarations.synonymsOf(base).includes(classNameOf(other)) ||
          isParameter ||
          isAlias ||
          member.file.shapes(base)
        )
          return true;
        names.add(base);
      }
  return false;
}

/** Whether the parameters differ in nothing but qualifiers, or in names that may stand for any type. */
function mayTakeTheSame(first: FunctionDeclaration, second: FunctionDeclaration, { declarations }: Project): boolean {
  const isOpaque = (word: string): boolean =>
    !isKeyword(word) &&
    /^[A-Za-z_]/.test(word) &&
    (declarations.classesNamed(word).length === 0 || declarations.othersNamed(word).length > 0);
  const wordsOf = ({ parameters }: FunctionDeclaration, index: number): string[] =>
    (parameters[index]?.type ?? []).flatMap(({ text }) => (text === "::" || text === "const" ? [] : text));
  const isConst = ({ suffixTokens }: FunctionDeclaration): boolean => suffixTokens[0]?.text === "const";
  return (
    first.parameters.length === second.parameters.length &&
    isConst(first) === isConst(second) &&
    first.parameters.every((_, index) => {
      const [a, b] = [wordsOf(first, index), wordsOf(second, index)];
      const differing = [...a.filter((word) => !b.includes(word)), ...b.filter((word) => !a.includes(word))];
      return differing.length === 0 || differing.some(isOpaque);
    })
  );
}

const localHeirs = ({ files }: Project): Place[] =>
  files.flatMap(localClassesIn).flatMap(({ body, hasBases }) => (hasBases ? body : []));

/** A member of a local class that may override the function. */
function localOverriderOf({ name, isDestructor, file }: FunctionDeclaration, project: Project): Place | undefined {
  const first = isDestructor ? "~" : /^\w+/.exec(name)?.[0];
  return project.includes
    .inSight(project.derive(localHeirs), file)
    .flatMap((body) => body.file.tokensIn(body))
    .find(({ text }, index, tokens) => text === first && !/^(?:\.|->|::)$/.test(tokens[index - 1]?.text ?? ""));
}

function strangerTo(member: FunctionDeclaration, graph: CallGraph, project: Project): Place | undefined {
  const family = graph.virtualFamily(graph.callableOf(member));
  const isVirtual = (each: FunctionDeclaration): boolean =>
    hasWord(each, ["virtual", "override", "final"], project) ||
    graph.virtualFamily(graph.callableOf(each)) !== undefined;
  const mayOverride = (heir: FunctionDeclaration, base: FunctionDeclaration): boolean =>
    mayDerive(heir, base, project) && isVirtual(base);
  const isStranger = (other: FunctionDeclaration): boolean =>
    other.isInClass &&
    !other.hasOwnTemplate &&
    classNameOf(other) !== classNameOf(member) &&
    /^(?:unmarked|host)$/.test(project.spaces.of(other).space) &&
    mayTakeTheSame(member, other, project) &&
    (mayOverride(other, member) || mayOverride(member, other)) &&
    !family?.includes(graph.callableOf(other));
  const namesakes = project.includes.inSight(project.declarations.functionsNamed(member.name), member.file);
  return (
    namesakes.find(isStranger)?.namePlace ??
    (isVirtual(member) ? (macroOverriderOf(member, project) ?? localOverriderOf(member, project)) : undefined)
  );
}

/** A function that may override this one, or be overridden by it, and that would not be marked with it. */
export function overriderObstacle(
  { declarations }: Callable,
  graph: CallGraph,
  project: Project,
): Obstacle | undefined {
  const member = declarations.find(({ isInClass, isFriend }) => isInClass && !isFriend);
  const at = member && !member.isConstructor && !member.hasOwnTemplate && strangerTo(member, graph, project);
  return at ? { at, because: "may be overridden here, or override this", reason: "declarations" } : undefined;
}
