// Attributes that only the device pass sees. nvcc lets that go, but clang checks every caller in both passes.

import {
  areAlternatives,
  type Branch,
  type Conditional,
  contains,
  type FunctionDeclaration,
  itemsIn,
  type MacroDefinition,
  type Place,
  type Project,
  type ProjectContext,
  type Side,
  type SourceFile,
  spell,
  type Token,
} from "../../../src/unstable.ts";
import { isUnderPassTest } from "../../helpers/pass-conditions.ts";
import { gpuUnitsOf } from "../../helpers/readers.ts";
import { hasWord } from "../../helpers/specifiers.ts";
import { GLOBAL_FUNCTIONS } from "../../helpers/standard-headers.ts";
import { isDisabled } from "../../helpers/token-runs.ts";
import { clangMaySee } from "../../helpers/visibility.ts";
import { findMention } from "../helpers/mentions.ts";
import { passConditionals } from "./candidates.ts";
import { clangGuard, type Language } from "./guard.ts";
import { SIDES } from "./overloads.ts";
import { hasPassMacro, strandedOverrider, strandedOverriderOfMacro } from "./stranded-overriders.ts";

const BOTH = "__host__ __device__";
const WHY = "in the device pass only, but clang checks host and device callers in both passes";

const isSide = ({ text }: { text: string }): boolean => text === "__host__" || text === "__device__";
const has = (words: readonly { text: string }[], word: string): boolean => words.some(({ text }) => text === word);

function isInFunctionHead({ file, start }: Place): boolean {
  const owner = file.functionAt(start);
  return owner !== undefined && start < owner.outline.declaratorStart;
}

/** Gives clang each text in place of the lines that go with it. */
function fix(context: ProjectContext, at: Place, message: string, overrides: readonly [Place, string][]): void {
  const guard = clangGuard([context.options.target as Language]);
  context.fix(at, message, (edit) => {
    for (const [lines, text] of overrides)
      edit
        .dependsOn(lines)
        .insertLinesBefore(lines, `#if ${guard.text}\n${text}\n#else`)
        .insertLinesAfter(lines, "#endif");
  });
}

/** The device's own `strlen` overloads the library's, which a function for both sides cannot. */
function standsInForLibrary(declaration: FunctionDeclaration, project: Project): boolean {
  const { file, start, name, owners, parameters, templateParameters } = declaration;
  // C's functions take none of the project's classes, no vectors and no references.
  const isOwnType = ({ text }: Token): boolean =>
    /^(?:&&?|[a-z]+[1-4])$/.test(text) || project.declarations.classesNamed(text).length > 0;
  return (
    GLOBAL_FUNCTIONS.has(name) &&
    owners.length + templateParameters.length === 0 &&
    isUnderPassTest(file.branchAt(start), project) &&
    !parameters.some(({ type }) => type.some(isOwnType))
  );
}

/** A declaration or specialisation that one pass has with that pass's attribute, and that would not match both. */
function followerOf(declaration: FunctionDeclaration, project: Project): FunctionDeclaration | undefined {
  const { declarations, spaces, includes } = project;
  if (standsInForLibrary(declaration, project)) return declaration;
  const isFollower = (other: FunctionDeclaration): boolean =>
    other !== declaration &&
    isUnderPassTest(other.file.branchAt(other.start), project) &&
    spaces.of(other).space !== "host-device" &&
    !hasPassMacro(other, project) &&
    includes.shareAUnit(other.file, declaration.file);
  const { same } = declarations.redeclarationsOf(declaration);
  // clang takes a free function's bare declaration for an overload today. match-declarations has marked those that it can.
  const staysBare = (other: FunctionDeclaration): boolean =>
    other !== declaration &&
    (other.isFriend || !same.some((each) => each.isInClass && !each.isFriend)) &&
    spaces.of(other).space === "unmarked" &&
    !hasWord(other, ["constexpr"], project) &&
    !(other.isDefinition && declaration.isDefinition) &&
    !areAlternatives(other, declaration) &&
    includes.shareAUnit(other.file, declaration.file) &&
    (other.file.isHeader || other.file === declaration.file || gpuUnitsOf(other.file, project).length > 0) &&
    clangMaySee(project, other);
  const specialisations =
    declaration.templateParameters.length > 0
      ? declarations.overloadsOf(declaration).filter(({ isSpecialization }) => isSpecialization)
      : [];
  return (
    [...same, ...specialisations].find(isFollower) ??
    (hasPassMacro(declaration, project) ? same.find(staysBare) : undefined)
  );
}

