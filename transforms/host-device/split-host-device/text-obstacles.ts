// What a function's own text has against a split.

import { type FunctionDeclaration, itemsIn, type Place, type Project } from "../../../src/unstable.ts";
import { extentOf } from "../../helpers/extent.ts";
import { localTypeIn } from "../../helpers/local-types.ts";
import { dependsOnPass } from "../../helpers/pass-conditions.ts";
import { type Candidate, holdsOnly } from "./candidates.ts";
import { MOVE_TO_HELPER, type Obstacle, obstacle } from "./obstacle.ts";
import { headOf } from "./overloads.ts";

/** An `#if` may give a signature alternatives, if each is marked alike and none depends on the pass. */
function hasPlainHead(definition: FunctionDeclaration, project: Project): boolean {
  const { file, outline } = definition;
  const head = headOf(definition);
  const extent = extentOf(definition);
  const before = file.place({ start: extent.start, end: definition.start });
  const conditionals = itemsIn(file.conditionals.items, { start: extent.start, end: head.end });
  const spaceOf = (place: Place): string =>
    project.spaces.ofWords(
      file.tokensIn(place).map(({ text }) => text),
      place,
    ).space;
  const isMarkedAlike = conditionals.every(({ branches }) => {
    const spaces = new Set(branches.map(spaceOf));
    return spaces.size === 1 && (spaces.has("unmarked") || (spaces.has("host-device") && !branches.at(-1)?.condition));
  });
  if (outline.isCut && conditionals.length === 0) return false;
  return (
    isMarkedAlike &&
    holdsOnly(before, []) &&
    !conditionals.some((each) => dependsOnPass(each, project)) &&
    itemsIn(file.functions.items, extent).length === 1
  );
}

const lineNumbers = new WeakMap<Place["file"], readonly Place[]>();

/** `__LINE__` beside `__FILE__` only reports a place. Alone, it may be data. */
function lineNumberBelow({ file, start }: Place, { macros }: Project): Place | undefined {
  if (!lineNumbers.has(file)) {
    const [lines, files] = [macros.expandingTo(["__LINE__"]), macros.expandingTo(["__FILE__"])];
    const tokens = [...lines].some((name) => file.text.includes(name)) ? file.tokens : [];
    const isAlone = (index: number): boolean =>
      !tokens.slice(Math.max(index - 12, 0), index + 12).some((near) => files.has(near.text));
    lineNumbers.set(
      file,
      tokens.filter(({ text }, index) => lines.has(text) && isAlone(index)),
    );
  }
  return lineNumbers.get(file)?.find((place) => place.start >= start);
}

export function textObstacle({ extent, functions }: Candidate, project: Project): Obstacle | undefined {
  const { file } = extent;
  const sideEffect = file
    .directivesIn(extent)
    .find(({ name }) => ["define", "undef", "include", "line"].includes(name));
  if (sideEffect)
    return obstacle(
      "directive-in-body",
      `a second copy of its #${sideEffect.name} would affect other code`,
      "Move the directive out of the function.",
      sideEffect,
    );
  const counters = project.macros.expandingTo(["__COUNTER__"]);
  const counter = file.tokensIn(extent).find(({ text }) => counters.has(text)) ?? lineNumberBelow(extent, project);
  if (counter)
    return obstacle(
      "line-number",
      "new lines would change the value of __LINE__ or __COUNTER__",
      "Split it by hand if that value does not matter.",
      counter,
    );
  const localType = functions.map((each) => localTypeIn(each, project)).find(Boolean);
  if (localType)
    return obstacle(
      "local-type",
      "both overloads would give one symbol to a lambda or a local type, and one side would run the other's code",
      MOVE_TO_HELPER,
      localType,
    );
  if (functions.some((each) => project.spaces.of(each).isOpaque))
    return obstacle(
      "attribute-macro",
      "its declaration has an attribute or a macro that cannot be taken apart",
      MOVE_TO_HELPER,
    );
  if (functions.some((each) => !hasPlainHead(each, project)))
    return obstacle("cut-signature", "an #if changes its attributes or its signature", MOVE_TO_HELPER);
  return undefined;
}

export function unparsedBody({ functions }: Candidate): Obstacle | undefined {
  if (functions.every(({ isParsed }) => isParsed)) return undefined;
  return obstacle(
    "unparsed",
    "its body could not be parsed",
    "If a macro from elsewhere hides its syntax, add the header that defines it to the paths.",
  );
}

export function uncheckedCalls({
  extent,
  functions: [{ outline, templateParameters }],
}: Candidate): Obstacle | undefined {
  const { code } = extent.file;
  const lead = code.slice(
    Math.max(...[..."{};"].map((end) => code.lastIndexOf(end, extent.start))) + 1,
    outline.nameStart,
  );
  if (templateParameters.length === 0 || !/exec_check_disable|hd_warning_disable/i.test(lead)) return undefined;
  return obstacle(
    "dependent-call",
    "it turns off nvcc's check of calls, so it may call what exists on one side only",
    MOVE_TO_HELPER,
  );
}
