// Decides whether the declarations of one function clash for clang, and whether they can be made to agree.
import {
  areAlternatives,
  type FunctionDeclaration,
  mergeSpaces,
  type Project,
  type ProjectContext,
  SPACE_ATTRIBUTES,
  type Space,
} from "../../../src/unstable.ts";
import { isChecked } from "../../helpers/built-files.ts";
import { isUnderPassTest } from "../../helpers/pass-conditions.ts";
import { attributePlace } from "../../helpers/specifiers.ts";
import { keepsNvcc } from "../../helpers/visibility.ts";
import { holdsGpuCode } from "../helpers/gpu-units.ts";
import { callInOtherUnit, isRelocatable, unlinkedDefinition } from "../helpers/other-units.ts";
import { isAlwaysMergedTo, isUnmarkedBeside, switchedAttributes } from "./configurations.ts";
import { areIncludedApart } from "./included-apart.ts";
import { BY_HAND, copiedSpelling, mark } from "./marking.ts";
import { hostCallOf, importedRival, oneSidedUseIn, unmatchedOverrider } from "./objections.ts";

/** To clang an unmarked function is a host function, unless it is `constexpr`. */
export function clangSpace(declaration: FunctionDeclaration, project: Project): Space {
  const { space } = project.spaces.of(declaration);
  if (space !== "unmarked") return space;
  return declaration.outline.words.includes("constexpr") ? "host-device" : "host";
}

function mayMeet(first: FunctionDeclaration, second: FunctionDeclaration, project: Project): boolean {
  // nvcc would refuse two definitions, so some condition keeps them apart.
  if (first.isDefinition && second.isDefinition && first.isSpecialization === second.isSpecialization) return false;
  if (areAlternatives(first, second) || !project.includes.shareAUnit(first.file, second.file)) return false;
  if (areIncludedApart(first.file, second.file, project)) return false;
  if (isUnmarkedBeside(first, second, project) || isUnmarkedBeside(second, first, project)) return false;
  return (["host", "device"] as const).some((side) => {
    const view = project.view({ compiler: project.target, side }, second);
    return view.sees(first) !== false && view.assuming(first.file.branchAt(first.start)).sees(second) !== false;
  });
}

/** Code for clang may overload on the side. It then has a definition for each, or says `__host__` to tell them apart. */
function isDeliberatePair(group: readonly FunctionDeclaration[], project: Project): boolean {
  const on = (space: Space): FunctionDeclaration[] => group.filter((each) => clangSpace(each, project) === space);
  const [hosts, devices] = [on("host"), on("device")];
  if (hosts.length === 0 || devices.length === 0) return false;
  // A specialisation needs a template of its own side, so it is no overload of the device's.
  if (
    hosts.every(({ isSpecialization }) => isSpecialization) &&
    devices.every(({ isSpecialization }) => !isSpecialization)
  )
    return false;
  // One definition for each pass, of a function that is declared for both sides.
  const isAlwaysSeen = (each: FunctionDeclaration): boolean =>
    project.view({ compiler: project.target, side: "host" }, each).sees(each) === true;
  const isPerPass = (host: FunctionDeclaration): boolean =>
    host.isDefinition &&
    isUnderPassTest(host.file.branchAt(host.start), project) &&
    devices.every((device) => device.isDefinition && areAlternatives(host, device));
  if (hosts.every(isPerPass) && on("host-device").some((each) => !each.isDefinition && isAlwaysSeen(each)))
    return false;
  const isDefined = (side: readonly FunctionDeclaration[]): boolean => side.some(({ isDefinition }) => isDefinition);
  const isDeclared = (side: readonly FunctionDeclaration[]): boolean =>
    side.some(({ isDefinition, isFriend }) => !isDefinition && !isFriend);
  const inOneClass = hosts.some(({ isInClass }) => isInClass) && devices.some(({ isInClass }) => isInClass);
  const saysHost = hosts.some((each) => project.spaces.of(each).space === "host");
  // `__device__ int abs(int);` beside a host definition adds an overload, as CUDA's own headers do.
  const neitherDefined = !isDefined(hosts) && !isDefined(devices);
  return (
    inOneClass ||
    neitherDefined ||
    (isDefined(hosts) && isDefined(devices)) ||
    (saysHost && isDeclared(hosts) && isDeclared(devices))
  );
}

