import {
  areAlternatives,
  closingAngle,
  closingBracket,
  type Directive,
  defineTransform,
  type EditBuilder,
  enclosingBranches,
  type FunctionDeclaration,
  type Include,
  includesOf,
  isKeyword,
  mergeSpaces,
  type Project,
  type ProjectContext,
  type SourceFile,
  SPACE_ATTRIBUTES,
  type Space,
  type Token,
} from "../../src/unstable.ts";
import { AttributeSpelling, GPU_SOURCE } from "../helpers/attribute-spelling.ts";
import { isUnderPassTest } from "../helpers/pass-conditions.ts";
import { keepsNvcc } from "../helpers/visibility.ts";
import { areInOtherNamespaces } from "./helpers/macro-namespaces.ts";
import { callInOtherUnit, isRelocatable } from "./helpers/other-units.ts";

const BY_HAND = "Give every declaration of the function the same __host__, __device__ or __global__ attributes.";

/** To clang an unmarked function is a host function, unless it is `constexpr`. */
function clangSpace(declaration: FunctionDeclaration, project: Project): Space {
  const { space } = project.spaces.of(declaration);
  if (space !== "unmarked") return space;
  return declaration.outline.words.includes("constexpr") ? "host-device" : "host";
}

function mayMeet(first: FunctionDeclaration, second: FunctionDeclaration, project: Project): boolean {
  // nvcc would refuse two definitions, so some condition keeps them apart.
  if (first.isDefinition && second.isDefinition && first.isSpecialization === second.isSpecialization) return false;
  if (areAlternatives(first, second) || !project.includes.shareAUnit(first.file, second.file)) return false;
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

function markingTokens(declaration: FunctionDeclaration, project: Project): Token[] {
  const { words } = project.spaces.of(declaration);
  return [...declaration.headTokens, ...declaration.suffixTokens].filter(({ text }) => words.includes(text));
}

/** Whether every compiler that gets to `declaration` has read `model`. */
function follows(declaration: FunctionDeclaration, model: FunctionDeclaration, project: Project): boolean {
  const { file, outline } = declaration;
  if (model.file === file) return model.start < declaration.start;
  if (outline.qualifier.length > 0 && declaration.isDefinition) return true;
  // A header may include its own definitions at its end.
  const isIncludedBelow = includesOf(model.file).some(
    (include) => include.directive.start > model.start && project.resolve(include).includes(file),
  );
  const { includes } = project;
  return (
    includes.includesBefore(declaration, model.file) ||
    (isIncludedBelow && includes.includersOf(file).size === includes.includersOf(model.file).size + 1)
  );
}

/** The words of a declaration that has the merged attributes, if they are valid where `declaration` stands. */
function copiedSpelling(
  declaration: FunctionDeclaration,
  space: Space,
  group: readonly FunctionDeclaration[],
  project: Project,
): string | undefined {
  const { spaces } = project;
  const spelling = new AttributeSpelling(declaration, project);
  const isValid = (word: string, model: FunctionDeclaration): boolean => {
    const isAlwaysSeen = enclosingBranches(model.file.branchAt(model.start)).length === 0;
    return (
      (follows(declaration, model, project) && isAlwaysSeen && spaces.givesOnlyAttributes(word)) ||
      spelling.allows(word)
    );
  };
  const model = group.find(
    (each) => spaces.of(each).space === space && spaces.of(each).words.every((word) => isValid(word, each)),
  );
  return model && spaces.of(model).words.join(" ");
}

/** Whether every configuration that has `declaration` also has `other`, with all its attributes. */
function comesWith(declaration: FunctionDeclaration, other: FunctionDeclaration, project: Project): boolean {
  const { file, start } = declaration;
  if (!project.includes.shareAUnit(file, other.file)) return false;
  const leadsThere = (include: Include): boolean =>
    project.resolve(include).some((header) => project.includes.includes(header, other.file));
  const includes = other.file === file ? [] : includesOf(file).filter(leadsThere);
  return (["host", "device"] as const).some((side) => {
    const view = project.view({ compiler: project.target, side }, declaration).assuming(file.branchAt(start));
    return (
      [other.namePlace, ...markingTokens(other, project)].every((place) => view.sees(place)) &&
      (includes.length === 0 || includes.some(({ directive }) => view.sees(directive)))
    );
  });
}

/** Whether nvcc gives the function that space in every configuration that has the declaration. */
function isAlwaysMergedTo(
  space: Space,
  declaration: FunctionDeclaration,
  group: readonly FunctionDeclaration[],
  project: Project,
): boolean {
  const spaceOf = (each: FunctionDeclaration): Space => project.spaces.of(each).space;
  const companions = group.filter((other) => comesWith(declaration, other, project));
  if (mergeSpaces([declaration, ...companions].map(spaceOf)) === space) return true;
  // A declaration needs one of the definitions, and a member's definition one of the declarations.
  const needed = declaration.isDefinition
    ? group.filter(({ isInClass }) => isInClass)
    : group.filter(({ isDefinition }) => isDefinition);
  return needed.length > 0 && needed.every((each) => spaceOf(each) === space && comesWith(each, each, project));
}

function mark(
  edit: EditBuilder,
  declaration: FunctionDeclaration,
  space: Space,
  group: readonly FunctionDeclaration[],
  project: Project,
): void {
  const spelling =
    copiedSpelling(declaration, space, group, project) ??
    new AttributeSpelling(declaration, project).write(space, edit);
  const [first, ...rest] = markingTokens(declaration, project).filter(({ text }) =>
    project.spaces.givesOnlyAttributes(text),
  );
  if (first) edit.replace(first, spelling);
  else edit.insertBefore(declaration.specifierPlace, `${spelling} `);
  for (const token of rest) edit.remove(token);
}

function match(group: readonly FunctionDeclaration[], context: ProjectContext): void {
  const { project } = context;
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
  if (unsure && !isCopy) {
    if (lacking.every((each) => spaces.of(each).isCertain || spaces.of(each).space !== "unmarked"))
      context.report(odd.namePlace, message, { ...details, severity: "warning", reason: "attribute-macro" });
  } else if (space === "kernel" && group.some((each) => /host|device/.test(spaces.of(each).space)))
    context.report(odd.namePlace, message, { ...details, reason: "kernel-and-function" });
  else if (group.some(isDefinedApart))
    context.report(odd.namePlace, `${message}. Not changed, because another unit defines it with other attributes`, {
      ...details,
      severity: "warning",
      reason: "other-definition",
      help: "If both definitions can have the same attributes, write them on every declaration.",
    });
  else if (!lacking.every((each) => isAlwaysMergedTo(space, each, group, project)))
    context.report(odd.namePlace, `${message}. Not changed, because an #if decides on the attributes`, {
      ...details,
      severity: "warning",
      reason: "configuration",
      help: "Write the attributes as one macro that follows the configuration, and put it on every declaration.",
    });
  else if (farCall && !isRelocatable(farCall, context))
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
        for (const each of lacking) mark(edit, each, space, group, project);
      },
      details,
    );
}

