// Where sending clang down nvcc's branch would break a program that clang builds as it is.
import { basename } from "node:path";
import {
  anyWordOf,
  type Branch,
  type Conditional,
  codeOf,
  contains,
  type Directive,
  enclosingBranches,
  itemsIn,
  type Place,
  type Project,
  type ProjectContext,
  type SourceFile,
  sideOfBuiltin,
  type Token,
} from "../../../src/unstable.ts";
import { isLeftOut } from "../../helpers/built-files.ts";
import { HOST_MATH } from "../../helpers/host-math-names.ts";
import {
  hasError,
  hasLastingPragmaIn,
  isHiddenFromClang,
  namesTested,
  withDependents,
  wordsIn,
} from "../../helpers/nvcc-tests.ts";
import { gpuUnitsOf, isReadByPlainSource } from "../../helpers/readers.ts";
import { compilingTests, hasFallback, type PlaceTest, untriedCodeIn } from "./fallbacks.ts";
import { strandedCalls } from "./host-callers.ts";
import { hostMentionUnder, uncalledCodeUnder } from "./host-code.ts";
import { isExpandedUntried, isSwitch } from "./joint-switches.ts";
import { hostReadUnder } from "./marked-code.ts";
import { nvidiaCodeIn } from "./nvidia-code.ts";
import { earlyAttributeIn } from "./runtime-attributes.ts";
import { sharedHostCodeIn, sharedValueOf } from "./shared-code.ts";
import { plainRivalOf, sharedUseOf } from "./shared-types.ts";
import { silentDifferenceIn } from "./silent-differences.ts";

type Context = Pick<ProjectContext, "project" | "options">;

interface Obstacle {
  readonly at: Place;
  readonly reason: string;
  readonly because: string;
  readonly help: string;
  /** Whether it would go if the compilers checked the change. */
  readonly wantsBuild?: boolean;
}

const withBuild = (gain: string): Pick<Obstacle, "help" | "wantsBuild"> => ({
  help: `Run again with -p or --build, ${gain}.`,
  wantsBuild: true,
});

const LET_CLANG_TRY = withBuild("so that clang tries it");
const WIDEN_BY_HAND = {
  help: "Add || (defined(__clang__) && defined(__CUDA__)) to the test, and run again with a build that compiles that use.",
};

const SUPPLIES_MATH = /\busing\s+(?:namespace\s+(?:::)?std\b|(?:::)?std\s*::\s*m)/g;

/** With -p, `host-math` supplies the function, except to a template that the build does not instantiate. */
function hostMathIn(conditional: Conditional, { project, options }: Context): Obstacle | undefined {
  if (project.target !== "cuda" || (options.isGuided && !hasFallback(conditional, project))) return undefined;
  const { file, branches } = conditional;
  const hidden = branches.filter((branch) => isHiddenFromClang(project, branch));
  const lost = branches.filter((branch) => !hidden.includes(branch));
  const isLost = (place: Place): boolean => lost.some((branch) => place.file === file && contains(branch, place));
  const keepsStd = (reader: SourceFile): boolean =>
    [...reader.code.matchAll(SUPPLIES_MATH)].some(({ index }) => !isLost(reader.place({ start: index, end: index })));
  const isLacking = (token: Token, index: number, tokens: readonly Token[]): boolean => {
    if (!HOST_MATH.has(token.text) || tokens[index + 1]?.text !== "(" || isLost(token)) return false;
    const caller = token.file.functionAt(token.start);
    const own = [...project.declarations.functionsNamed(token.text), ...project.macros.definitionsOf(token.text)];
    return (
      !/^(?:::|\.|->)$/.test(tokens[index - 1]?.text ?? "") &&
      caller !== undefined &&
      (!options.isGuided || caller.templateParameters.length > 0) &&
      /^(?:unmarked|host)$/.test(project.spaces.of(caller).space) &&
      project.includes.inSight(own, token.file).every(isLost) &&
      !keepsStd(token.file)
    );
  };
  const suppliesMath = (branch: Branch): boolean =>
    codeOf(branch).search(SUPPLIES_MATH) >= 0 ||
    [
      ...itemsIn(file.functions.items, branch).map(({ name }) => name),
      ...file.directivesIn(branch).map(({ subject }) => subject),
    ].some((name) => HOST_MATH.has(name));
  // Any host code of the units may rely on what clang's present branch declares.
  const runs = lost.some(suppliesMath)
    ? [...project.includes.includersOf(file)].map((path) => project.file(path)?.tokens ?? [])
    : hidden.map((branch) => file.tokensIn(branch));
  const [call] = keepsStd(file) ? [] : runs.flatMap((tokens) => tokens.filter(isLacking));
  return (
    call && {
      at: call,
      reason: "host-math",
      because: `host code calls ${call.text}, which clang would then lack`,
      ...(options.isGuided ? WIDEN_BY_HAND : withBuild("which also supplies the function")),
    }
  );
}

