// An include path may choose among headers of one name, of which the build shows only one.
import { basename } from "node:path";
import { memo, type Place, type Project, type SourceFile } from "../../src/unstable.ts";
import { declarationsOf } from "./names.ts";

const inHeaders = new WeakMap<readonly Place[], readonly Place[]>();
const baseNames = new WeakMap<SourceFile, string>();
const baseName = ({ file }: Place): string => memo(baseNames, file, () => basename(file.path));

/** Of some declarations of the name, those in sight, and those in a header that may replace one which declares it in any way. */
export function inSightOrRival<T extends Place>(
  all: readonly T[],
  name: string,
  file: SourceFile,
  project: Project,
): T[] {
  const seen = project.includes.inSight(all, file);
  if (seen.length === all.length) return seen;
  const headers = memo(inHeaders, all, () => all.filter((each) => each.file.isHeader)) as readonly T[];
  if (headers.length === 0) return seen;
  const names = new Set(declarationsOf(name, file, project).map(baseName));
  return [...new Set([...seen, ...headers.filter((each) => names.has(baseName(each)))])];
}
