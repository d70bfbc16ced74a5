/** Offsets into a text that holds one character per byte; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function overlaps(first: Span, second: Span): boolean {
  return first.start < second.end && second.start < first.end;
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
