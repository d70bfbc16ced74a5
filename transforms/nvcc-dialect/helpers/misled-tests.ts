// With the macros of nvcc's branch, clang may get to a test of nvcc's version that takes it for CUDA 0.
import { type Branch, type Condition, type Conditional, namesIn, type Project, spell } from "../../../src/unstable.ts";
import {
  definitionsIn,
  isHiddenFromClang,
  isLogical,
  knowsClang,
  partsOf,
  withDependents,
} from "../../helpers/nvcc-tests.ts";
import { VERSION_MACROS, versionWidenings } from "./version-tests.ts";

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
  const changes = (name: string): boolean => definitionsIn(conditional, name, project).length > 0 && !staysZero(name);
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
  return withDependents(project, conditional)
    .filter((each) => each !== conditional && !knowsClang(project, each))
    .flatMap(({ branches }) => branches)
    .find(isMisled);
}
