// nvcc declares its intrinsics before a unit's first line. HIP has them only below its runtime's header.
import {
  type Branch,
  type Directive,
  includesOf,
  memo,
  type Place,
  type Project,
  type SourceFile,
  sideOfBuiltin,
  type Token,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { includingDirectives } from "../../helpers/includers.ts";
import { declarationsOf } from "../../helpers/names.ts";
import { PLAIN_SOURCE } from "../../helpers/readers.ts";
import type { SeesAfterwards } from "./library-headers.ts";

const RUNTIME = "hip/hip_runtime.h";
const BRINGS_RUNTIME = /^(?:hip\/hip_runtime\.h$|(?:thrust|hipcub|rocprim)\/)/;
/** clang itself supplies the device's math. */
const FROM_RUNTIME = /^(?:atomic|hip|tex|surf|clock|thread|block|grid|warp|__(?!shared__|builtin|\w+f$|[fd]\w+_r.$))/;

/** The `#include`s that may lead to the runtime. None in a project that has yet to include it. */
function runtimeIncludes(project: Project): ReadonlyMap<SourceFile, readonly Directive[]> {
  const all = project.files.flatMap(includesOf);
  const direct = all.some(({ name }) => name === RUNTIME) ? all.filter(({ name }) => BRINGS_RUNTIME.test(name)) : [];
  const found = new Set(direct.map(({ directive }) => directive));
  const byFile = new Map<SourceFile, Directive[]>();
  for (const directive of found) {
    memo(byFile, directive.file, () => []).push(directive);
    for (const next of project.derive(includingDirectives).get(directive.file) ?? []) found.add(next);
  }
  return byFile;
}

function isAboveRuntime(place: Place, project: Project, sees: SeesAfterwards): boolean {
  const runtimes = project.derive(runtimeIncludes);
  const places = new Set(runtimes.size > 0 ? [place] : []);
  for (const { file, start } of places) {
    if (runtimes.get(file)?.some((each) => each.start < start)) continue;
    const includers = project.derive(includingDirectives).get(file) ?? [];
    // A plain source that never includes the runtime is taken for g++'s.
    if (includers.length === 0 && !file.isHeader && (runtimes.has(file) || !PLAIN_SOURCE.test(file.path))) return true;
    for (const include of includers.filter(sees)) places.add(include);
  }
  return false;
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
