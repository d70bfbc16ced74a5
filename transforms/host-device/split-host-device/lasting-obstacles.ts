// The rule looks again after its own changes. What one piece of text forbids stays forbidden while that text stands.
import type { FunctionDeclaration, Project } from "../../../src/unstable.ts";
import type { Candidate } from "./candidates.ts";
import type { Obstacle } from "./obstacle.ts";

const LASTING = /^(?:address-taken|pasted-name|line-number|specialised|special-member)$/;

/** A declaration belongs to one version of its file. */
const known = new WeakMap<FunctionDeclaration, { readonly obstacle: Obstacle; readonly macros: object }>();

export function keepIfLasting({ functions: [first] }: Candidate, obstacle: Obstacle, { macros }: Project): void {
  if (obstacle.at && LASTING.test(obstacle.reason)) known.set(first, { obstacle, macros });
}

export function lastingObstacle({ functions: [first] }: Candidate, project: Project): Obstacle | undefined {
  const { obstacle, macros } = known.get(first) ?? {};
  const file = obstacle?.at?.file;
  return file && macros === project.macros && project.file(file.path) === file ? obstacle : undefined;
}
