import {
  type Condition,
  contains,
  type EditBuilder,
  type FunctionDeclaration,
  indentationAt,
  itemsIn,
  type Place,
  type Project,
  type ProjectContext,
  startsLine,
} from "../../../src/index.ts";
import { dependsOnPass, isUnderPassTest } from "../../helpers/pass-conditions.ts";
import { type Candidate, extentOf, holdsOnly } from "./candidates.ts";
import { clangGuard, type Language, otherLanguage } from "./guard.ts";
import type { Mentions } from "./mentions.ts";
import { MOVE_TO_HELPER, type Obstacle, obstacle } from "./obstacle.ts";
import { headOf, overloadText, type Reading, readingOf, SIDES, sideHead } from "./overloads.ts";
import { Specialisation } from "./specialise.ts";
import { trapFor } from "./traps.ts";

/** The two overloads that take the place of one definition or declaration. */
interface Pair {
  readonly extent: Place;
  readonly host: string;
  readonly device: string;
}

export type Plan = (edit: EditBuilder) => void;

const BY_HAND = "Make the declarations read the same, and run clangify again.";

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
function lineNumberBelow({ file, start }: Place): Place | undefined {
  if (!lineNumbers.has(file)) {
    const tokens = file.text.includes("__LINE__") ? file.tokens : [];
    const isAlone = (index: number): boolean =>
      !tokens.slice(Math.max(index - 12, 0), index + 12).some((near) => near.text === "__FILE__");
    lineNumbers.set(
      file,
      tokens.filter(({ text }, index) => text === "__LINE__" && isAlone(index)),
    );
  }
  return lineNumbers.get(file)?.find((place) => place.start >= start);
}

function textObstacle({ extent, functions }: Candidate, project: Project): Obstacle | undefined {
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
  const counter = file.tokensIn(extent).find(({ text }) => counters.has(text)) ?? lineNumberBelow(extent);
  if (counter)
    return obstacle(
      "line-number",
      "new lines would change the value of __LINE__ or __COUNTER__",
      "Split it by hand if that value does not matter.",
      counter,
    );
  if (functions.some((each) => !project.spaces.of(each).isCertain))
    return obstacle(
      "attribute-macro",
      "a macro in its declaration does not always give the same attributes",
      MOVE_TO_HELPER,
    );
  if (functions.some((each) => !hasPlainHead(each, project)))
    return obstacle("cut-signature", "an #if changes its attributes or its signature", MOVE_TO_HELPER);
  const lead = file.text.slice(Math.max(extent.start - 80, 0), functions[0].outline.nameStart);
  if (functions[0].templateParameters.length > 0 && /exec_check_disable|hd_warning_disable/i.test(lead))
    return obstacle(
      "dependent-call",
      "it turns off nvcc's check of calls, so it may call what exists on one side only",
      MOVE_TO_HELPER,
    );
  if (functions.some((each) => !each.isParsed))
    return obstacle(
      "unparsed",
      "its body could not be parsed",
      "If a macro from elsewhere hides its syntax, add the header that defines it to the paths.",
    );
  return undefined;
}

function otherDeclarations(
  { extent, functions }: Candidate,
  project: Project,
  mentions: Mentions,
): FunctionDeclaration[] | Obstacle {
  const others = new Set<FunctionDeclaration>();
  for (const definition of functions) {
    const { same, doubtful } = project.declarations.redeclarationsOf(definition);
    const trap = trapFor({ definition, declarations: same, project, mentions });
    if (trap) return trap;
    const outside = same.filter((each) => each.file !== extent.file || !contains(extent, each));
    const unsure =
      doubtful.find((each) => !each.isDefinition) ??
      (definition.outline.isCut
        ? project.declarations
            .functionsNamed(definition.name)
            .find((each) => each !== definition && project.includes.shareAUnit(each.file, extent.file))
        : undefined);
    if (unsure)
      return obstacle("unsure-declaration", "another declaration may or may not be the same function", BY_HAND, unsure);
    const rival = outside.find((each) => each.isDefinition && outside.some(({ isDefinition }) => !isDefinition));
    if (rival)
      return obstacle("other-definition", "its declaration serves another definition too", MOVE_TO_HELPER, rival);
    const declarations = outside.filter(({ isDefinition }) => !isDefinition);
    const odd = declarations.find(
      (each) =>
        each.outline.isCut ||
        project.spaces.of(each).space !== "host-device" ||
        isUnderPassTest(each.file.branchAt(each.start), project),
    );
    if (odd)
      return obstacle(
        "unsure-declaration",
        "another declaration of it is marked differently or depends on an #if",
        BY_HAND,
        odd,
      );
    if (definition.outline.qualifier.length > 0 && declarations.length === 0)
      return obstacle(
        "unsure-declaration",
        "its declaration was not found",
        "Add the header that declares it to the paths.",
      );
    for (const each of declarations) others.add(each);
  }
  return [...others];
}

function declarationPair(declaration: FunctionDeclaration, reading: Reading, project: Project): Pair | undefined {
  const view = project.view(reading.host.view.pass, declaration);
  const [host, device] = SIDES.map((side) => {
    const changes = sideHead(declaration, side, view, project);
    return changes && new Specialisation(declaration, view, project).text(changes);
  });
  const own = readingOf(
    { extent: declaration, functions: [declaration] },
    view.pass.compiler as Language,
    project,
  )?.requirement;
  const isAsSure =
    own === true || (own !== undefined && reading.requirement !== true && reading.requirement.text === own.text);
  return host && device && isAsSure ? { extent: declaration, host, device } : undefined;
}

