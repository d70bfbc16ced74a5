// A macro that passes nvcc's version on is 0 for clang, in whichever branch clang reads its definition.
import {
  type Branch,
  type Conditional,
  namesIn,
  type Project,
  type ProjectContext,
  VERSION_MACROS,
} from "../../../src/unstable.ts";
import { isAboutNvccItself, isLogical, namesTested, partsOf } from "../../helpers/nvcc-tests.ts";
import { CLANG_ONLY } from "../../helpers/pass-conditions.ts";
import { versionsDefinedIn, versionWidenings } from "./version-tests.ts";

/** The lost conditionals that test a version which another lost one defines, each with that one. */
export function versionFollowers(lost: readonly Conditional[], project: Project): Map<Conditional, Conditional> {
  const sources = new Map<string, Conditional>();
  for (const each of lost)
    for (const version of versionsDefinedIn(each, project))
      for (const reader of project.macros.expandingTo([version])) sources.set(reader, each);
  return new Map(
    lost.flatMap((each) => {
      const source = namesTested(each).flatMap((name) => sources.get(name) ?? [])[0];
      const canWiden = each.branches.some((branch) => versionWidenings(project, branch).length > 0);
      return source && source !== each && !canWiden ? [[each, source] as const] : [];
    }),
  );
}

export function reportZeroVersion(follower: Conditional, source: Conditional, context: ProjectContext): void {
  const versions = context.project.macros.expandingTo(VERSION_MACROS);
  const comparing = follower.branches.find(
    ({ condition }) =>
      condition &&
      partsOf(condition, (part) => !isLogical(part)).some(
        ({ part }) => part.kind !== "defined" && namesIn(part).some((name) => versions.has(name)),
      ),
  );
  if (!comparing || !context.canEdit(follower.file) || isAboutNvccItself(follower)) return;
  context.report(comparing.directive, "clang reads nvcc's version as 0, and so takes another branch here", {
    reason: "zero-version",
    help: `If the test is about the toolkit, define the version from CUDART_VERSION under ${CLANG_ONLY.cuda}.`,
    related: [{ at: (source.branches[0] as Branch).directive, message: "the version is defined under this test" }],
  });
}
