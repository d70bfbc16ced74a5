// clang takes some of nvcc's extensions once it is asked to. The code stays as it is, and other compilers see no change.

import { contains, type EditBuilder, type Place } from "../../src/unstable.ts";
import { extentOf } from "./extent.ts";

/** The declaration around a place. Where none could be read, as for a macro that writes one, it is the whole file. */
export function declarationAround(at: Place): Place {
  const { file, start } = at;
  const span = file.functionAt(start) ?? file.outline.others.find((each) => contains(each, at));
  const first = file.tokens[0]?.start ?? 0;
  return extentOf(file.place(span ?? { start: first, end: file.tokens.at(-1)?.end ?? first }));
}

/** `option` is a warning that clang makes an error by default, such as `-Wc++11-narrowing`. */
export function allowExtension(edit: EditBuilder, around: Place, option: string): void {
  const pragma = "#pragma clang diagnostic";
  edit
    .insertLinesBefore(around, `#ifdef __clang__\n${pragma} push\n${pragma} ignored "${option}"\n#endif`)
    .insertLinesAfter(around, `#ifdef __clang__\n${pragma} pop\n#endif`);
}