const separator = ({ host }: Pair): string => (host.includes("\n") && host.endsWith("}") ? "\n\n" : "\n");

function writeGuarded(edit: EditBuilder, pair: Pair, guard: Condition): void {
  const { extent, host, device } = pair;
  edit
    .dependsOn(extent)
    .insertLinesBefore(extent, `#if ${guard.text}\n${host}${separator(pair)}${device}\n#else`)
    .insertLinesAfter(extent, "#endif");
}

/** `deviceGuard` keeps the device overload from compilers for which the project's macros are empty. */
function writeBare(edit: EditBuilder, pair: Pair, deviceGuard: Condition | undefined): void {
  const { extent, host, device } = pair;
  const { text } = extent.file;
  const plainHost = deviceGuard ? host.replace(/\b__host__\s+|__attribute__\(\(unused\)\) /g, "") : host;
  const start = extent.start - (startsLine(text, extent.start) ? indentationAt(text, extent.start).length : 0);
  edit
    .dependsOn(extent)
    .replace(
      extent.file.place({ start, end: extent.end }),
      start < extent.start || startsLine(text, start) ? plainHost : plainHost.trimStart(),
    );
  edit.insertLinesAfter(
    extent,
    `${separator(pair).slice(1)}${deviceGuard ? `#if ${deviceGuard.text}\n${device}\n#endif` : device}`,
  );
}

/** How the pair is written without nvcc in mind, or `undefined` if a plain C++ compiler needs the original. */
function bareForm(
  candidate: Candidate,
  reading: Reading,
  others: readonly FunctionDeclaration[],
  project: Project,
): { isGuarded: boolean } | undefined {
  const { extent, functions } = candidate;
  const plain = project.view({ compiler: "plain", side: "host" }, extent);
  const all = [...functions, ...others];
  const vanishes = (word: string): boolean =>
    project.macros.definitionsOf(word).length > 0 && plain.definitionsOf(word).length > 0;
  const definesAway = (): boolean =>
    project.files.some((file) =>
      file.directives.some(({ name, subject }) => name === "define" && subject === "__device__"),
    );
  const servesPlain = all.some(
    (each) =>
      each.file.isHeader &&
      plain.sees(each) !== false &&
      (project.spaces.of(each).words.some(vanishes) || definesAway()),
  );
  if (!servesPlain && reading.requirement === true) return { isGuarded: false };
  const onlyAttributes = (word: string): boolean =>
    word.startsWith("__") || project.spaces.macrosFor("host-device", extent.file).includes(word);
  const views = [plain, project.view(reading.host.view.pass, extent)];
  const readsAlike = views.every(
    (view) => new Specialisation(extent, view, project).text([]) === reading.host.text([]),
  );
  return readsAlike && all.every((each) => project.spaces.of(each).words.every(onlyAttributes))
    ? { isGuarded: true }
    : undefined;
}

/** How the target reads the candidate, or what its own text has against a split. `undefined` if the passes read alike. */
export function examine(candidate: Candidate, { project, options }: ProjectContext): Reading | Obstacle | undefined {
  const reading = readingOf(candidate, options.target as Language, project);
  if (!reading || reading.host.text([]) === reading.device.text([])) return undefined;
  return textObstacle(candidate, project) ?? reading;
}

export function planSplit(
  candidate: Candidate,
  reading: Reading,
  { project, options }: ProjectContext,
  mentions: Mentions,
): Plan | Obstacle {
  const target = options.target as Language;
  const others = otherDeclarations(candidate, project, mentions);
  if (!Array.isArray(others)) return others;

  // The guard admits the other language only if it would get these very overloads.
  const second = readingOf(candidate, otherLanguage(target), project);
  const requirementText = ({ requirement }: Reading): string => (requirement === true ? "" : requirement.text);
  const agrees =
    second &&
    requirementText(second) === requirementText(reading) &&
    SIDES.every((side) => second[side].text([]) === reading[side].text([]));
  const readings = agrees ? [reading, second] : [reading];
  const [host, device] = SIDES.map((side) =>
    overloadText(
      candidate,
      readings.map((each) => each[side]),
      { project, mentions },
    ),
  ) as [string | Obstacle, string | Obstacle];
  if (typeof host !== "string") return host;
  if (typeof device !== "string") return device;

  const pairs: Pair[] = [{ extent: candidate.extent, host, device }];
  for (const declaration of others) {
    const pair = declarationPair(declaration, reading, project);
    if (!pair)
      return obstacle(
        "unsure-declaration",
        "another declaration of it gets its attributes in another way",
        BY_HAND,
        declaration,
      );
    pairs.push(pair);
  }
  const guard = clangGuard(agrees ? ["cuda", "hip"] : [target], reading.requirement);
  const bare = options.dropNvcc ? bareForm(candidate, reading, others, project) : undefined;
  return (edit) => {
    for (const pair of pairs) {
      if (bare) writeBare(edit, pair, bare.isGuarded ? guard : undefined);
      else writeGuarded(edit, pair, guard);
    }
  };
}
