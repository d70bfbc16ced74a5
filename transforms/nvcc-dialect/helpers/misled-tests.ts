// With the macros of nvcc's branch, clang may get to a test of nvcc's version that takes it for CUDA 0.
import {
  type Branch,
  type Condition,
  type Conditional,
  namesIn,
  type Place,
  type Project,
  type Reporter,
  spell,
  VERSION_MACROS,
} from "../../../src/unstable.ts";
import {
  conditionalsTesting,
  definitionsIn,
  isHiddenFromClang,
  isLogical,
  knowsClang,
  partsOf,
  withDependents,
} from "../../helpers/nvcc-tests.ts";
import { CLANG_ONLY } from "../../helpers/pass-conditions.ts";
import { versionWidenings } from "./version-tests.ts";

const asksForOlder = (test: Condition): boolean => test.kind === "binary" && /^<=?$/.test(test.operator);

/** A test of one of the conditional's macros that would then depend on the version, and that no widening can mend. */
export function testMisledBy(conditional: Conditional, project: Project): Branch | undefined {
  const { macros } = project;
  const versions = macros.expandingTo(VERSION_MACROS);
  // A version that is 0 for other compilers is 0 for clang in nvcc's branch too.
  const staysZero = (name: string): boolean =>
    versions.has(name) &&
    definitionsIn(conditional, name, project).some(
      ({ body, directive }) => spell(body) === "0" && !isHiddenFromClang(project, directive.branch as Branch),
    );
  const defined = conditional.file
    .directivesIn(conditional)
    .flatMap(({ name, subject }) => (name === "define" && !staysZero(subject) ? subject : []));
  // A test may read the new version through other macros, as in `AT_LEAST(11)`.
  const readers = macros.expandingTo(defined.filter((name) => versions.has(name)));
  const changes = (name: string): boolean => defined.includes(name) || readers.has(name);
  const tests = conditionalsTesting(project, readers).filter(({ file }) =>
    project.includes.shareAUnit(file, conditional.file),
  );
  const isMisled = (branch: Branch): boolean => {
    const { condition } = branch;
    const names = condition ? namesIn(condition) : [];
    if (!condition || !names.some((name) => versions.has(name)) || !names.some(changes)) return false;
    const mended = versionWidenings(project, branch).map(({ part }) => part);
    return partsOf(condition, (part) => mended.includes(part) || !isLogical(part)).some(
      ({ part }) =>
        !mended.includes(part) &&
        part.kind !== "defined" &&
        namesIn(part).some((name) => versions.has(name) && (changes(name) || asksForOlder(part))),
    );
  };
  return [...withDependents(project, conditional), ...tests]
    .filter((each) => each !== conditional && !knowsClang(project, each))
    .flatMap(({ branches }) => branches)
    .find(isMisled);
}

export function reportMisled(at: Place, misled: Branch, { report }: Reporter, severity?: "note"): void {
  report(
    at,
    "clang lacks a macro of nvcc's, and so takes another branch here. Not changed, because a test of its macro would then take clang for CUDA 0",
    {
      severity,
      reason: "mixed-test",
      help: `Add || (${CLANG_ONLY.cuda}) to this test, and give clang a test of CUDART_VERSION in the other.`,
      related: [{ at: misled.directive, message: "this depends on nvcc's version" }],
    },
  );
}
