// nvcc declares its intrinsics before a unit's first line. HIP has them only below its runtime's header.
import { type Branch, includesOf, type Place, type Project, sideOfBuiltin, type Token } from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { above, type IncludesByFile, includesLeadingTo, isReachedBare } from "../../helpers/header-order.ts";
import { declarationsOf } from "../../helpers/names.ts";
import { PLAIN_SOURCE } from "../../helpers/readers.ts";
import type { SeesAfterwards } from "./library-headers.ts";

const RUNTIME = "hip/hip_runtime.h";
const BRINGS_RUNTIME = /^(?:hip\/hip_runtime\.h$|(?:thrust|hipcub|rocprim)\/)/;
/** clang itself supplies the device's math. */
const FROM_RUNTIME = /^(?:atomic|hip|tex|surf|clock|thread|block|grid|warp|__(?!shared__|builtin|\w+f$|[fd]\w+_r.$))/;

/** The `#include`s that may lead to the runtime. None in a project that has yet to include it. */
function runtimeIncludes(project: Project): IncludesByFile {
  const hasRuntime = project.files.flatMap(includesOf).some(({ name }) => name === RUNTIME);
  return includesLeadingTo(project, ({ name }) => hasRuntime && BRINGS_RUNTIME.test(name));
}

function isAboveRuntime(place: Place, project: Project, sees: SeesAfterwards): boolean {
  const runtimes = project.derive(runtimeIncludes);
  return isReachedBare(
    place,
    project,
    (each) => runtimes.size > 0 && above(runtimes, each).length === 0 && sees(each),
    // A plain source that never includes the runtime is taken for g++'s.
    (file, isIncluded) => !isIncluded && !file.isHeader && (runtimes.has(file) || !PLAIN_SOURCE.test(file.path)),
  );
}

/** An intrinsic in the branch that some unit would read before its declaration. */
export function callAboveRuntimeIn(gained: Branch, project: Project, sees: SeesAfterwards): Token | undefined {
  const { file } = gained;
  const isFromRuntime = ({ text }: Token): boolean =>
    FROM_RUNTIME.test(text) && sideOfBuiltin(text) === "device" && !declarationsOf(text, file, project).some(sees);
  const use = file
    .tokensIn(gained)
    .find(
      (token) => withMacroBodies([token], project).some((each) => isFromRuntime(each) && sees(each)) && sees(token),
    );
  return use && isAboveRuntime(use, project, sees) ? use : undefined;
}
