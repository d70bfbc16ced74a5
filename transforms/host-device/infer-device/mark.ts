import {
  areAlternatives,
  type Callable,
  type FindingDetails,
  type FunctionDeclaration,
  type Place,
  type Project,
  type ProjectContext,
} from "../../../src/unstable.ts";
import { AttributeSpelling } from "../../helpers/attribute-spelling.ts";
import { attributePlace } from "../../helpers/specifiers.ts";
import { keepsNvcc } from "../../helpers/visibility.ts";
import { calleeDefinedApart, isInHostDeviceBody, isRelocatable, unlinkedBehind } from "../helpers/other-units.ts";
import { type Fitness, lacksAttributes } from "./fitness.ts";
import { hostCallOf } from "./host-callers.ts";
import { HELP } from "./obstacles.ts";

export interface Evidence {
  readonly related: NonNullable<FindingDetails["related"]>;
  /** The device reaches it only in some configurations. */
  readonly isConditional?: boolean;
}

/** An author who has marked one version of a function has likely written the others for builds without a GPU. */
function markedVersionOf({ definition }: Callable, project: Project): FunctionDeclaration | undefined {
  return (
    definition &&
    project.declarations
      .functionsNamed(definition.name)
      .find(
        (other) =>
          other.qualifiedName === definition.qualifiedName &&
          areAlternatives(other, definition) &&
          /device/.test(project.spaces.of(other).space),
      )
  );
}

/** Why nvcc's build would stop linking if the call that it drops on the device came back. */
function linkObstacle(
  callable: Callable,
  related: Evidence["related"],
  isElsewhere: boolean,
  context: ProjectContext,
): { message: string; help: string } | undefined {
  const { project } = context;
  const { name } = callable;
  const steps = related.map(({ at }) => at);
  const dropped = keepsNvcc(context) ? steps.findLast((at) => isInHostDeviceBody(at, project)) : undefined;
  if (!dropped) return undefined;
  const lacks = (far: FunctionDeclaration): string =>
    `Device code calls ${name}, whose device side nvcc could not link: another unit defines ${far.name}`;
  if (isRelocatable(dropped, context)) {
    const far = unlinkedBehind(callable, context);
    const help = "Move the definition to a header. Or compile its source as CUDA with -rdc=true, and run again.";
    return far && { message: lacks(far), help };
  }
  const help = "Move the definition to a header. Or build with -rdc=true, and run again with -p or --build.";
  if (isElsewhere)
    return { message: `Device code of another unit calls ${name}, and nvcc could not link its device side`, help };
  const far = calleeDefinedApart(callable, steps, project);
  return far && { message: lacks(far), help };
}

/** Proposes the attributes for a function and its family, or says why it cannot have them. Returns whether it can. */
function markOrReport(
  callable: Callable,
  { related, isConditional }: Evidence,
  fitness: Fitness,
  context: ProjectContext,
): boolean {
  const { project } = context;
  const { name, place } = callable;
  const obstacle = fitness.obstacleOf(callable);
  if (obstacle) {
    const { at, because, reason, through } = obstacle;
    const subject = through && !through.lambda ? `it needs ${through.name}, which` : "it";
    const verdict = reason === "unknown" ? "may not run there" : "cannot run there";
    // A library's own file is no place for a finding, but the call is.
    const where: Place =
      [place, ...related.map((step) => step.at).reverse()].find(({ file }) => context.canEdit(file)) ?? place;
    if (context.canEdit(where.file))
      context.report(where, `Device code calls ${name}, which ${verdict}: ${subject} ${because}`, {
        severity: isConditional ? "note" : reason === "unknown" || reason === "no-definition" ? "warning" : "error",
        reason,
        help: HELP[reason],
        related: [...related, { at, message: `${(through ?? callable).name} ${because}` }],
      });
    return false;
  }
  // In a configuration that keeps it on the host, nvcc may refuse its body for a reason that the text does not show.
  if (isConditional && keepsNvcc(context)) {
    if (context.canEdit(place.file))
      context.report(place, `Device code calls ${name} in some configurations, and it has no device attribute`, {
        reason: "configuration",
        help: HELP.unknown,
        related,
      });
    return false;
  }
  const version = context.options.isGuided ? undefined : markedVersionOf(callable, project);
  if (version) {
    if (context.canEdit(place.file))
      context.report(place, `Device code calls ${name}, which has device attributes only in another branch of an #if`, {
        severity: "note",
        reason: "configuration",
        help: "See that clang takes the branch that is meant for the GPU. If that is this one, run again with -p, or mark the function by hand.",
        related: [...related, { at: version.namePlace, message: "this version has them" }],
      });
    return false;
  }
  const family = fitness.familyOf(callable);
  const space =
    family.some((each) => fitness.isDeviceOnly(each)) && !mayKeepHost(family, context) ? "device" : "host-device";
  const hostCall = space === "device" ? family.map((each) => hostCallOf(each, context)).find(Boolean) : undefined;
  if (hostCall) {
    if (context.canEdit(place.file))
      context.report(
        place,
        `Device code calls ${name}, which uses what only the device has, but the host may call it too`,
        {
          severity: "error",
          reason: "host-caller",
          help: "Make the caller __device__. Or put the device's part under a test of the pass, and run again.",
          related: [...related, { at: hostCall, message: "the host may call it here" }],
        },
      );
    return false;
  }
  const isElsewhere =
    callable.definition &&
    !callable.definition.file.isHeader &&
    related.some(({ at }) => !at.file.isHeader && at.file !== place.file);
  const unlinked = linkObstacle(callable, related, Boolean(isElsewhere), context);
  if (unlinked) {
    const { message, help } = unlinked;
    if (context.canEdit(place.file))
      context.report(place, message, { severity: "error", reason: "other-unit", help, related });
    return false;
  }
  const flag = project.target === "hip" ? "-fgpu-rdc" : "-fgpu-rdc, or -rdc=true with nvcc";
  context.fix(
    place,
    `Device code calls ${name}, which has no device attribute${isElsewhere ? `; a call from another unit also needs ${flag}` : ""}`,
    (edit) => {
      for (const declaration of new Set(
        family.filter((each) => lacksAttributes(each, project)).flatMap(({ declarations }) => declarations),
      ))
        edit.insertBefore(
          attributePlace(declaration, project),
          `${new AttributeSpelling(declaration, project).write(space, edit)} `,
        );
    },
    { severity: "error", related, help: HELP.declarations },
  );
  return true;
}

/** clang checks the host side of an inline function only if host code calls it. nvcc always does. */
function mayKeepHost(family: readonly Callable[], { options }: ProjectContext): boolean {
  return (
    (options.target === "hip" || options.dropNvcc) &&
    family.every(
      ({ definition: each }) =>
        each &&
        family.length === 1 &&
        (each.isInClass || each.templateParameters.length > 0 || each.outline.words.includes("inline")),
    )
  );
}

/** Marks the functions and those that follow from them, but nothing that only a refused function calls. */
export function markAll(
  starts: Iterable<Callable>,
  evidenceFor: (callable: Callable) => Evidence,
  next: (callable: Callable) => readonly Callable[],
  fitness: Fitness,
  context: ProjectContext,
): void {
  const reached = new Set(starts);
  const settled = new Map<readonly Callable[], boolean>();
  for (const callable of reached) {
    if (lacksAttributes(callable, context.project)) {
      const family = fitness.familyOf(callable);
      if (!settled.has(family)) settled.set(family, markOrReport(callable, evidenceFor(callable), fitness, context));
      if (!settled.get(family)) continue;
    }
    for (const each of next(callable)) reached.add(each);
  }
}
