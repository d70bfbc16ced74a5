// New attributes on a declaration reach code that has never seen the definition: overriders, and callers in other units.
import type { Callable, FunctionDeclaration, Place, Project, Space } from "../../../src/unstable.ts";
import { findMention } from "../helpers/mentions.ts";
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

function isInHostBody({ file, start }: Place, { spaces }: Project): boolean {
  const caller = file.functionAt(start);
  return !!caller && start > caller.outline.signatureEnd && !/^(?:device|kernel)$/.test(spaces.of(caller).space);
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
  return findMention(project, bare.name, bare.file, isInHostBody, ({ file, start }) =>
    callsIt(graph.callableOf(file.functionAt(start) as FunctionDeclaration)),
  );
}
