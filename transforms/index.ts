import type { Transform } from "../src/index.ts";

/** In the order in which they run: each sees what those before it wrote. */
export const transforms: readonly Transform[] = [
  // Spelling: HCC's and nvcc's dialects.
  // Conditions and declarations.
  // Attributes that follow from the whole program.
  // Overloads, which copy code and so come last.
  // Repairs of clang's errors, most specific first.
];
