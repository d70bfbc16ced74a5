import type { FindingDetails, Step } from "../../../src/unstable.ts";

/** A chain of calls as a finding's related places. */
export const relatedSteps = (chain: readonly Step[]): NonNullable<FindingDetails["related"]> =>
  chain.map(({ at, message }) => ({ at, message }));
