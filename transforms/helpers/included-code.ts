import type { Directive, Place } from "../../src/unstable.ts";

/** An `#include` inside a function. The function's tokens lack that code. */
export const includeIn = (place: Place): Directive | undefined =>
  place.file.directivesIn(place).find(({ name }) => name.startsWith("include"));
