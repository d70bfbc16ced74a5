// nvcc defines its macros for a `.cpp` file too, so all its units agree on a header's host code. clang's would not.
import { type Conditional, type FunctionDeclaration, itemsIn, type ProjectContext } from "../../../src/unstable.ts";
import { isHiddenFromClang, namesTested } from "../../helpers/nvcc-tests.ts";
import { plainMaySee } from "../../helpers/visibility.ts";
import { contentOf } from "./nvidia-code.ts";

/** A host function whose code the conditional picks, also for a plain source that the build gives to nvcc. */
export function sharedHostCodeIn(
  conditional: Conditional,
  { project, options }: Pick<ProjectContext, "project" | "options">,
): FunctionDeclaration | undefined {
  const { file, branches, start } = conditional;
  if (![...project.includes.includersOf(file)].some((path) => options.buildInputs?.get(path))) return undefined;
  const asksForGpu = namesTested(conditional).some((name) => /^__CUDA(?:CC|_ARCH)__$/.test(name));
  if (asksForGpu || !plainMaySee(project, file.place({ start, end: start }))) return undefined;
  const around = file.functionAt(start);
  const picked = around
    ? [around].filter(() => branches.some((branch) => contentOf(branch, project)))
    : branches
        .filter((branch) => !isHiddenFromClang(project, branch))
        .flatMap((branch) => itemsIn(file.functions.items, branch));
  return picked.find((each) => each.isDefinition && /^(?:unmarked|host)$/.test(project.spaces.of(each).space));
}
