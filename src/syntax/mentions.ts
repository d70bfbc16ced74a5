import { memo } from "../memo.ts";
import { BYTE_ORDER_MARK, IS_WORD_PART, nextOf, stepOver } from "../text/scan.ts";
import { lastStartingBy } from "../text/span.ts";
import type { Place, SourceFile } from "./model.ts";

const BEFORE_PROSE = /[/"']/g;
const proseByFile = new WeakMap<SourceFile, Uint32Array>();

/** Where comments and literals start and end, by turns. */
function proseOf({ text }: SourceFile): Uint32Array {
  const bounds: number[] = [];
  for (let start = nextOf(BEFORE_PROSE, text, 0); start < text.length; ) {
    const end = stepOver(text, start);
    if (end > start + 1) bounds.push(start, end);
    start = nextOf(BEFORE_PROSE, text, end);
  }
  return Uint32Array.from(bounds);
}

/** The places where the file has the whole word, in code or in a directive. Comments and literals do not count. */
export function mentionsIn(file: SourceFile, word: string): Place[] {
  const { text } = file;
  const found: Place[] = [];
  for (let start = word ? text.indexOf(word) : -1; start >= 0; start = text.indexOf(word, start + word.length)) {
    const end = start + word.length;
    const isPart =
      (IS_WORD_PART[text.charCodeAt(start - 1)] &&
        !(start === BYTE_ORDER_MARK.length && text.startsWith(BYTE_ORDER_MARK))) ||
      IS_WORD_PART[text.charCodeAt(end)];
    if (isPart) continue;
    const bounds = memo(proseByFile, file, () => proseOf(file));
    if (lastStartingBy(bounds, start) % 2 !== 0) found.push(file.place({ start, end }));
  }
  return found;
}
