// A macro that gives `__device__` in the device pass alone.
import {
  type Branch,
  type Conditional,
  contains,
  type EditBuilder,
  type MacroDefinition,
  type Place,
  type Project,
  type ProjectContext,
  type Side,
  type SourceFile,
  spell,
} from "../../../src/unstable.ts";
import { passConditionals } from "./candidates.ts";
import { clangGuard, type Language } from "./guard.ts";
import { SIDES } from "./overloads.ts";
import { followerOfMacro, reportFollower, reportOverrider, reportUncovered } from "./pass-followers.ts";
import { hostPassWriterOf, otherUseOf } from "./pass-macro-uses.ts";
import { BOTH, has, isSide, overrideForClang, WHY } from "./pass-words.ts";
import { amongMarked, strandedOverrider, uncoveredMember } from "./stranded-overriders.ts";

/** A conditional with one definition of the macro for each pass. */
interface PassMacro {
  readonly conditional: Conditional;
  readonly host: MacroDefinition;
  readonly device: MacroDefinition;
}

const messageFor = (name: string): string => `${name} gives __device__ ${WHY}`;

const isPlain = ({ body }: MacroDefinition): boolean =>
  body.every((word) => isSide(word) || /^(?:inline|static|__forceinline__|__inline__)$/.test(word.text));

const isWithin = (at: Conditional, definition: MacroDefinition): boolean =>
  definition.file === at.file && contains(at, definition);

/** The definitions that may be in force behind the conditional, in the host pass and in the device pass. */
function definitionsPerPass(name: string, at: Conditional, project: Project): MacroDefinition[][] {
  const end = at.file.place({ start: at.end, end: at.end });
  return SIDES.map((side) =>
    project.view({ compiler: project.target, side }, end).assumingOutsidePass(at.parent).definitionsOf(name),
  );
}

/** The conditional's own definitions, if they are attributes alone and only the device's says `__device__`. */
function passMacroIn(conditional: Conditional, name: string, project: Project): PassMacro | undefined {
  // The header that defines the attributes may be for the device pass too.
  if (conditional.file.directivesIn(conditional).some((each) => each.name === "include")) return undefined;
  const [host, device] = definitionsPerPass(name, conditional, project).map((all) => {
    const [only, another] = all.filter((each) => isWithin(conditional, each));
    return only && !another && isPlain(only) ? only : undefined;
  });
  return host && device && !has(host.body, "__device__") && has(device.body, "__device__")
    ? { conditional, host, device }
    : undefined;
}

/** The macro with its copies in other headers, which must stay the same as it. Or else a definition that is no copy. */
function withCopies(first: PassMacro, project: Project): PassMacro[] | MacroDefinition {
  const { name } = first.device;
  const all = [first];
  const isAlike = (copy: PassMacro): boolean =>
    SIDES.every((side) => spell(copy[side].body) === spell(first[side].body));
  for (const { conditional } of all)
    for (const definition of definitionsPerPass(name, conditional, project).flat()) {
      if (all.some((each) => isWithin(each.conditional, definition))) continue;
      const home = passConditionals(definition.file, project).find((each) => isWithin(each, definition));
      const copy = home && passMacroIn(home, name, project);
      if (!copy || !isAlike(copy)) return definition;
      all.push(copy);
    }
  return all;
}

/** Whether clang's definition can stand before the others, as one more branch. */
function definesOnly(conditional: Conditional, name: string): boolean {
  const { file } = conditional;
  return file.tokensIn(conditional).every(({ start }) => {
    const directive = file.directiveAt(start);
    return directive?.conditional === conditional || (directive?.name === "define" && directive.subject === name);
  });
}

