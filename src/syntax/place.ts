import type { SourceFile } from "./source-file.ts";

/** Offsets into a text that holds one character per byte; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A span that knows its file. Tokens, nodes, functions, lambdas and directives are all places. */
export interface Place extends Span {
  readonly file: SourceFile;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function overlaps(first: Span, second: Span): boolean {
  return first.start < second.end && second.start < first.end;
}

export const endOf = (file: SourceFile): Place => file.place({ start: file.text.length, end: file.text.length });

/** The text with blanks in place of comments. */
export const codeOf = (place: Place): string => place.file.codeIn(place);

export function textOf(place: Place): string {
  return place.file.text.slice(place.start, place.end);
}

/** The index of the last item that starts at or before `offset`, or -1. Items are sorted by start, or are starts. */
export function lastStartingBy(items: ArrayLike<{ readonly start: number } | number>, offset: number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const item = items[middle] ?? 0;
    if ((typeof item === "number" ? item : item.start) <= offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Of sorted items that do not overlap, the one that holds `offset`. */
export function itemAt<T extends Span>(items: readonly T[], offset: number): T | undefined {
  const index = lastStartingBy(items, offset);
  return index >= 0 && offset < (items[index] as T).end ? items[index] : undefined;
}

/** Of sorted items, those that start inside `span`. */
export function itemsIn<T extends Span>(items: readonly T[], span: Span): T[] {
  return items.slice(lastStartingBy(items, span.start - 1) + 1, lastStartingBy(items, span.end - 1) + 1);
}