function reportOverrider(context: ProjectContext, at: Place, message: string, overrider: Place): void {
  context.report(at, `${message}. Not changed, because overriders must have the same attributes`, {
    reason: "overrider",
    help: "Give the virtual function its attributes in the same way in every class, and run clangify again.",
    related: [{ at: overrider, message: "this would no longer override, or be overridden" }],
  });
}

function reportFollower(
  context: ProjectContext,
  at: Place,
  message: string,
  { name, namePlace }: FunctionDeclaration,
): void {
  context.report(at, `${message}. Not changed, because ${name} is also declared with other attributes`, {
    reason: "unsure-declaration",
    help: `Give every declaration and specialisation of ${name} its attributes in the same way, and run clangify again.`,
    related: [{ at: namePlace, message: "this would no longer match" }],
  });
}

/** The functions that share a name with one that is declared under a test of the pass, or with one that is unmarked. */
function possiblyFollowed(project: Project): FunctionDeclaration[] {
  const names = project.files.flatMap((file) => [
    ...passConditionals(file, project).flatMap((each) => itemsIn(file.functions.items, each)),
    ...file.functions.items.filter((each) => (!each.isInClass || each.isFriend) && !hasPassMacro(each, project)),
  ]);
  return [...new Set(names.map(({ name }) => name))]
    .flatMap((name) => project.declarations.functionsNamed(name))
    .filter((each) => hasPassMacro(each, project));
}

function followerOfMacro(name: string, file: SourceFile, project: Project): FunctionDeclaration | undefined {
  const spellings = project.macros.expandingTo([name]);
  return project.includes
    .inSight(project.derive(possiblyFollowed), file)
    .filter((each) => each.outline.words.some((word) => spellings.has(word)))
    .map((each) => followerOf(each, project))
    .find(Boolean);
}

/** `#ifdef __CUDA_ARCH__ __device__ #endif` in front of a function. */
function fixHead(conditional: Conditional, context: ProjectContext): void {
  const { file, branches } = conditional;
  if ((file.functionAt(conditional.start)?.outline.declaratorStart ?? Infinity) < conditional.start) return;
  const code = file
    .tokensIn(conditional)
    .filter(({ start }) => !branches.some(({ directive }) => directive.start === start));
  const words = code.slice(0, -1);
  if (words.length === 0 || !words.every(isSide) || !words.every(isInFunctionHead)) return;
  const [onHost, onDevice] = SIDES.map((side) => {
    const view = context.project.view({ compiler: context.options.target as Language, side }, conditional);
    const taken = view.reaches(conditional.parent) === false ? undefined : branches.find((each) => view.takes(each));
    return taken !== undefined && has(file.tokensIn(taken), "__device__");
  });
  if (!onDevice || onHost) return;
  const message = `This function is __device__ ${WHY}`;
  const owner = file.functionAt((words[0] as Token).start);
  const follower = owner && followerOf(owner, context.project);
  const overrider = owner && strandedOverrider(owner, context.project);
  if (follower) reportFollower(context, conditional, message, follower);
  else if (overrider) reportOverrider(context, conditional, message, overrider);
  else fix(context, conditional, message, [[conditional, BOTH]]);
}

/** The one definition that each pass has of a macro, if only the device's says `__device__`. */
function definitionsPerPass(name: string, at: Conditional, { project, options }: ProjectContext): MacroDefinition[] {
  const end = at.file.place({ start: at.end, end: at.end });
  const found = SIDES.map((side) =>
    project
      .view({ compiler: options.target as Language, side }, end)
      .assumingOutsidePass(at.parent)
      .definitionsOf(name),
  );
  const [host, device] = found.map(([only, another]) => (another ? undefined : only));
  if (!host || !device || has(host.body, "__device__") || !has(device.body, "__device__")) return [];
  const isPlain = (definition: MacroDefinition): boolean =>
    definition.file === at.file &&
    contains(at, definition) &&
    definition.body.every((word) => isSide(word) || /^(?:inline|static|__forceinline__|__inline__)$/.test(word.text));
  return project.macros.shapes(name)?.takesArguments === false && isPlain(host) && isPlain(device)
    ? [host, device]
    : [];
}

