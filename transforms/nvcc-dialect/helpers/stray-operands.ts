// `defined(__NVCC__) && VERSION < 1100` is false for clang. With only its first operand widened, it would be true.
import {
  type Branch,
  type Condition,
  type Conditional,
  itemsIn,
  mapTests,
  memo,
  namesIn,
  type Project,
  type ProjectContext,
} from "../../../src/unstable.ts";
import {
  conditionalsTesting,
  isAboutNvccItself,
  isHiddenFromClang,
  isLogical,
  knowsClang,
  partsOf,
  type Widening,
} from "../../helpers/nvcc-tests.ts";
import { hasFallback } from "./fallbacks.ts";
import { VERSION_MACROS } from "./version-tests.ts";

/** clang claims to be gcc 4.2, whichever gcc nvcc works with. */
const GCC_VERSION = "__GNUC__";

const testsIn = (condition: Condition): Condition[] =>
  partsOf(condition, (each) => !isLogical(each)).map(({ part }) => part);

const comparesGcc = (test: Condition, { macros }: Project): boolean =>
  /^(?:binary|call)$/.test(test.kind) && namesIn(test).some((name) => macros.expandingTo([GCC_VERSION]).has(name));

/** CUDA 0 is older than any release that a test may name. */
const asksForOlder = (test: Condition): boolean =>
  test.kind === "binary" && test.operator === "<" && test.left.text === "__CUDACC_VER_MAJOR__";

/** For each macro, the tests of nvcc's version that define it and that take clang for CUDA 0. */
function versionSwitches(project: Project): Map<string, Conditional[]> {
  const switches = new Map<string, Conditional[]>();
  for (const test of conditionalsTesting(project, project.macros.expandingTo(VERSION_MACROS)))
    for (const { name, subject } of knowsClang(project, test) ? [] : test.file.directivesIn(test))
      if (name === "define") memo(switches, subject, () => []).push(test);
  return switches;
}

/** An operand that would decide the test for clang by a version which clang lacks or only pretends to have. */
function strayOperandIn(
  branch: Branch,
  widenings: readonly Pick<Widening, "part">[],
  together: readonly Conditional[],
  project: Project,
): Condition | undefined {
  const { condition, file } = branch;
  if (!condition) return undefined;
  const { macros, includes } = project;
  const readsNvccVersion = (name: string): boolean =>
    macros.expandingTo(VERSION_MACROS).has(name) ||
    includes
      .inSight(project.derive(versionSwitches).get(name) ?? [], file)
      .some((test) => !together.includes(test) && test !== branch.conditional);
  const widened = widenings.flatMap(({ part }) => testsIn(part));
  const strays = testsIn(condition).filter(
    (test) => !widened.includes(test) && (namesIn(test).some(readsNvccVersion) || comparesGcc(test, project)),
  );
  const isDecidedBy = (tests: readonly Condition[], compiler: "nvcc" | "cuda"): boolean => {
    const view = project.view({ compiler, side: "device" }, branch.conditional);
    const settled = (test: Condition): Condition | boolean =>
      view.truth(test) ?? ((compiler === "cuda" && asksForOlder(test)) || test);
    return typeof mapTests(condition, (test) => (tests.includes(test) ? settled(test) : test)) === "boolean";
  };
  // The operand does no harm if the widened ones decide alone, or if widening them changes nothing.
  return strays[0] && !isDecidedBy(widened, "nvcc") && !isDecidedBy(strays, "cuda") ? strays[0] : undefined;
}

/** A comparison of gcc's version that clang would meet for the first time, in an `#elif` or in place of its own code. */
function gccTestBehind({ conditional, file, index }: Branch, project: Project): Condition | undefined {
  const nvcc = project.view({ compiler: "nvcc", side: "device" }, conditional);
  const gained = conditional.branches.filter((each) => isHiddenFromClang(project, each) && nvcc.takes(each) !== false);
  const nested = (hasFallback(conditional, project) ? gained : [])
    .flatMap((each) => itemsIn(file.conditionals.items, each))
    .filter((each) => each !== conditional && !knowsClang(project, each) && !isAboutNvccItself(each))
    .flatMap(({ branches }) => branches);
  return [...gained.filter((each) => each.index > index), ...nested]
    .flatMap(({ condition }) => (condition ? testsIn(condition) : []))
    .find((test) => comparesGcc(test, project));
}

/** Reports the branch, and returns true, if the widenings would leave such an operand. `together` change with it. */
export function refusesByHalf(
  branch: Branch,
  widenings: readonly Pick<Widening, "part">[],
  together: readonly Conditional[],
  context: ProjectContext,
): boolean {
  if (widenings.length === 0) return false;
  const stray = strayOperandIn(branch, widenings, together, context.project) ?? gccTestBehind(branch, context.project);
  if (stray)
    context.report(
      branch.directive,
      `clang lacks a macro of nvcc's here. Not changed, because ${stray.text} would then misjudge clang's version`,
      {
        severity: context.lostBranches.includes(branch.conditional) ? "warning" : "note",
        reason: "mixed-test",
        help: "If clang needs another branch, add a test of defined(__clang__) && defined(__CUDA__) and of CUDART_VERSION.",
      },
    );
  return stray !== undefined;
}
