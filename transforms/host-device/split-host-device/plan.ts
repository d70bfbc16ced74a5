import type { EditBuilder, FunctionDeclaration, Project, ProjectContext } from "../../../src/unstable.ts";
import { deviceStubFor } from "../../helpers/keyword-macros.ts";
import { restoreTests } from "../helpers/widened-tests.ts";
import type { Candidate } from "./candidates.ts";
import { clangGuard, type Language, otherLanguage } from "./guard.ts";
import { unfitArgument } from "./hazards.ts";
import { definedAway, MOVE_TO_HELPER, type Obstacle, obstacle } from "./obstacle.ts";
import { BY_HAND, otherDeclarations } from "./other-declarations.ts";
import { overloadText, type Reading, readingOf, SIDES, sideHead } from "./overloads.ts";
import { Specialisation } from "./specialise.ts";
import { textObstacle, uncheckedCalls, unparsedBody } from "./text-obstacles.ts";
import { type Pair, writeBare, writeGuarded } from "./write-pair.ts";

export type Plan = (edit: EditBuilder) => void;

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

function unfitArgumentOf({ functions }: Candidate, reading: Reading, project: Project): Obstacle | undefined {
  return SIDES.flatMap((side) =>
    functions
      .filter(({ file, outline }) => reading[side].keeps(file.branchAt(outline.nameStart)))
      .map((each) => unfitArgument(each, side, project)),
  ).find(Boolean);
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
  const stub = deviceStubFor(options.target as Language, candidate.extent.file, project);
  if (stub) return definedAway(stub);
  const reading = readingOf(candidate, options.target as Language, project);
  if (
    !reading &&
    candidate.functions.some((each) => !project.spaces.of(each).isCertain && project.spaces.of(each).isActive)
  )
    return obstacle(
      "attribute-macro",
      "no one configuration makes it __host__ __device__ in both of clang's passes",
      MOVE_TO_HELPER,
    );
  if (!reading || reading.host.text([]) === reading.device.text([])) return undefined;
  return textObstacle(candidate, project) ?? reading;
}

export function planSplit(
  candidate: Candidate,
  reading: Reading,
  { project, options }: ProjectContext,
  /** clang will judge the calls of the overloads. */
  trustsCalls = false,
): Plan | Obstacle {
  const unchecked = trustsCalls ? undefined : uncheckedCalls(candidate);
  if (unchecked) return unchecked;
  const target = options.target as Language;
  const others = otherDeclarations(candidate, project);
  if (!Array.isArray(others)) return others;
  // Parsing costs most, so the reasons that do not depend on the body come first.
  const unparsed = unparsedBody(candidate);
  if (unparsed) return unparsed;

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
      { project, trustsCalls },
    ),
  ) as [string | Obstacle, string | Obstacle];
  if (typeof host !== "string") return host;
  if (typeof device !== "string") return device;
  // This follows the template's users through the project, and so comes last.
  const unfit = trustsCalls ? undefined : unfitArgumentOf(candidate, reading, project);
  if (unfit) return unfit;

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
    // Under a requirement, HIP may still read the original.
    if (!bare && reading.requirement === true) restoreTests(edit, candidate.extent, options);
  };
}
