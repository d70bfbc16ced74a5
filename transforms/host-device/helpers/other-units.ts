// nvcc drops the device's call of a host function. Once the callee has a device side, ptxas wants its definition.
import {
  type Callable,
  codeOf,
  type FunctionDeclaration,
  itemsIn,
  type Place,
  type Project,
  type ProjectContext,
  type SourceFile,
} from "../../../src/unstable.ts";
import { findMention } from "../../helpers/first-mention.ts";
import { usesWithLambdas } from "../../helpers/lambdas.ts";
import { TypeClosure } from "../../helpers/type-closure.ts";

/** Whether the units that hold the place have relocatable device code, if the build tells and they agree. */
export function isRelocatable({ file }: Place, { options, project }: ProjectContext): boolean | undefined {
  const answers = new Set(
    [...project.includes.includersOf(file)].flatMap((path) => options.relocatable?.get(path) ?? []),
  );
  return answers.size === 1 ? answers.has(true) : undefined;
}

export function isInHostDeviceBody({ file, start }: Place, { spaces }: Project): boolean {
  const caller = file.functionAt(start);
  return caller !== undefined && start > caller.outline.signatureEnd && spaces.of(caller).space === "host-device";
}

/** The virtual functions of the classes that the function may construct or destroy. Their vtables point to each. */
function virtualsNear({ definition }: Callable, project: Project): Callable[] {
  if (!definition) return [];
  const graph = project.callGraph();
  return [...new TypeClosure(project, definition).add(definition.file.tokensIn(definition)).classes]
    .flatMap(({ file, body }) => itemsIn(file.functions.items, body).map((each) => graph.callableOf(each)))
    .filter((each) => graph.virtualFamily(each));
}

/** The functions with a device side that the device side of this one would call, directly or not. */
function deviceCalleesOf(callable: Callable, project: Project): Callable[] {
  const reached = new Set([callable]);
  for (const caller of reached) {
    const called = project
      .callGraph()
      .usesOf(caller)
      .flatMap(({ kind, callees, doubt }) => (kind === "launch" || doubt === "receiver" ? [] : callees));
    for (const callee of [...called, ...virtualsNear(caller, project)])
      if (callee.lambda || /device/.test(callee.marking.space)) reached.add(callee);
  }
  return [...reached].slice(1);
}

/** A function that the device side would call, and that one of the units has no definition of. */
export function calleeDefinedApart(
  callable: Callable,
  places: readonly Place[],
  project: Project,
): FunctionDeclaration | undefined {
  const units = [...new Set(places.map(({ file }) => file))].filter(({ isHeader }) => !isHeader);
  for (const callee of deviceCalleesOf(callable, project)) {
    const { definition, declarations } = callee;
    const isApart = (unit: SourceFile): boolean =>
      !declarations.some((each) => each.isDefinition && project.includes.shareAUnit(each.file, unit));
    if (definition && !definition.file.isHeader && units.some(isApart)) return definition;
    const isOutsidePaths = !definition && !declarations.some((each) => /=\s*(?:0|default)\s*;$/.test(codeOf(each)));
    if (isOutsidePaths && project.callGraph().virtualFamily(callee)) return declarations[0];
  }
  return undefined;
}

/** The function's definition, if only sources have one that the build gives no relocatable device code. */
export function unlinkedDefinition(
  declarations: readonly FunctionDeclaration[],
  { options, project }: ProjectContext,
): FunctionDeclaration | undefined {
  const definitions = declarations.filter(({ isDefinition }) => isDefinition);
  const isLinked = ({ file }: FunctionDeclaration): boolean =>
    file.isHeader || [...project.includes.includersOf(file)].some((path) => options.relocatable?.get(path));
  return definitions.some(isLinked) ? undefined : definitions[0];
}

/** What the device link would miss, once relocatable code calls the function. No compiler sees that. */
export function unlinkedBehind(callable: Callable, context: ProjectContext): FunctionDeclaration | undefined {
  const graph = context.project.callGraph();
  return [callable, ...deviceCalleesOf(callable, context.project)]
    .map((each) => unlinkedDefinition([...each.declarations, ...graph.definitionsOf(each)], context))
    .find(Boolean);
}

const calls = (caller: Callable, callee: Callable, project: Project): boolean =>
  usesWithLambdas(caller, project).some(({ callees }) => callees.includes(callee));

/** The device gets a virtual function with its class, called or not, and so all that it calls. */
function isInFarVtable(
  callable: Callable,
  isFar: (place: Place) => boolean,
  project: Project,
  seen = new Set<Callable>(),
): boolean {
  const { definition } = callable;
  if (!definition || seen.has(callable)) return false;
  seen.add(callable);
  const graph = project.callGraph();
  if (graph.virtualFamily(callable) && isFar(definition)) return true;
  const leadsOn = ({ file, start }: Place): boolean => {
    const caller = graph.callableOf(file.functionAt(start) as FunctionDeclaration);
    return calls(caller, callable, project) && isInFarVtable(caller, isFar, project, seen);
  };
  return findMention(project, definition.name, definition.file, isInHostDeviceBody, leadsOn) !== undefined;
}

/** A call that a kernel reaches through host/device code, in a unit that knows the function as the host's alone. */
export function callInOtherUnit(group: readonly FunctionDeclaration[], project: Project): Place | undefined {
  const { includes, spaces } = project;
  const marked = group.filter((each) => /device/.test(spaces.of(each).space));
  const shared = group.find((each) => each.file.isHeader && !marked.includes(each));
  const knowsDeviceSide = ({ file }: Place): boolean =>
    group.some((each) => (each.isDefinition || marked.includes(each)) && includes.shareAUnit(each.file, file));
  const lacksDeviceSide = ({ file }: Place): boolean =>
    [...includes.includersOf(file)].some((path) => {
      const unit = /\.(?:cu|hip)$/.test(path) ? project.file(path) : undefined;
      return unit !== undefined && !knowsDeviceSide(unit.place({ start: 0, end: 0 }));
    });
  if (!shared || marked.some(({ file }) => file.isHeader)) return undefined;
  return findMention(project, shared.name, shared.file, isInHostDeviceBody, ({ file, start }) => {
    const graph = project.callGraph();
    const caller = graph.callableOf(file.functionAt(start) as FunctionDeclaration);
    const { chain } = graph.deviceCode.get(caller) ?? {};
    return (
      calls(caller, graph.callableOf(shared), project) &&
      (chain?.some(({ at }) => !knowsDeviceSide(at)) || isInFarVtable(caller, lacksDeviceSide, project))
    );
  });
}