/** The files of GPU code, and the headers that they always include. */
function gpuSources(project: Project): Set<SourceFile> {
  const units = project.files.filter(({ path }) => GPU_SOURCE.test(path));
  const always = units.flatMap(includesOf).filter(({ directive }) => enclosingBranches(directive.branch).length === 0);
  return new Set([...units, ...always.flatMap((include) => project.resolve(include))]);
}

const isInstantiation = ({ outline }: FunctionDeclaration): boolean => outline.form === "instantiation";

/** nvcc lets `template <>` and an explicit instantiation take their attributes from the primary template. */
function withPrimaryTemplate(
  specialization: FunctionDeclaration,
  overloads: readonly FunctionDeclaration[],
  project: Project,
): FunctionDeclaration[] | undefined {
  // Libraries keep specialisations for one processor in headers that no GPU build includes.
  const { file } = specialization;
  const isInGpuUnit = project.derive(gpuSources).has(file);
  const isSeen = project.view({ compiler: project.target, side: "host" }, specialization).sees(specialization);
  if (!isInGpuUnit || !(isSeen ?? isInstantiation(specialization))) return undefined;
  const primaries = overloads.filter(
    (each) =>
      !each.isSpecialization &&
      !isInstantiation(each) &&
      each.templateParameters.length > 0 &&
      (each.parameters.length === specialization.parameters.length ||
        each.parameters.some(({ isVariadic }) => isVariadic)) &&
      project.includes.shareAUnit(each.file, specialization.file),
  );
  const spaces = new Set(primaries.map((each) => project.spaces.of(each).space));
  const primary = primaries.find(({ isDefinition }) => isDefinition) ?? primaries[0];
  if (!primary || spaces.size > 1 || spaces.has("unmarked") || spaces.has("host")) return undefined;
  // clang compares attributes only where it chooses among function templates.
  return isInstantiation(specialization) && !primaries.every((each) => each.hasOwnTemplate)
    ? undefined
    : [primary, specialization];
}

/** The name of the function that `template` at `index` instantiates, unless it has attributes already. */
function bareInstantiationAt(tokens: readonly Token[], index: number, { macros }: Project): Token | undefined {
  if (tokens[index]?.text !== "template" || /^(?:\.|->|::)$/.test(tokens[index - 1]?.text ?? "")) return undefined;
  let name: Token | undefined;
  // `template get<0>()` with no type is a call, whose `.` the macro's user writes.
  let isDeclarator = false;
  for (let at = index + 1; at > 0 && at < tokens.length; at++) {
    const token = tokens[at] as Token;
    if (token.text === "(") return isDeclarator ? name : undefined;
    if (token.text === "<" && name) at = closingAngle(tokens, at);
    else if (macros.gpuSpecifiers.has(token.text) || /^(?:class|struct|__attribute__)$/.test(token.text)) break;
    else if (token.kind === "word") {
      isDeclarator ||= name !== undefined && (tokens[at - 1]?.text !== "::" || token.text === name.text);
      name = token;
    } else if (!/^(?:::|\*|&&?)$/.test(token.text)) break;
  }
  return undefined;
}

