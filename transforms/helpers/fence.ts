// Hides the body of a function from some compilers or passes.
import { type EditBuilder, indentationAt, type Place, startsLine } from "../../src/unstable.ts";

/** Whether the preprocessor does the same for the rest of the file without the body. */
export function canFence({ file, start, end }: Place): boolean {
  const hasEffects = file
    .directivesIn({ start, end })
    .some(({ name, subject }) => /^(?:define|undef|include)/.test(name) || /^(?:push|pop)_macro$/.test(subject));
  return !hasEffects && file.branchAt(start) === file.branchAt(end - 1);
}

/** Under the condition, the statement stands in place of the body. */
export function fence(edit: EditBuilder, body: Place, condition: string, statement: string): void {
  const { file } = body;
  const first = file.tokensIn(body).find(({ kind }, index) => index > 0 && kind !== "directive") ?? body;
  const indentation = indentationAt(file.text, first.start) + (startsLine(file.text, first.start) ? "" : "  ");
  const brace = (start: number): Place => file.place({ start, end: start + 1 });
  edit.insertLinesAfter(brace(body.start), `#if ${condition}\n${indentation}${statement}\n#else`);
  edit.insertLinesBefore(brace(body.end - 1), "#endif");
}
