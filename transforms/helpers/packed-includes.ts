// Files that are read under a `#pragma pack`, which would also pack the classes of a header that they include.
import { type Directive, includesOf, type Place, type Project, type SourceFile } from "../../src/unstable.ts";

/** The `#pragma pack` from which on the file is packed up to the place. */
export function packingAt({ file, start }: Place): Directive | undefined {
  const open: Directive[] = [];
  for (const directive of file.directivesIn({ start: 0, end: start })) {
    if (directive.name !== "pragma" || directive.subject !== "pack") continue;
    const isReset = /\(\s*\)/.test(directive.text);
    if (/\bpush\b/.test(directive.text)) open.push(directive);
    else if (/\bpop\b/.test(directive.text) || (isReset && !/\bpush\b/.test(open.at(-1)?.text ?? ""))) open.pop();
    else if (open.length === 0) open.push(directive);
  }
  return open[0];
}

/** For each file, the pragmas of other files under which it is included. */
export function packedIncludes(project: Project): Map<SourceFile, Directive[]> {
  const packed = new Map<SourceFile, Directive[]>();
  for (const file of project.files.filter(({ text }) => /#\s*pragma\s+pack\b/.test(text)))
    for (const include of includesOf(file)) {
      const pragma = packingAt(include.directive);
      if (!pragma) continue;
      const reached = new Set(project.resolve(include));
      for (const each of reached) {
        packed.set(each, [...(packed.get(each) ?? []), pragma]);
        for (const inner of includesOf(each).flatMap((next) => project.resolve(next))) reached.add(inner);
      }
    }
  return packed;
}
