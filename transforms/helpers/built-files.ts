// With -p, a rule may leave a doubt to the compilers, but only in a file that the build gives them.
import type { ProjectContext, SourceFile } from "../../src/unstable.ts";

type Context = Pick<ProjectContext, "project" | "options">;

/** Whether no unit of the build reads the file. */
export const isLeftOut = (file: SourceFile, { project, options: { buildInputs } }: Context): boolean =>
  buildInputs !== undefined && ![...project.includes.includersOf(file)].some((path) => buildInputs.has(path));

/** Whether compilers check every change to the file. */
export const isChecked = (file: SourceFile, context: Context): boolean =>
  Boolean(context.options.isGuided) && !isLeftOut(file, context);