/** The namespace or class that is written before the name, unless a macro or a parameter stands for it. */
function qualifierOf(name: Token, { tokens, file }: Directive): string | undefined {
  const index = tokens.findIndex(({ start }) => start === name.start);
  const { kind, text } = tokens[index - 2] ?? name;
  if (tokens[index - 1]?.text !== "::" || kind !== "word" || isKeyword(text) || file.shapes(text)) return undefined;
  const parameters = tokens[1]?.text === "(" ? tokens.slice(1, closingBracket(tokens, 1)) : [];
  return parameters.some((each) => each.text === text) ? undefined : text;
}

/** `#define INSTANTIATE(T) template T f<T>(T);` */
function matchInstantiationMacro(directive: Directive, context: ProjectContext): void {
  const { project } = context;
  const { tokens, file } = directive;
  for (const [index, keyword] of tokens.entries()) {
    const name = bareInstantiationAt(tokens, index, project);
    // A word that the macro has had before may be its parameter.
    if (
      !name ||
      tokens
        .slice(
          0,
          tokens.findIndex(({ text }) => text === "template"),
        )
        .some(({ text }) => text === name.text)
    )
      continue;
    const qualifier = qualifierOf(name, directive);
    const templates = project.declarations
      .functionsNamed(name.text)
      .filter(
        (each) => !each.isSpecialization && !isInstantiation(each) && project.includes.shareAUnit(each.file, file),
      );
    const space = templates[0] && project.spaces.of(templates[0]).space;
    const agrees = (each: FunctionDeclaration): boolean =>
      each.hasOwnTemplate &&
      project.spaces.of(each).space === space &&
      project.spaces.of(each).isCertain &&
      (!qualifier || each.owners.some((owner) => owner.name === qualifier));
    if ((space !== "host-device" && space !== "device") || !templates.every(agrees)) continue;
    context.fix(
      name,
      `This instantiation of ${name.text} lacks its template's attributes, so clang does not find the template`,
      (edit) => edit.insertAfter(keyword, ` ${new AttributeSpelling(directive, project).write(space, edit)}`),
      { severity: "error", help: BY_HAND },
    );
  }
}

export default defineTransform({
  name: "match-declarations",
  summary: "Give all declarations of a function the same host and device attributes",
  safety: "safe",
  targets: ["cuda", "hip"],
  explanation: `
nvcc merges the attributes of a function's declarations. clang takes declarations that differ for two overloads, and refuses them or leaves one undefined. This rule gives each declaration, in any file, the merged attributes. Friends count as declarations, and an unmarked \`template <>\` or explicit instantiation in GPU code gets the attributes of its template.

It copies the macro that the other declaration uses, if that macro adds nothing else and is defined at that point. Otherwise it takes another of the project's macros, or the plain attributes in code that only GPU compilers read. In a header that g++ may include it defines a macro that is empty there.

It leaves a deliberate pair of a host and a device overload, and declarations that no compiler sees together. It reports a mismatch behind a macro whose meaning depends on the configuration, unless copying that macro settles it, one that an \`#if\` decides, a function that two units define with different attributes, and one whose device side another unit would then need to link.`,
  example: {
    before: `
struct Ray {
  __host__ __device__ float length() const;
};
float Ray::length() const { return 1; }`,
    after: `
struct Ray {
  __host__ __device__ float length() const;
};
__host__ __device__ float Ray::length() const { return 1; }`,
  },
  triggers: ["__device__", "__global__"],
  runProject(context) {
    const { project } = context;
    for (const file of context.files.filter((each) => project.derive(gpuSources).has(each)))
      for (const directive of file.directives)
        if (directive.name === "define" && directive.text.includes("template"))
          matchInstantiationMacro(directive, context);
    const seen = new Set<FunctionDeclaration>();
    const isMixed = new Map<readonly FunctionDeclaration[], boolean>();
    for (const declaration of project.files.flatMap(({ functions }) => functions.items)) {
      // Two definitions never meet, so every mismatch has a plain declaration or a specialisation in it.
      const isBare =
        (declaration.isSpecialization || isInstantiation(declaration)) &&
        project.spaces.of(declaration).space === "unmarked";
      if (seen.has(declaration) || (declaration.outline.form !== "declaration" && !isBare)) continue;
      const overloads = project.declarations.overloadsOf(declaration);
      if (!isMixed.has(overloads))
        isMixed.set(overloads, new Set(overloads.map((each) => clangSpace(each, project))).size > 1);
      const withPrimary =
        isBare && isMixed.get(overloads) ? withPrimaryTemplate(declaration, overloads, project) : undefined;
      if (!isMixed.get(overloads) || (declaration.isDefinition && !withPrimary)) continue;
      const same = project.declarations
        .redeclarationsOf(declaration)
        .same.filter((each) => !areInOtherNamespaces(each, declaration));
      for (const each of same) seen.add(each);
      match((same.length === 1 && withPrimary) || same, context);
    }
  },
});
