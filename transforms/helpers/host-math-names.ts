import { wordSet } from "../../src/unstable.ts";

/** What nvcc declares for both sides, and clang for the device alone. */
export const HOST_MATH = wordSet("min max umin umax llmin llmax ullmin ullmax sincos");
