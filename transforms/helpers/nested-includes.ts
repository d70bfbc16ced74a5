// Files that are included inside a namespace, class, function or list.
import { includesOf, type Place, type Project, type SourceFile } from "../../src/unstable.ts";

/** For each file, the `#include`s of it that stand inside braces. */
export function nestedIncludes(project: Project): Map<SourceFile, Place[]> {
  const nested = new Map<SourceFile, Place[]>();
  for (const file of project.files) {
    const includes = new Map(
      includesOf(file)
        .filter((include) => project.resolve(include).length > 0)
        .map((include) => [include.directive.start, include]),
    );
    if (includes.size === 0) continue;
    let depth = 0;
    for (const { kind, text, start } of file.tokensIn({ start: 0, end: Math.max(...includes.keys()) + 1 })) {
      if (text === "{") depth++;
      else if (text === "}") depth--;
      else if (kind === "word") depth += file.shapes(text)?.braces ?? 0;
      const include = depth > 0 && includes.get(start);
      if (!include) continue;
      for (const included of project.resolve(include))
        nested.set(included, [...(nested.get(included) ?? []), include.directive]);
    }
  }
  return nested;
}

function filesInSeveralScopes(project: Project): ReadonlySet<SourceFile> {
  const nested = project.derive(nestedIncludes);
  const includedBy = (file: SourceFile): SourceFile[] => includesOf(file).flatMap((each) => project.resolve(each));
  const all = nested.size > 0 ? project.files.flatMap(includedBy) : [];
  const found = new Set([...nested.keys()].filter((file) => all.indexOf(file) !== all.lastIndexOf(file)));
  for (const file of found)
    for (const inner of includedBy(file))
      if (
        !inner.conditionals.items.some(({ isIncludeGuard }) => isIncludeGuard) &&
        !/#\s*pragma\s+once/.test(inner.code)
      )
        found.add(inner);
  return found;
}

/** Whether the file is read more than once and inside braces, so that its names may mean something else each time. */
export const isReadInSeveralScopes = (file: SourceFile, project: Project): boolean =>
  project.derive(filesInSeveralScopes).has(file);
