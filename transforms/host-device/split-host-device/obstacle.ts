import type { Place } from "../../../src/unstable.ts";

/** Why a function is not split. */
export interface Obstacle {
  readonly reason: string;
  /** Completes "f is not split, because …". */
  readonly because: string;
  readonly help: string;
  readonly at?: Place;
}

const AS_IT_IS = "clang compiles it as it is.";

export function obstacle(reason: string, because: string, wayOut: string, at?: Place): Obstacle {
  return { reason, because, help: `${AS_IT_IS} ${wayOut}`, at };
}

export const definedAway = (stub: Place): Obstacle =>
  obstacle(
    "attribute-macro",
    "the project defines __device__ away for this compiler",
    "Add the compiler to that test.",
    stub,
  );

export const MOVE_TO_HELPER =
  "To have overloads, move the part that differs into a helper function, which will be split.";
