import {
  asKind,
  type Callable,
  type Diagnostic,
  type DiagnosticMessage,
  includesOf,
  isKind,
  type Place,
  type Project,
  type ProjectContext,
  placeOf,
} from "../../../src/unstable.ts";
import { Fitness, lacksAttributes } from "./fitness.ts";
import { markAll } from "./mark.ts";
import { hasSilentRival } from "./silent-rivals.ts";
import { mayStandIn } from "./stand-ins.ts";

const isReference = (error: Diagnostic): boolean => asKind(error, "wrong-side-reference")?.side === "host";
const isCandidate = (note: DiagnosticMessage): boolean => asKind(note, "wrong-side-candidate")?.side === "host";

/** Whether `#if`s, around the place or around every `#include` that leads to it, keep it from the device pass. */
function isForHostPass(place: Place, project: Project, seen = new Set<Place["file"]>()): boolean {
  const { file } = place;
  if (project.view({ compiler: project.target, side: "device" }, place).sees(place) === false) return true;
  if (seen.has(file)) return false;
  const includes = [...project.includes.includersOf(file)]
    .flatMap((path) => project.file(path) ?? [])
    .flatMap((includer) => includesOf(includer))
    .filter((include) => project.resolve(include).includes(file));
  seen.add(file);
  return includes.length > 0 && includes.every(({ directive }) => isForHostPass(directive, project, seen));
}

/** The unmarked functions of the project that clang names as the callee. */
function calleesIn(diagnostic: Diagnostic, { project }: ProjectContext): Callable[] {
  const { notes, at } = diagnostic;
  const graph = project.callGraph();
  const named = notes.filter((note) => (isReference(diagnostic) ? isKind(note, "declared-here") : isCandidate(note)));
  const callees = named.flatMap((note) => {
    const place = placeOf(project, note.at);
    const declaration = place?.file.functionAt(place.start);
    if (!place || !declaration || place.start >= declaration.outline.parameterList.start) return [];
    // The device pass calls another function of that name, and this one belongs to the host.
    return isForHostPass(declaration, project) ? [] : [graph.callableOf(declaration)];
  });
  // clang rules out a candidate by its side before it looks at the arguments, which the graph may know.
  const call = placeOf(project, at);
  const caller = call?.file.functionAt(call.start);
  const uses = caller && callees.length > 1 ? graph.usesOf(graph.callableOf(caller)) : [];
  const known = uses
    .filter((use) => use.at.start === call?.start)
    .flatMap((use) => use.callees)
    .filter((each) => callees.includes(each));
  return [...new Set(known.length > 0 ? known : callees)].filter((each) => lacksAttributes(each, project));
}

/** Whether an overload that has a device side would take the function's calls there, and clang say nothing. */
function hasMarkedStandIn(callee: Callable, project: Project): boolean {
  const [first] = callee.declarations;
  if (!first || !lacksAttributes(callee, project)) return false;
  if (hasSilentRival(callee, project)) return true;
  return project.includes
    .inSight(project.declarations.overloadsOf(first), first.file)
    .map((each) => project.callGraph().callableOf(each))
    .some((other) => /device/.test(other.marking.space) && mayStandIn(other, callee));
}

/** Lambdas and `constexpr` functions have both sides too. Below `__device__` code, nvcc has checked each call. */
const hasBothSides = (callable: Callable, project: Project): boolean =>
  callable.marking.space === "host-device" ||
  (callable.marking.space === "unmarked" && !lacksAttributes(callable, project));

/** The callees that clang would not name in their turn, and the host/device code that may lead to more of them. */
function silentCalleesOf(caller: Callable, fitness: Fitness, project: Project): Callable[] {
  const sure = project
    .callGraph()
    .usesOf(caller)
    .flatMap(({ kind, doubt, callees }) => (doubt || kind === "launch" ? [] : callees));
  const needed = caller.lambda || lacksAttributes(caller, project) ? fitness.needsOf(caller) : sure;
  return [
    ...needed.filter((each) => hasMarkedStandIn(each, project)),
    ...sure.filter((each) => hasBothSides(each, project)),
  ];
}

const fitnessOf = new WeakMap<object, Fitness>();

export function repair(diagnostic: Diagnostic, context: ProjectContext): void {
  const { notes } = diagnostic;
  if (!isReference(diagnostic) && !notes.some(isCandidate)) return;
  const { project } = context;
  const graph = project.callGraph();
  const fitness = fitnessOf.get(project) ?? new Fitness(graph, context, true);
  fitnessOf.set(project, fitness);
  const callees = calleesIn(diagnostic, context);
  const unfit = callees.filter((each) => fitness.obstacleOf(each));
  const fit = callees.filter((each) => !unfit.includes(each));
  const isSafe = fit.length > 0 && !fit.some((other) => unfit.some((meant) => mayStandIn(other, meant)));
  const related = [...notes.filter((note) => isKind(note, "called-by")).reverse(), diagnostic].flatMap((step) => {
    const at = placeOf(project, step.at);
    return at ? [{ at, message: step.message }] : [];
  });
  markAll(
    isSafe ? fit : unfit,
    () => ({ related }),
    (caller) => silentCalleesOf(caller, fitness, project),
    fitness,
    context,
  );
}
