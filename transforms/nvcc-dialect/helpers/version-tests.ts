// Tests of nvcc's version, in terms of the toolkit's.
import {
  type Branch,
  type Condition,
  type Conditional,
  namesIn,
  type Project,
  parseCondition,
  spell,
  VERSION_MACROS,
} from "../../../src/unstable.ts";
import { partsOf, type Widening } from "../../helpers/nvcc-tests.ts";
import { CLANG_ONLY } from "../../helpers/pass-conditions.ts";

/** nvcc's macros in terms of one that clang's headers define. Not `CUDA_VERSION`: builds set that to what no #if can hold. */
const IN_CUDART_VERSION: Readonly<Record<string, string>> = {
  __CUDACC_VER_MAJOR__: "(CUDART_VERSION / 1000)",
  __CUDACC_VER_MINOR__: "(CUDART_VERSION % 1000 / 10)",
  __CUDACC_VER__: "(CUDART_VERSION / 1000 * 10000 + CUDART_VERSION % 1000 * 10)",
  __CUDACC_VER_BUILD__: "0",
  __NVCC__: "1",
};
/** 7.0, the oldest toolkit that clang supports, to 20.9. */
const VERSIONS = Array.from({ length: 140 }, (_, step) => (7 + Math.floor(step / 10)) * 1000 + (step % 10) * 10);

/** nvcc's version macros and the project's own names for them, each in terms of `CUDART_VERSION`. */
export const versionSpellings = (project: Project): Map<string, string> => spellingsFrom(IN_CUDART_VERSION, project);

/** The same for a late build of each release. 99 is the most that fits a version of the form 120999. */
const lateSpellings = (project: Project): Map<string, string> =>
  spellingsFrom({ ...IN_CUDART_VERSION, __CUDACC_VER_BUILD__: "99" }, project);

/** The conditional's macros that hold nvcc's version, which clang reads as 0 in any branch. */
export function versionsDefinedIn(conditional: Conditional, { macros }: Project): string[] {
  const versions = macros.expandingTo(VERSION_MACROS);
  return conditional.file
    .directivesIn(conditional)
    .flatMap(({ name, subject }) => (name === "define" && versions.has(subject) ? subject : []));
}

function spellingsFrom(builtIn: Readonly<Record<string, string>>, { macros }: Project): Map<string, string> {
  const spellings = new Map(Object.entries(builtIn));
  for (const name of macros.expandingTo(VERSION_MACROS)) {
    const [only, another] = macros.definitionsOf(name);
    if (!only || another || only.read().parameters || only.directive.branch?.conditional.isIncludeGuard === false)
      continue;
    if (only.body.every(({ kind, text }) => kind !== "word" || spellings.has(text)))
      spellings.set(
        name,
        spell(only.body).replace(/\b__\w+|\b[A-Za-z]\w*/g, (word) => spellings.get(word) ?? word),
      );
  }
  return spellings;
}

const translate = ({ text }: Condition, spellings: ReadonlyMap<string, string>): string =>
  text
    .replace(/defined\s*(?:\(\s*\w+\s*\)|\w+)/g, "1")
    .replace(/\b[A-Za-z_]\w*/g, (word) => spellings.get(word) ?? word)
    .replace(/^(?:1\s*&&\s*)+/, "");

/** The largest parts of the branch's condition that test nothing but nvcc's version. */
function versionTestsOf(project: Project, { condition }: Branch): ReturnType<typeof partsOf> {
  const spellings = project.derive(versionSpellings);
  const isVersionTest = (part: Condition): boolean =>
    namesIn(part).every((name) => spellings.has(name)) && namesIn(part).length > 0;
  if (!condition || !namesIn(condition).some((name) => name !== "__NVCC__" && spellings.has(name))) return [];
  return partsOf(condition, isVersionTest);
}

/** Whether nvcc's build number, which clang cannot know, decides the test in more than the one release at a threshold. */
export function turnsOnBuild(project: Project, branch: Branch): boolean {
  return versionTestsOf(project, branch).some(({ part }) => {
    const [early = "", late = ""] = [versionSpellings, lateSpellings].map((each) =>
      translate(part, project.derive(each)),
    );
    if (early === late) return false;
    const view = project.view({ compiler: "cuda", side: "device" }, branch);
    const truthOf = (test: string, version: number): unknown =>
      view.truth(parseCondition(test.replaceAll("CUDART_VERSION", `${version}`)));
    return VERSIONS.filter((version) => truthOf(early, version) !== truthOf(late, version)).length > 1;
  });
}

/** What gives clang the answer that nvcc of the same toolkit gets, unless it gets that already. */
function wideningOf(project: Project, branch: Branch, part: Condition, operator: string): Widening[] {
  const view = project.view({ compiler: "cuda", side: "device" }, branch);
  const translated = translate(part, project.derive(versionSpellings));
  const truthAt = (version: number): unknown =>
    view.truth(parseCondition(translated.replaceAll("CUDART_VERSION", `${version}`)));
  const now = view.truth(part) ?? truthAt(0);
  const differs = VERSIONS.map((version) => truthAt(version) === !now);
  const first = differs.indexOf(true);
  if (first < 0) return [];
  const isThreshold = differs.slice(first).every(Boolean);
  const test = isThreshold ? `CUDART_VERSION >= ${VERSIONS[first]}` : `${now ? "!" : ""}(${translated})`;
  return [{ part, operator, joint: now ? "&&" : "||", test: `${now ? "!" : ""}(${CLANG_ONLY.cuda} && ${test})` }];
}

export function versionWidenings(project: Project, branch: Branch): Widening[] {
  // With one branch left as it is, clang would fall into a later one that nvcc does not take.
  if (branch.conditional.branches.some((each) => turnsOnBuild(project, each))) return [];
  return versionTestsOf(project, branch).flatMap(({ part, operator }) => wideningOf(project, branch, part, operator));
}
