// The headers that an `#include MACRO` may name.
import type { Token } from "../syntax/model.ts";
import { looksLikeMacro } from "../text/keywords.ts";
import { headerNames } from "./header-names.ts";
import { type Include, includeOf } from "./includes.ts";
import type { MacroParts } from "./macro-definition.ts";
import type { MacroTable } from "./macros.ts";

const HEADER_NAME = /"([^"]+)"|^<([^>]+)>$/g;
/** As in `QUOTE(DIR/kernels.cuh)`. Any folder may be a macro, so only the last part counts. */
const BARE_NAME = /([\w-]+)(?:\.\w+)+/g;

/** The names that stand whole in the line or in its macros. They need no macro that quotes them to be in sight. */
function writtenNames({ directive }: Include, macros: MacroTable): Include[] {
  const runs: MacroParts[] = [{ parameters: [], body: directive.tokens }];
  const seen = new Set<string>();
  for (const { body } of runs)
    for (const { text } of body) {
      if (!seen.has(text)) runs.push(...macros.definitionsOf(text).map((each) => each.read()));
      seen.add(text);
    }
  return runs.flatMap(({ parameters = [], body }) => {
    const text = textsOf(body).join("");
    const whole = [...text.matchAll(HEADER_NAME)];
    if (whole.length > 0) return whole.map(([, quoted, angled]) => includeOf(directive, quoted, angled));
    return [...text.matchAll(BARE_NAME)]
      .filter(([, stem = ""]) => macros.definitionsOf(stem).length === 0 && !parameters.includes(stem))
      .map(([name]) => includeOf(directive, name));
  });
}

/** The names that the macros put together, as in `QUOTE(JOIN(kernels_, ARCH).cuh)`. */
function composedNames({ directive }: Include, macros: MacroTable): Include[] {
  return headerNames(textsOf(directive.tokens), macros).flatMap((text) =>
    [...text.matchAll(HEADER_NAME)].flatMap(([, quoted, angled]) => {
      const include = includeOf(directive, quoted, angled);
      const parts = include.name.split("/");
      // A macro that is left is the build's.
      const name = parts.slice(parts.findLastIndex((part) => looksLikeMacro(part.split(".")[0] ?? "")) + 1).join("/");
      return name ? { ...include, name } : [];
    }),
  );
}

const textsOf = (tokens: readonly Token[]): string[] => tokens.map(({ text }) => text);

/** Every name that the line's macros spell, under any `#if`. None if the build has to give it. */
export function spelledBy(include: Include, macros: MacroTable): Include[] {
  const all = [...composedNames(include, macros), ...writtenNames(include, macros)];
  return [...new Map(all.map((each) => [`${each.isQuoted} ${each.name}`, each])).values()];
}
