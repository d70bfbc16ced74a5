import {
  afterTrailingComments,
  type Condition,
  contains,
  type FunctionDeclaration,
  indentationAt,
  itemsIn,
  lineStart,
  mapTests,
  type PassView,
  type Place,
  type Project,
  type Side,
  startsLine,
} from "../../../src/unstable.ts";
import { deviceStubFor } from "../../helpers/keyword-macros.ts";
import { mentionsPass } from "../../helpers/pass-conditions.ts";
import { hasWord, INLINE } from "../../helpers/specifiers.ts";
import { combine, SideAttributes } from "./attributes.ts";
import type { Candidate } from "./candidates.ts";
import { type Language, passTest } from "./guard.ts";
import { BodyCheck } from "./hazards.ts";
import { kernelNamedIn } from "./instantiations.ts";
import { MOVE_TO_HELPER, type Obstacle, obstacle } from "./obstacle.ts";
import { type Replacement, Specialisation } from "./specialise.ts";

export const SIDES = ["host", "device"] as const;

/** How one compiler sees a candidate. */
export interface Reading {
  /** What must hold for the attribute macros to give their attributes. */
  readonly requirement: Condition | true;
  readonly host: Specialisation;
  readonly device: Specialisation;
}

/** No toolkit since CUDA 11 compiles for less. */
const OLDEST_ARCHITECTURE = 350;

/** The condition without the tests of the architecture that every GPU passes. */
function forEveryGpu(condition: Condition | boolean): Condition | boolean {
  if (typeof condition === "boolean") return condition;
  return mapTests(condition, (test) => {
    const least = /^__CUDA_ARCH__>=(\d+)$/.exec(test.text.replace(/[\s()]/g, ""))?.[1];
    return Number(least) <= OLDEST_ARCHITECTURE || test;
  });
}

export function readingOf({ extent, functions }: Candidate, language: Language, project: Project): Reading | undefined {
  const start = project.view({ compiler: language, side: "host" }, extent);
  const around = extent.file.branchAt(extent.start);
  if (SIDES.some((side) => start.inPass({ side }).reaches(around) === false)) return undefined;
  if (deviceStubFor(language, extent.file, project)) return undefined;
  const words = functions.flatMap((each) => project.spaces.of(each).words);
  const isDefined = (word: string): boolean =>
    word.startsWith("__") || project.spaces.markingDefinitions(word, start).length > 0;
  let { condition, view } = new SideAttributes(project, start.assumingOutsidePass(around)).requirement(words, extent);
  if (!functions.every((each) => project.spaces.of(each).isCertain)) {
    const onDevice = new SideAttributes(project, view.inPass({ side: "device" })).requirement(words, extent);
    condition = combine("&&", condition, forEveryGpu(onDevice.condition));
    view = onDevice.view;
    if (typeof condition !== "boolean" && mentionsPass(condition, project)) return undefined;
  }
  if (condition === false || !words.every(isDefined)) return undefined;
  const [host, device] = SIDES.map((side) => new Specialisation(extent, view.inPass({ side }), project)) as [
    Specialisation,
    Specialisation,
  ];
  return { requirement: condition, host, device };
}

/** Where the attributes may stand: the signature, with any alternative that an `#if` gives it. */
export function headOf(declaration: FunctionDeclaration): Place {
  const { file, outline } = declaration;
  const cutting = outline.isCut
    ? file.conditionals.items.filter(
        (each) => contains(each, { start: outline.nameStart, end: outline.nameStart }) && !contains(each, declaration),
      )
    : [];
  return file.place({
    start: declaration.start,
    end: Math.max(outline.signatureEnd, ...cutting.map(({ end }) => end)),
  });
}

/** The attribute of one side in place of the declaration's own. */
export function sideHead(
  declaration: FunctionDeclaration,
  side: Side,
  view: PassView,
  project: Project,
): Replacement[] | undefined {
  const changes = new SideAttributes(project, view).replacements(headOf(declaration), side);
  // One pass never calls the other's overload, and -Wall says so of a static function.
  const isLocal =
    !declaration.isInClass &&
    (hasWord(declaration, ["static"], project) || declaration.owners.some(({ name }) => name === ""));
  const mayWarn =
    isLocal &&
    declaration.templateParameters.length === 0 &&
    !(declaration.file.isHeader && hasWord(declaration, INLINE, project));
  const { start } = declaration.specifierPlace;
  return changes && mayWarn ? [{ start, end: start, text: "__attribute__((unused)) " }, ...changes] : changes;
}

