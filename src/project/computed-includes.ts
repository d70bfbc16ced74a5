// The headers that an `#include MACRO` may name.
import type { Token } from "../syntax/model.ts";
import { type Include, includeOf } from "./includes.ts";
import type { MacroTable } from "./macros.ts";

const HEADER_NAME = /"([^"]+)"|^<([^>]+)>$/g;
/** As in `QUOTE(DIR/kernels.cuh)`. Any folder may be a macro, so only the last part counts. */
const BARE_NAME = /([\w-]+)(?:\.\w+)+/g;

/** Every name that the line's macros spell, under any `#if`. None if the build has to give it. */
export function spelledBy({ directive }: Include, macros: MacroTable): Include[] {
  const runs: (readonly Token[])[] = [directive.tokens];
  const seen = new Set<string>();
  for (const run of runs)
    for (const { text } of run) {
      if (!seen.has(text)) runs.push(...macros.definitionsOf(text).map(({ body }) => body));
      seen.add(text);
    }
  return runs.flatMap((run) => {
    const text = run.map((token) => token.text).join("");
    const whole = [...text.matchAll(HEADER_NAME)];
    if (whole.length > 0) return whole.map(([, quoted, angled]) => includeOf(directive, quoted, angled));
    return [...text.matchAll(BARE_NAME)]
      .filter(([, stem = ""]) => macros.definitionsOf(stem).length === 0)
      .map(([name]) => includeOf(directive, name));
  });
}