/** The intrinsics of which clang has no overload at all. */
const NVCC_INTRINSIC = /^__(?:ld(?:ca|lu)|st(?:wb|cg|cs)|tanhf|prof_trigger|nv_atomic_\w+)$/;
const NVCC_VERSION = /^__CUDACC_VER_(?:MAJOR|MINOR|BUILD)__$/;
/** Attributes, and what the toolkit's own headers define for both compilers. */
const ALSO_FOR_CLANG = /__$|^__(?:asm|attribute|declspec|pragma|h2?[a-z]{2,6}2?(?:_\w+)?)$|half|bfloat|[a-z]2[a-z]/;

/** A call of an intrinsic that clang is not known to have. */
const isUnprovenCall = ({ text, file, end }: Token): boolean =>
  text.startsWith("__") &&
  /^\s*\(/.test(file.code.slice(end, end + 8)) &&
  !sideOfBuiltin(text) &&
  !ALSO_FOR_CLANG.test(text);

/** Whether a switch of the project's decides on the branch, so that the build may have left it out. */
const isOptional = ({ conditional }: Branch, project: Project): boolean =>
  namesTested(conditional).some((name) => isSwitch(name, project));

/** With -p, other rules supply the name, or clang's error takes the change back, if the build gets to the name. */
function nvccNameIn(conditional: Conditional, { project, options }: Context): Obstacle | undefined {
  if (project.target !== "cuda") return undefined;
  const isReadAsCode = ({ file, subject }: Directive): boolean => {
    const names = project.macros.expandingTo([subject]);
    return [...project.includes.includersOf(file)].some((path) => {
      const user = project.file(path);
      return user && anyWordOf(names).test(user.text) && user.tokens.some(({ text }) => names.has(text));
    });
  };
  // Code of clang's own may work as it is, and is given up only for what clang is known to have.
  const mayWork = hasFallback(conditional, project);
  if (options.isGuided && !mayWork) return undefined;
  const isLacking = (word: Token, branch: Branch): boolean => {
    const { text, file, start } = word;
    // In a directive, the version may be for an #if, where clang reads it as 0.
    const line = file.directiveAt(start);
    const isValue = NVCC_VERSION.test(text) && (!line || (line.name === "define" && isReadAsCode(line)));
    if (!NVCC_INTRINSIC.test(text) && !isValue && !(mayWork && isUnprovenCall(word))) return false;
    const inner = enclosingBranches(file.branchAt(start)).filter((each) => each !== branch && contains(branch, each));
    if (options.isGuided && !inner.some((each) => isOptional(each, project)) && !isExpandedUntried(word, project))
      return false;
    const own = [...project.declarations.functionsNamed(text), ...project.macros.definitionsOf(text)];
    return (
      !inner.some((each) => namesTested(each.conditional).some((name) => /^__(?:CUDACC_VER|NVCC|clang)/.test(name))) &&
      project.includes.inSight(own, file).every((each) => each.file === file && contains(conditional, each))
    );
  };
  const name = conditional.branches
    .filter((branch) => isHiddenFromClang(project, branch))
    .flatMap((branch) => wordsIn(branch).filter((word) => isLacking(word, branch)))[0];
  const wayOut = options.isGuided ? WIDEN_BY_HAND : withBuild("which also gives clang what it lacks");
  const because = `nvcc's branch uses ${name?.text}, which clang may lack`;
  return name && { at: name, reason: "nvcc-name", because, ...wayOut };
}

/** clang compiles such code, so no check would show that it has given up right code for wrong. */
function differenceIn(conditional: Conditional, mayCompile: PlaceTest, { project }: Context): Obstacle | undefined {
  if (!hasFallback(conditional, project)) return undefined;
  return conditional.branches
    .filter((branch) => isHiddenFromClang(project, branch))
    .flatMap((branch) => silentDifferenceIn(branch, mayCompile, project) ?? [])[0];
}

/** With -p, clang's error takes the change back. */
function untriedIn(
  conditional: Conditional,
  mayCompile: PlaceTest,
  { project, options }: Context,
): Obstacle | undefined {
  const at = options.isGuided ? undefined : untriedCodeIn(conditional, project, mayCompile);
  if (!at) return undefined;
  const [reason, because] = hasFallback(conditional, project)
    ? ["working-fallback", "clang has code of its own that may work, and may refuse nvcc's"]
    : ["untried-code", "clang may compile the unit as it is, and may refuse nvcc's code"];
  return { at, reason, because, ...LET_CLANG_TRY };
}

/** With -p, other rules mend the function, or clang's error takes the change back. */
function hostCodeIn(
  conditional: Conditional,
  mayCompile: PlaceTest,
  { project, options }: Context,
): Obstacle | undefined {
  if (options.isGuided) return undefined;
  const uncalled = uncalledCodeUnder(conditional, project, mayCompile);
  if (uncalled) {
    const because = "some unit is not seen to need the macro, and clang may refuse a function with it";
    return { at: uncalled, reason: "host-code", because, ...LET_CLANG_TRY };
  }
  const at = hostMentionUnder(conditional, project, mayCompile);
  const because = "host code may use a function that clang would then have on the device alone";
  return at && { at, reason: "host-caller", because, ...LET_CLANG_TRY };
}

/** nvcc leaves a constant's values on the host too, and clang does not. */
function hostReadIn(conditional: Conditional, { project }: Context): Obstacle | undefined {
  const at = hostReadUnder(conditional, project);
  const because = "host code reads a variable that clang would then have on the device alone";
  const help = "Give the host a copy of its own, or define the macro as an attribute only under #ifdef __CUDA_ARCH__.";
  return at && { at, reason: "host-read", because, help };
}

/** nvcc defines its macros for a `.cpp` file too, where clang would stay in the other branch. */
function sharedTypeIn(conditional: Conditional, { project }: Context): Obstacle | undefined {
  const use = isReadByPlainSource(conditional.file, project) === true ? sharedUseOf(conditional, project) : undefined;
  const rival = plainRivalOf(conditional, project);
  const help =
    "If nvcc compiles the plain sources too, test a macro that your build sets for all of them. If not, add clang to this test.";
  if (rival) {
    const because = `a plain source would go on taking its own branch for ${rival.name}`;
    return { at: rival.namePlace, reason: "shared-definition", because, help };
  }
  const because = `a plain source that shares a declaration would then have another ${use?.name}`;
  return use && { at: use.at, reason: "shared-type", because, help };
}

function sharedCodeIn(conditional: Conditional, context: Context): Obstacle | undefined {
  const at = sharedHostCodeIn(conditional, context)?.namePlace ?? sharedValueOf(conditional, context);
  return (
    at && {
      at,
      reason: "shared-code",
      because: `a plain source that nvcc compiles would then have another ${codeOf(at)} than the GPU's units`,
      help: "Test a macro that your build sets for all the sources that nvcc compiles.",
    }
  );
}

/** Only CUDA's units would pack the classes below. For HIP, the test that ends the packing would not follow. */
function packingIn(conditional: Conditional, { project }: Context): Obstacle | undefined {
  const isHip = project.target === "hip";
  if (!hasLastingPragmaIn(conditional, isHip ? undefined : /^pack$/)) return undefined;
  if (!isHip && isReadByPlainSource(conditional.file, project) !== true) return undefined;
  return {
    at: conditional,
    reason: "lasting-pragma",
    because: "its pragma would hold for only a part of clang's program",
    help: "Add clang to this test and to the one that takes the pragma back, or let every compiler read both pragmas.",
  };
}

function otherGpuIn(conditional: Conditional, { project }: Context): Obstacle | undefined {
  const at = project.target === "hip" ? nvidiaCodeIn(conditional, project) : undefined;
  const help = "If nvcc's branch suits AMD's GPUs too, add || defined(__HIP__) to the test.";
  return at && { at, reason: "nvidia-code", because: "the branches may be for different GPUs", help };
}

function runtimeHeaderIn(conditional: Conditional, { project }: Context): Obstacle | undefined {
  const isForAmd = project.target === "hip" && !nvidiaCodeIn(conditional, project);
  const at = isForAmd ? earlyAttributeIn(conditional, project) : undefined;
  const because = `${at?.text} would need HIP's runtime header, which may not be included by then`;
  const help = "Include <hip/hip_runtime.h> under #ifdef __HIP__ above this test, and migrate again.";
  return at && { at, reason: "runtime-header", because, help };
}

/** Whether clang meets the `#error` of `stop` wherever it reads the conditional. With -p, clang checks the rest. */
function isStoppedBy(stop: Branch, conditional: Conditional, { project, options }: Context): boolean {
  if (options.isGuided) return true;
  const { includes, target } = project;
  const readers = includes.includersOf(stop.file);
  const units = gpuUnitsOf(conditional.file, project);
  const errors = stop.file.directivesIn(stop).filter(({ name }) => name === "error");
  const isMet = (side: "device" | "host"): boolean =>
    (errors[0] ? errors : [stop]).some(
      (each) => project.view({ compiler: target, side }, conditional).sees(each) === true,
    );
  return (isMet("device") || isMet("host")) && units.every((path) => readers.has(path));
}

/** With -p, clang's error takes the change back. */
function hostCallersOf(widened: readonly Conditional[], context: Context): (Obstacle & { file: SourceFile })[] {
  if (widened.length === 0) return [];
  const changing = widened.filter((each) => !otherGpuIn(each, context));
  return strandedCalls(changing, context.project).map((at) => ({
    file: at.file,
    at,
    reason: "host-caller",
    because: `clang would go on taking a branch that calls ${at.text} on the host`,
    help: "Add clang to this test and to the one around that call, or run again with -p.",
    wantsBuild: true,
  }));
}

/** Returns a function that reports a conditional, and returns true, if one that must change with it has an obstacle. */
export function wideningGuard(
  candidates: readonly Conditional[],
  context: ProjectContext,
): (each: Conditional) => boolean {
  const { project } = context;
  const stops = candidates.flatMap(({ branches }) =>
    branches.filter((branch) => hasError(branch) && !isHiddenFromClang(project, branch)),
  );
  const byText = { project, options: { ...context.options, isGuided: false } };
  // No compiler need get to a file that the build leaves out, so its text must prove the change.
  const contextOf = ({ file }: Conditional): Context => (isLeftOut(file, context) ? byText : context);
  // What clang refuses already cannot be broken.
  const working = candidates.filter(
    (each) => !project.includes.inSight(stops, each.file).some((stop) => isStoppedBy(stop, each, contextOf(each))),
  );
  const mayCompileNear = compilingTests(candidates, project);
  const obstacles = working.flatMap((candidate) => {
    const { file } = candidate;
    const mayCompile = mayCompileNear(file);
    const dependents = withDependents(project, candidate);
    const certain = dependents
      .map(
        (each) =>
          hostMathIn(each, contextOf(each)) ??
          nvccNameIn(each, contextOf(each)) ??
          differenceIn(each, mayCompile, context) ??
          sharedTypeIn(each, context) ??
          sharedCodeIn(each, context) ??
          packingIn(each, context) ??
          hostReadIn(each, context) ??
          runtimeHeaderIn(each, context),
      )
      .find(Boolean);
    const obstacle =
      certain ??
      dependents
        .map((each) => untriedIn(each, mayCompile, contextOf(each)) ?? hostCodeIn(each, mayCompile, contextOf(each)))
        .find(Boolean);
    return obstacle ? [{ file, ...obstacle }] : [];
  });
  obstacles.push(
    ...hostCallersOf(
      working.filter((each) => !contextOf(each).options.isGuided),
      byText,
    ),
  );
  return (conditional) => {
    const [first] = conditional.branches;
    const obstacle = otherGpuIn(conditional, context) ?? project.includes.inSight(obstacles, conditional.file)[0];
    if (!obstacle || !first) return false;
    const { at, because, reason } = obstacle;
    const wantsBuild = context.options.isGuided && obstacle.wantsBuild;
    const help = wantsBuild ? `Run again with a build that compiles ${basename(at.file.path)}.` : obstacle.help;
    const message = `clang takes another branch here than nvcc. Not changed, because ${because}`;
    // It keeps nothing that the build compiles from working.
    const severity = wantsBuild && isLeftOut(conditional.file, context) ? "note" : undefined;
    context.report(first.directive, message, { severity, reason, help, related: [{ at, message: because }] });
    return true;
  };
}
