// For clang, a function overrides only one that has the same attributes.
import { classesAround, type FunctionDeclaration, type Project } from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { markerAt } from "./markers.ts";

/** The sides that the declaration asks for, in HCC's words or HIP's, in any configuration. */
export function sidesOf({ file, start, outline }: FunctionDeclaration, project: Project): string {
  const head = withMacroBodies(file.tokensIn({ start, end: outline.signatureEnd }), project);
  const words = head.flatMap(({ text }, index) => markerAt(head, index)?.attributes ?? text);
  return words.includes("__device__") ? (words.includes("__host__") ? "both" : "device") : "host";
}

/** A function that may override this one, or be overridden by it, and that is written for other sides. */
export function unlikeOverrider(
  member: FunctionDeclaration | undefined,
  project: Project,
): FunctionDeclaration | undefined {
  if (!member?.isInClass) return undefined;
  const { declarations, includes, macros } = project;
  const mayOverride = (heir: FunctionDeclaration, base: FunctionDeclaration): boolean =>
    base.outline.words.some((word) => macros.expandingTo(["virtual"]).has(word)) &&
    classesAround(heir).at(-1)?.bases.length !== 0;
  return includes
    .inSight(declarations.functionsNamed(member.name), member.file)
    .find(
      (other) =>
        other.isInClass &&
        other.parameters.length === member.parameters.length &&
        (mayOverride(other, member) || mayOverride(member, other)) &&
        other.owners.at(-1)?.name !== member.owners.at(-1)?.name &&
        sidesOf(other, project) !== sidesOf(member, project),
    );
}
