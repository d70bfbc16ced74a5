import { classesAround, isReadWith, type Place } from "../../src/unstable.ts";

/** Whether an `#if` in or around the head of the innermost class may give it another name. */
export function mayBeInRenamedClass(at: Place): boolean {
  const { file } = at;
  const around = classesAround(at).at(-1);
  if (!around) return false;
  const isCut = file.directivesIn({ start: around.start, end: around.body.start }).length > 0;
  return isCut || !isReadWith(file.place(around.body), at);
}
