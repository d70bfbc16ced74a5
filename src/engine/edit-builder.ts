import { resolve } from "node:path";
import { includesOf } from "../project/includes.ts";
import { enclosingBranches } from "../syntax/directives.ts";
import type { Place, SourceFile } from "../syntax/model.ts";
import {
  afterTrailingComments,
  endsLine,
  indentationAt,
  lineEnd,
  lineStart,
  newlineAt,
  nextLineStart,
  skipBlanks,
  skipBlanksBack,
  startsLine,
  withOwnSpace,
} from "../text/layout.ts";
import { BYTE_ORDER_MARK, endOfComment } from "../text/scan.ts";
import type { Span } from "../text/span.ts";
import { aboveIgnoreComments } from "./suppression.ts";

export interface Edit extends Place {
  readonly text: string;
  /** What the rule pointed at, which the engine checks. */
  readonly anchor: Place;
  /** Several changes may make this very edit, and it is applied once. */
  readonly isShared?: boolean;
  /** It changes nothing, but no other change may touch its span. */
  readonly isClaim?: boolean;
}

/** Collects the edits of one change. Write line breaks as `\n`; each takes the form that its file uses. */
export class EditBuilder {
  readonly edits: Edit[] = [];
  readonly newFiles = new Map<string, string>();

  replace(place: Place, text: string): this {
    return this.add(place, place, text);
  }

  /** Also removes the blanks, or the line, that would be left over. */
  remove(place: Place): this {
    const span = withOwnSpace(place.file.text, place);
    // A label's colon must not join a `::`.
    if (place.file.text[span.start - 1] === ":" && place.file.text[span.end] === ":") return this.add(place, span, " ");
    const previous = this.edits.at(-1);
    if (
      previous?.file !== place.file ||
      previous.text !== "" ||
      previous.isClaim ||
      previous.end < span.start ||
      previous.start > span.start
    )
      return this.add(place, span, "");
    // Neighbours share the blanks between them.
    this.edits.pop();
    return this.add(place, withOwnSpace(place.file.text, { start: previous.anchor.start, end: place.end }), "", {
      anchor: place.file.place({ start: previous.anchor.start, end: place.end }),
    });
  }

  insertBefore(place: Place, text: string): this {
    return this.add(place, { start: place.start, end: place.start }, text);
  }

  insertAfter(place: Place, text: string): this {
    return this.add(place, { start: place.end, end: place.end }, text);
  }

  /** Puts whole lines above the place, moving it to a line of its own if other code comes first. */
  insertLinesBefore(place: Place, lines: string): this {
    const { text } = place.file;
    if (startsLine(text, place.start)) {
      const start = aboveIgnoreComments(place.file, lineStart(text, place.start));
      return this.add(place, { start, end: start }, `${lines}\n`);
    }
    return this.breakLine(place, { start: skipBlanksBack(text, place.start), end: place.start }, lines);
  }

  /** Puts whole lines below the place and its trailing comment, moving other code on its line down. */
  insertLinesAfter(place: Place, lines: string): this {
    const { text } = place.file;
    const end = afterTrailingComments(text, place.end);
    if (endsLine(text, end))
      return this.add(place, { start: lineEnd(text, end), end: lineEnd(text, end) }, `\n${lines}`);
    return this.breakLine(place, { start: end, end: skipBlanks(text, end) }, lines);
  }

  /** Neighbours on one line share the blanks between them, so the lines below the first go above those for the second. */
  private breakLine(place: Place, blanks: Span, lines: string): this {
    const index = this.edits.findIndex(
      ({ file, start, end, text }) =>
        file === place.file && start === blanks.start && end === blanks.end && /^\r?\n/.test(text),
    );
    const others = index < 0 ? [] : this.edits.splice(index, 1).map(({ text }) => text.replace(/^\r?\n/, "").trimEnd());
    const all = place.start < blanks.start ? [lines, ...others] : [...others, lines];
    return this.add(place, blanks, `\n${all.join("\n")}\n${indentationAt(place.file.text, blanks.end)}`);
  }

  /** Puts lines after the file's opening includes, above any code and the offset `before`. Several changes may ask for the same lines. */
  addToPreamble(file: SourceFile, lines: string, before = file.text.length): this {
    const { tokens } = file;
    const firstCode = tokens.find(({ kind }) => kind !== "directive")?.start ?? file.text.length;
    const opening = file
      .directivesIn({ start: 0, end: Math.min(firstCode, before) })
      .filter(({ branch }) => enclosingBranches(branch).length === 0);
    const guardDefinition = opening.find((_, index) => opening[index - 1]?.conditional?.isIncludeGuard);
    const last =
      opening.findLast(({ name }) => name === "include") ??
      opening.findLast((directive) => directive === guardDefinition || directive.subject === "once");
    if (last) this.insertLinesAfter(last, lines);
    else this.insertLinesBefore(file.place({ start: topOfCode(file), end: topOfCode(file) }), lines);
    this.edits.push({ ...(this.edits.pop() as Edit), isShared: true });
    return this;
  }

  /** `header` has its quotes or angle brackets. Nothing is added if the file always includes it. */
  addInclude(file: SourceFile, header: string): this {
    const isThere = includesOf(file).some(
      ({ name, directive }) => name === header.slice(1, -1) && enclosingBranches(directive.branch).length === 0,
    );
    return isThere ? this : this.addToPreamble(file, `#include ${header}`);
  }

  /** `path` is absolute. Several changes may create the same file with the same text. */
  createFile(path: string, text: string): this {
    checkBytes(text);
    this.newFiles.set(resolve(path), text);
    return this;
  }

  /** The change copies or relies on this text, so it waits for any other change to it. */
  dependsOn(place: Place): this {
    return this.add(place, place, "", { isClaim: true });
  }

  private add(anchor: Place, { start, end }: Span, text: string, extra: Partial<Edit> = {}): this {
    const { file } = anchor;
    if (!(start >= 0 && start <= end && end <= file.text.length))
      throw new RangeError(`an edit from ${start} to ${end} is outside the file`);
    checkBytes(text);
    this.edits.push({ file, start, end, text: text.replace(/\r?\n/g, newlineAt(file.text, start)), anchor, ...extra });
    return this;
  }
}

function checkBytes(text: string): void {
  if (typeof text !== "string") throw new TypeError(`an edit's text must be a string, not ${typeof text}`);
  if (/[^\0-\xff]/.test(text))
    throw new RangeError(`an edit's text must hold one character per byte: use Buffer.from(text).toString("latin1")`);
}

/** Below a licence header, but above a comment that stands directly over the first declaration. */
function topOfCode({ text, tokens }: SourceFile): number {
  const first = tokens[0];
  if (first?.kind === "directive") return first.start;
  let top = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
  for (
    let offset = top;
    offset < (first?.start ?? text.length);
    offset = Math.max(endOfComment(text, offset), offset + 1)
  )
    if (text[offset] === "\n" && endsLine(text, offset + 1)) top = nextLineStart(text, offset + 1);
  return top;
}
