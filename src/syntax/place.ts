import type { Place, SourceFile } from "./model.ts";

export const endOf = (file: SourceFile): Place => file.place({ start: file.text.length, end: file.text.length });

/** The text with blanks in place of comments. */
export const codeOf = (place: Place): string => place.file.codeIn(place);

export function textOf(place: Place): string {
  return place.file.text.slice(place.start, place.end);
}