function defineForClang(macro: PassMacro, edit: EditBuilder, context: ProjectContext): void {
  const { conditional, host, device } = macro;
  const { file, branches, parent } = conditional;
  const [{ directive, condition }] = branches as [Branch];
  const language = context.options.target as Language;
  const forClang = ({ name, body }: MacroDefinition): string =>
    `#define ${name} ${BOTH} ${spell(body.filter((word) => !isSide(word)))}`.trimEnd();
  const isSure = (side: Side): boolean =>
    context.project
      .view({ compiler: language, side }, conditional)
      .assumingOutsidePass(parent)
      .takes(macro[side].directive.branch as Branch) === true;
  if (
    forClang(host) === forClang(device) &&
    condition &&
    definesOnly(conditional, device.name) &&
    SIDES.every(isSure)
  ) {
    const code = file.place({ start: directive.start, end: directive.tokens.at(-1)?.end ?? directive.end });
    edit.replace(code, `#if ${clangGuard([language]).text}\n${forClang(device)}\n#elif ${condition.text}`);
  } else
    for (const each of has(device.body, "__host__") ? [host] : [host, device])
      overrideForClang(edit, each.directive, forClang(each), context);
}

/** Reports the first thing that keeps the macro as it is, and returns whether there is one. */
function reportsObstacle({ device }: PassMacro, copies: readonly PassMacro[], context: ProjectContext): boolean {
  const { name, directive, body } = device;
  const message = messageFor(name);
  const reports = <T>(
    find: (name: string, file: SourceFile, project: Project) => T | undefined,
    report: (found: T) => void,
  ): boolean => {
    const found = copies.map((each) => find(name, each.device.file, context.project)).find(Boolean);
    if (found) report(found);
    return Boolean(found);
  };
  const reportOtherUse = (at: Place): void =>
    context.report(directive, `${message}. Not changed, because it may mark more than functions`, {
      reason: "not-only-functions",
      help: `Give variables a macro of their own, and define ${name} as ${BOTH} for clang.`,
      related: [{ at, message: "this is not plainly a function" }],
    });
  const reportWriter = (at: Place): void =>
    context.report(directive, `${message}. Not changed, because a macro writes functions with it for the host pass`, {
      reason: "hidden-declaration",
      help: `Leave ${name} out of the functions that only the host pass has, and run clangify again.`,
      related: [{ at, message: "these may clash with the device's own" }],
    });
  return (
    reports((...where) => otherUseOf(...where, has(body, "__host__")), reportOtherUse) ||
    reports(followerOfMacro, (follower) => reportFollower(context, directive, message, follower)) ||
    reports(amongMarked(strandedOverrider), (overrider) => reportOverrider(context, directive, message, overrider)) ||
    reports(amongMarked(uncoveredMember), (base) => reportUncovered(context, directive, message, base)) ||
    reports(hostPassWriterOf, reportWriter)
  );
}

function fixMacro(macro: PassMacro, context: ProjectContext): void {
  const { name, directive, file } = macro.device;
  const copies = withCopies(macro, context.project);
  const comesFirst = ({ device }: PassMacro): boolean => device.file.path < file.path && context.canEdit(device.file);
  if (!Array.isArray(copies))
    context.report(directive, `${messageFor(name)}. Not changed, because it has another definition`, {
      reason: "other-definition",
      help: `Define ${name} as ${BOTH} for clang in each place, or keep one definition and run clangify again.`,
      related: [{ at: copies.directive, message: "this may be in force too" }],
    });
  else if (!copies.some(comesFirst) && !reportsObstacle(macro, copies, context))
    context.fix(directive, messageFor(name), (edit) => {
      for (const each of copies) defineForClang(each, edit, context);
    });
}

export function fixMacros(conditional: Conditional, context: ProjectContext): void {
  const { project } = context;
  const defines = conditional.file
    .directivesIn(conditional)
    .filter(({ name, text }) => name === "define" && text.includes("__device__"));
  for (const name of new Set(defines.map(({ subject }) => subject))) {
    const macro = project.macros.shapes(name)?.takesArguments === false && passMacroIn(conditional, name, project);
    if (macro) fixMacro(macro, context);
  }
}