/** Leaves out what a back end without GPU code has in place of a marked definition, since clang never builds both. */
function withoutHostVersions(
  all: readonly FunctionDeclaration[],
  { project, options }: ProjectContext,
): readonly FunctionDeclaration[] {
  const isHostVersion = ({ isDefinition, file }: FunctionDeclaration): boolean =>
    isDefinition && !file.isHeader && !options.relocatable?.has(file.path) && !holdsGpuCode(file, project);
  const hasGpuVersion = all.some(
    (each) => each.isDefinition && clangSpace(each, project) !== "host" && !each.file.isHeader,
  );
  const isDeclaredForGpu = all.every((each) => each.isDefinition || clangSpace(each, project) !== "host");
  // To mark the declaration would break that source if it were compiled as GPU code, which only the build can rule out.
  return hasGpuVersion && (isDeclaredForGpu || options.isGuided) ? all.filter((each) => !isHostVersion(each)) : all;
}

export function match(declarations: readonly FunctionDeclaration[], context: ProjectContext): void {
  const { project } = context;
  const group = withoutHostVersions(declarations, context);
  const { spaces } = project;
  const clashes = (each: FunctionDeclaration): boolean =>
    group.some((other) => clangSpace(each, project) !== clangSpace(other, project) && mayMeet(each, other, project));
  if (!group.some(clashes) || isDeliberatePair(group, project)) return;
  const space = mergeSpaces(group.map((each) => spaces.of(each).space));
  const lacking = group.filter((each) => clangSpace(each, project) !== space && clashes(each));
  const odd = lacking.find(({ file }) => context.canEdit(file)) ?? lacking[0];
  const model = group.find((each) => !lacking.includes(each)) ?? lacking.find((each) => each !== odd);
  if (!odd || !model || !group.some(({ file }) => context.canEdit(file))) return;
  const message = `The declarations of ${odd.qualifiedName} differ in their attributes; nvcc merges them to ${SPACE_ATTRIBUTES[space]}, but clang sees two functions`;
  const details = {
    severity: "error",
    help: BY_HAND,
    related: [{ at: model.namePlace, message: "the other declaration" }],
  } as const;
  // An unmarked constexpr declaration is host and device to clang, whatever the others say.
  if (group.every((each) => each.outline.words.includes("constexpr")) && space !== "host-device" && space !== "device")
    return;
  const unsure =
    lacking.find((each) => each.outline.isCut || !spaces.of(each).isCertain) ??
    (group.every((each) => spaces.of(each).isCertain) ? undefined : odd);
  const words = new Set(group.map((each) => spaces.of(each).words.join(" ")).filter(Boolean));
  const isCopy =
    words.size === 1 &&
    lacking.every(
      (each) =>
        spaces.of(each).isCertain &&
        !each.outline.isCut &&
        copiedSpelling(each, space, group, project) === [...words][0],
    );
  // A unit that sees only the lacking declarations has a function of other attributes, which the change would alter.
  const isDefinedApart = (each: FunctionDeclaration): boolean =>
    each.isDefinition &&
    mergeSpaces(
      group.filter(({ file }) => project.includes.shareAUnit(each.file, file)).map((other) => spaces.of(other).space),
    ) !== space;
  const farCall = keepsNvcc(context) ? callInOtherUnit(group, project) : undefined;
  const overrider = unmatchedOverrider(lacking, space, project);
  const rival = importedRival(lacking, space, project);
  const hostCall = space === "device" ? hostCallOf(lacking, project) : undefined;
  const isJudged = group.some(({ file }) => isChecked(file, context));
  const oneSided = space === "host-device" && !isJudged ? oneSidedUseIn(group, project) : undefined;
  const isAlwaysMerged = lacking.every((each) => isAlwaysMergedTo(space, each, group, project));
  // A header from outside the paths may set the macro between the two, which only a compiler sees.
  const switched =
    !isAlwaysMerged && isJudged && lacking.length === 1 ? switchedAttributes(odd, group, project) : undefined;
  if (unsure && !isCopy) {
    if (lacking.every((each) => spaces.of(each).isCertain || spaces.of(each).space !== "unmarked"))
      context.report(odd.namePlace, message, { ...details, severity: "warning", reason: "attribute-macro" });
  } else if (!isCopy && !group.every((each) => spaces.of(each).isActive))
    context.report(odd.namePlace, `${message}. Not changed, because the attributes' macro is empty for this compiler`, {
      ...details,
      severity: "warning",
      reason: "attribute-macro",
      help: "Add the compiler to the test around the macro's definition, and migrate again.",
    });
  else if (space === "kernel" && group.some((each) => /host|device/.test(spaces.of(each).space)))
    context.report(odd.namePlace, message, { ...details, reason: "kernel-and-function" });
  else if (group.some(isDefinedApart))
    context.report(odd.namePlace, `${message}. Not changed, because another unit defines it with other attributes`, {
      ...details,
      severity: "warning",
      reason: "other-definition",
      help: "If only g++ builds that unit, run with -p or --build. If both definitions can have the same attributes, write them on every declaration.",
    });
  else if (!isAlwaysMerged && !switched)
    context.report(odd.namePlace, `${message}. Not changed, because an #if decides on the attributes`, {
      ...details,
      severity: "warning",
      reason: "configuration",
      help: "Write the attributes as one macro that follows the configuration, and put it on every declaration.",
    });
  else if (overrider)
    context.report(odd.namePlace, `${message}. Not changed, because overriders must have the same attributes`, {
      ...details,
      reason: "overrider",
      help: "Write the same attributes on the virtual function in every class that declares it.",
      related: [...details.related, { at: overrider, message: "this may override it, or be overridden" }],
    });
  else if (rival)
    context.report(
      odd.namePlace,
      `${message}. Not changed, because a member would stop hiding one that using brings in`,
      {
        ...details,
        reason: "other-overload",
        help: "Write the same attributes on every declaration of both members, or rename one of them.",
        related: [...details.related, { at: rival, message: "clang would take this for an overload" }],
      },
    );
  else if (hostCall)
    context.report(odd.namePlace, `${message}. Not changed, because host code may call it`, {
      ...details,
      reason: "host-caller",
      help: "Write __host__ __device__ on every declaration, or remove the host's call.",
      related: [...details.related, { at: hostCall, message: "in host code" }],
    });
  else if (oneSided)
    context.report(odd.namePlace, `${message}. Not changed, because its body may not suit both sides`, {
      ...details,
      severity: "warning",
      reason: "one-sided-body",
      help: "Run again with -p, so that clang checks the body. Or give every declaration the definition's attributes.",
      related: [...details.related, { at: oneSided, message: "this may exist on one side only" }],
    });
  else if (farCall && (!isRelocatable(farCall, context) || unlinkedDefinition(group, context)))
    context.report(odd.namePlace, `${message}. Not changed, because device code of another unit would then call it`, {
      ...details,
      reason: "other-unit",
      help: "Move the definition to the header. Or give every declaration the attributes, and build with relocatable device code.",
      related: [...details.related, { at: farCall, message: "nvcc drops this call on the device" }],
    });
  else
    context.fix(
      odd.namePlace,
      message,
      (edit) => {
        if (switched) edit.insertLinesBefore(attributePlace(odd, project), switched);
        else for (const each of lacking) mark(edit, each, space, group, project);
      },
      details,
    );
}
