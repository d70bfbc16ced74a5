import { memo } from "../memo.ts";
import { contains, lastStartingBy } from "../text/span.ts";
import type { Place, SourceFile } from "./model.ts";
import type { ClassOutline } from "./outline-types.ts";

interface Nested {
  readonly start: number;
  readonly own: ClassOutline;
  readonly outer: Nested | undefined;
}

const nestings = new WeakMap<SourceFile, readonly Nested[]>();

function nestingOf({ outline }: SourceFile): Nested[] {
  const all: Nested[] = [];
  for (const own of outline.classes.toSorted((a, b) => a.start - b.start)) {
    let outer = all.at(-1);
    while (outer && !contains(outer.own, own)) outer = outer.outer;
    all.push({ start: own.start, own, outer });
  }
  return all;
}

/** The classes whose head or body holds the place, outermost first. A generated file may have thousands of others. */
export function classesAround(place: Place): ClassOutline[] {
  const all = memo(nestings, place.file, () => nestingOf(place.file));
  const found: ClassOutline[] = [];
  for (let each = all[lastStartingBy(all, place.start)]; each; each = each.outer)
    if (contains(each.own, place)) found.unshift(each.own);
  return found;
}
