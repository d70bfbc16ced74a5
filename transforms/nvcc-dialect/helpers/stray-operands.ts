// `defined(__NVCC__) && VERSION < 1100` is false for clang. With only its first operand widened, it would be true.
import {
  type Branch,
  type Condition,
  type Conditional,
  mapTests,
  memo,
  namesIn,
  type Project,
  type ProjectContext,
  VERSION_MACROS,
} from "../../../src/unstable.ts";
import { conditionalsTesting, knowsClang, type Widening } from "../../helpers/nvcc-tests.ts";
import { comparesGcc, foreignTestBehind, testsIn } from "./foreign-tests.ts";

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

/** Reports the branch, and returns true, if the widenings would leave such an operand. `together` change with it. */
export function refusesByHalf(
  branch: Branch,
  widenings: readonly Pick<Widening, "part">[],
  together: readonly Conditional[],
  context: ProjectContext,
): boolean {
  if (widenings.length === 0) return false;
  const stray =
    strayOperandIn(branch, widenings, together, context.project) ?? foreignTestBehind(branch, context.project);
  if (stray)
    context.report(
      branch.directive,
      `clang lacks a macro of nvcc's here. Not changed, because ${stray.text} would then misjudge clang`,
      {
        severity: context.lostBranches.includes(branch.conditional) ? "warning" : "note",
        reason: "mixed-test",
        help: "If clang needs another branch, add a test of defined(__clang__) && defined(__CUDA__) and of CUDART_VERSION.",
      },
    );
  return stray !== undefined;
}
