// The tests that `arch-macro` has widened in this run, so that a copy which HIP never reads can have its own text back.
import { type Directive, type EditBuilder, memo, type Place, type TransformOptions } from "../../../src/unstable.ts";

/** By `keyOf`, the text that the test had. */
const originals = new WeakMap<TransformOptions, Map<string, string>>();

/** From the directive's name to the end of its condition. */
export function testOf({ file, start, end, text, name, tokens }: Directive): Place {
  return file.place({ start: start + text.indexOf(name), end: tokens.at(-1)?.end ?? end });
}

function textOfTest(directive: Directive): string {
  const { start, end } = testOf(directive);
  return directive.file.text.slice(start, end);
}

/** Other edits move a directive, but not away from its function. Tests that share a key mean the same. */
function keyOf({ file, start }: Directive, widened: string): string {
  return [file.path, file.functionAt(start)?.qualifiedName, widened].join("\n");
}

export function noteWidening(directive: Directive, widened: string, options: TransformOptions): void {
  memo(originals, options, () => new Map()).set(keyOf(directive, widened), textOfTest(directive));
}

export function restoreTests(edit: EditBuilder, extent: Place, options: TransformOptions): void {
  for (const directive of extent.file.directivesIn(extent)) {
    const original = originals.get(options)?.get(keyOf(directive, textOfTest(directive)));
    if (original) edit.replace(testOf(directive), original);
  }
}
