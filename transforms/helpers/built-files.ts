// With -p, a rule may leave a doubt to the compilers, but only in a file that the build gives them.
import { includesOf, type Project, type ProjectContext, type SourceFile } from "../../src/unstable.ts";

type Context = Pick<ProjectContext, "project" | "options">;

const hasComputedInclude = ({ files }: Project): boolean =>
  files.some((file) => includesOf(file).some(({ isComputed }) => isComputed));

const unseenStarts = (): { hasAny?: boolean } => ({});

/** Whether the text shows that no unit of the build reads the file. */
export function isLeftOut(file: SourceFile, { project, options: { buildInputs } }: Context): boolean {
  if (!buildInputs || [...project.includes.includersOf(file)].some((path) => buildInputs.has(path))) return false;
  // A unit from outside the paths may include any file, a source too.
  const starts = project.derive(unseenStarts);
  starts.hasAny ??= [...buildInputs.keys()].some((path) => !project.file(path));
  return !starts.hasAny && !project.derive(hasComputedInclude);
}

/** Whether compilers check every change to the file. */
export const isChecked = (file: SourceFile, context: Context): boolean =>
  Boolean(context.options.isGuided) && !isLeftOut(file, context);