/** `__host__` suits functions alone, so every use of a macro that gains it must be on one. */
function otherUseOf(name: string, file: SourceFile, project: Project): Place | undefined {
  const names = [...project.macros.expandingTo([name])];
  const isSpecifier = (macro: string): boolean => project.macros.shapes(macro)?.role === "specifier";
  const isOtherUse = (mention: Place): boolean => {
    const directive = mention.file.directiveAt(mention.start);
    if (directive)
      return (
        directive.name === "define" && !isSpecifier(directive.subject) && !marksFunction(directive.tokens, mention)
      );
    if (isDisabled(mention) || isInFunctionHead(mention)) return false;
    return !marksFunction(
      mention.file.tokensIn({ start: mention.start, end: Math.min(mention.start + 1000, mention.file.text.length) }),
      mention,
    );
  };
  return names
    .filter(isSpecifier)
    .map((each) => findMention(project, each, file, isOtherUse))
    .find(Boolean);
}

/** Whether a parameter list and a body follow, as for a member of a local class or a function that a macro writes. */
function marksFunction(tokens: readonly Token[], { start }: Place): boolean {
  const rest = tokens.filter((token) => token.start > start).map(({ text }) => text);
  return /^(?:[^;={}]|operator \S+)*\( [^;{}]*\) (?:(?:const|noexcept|override) )*[{:]/.test(rest.join(" "));
}

/** Whether clang's definition can stand before the others, as one more branch. */
function definesOnly(conditional: Conditional, name: string): boolean {
  const { file } = conditional;
  return file.tokensIn(conditional).every(({ start }) => {
    const directive = file.directiveAt(start);
    return directive?.conditional === conditional || (directive?.name === "define" && directive.subject === name);
  });
}

function fixMacros(conditional: Conditional, context: ProjectContext): void {
  const { file } = conditional;
  const directives = file.directivesIn(conditional);
  // The header that defines the attributes may be for the device pass too.
  if (directives.some(({ name }) => name === "include")) return;
  const defines = directives.filter(({ name, text }) => name === "define" && text.includes("__device__"));
  for (const name of new Set(defines.map(({ subject }) => subject))) {
    const [host, device] = definitionsPerPass(name, conditional, context);
    if (!host || !device) continue;
    const isBoth = has(device.body, "__host__");
    const message = `${name} gives __device__ ${WHY}`;
    const otherUse = isBoth ? undefined : otherUseOf(name, file, context.project);
    if (otherUse) {
      context.report(device.directive, `${message}. Not changed, because it may mark more than functions`, {
        reason: "not-only-functions",
        help: `Give variables a macro of their own, and define ${name} as ${BOTH} for clang.`,
        related: [{ at: otherUse, message: "this is not plainly a function" }],
      });
      continue;
    }
    const follower = followerOfMacro(name, file, context.project);
    if (follower) {
      reportFollower(context, device.directive, message, follower);
      continue;
    }
    const overrider = strandedOverriderOfMacro(name, file, context.project);
    if (overrider) {
      reportOverrider(context, device.directive, message, overrider);
      continue;
    }
    const [first] = conditional.branches as [Branch];
    const rest = (definition: MacroDefinition): string => spell(definition.body.filter((word) => !isSide(word)));
    const language = context.options.target as Language;
    const isSure = (side: Side, { directive }: MacroDefinition): boolean =>
      context.project
        .view({ compiler: language, side }, conditional)
        .assumingOutsidePass(conditional.parent)
        .takes(directive.branch as Branch) === true;
    if (
      rest(host) === rest(device) &&
      first.condition &&
      definesOnly(conditional, name) &&
      isSure("host", host) &&
      isSure("device", device)
    ) {
      const { directive, condition } = first;
      const code = file.place({ start: directive.start, end: directive.tokens.at(-1)?.end ?? directive.end });
      const definition = `#define ${name} ${BOTH} ${rest(device)}`.trimEnd();
      context.fix(device.directive, message, (edit) =>
        edit.replace(code, `#if ${clangGuard([language]).text}\n${definition}\n#elif ${condition.text}`),
      );
      continue;
    }
    const overrides = (isBoth ? [host] : [host, device]).map(({ directive, body }): [Place, string] => [
      directive,
      `#define ${name} ${BOTH} ${spell(body.filter((word) => !isSide(word)))}`.trimEnd(),
    ]);
    fix(context, device.directive, message, overrides);
  }
}

export function fixPassAttributes(file: SourceFile, context: ProjectContext): void {
  for (const conditional of passConditionals(file, context.project)) {
    fixHead(conditional, context);
    fixMacros(conditional, context);
  }
}