export const returnsNothing = (definition: FunctionDeclaration): boolean =>
  definition.isConstructor || definition.returnType.map(({ text }) => text).join() === "void";

export const hasDeducedType = (definition: FunctionDeclaration): boolean =>
  definition.returnType.some(({ text }) => text === "auto");

/** Hides a body from the other pass, which still sees the overload. */
function hideBody(definition: FunctionDeclaration, test: Condition): Replacement[] | undefined {
  const { body, file, outline } = definition;
  if (!body || outline.isCut || hasDeducedType(definition) || file.branchAt(body.start) !== file.branchAt(body.end - 1))
    return undefined;
  const { text } = file;
  const statements = file
    .tokensIn(body)
    .slice(1, -1)
    .filter(({ kind }) => kind !== "directive");
  const firstLine = statements.find(({ start }) => startsLine(text, start));
  const indentation = firstLine ? indentationAt(text, firstLine.start) : `${indentationAt(text, definition.start)}  `;
  const otherwise = returnsNothing(definition) ? "" : `#else\n${indentation}__builtin_unreachable();\n`;
  const open = afterTrailingComments(text, body.start + 1);
  const close = startsLine(text, body.end - 1) ? lineStart(text, body.end - 1) : body.end - 1;
  const opensLine = /^[ \t]*\r?\n/.test(text.slice(open, open + 200));
  return [
    { start: open, end: open, text: `\n#if ${test.text}${opensLine ? "" : "\n"}` },
    { start: close, end: close, text: `${startsLine(text, close) ? "" : "\n"}${otherwise}#endif\n` },
  ];
}

/** The text of the candidate's overloads for one side. */
export function overloadText(
  candidate: Candidate,
  codes: readonly Specialisation[],
  { project, trustsCalls }: { project: Project; trustsCalls: boolean },
): string | Obstacle {
  const [code] = codes as [Specialisation];
  const { side } = code.view.pass;
  const changes: Replacement[] = [];
  for (const definition of candidate.functions) {
    if (!code.keeps(definition.file.branchAt(definition.outline.nameStart))) continue;
    const { space } = project.spaces.of(definition);
    const head =
      space === "host-device" || (space === "device") === (side === "device")
        ? sideHead(definition, side, code.view, project)
        : undefined;
    if (!head)
      return obstacle(
        "attribute-macro",
        `its attributes cannot be reduced to those for the ${side}`,
        "Write __host__ __device__ on it, or a macro that expands to them in one way.",
      );
    const checks = codes.map((each) => new BodyCheck(definition, each, project));
    const found = !trustsCalls && checks[0]?.obstacle();
    if (found) return found;
    const hazard = checks.map((check) => check.otherPassHazard()).find(Boolean);
    const languages = codes.map(({ view }) => view.pass.compiler as Language);
    const hidden =
      hazard && definition.body && contains(definition.body, hazard)
        ? hideBody(definition, passTest(languages, side))
        : undefined;
    if (
      hazard &&
      (!hidden ||
        itemsIn(definition.file.conditionals.items, {
          start: definition.outline.signatureEnd,
          end: definition.body?.start ?? 0,
        }).length > 0)
    )
      return obstacle(
        "one-pass-name",
        `clang would parse its ${side} code in the other pass too, where it may not compile`,
        MOVE_TO_HELPER,
        hazard,
      );
    const kernel =
      hidden && side === "host" && kernelNamedIn(definition, code.view.inPass({ side: "device" }), project);
    if (kernel)
      return obstacle(
        "one-pass-name",
        "its host code would be hidden from the device pass, which instantiates a kernel through it",
        MOVE_TO_HELPER,
        kernel,
      );
    changes.push(...head, ...(hidden ?? []));
  }
  return code.text(changes);
}
