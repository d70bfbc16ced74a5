// nvcc defines its macros for a `.cpp` file too, so all its units agree on a header's host code. clang's would not.
import {
  type Conditional,
  type FunctionDeclaration,
  itemsIn,
  type Place,
  type ProjectContext,
  type SourceFile,
} from "../../../src/unstable.ts";
import { isHiddenFromClang, namesTested } from "../../helpers/nvcc-tests.ts";
import { plainMaySee } from "../../helpers/visibility.ts";
import { contentOf } from "./nvidia-code.ts";
import { readsOfValues } from "./set-values.ts";

type Context = Pick<ProjectContext, "project" | "options">;

const isInNvccsPlainSource = (file: SourceFile, { project, options }: Context): boolean =>
  [...project.includes.includersOf(file)].some((path) => options.buildInputs?.get(path));

/** Whether a plain source that the build gives to nvcc takes the same branch as the GPU's units. */
function isShared(conditional: Conditional, context: Context): boolean {
  const { file, start } = conditional;
  return (
    isInNvccsPlainSource(file, context) &&
    !namesTested(conditional).some((name) => /^__CUDA(?:CC|_ARCH)__$/.test(name)) &&
    plainMaySee(context.project, file.place({ start, end: start }))
  );
}

/** Where a function of such a source reads a number that the conditional sets. */
export function sharedValueOf(conditional: Conditional, context: Context): Place | undefined {
  const { project } = context;
  if (!isShared(conditional, context)) return undefined;
  return readsOfValues(conditional, project).find(
    (each) =>
      each.file.functionAt(each.start) && isInNvccsPlainSource(each.file, context) && plainMaySee(project, each),
  );
}

/** A host function whose code the conditional picks, also for a plain source that the build gives to nvcc. */
export function sharedHostCodeIn(conditional: Conditional, context: Context): FunctionDeclaration | undefined {
  const { file, branches, start } = conditional;
  const { project } = context;
  if (!isShared(conditional, context)) return undefined;
  const around = file.functionAt(start);
  const picked = around
    ? [around].filter(() => branches.some((branch) => contentOf(branch, project)))
    : branches
        .filter((branch) => !isHiddenFromClang(project, branch))
        .flatMap((branch) => itemsIn(file.functions.items, branch));
  return picked.find((each) => each.isDefinition && /^(?:unmarked|host)$/.test(project.spaces.of(each).space));
}
