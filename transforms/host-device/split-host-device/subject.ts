import type { FunctionDeclaration, Project } from "../../../src/unstable.ts";
import type { Obstacle } from "./obstacle.ts";

/** What the checks for a function's kind and its uses need. Its body is checked in hazards.ts. */
export interface Subject {
  readonly definition: FunctionDeclaration;
  readonly declarations: readonly FunctionDeclaration[];
  readonly project: Project;
}

export type Trap = (subject: Subject) => Obstacle | false | undefined;
