// nvcc's branch may lead to tests that were written for nvcc and its host compiler, and that misjudge clang.
import {
  type Branch,
  type Condition,
  type Conditional,
  mapTests,
  namesIn,
  type Project,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import {
  conditionalsTesting,
  isAboutNvccItself,
  isLogical,
  knowsClang,
  namesTested,
  partsOf,
  withDependents,
} from "../../helpers/nvcc-tests.ts";
import { cursorAt } from "../../helpers/places.ts";
import { statementAt } from "../../helpers/statements.ts";
import { hasFallback } from "./fallbacks.ts";
import { conditionalsBehind, gainedIn } from "./gained-tests.ts";
import { readsOfValues } from "./set-values.ts";

/** clang claims to be gcc 4.2, whichever gcc nvcc works with. */
const GCC_VERSION = "__GNUC__";
/** No rule gives clang a counterpart of these. */
const OF_NVCC_ALONE = [
  "__CUDA_API_VER_MAJOR__",
  "__CUDA_API_VER_MINOR__",
  "__NVCC_DIAG_PRAGMA_SUPPORT__",
  "__CUDACC_DEVICE_ATOMIC_BUILTINS__",
];

export const testsIn = (condition: Condition): Condition[] =>
  partsOf(condition, (each) => !isLogical(each)).map(({ part }) => part);

export const comparesGcc = (test: Condition, { macros }: Project): boolean =>
  /^(?:binary|call)$/.test(test.kind) && namesIn(test).some((name) => macros.expandingTo([GCC_VERSION]).has(name));

const testsOf = (branches: readonly Branch[]): Condition[] =>
  branches.flatMap(({ condition }) => (condition ? testsIn(condition) : []));

/** Every gcc and clang pass `__GNUC__ >= 4` alike. */
const namesNewerGcc = (test: Condition, project: Project): boolean =>
  comparesGcc(test, project) && (test.text.match(/\b\d+/g) ?? []).some((number) => Number(number) > 4);

/** The macros that such a test defines for other code to ask for. */
function gccSwitches(project: Project): Set<string> {
  const names = conditionalsTesting(project, project.macros.expandingTo([GCC_VERSION]))
    .filter((each) => !knowsClang(project, each) && testsOf(each.branches).some((test) => namesNewerGcc(test, project)))
    .flatMap((each) => each.file.directivesIn(each))
    .flatMap(({ name, subject, tokens }) => (name === "define" && /^\d*$/.test(tokens[1]?.text ?? "") ? subject : []));
  return new Set(names);
}

const isForeign = (test: Condition, project: Project): boolean =>
  comparesGcc(test, project) ||
  namesIn(test).some(
    (name) => project.macros.expandingTo(OF_NVCC_ALONE).has(name) || project.derive(gccSwitches).has(name),
  );

const asksForClang = (test: Condition): boolean =>
  (test.kind === "defined" || test.kind === "name") && test.name === "__clang__";

/** What clang may make of such a test, as a compiler that is older than any which a test names. */
function outcomesForClang(test: Condition): boolean[] {
  if (asksForClang(test)) return [true];
  if (!namesIn(test).every((name) => name === GCC_VERSION || OF_NVCC_ALONE.includes(name))) return [true, false];
  if (test.kind === "defined" || test.kind === "name") return [false];
  const isOrdered = test.kind === "binary" && /^[<>]=?$/.test(test.operator) && namesIn(test.right).length === 0;
  return isOrdered ? [test.operator.startsWith("<")] : [true, false];
}

/** One that clang would meet in place of code of its own, or that picks statements or numbers. */
function testInside(conditional: Conditional, project: Project): Condition | undefined {
  const hasOwnCode = hasFallback(conditional, project);
  const misjudgingIn = (inner: Conditional): Condition | undefined => {
    const tests = testsOf(inner.branches);
    const setsValues = (): boolean => readsOfValues(inner, project).length > 0;
    // Under a test for nvcc, a bare test for clang asks for the host compiler.
    if (knowsClang(project, inner))
      return namesTested(inner).length === 1 && tests.some(asksForClang) && setsValues() ? tests[0] : undefined;
    const found = tests.filter((test) => isForeign(test, project));
    if (found.length === 0 || isAboutNvccItself(inner)) return undefined;
    if (hasOwnCode) return found[0];
    const decisive = found.find((test) => !comparesGcc(test, project) || namesNewerGcc(test, project));
    return inner.file.functionAt(inner.start) || setsValues() ? decisive : undefined;
  };
  return gainedIn(conditional, project)
    .flatMap((branch) => conditionalsBehind(branch, project))
    .map(misjudgingIn)
    .find(Boolean);
}

/** One that, with nvcc's values for the `macros`, gives clang an outcome which neither compiler has today. */
function testBeside(branch: Branch, macros: ReadonlySet<string>, project: Project): Condition | undefined {
  const { condition, conditional } = branch;
  if (!condition) return undefined;
  const outcome = (compiler: "nvcc" | "cuda", foreign: Condition, truth: boolean): string | boolean => {
    const view = project.view({ compiler, side: "device" }, conditional);
    const own = (test: Condition): boolean | undefined =>
      namesIn(test).some((name) => macros.has(name)) ? view.truth(test) : undefined;
    const rest = mapTests(condition, (test) => (test === foreign ? truth : (own(test) ?? test)));
    return typeof rest === "boolean" ? rest : rest.text;
  };
  const isNew = (test: Condition, truth: boolean): boolean =>
    ![outcome("nvcc", test, !truth), outcome("cuda", test, truth)].includes(outcome("nvcc", test, truth));
  return testsIn(condition)
    .filter((test) => isForeign(test, project) || asksForClang(test))
    .find((test) => outcomesForClang(test).some((truth) => isNew(test, truth)));
}

/** A statement that reads both one of the conditional's values and gcc's version. */
function versionInCode(conditional: Conditional, project: Project): { text: string } | undefined {
  const readers = project.filesNear(conditional.file, [...project.macros.expandingTo([GCC_VERSION])]);
  return (readers.length > 0 ? readsOfValues(conditional, project, true) : [])
    .flatMap((read) => (readers.includes(read.file) && cursorAt(read)) || [])
    .flatMap(({ tokens, index }) => withMacroBodies(statementAt(tokens, index), project))
    .find(({ text }) => text === GCC_VERSION);
}

/** Such a test that would count for clang once it passes the branch's own: further down, or through a macro. */
export function foreignTestBehind({ conditional, index }: Branch, project: Project): { text: string } | undefined {
  const all = withDependents(project, conditional);
  const macros = new Set(
    all.flatMap((each) =>
      each.file.directivesIn(each).flatMap(({ name, subject }) => (name === "define" ? subject : [])),
    ),
  );
  const dependents = all.filter((each) => each !== conditional && !isAboutNvccItself(each));
  const isOwn = ({ condition }: Branch): boolean => !!condition && namesIn(condition).some((name) => macros.has(name));
  const later = [
    ...gainedIn(conditional, project).filter((each) => each.index > index),
    ...dependents.flatMap((each) => gainedIn(each, project).filter((branch) => !isOwn(branch))),
  ];
  return (
    testsOf(later).find((test) => isForeign(test, project)) ??
    [conditional, ...dependents].map((each) => testInside(each, project)).find(Boolean) ??
    dependents.flatMap(({ branches }) => branches.map((each) => testBeside(each, macros, project))).find(Boolean) ??
    versionInCode(conditional, project)
  );
}
