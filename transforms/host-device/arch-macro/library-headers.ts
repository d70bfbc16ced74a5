// The headers from outside the project, which HIP may lack or skip.
import {
  contains,
  type Directive,
  enclosingBranches,
  type Include,
  includesOf,
  type Place,
  type Project,
  type SourceFile,
} from "../../../src/unstable.ts";
import { isUnconditional } from "../../helpers/header-order.ts";
import { includingDirectives } from "../../helpers/includers.ts";

/** False if HIP's device pass does not see the place once the rule has made its changes. */
export type SeesAfterwards = (place: Place) => boolean;

/** The headers of C++ and of C. */
export const STANDARD =
  /^(?:\w+|(?:assert|ctype|errno|float|inttypes|limits|math|std(?:arg|bool|def|int|io|lib)|string|time)\.h)$/;
/** nvcc includes these unasked, so the names in them are judged one by one. */
const RUNTIME = /^(?:cuda|cuda_runtime\w*|device_(?:functions|launch_parameters)|vector_(?:types|functions))\.h$/;
/** CUDA's optional headers, such as `cuda_fp16.h`, which have a counterpart in HIP. */
export const CUDA_LIBRARY = /^(?:cuda_(?!runtime)|cu(?=Complex|rand))(\w+)\.h$/;

/** A library's header that a wrapper includes counts as included where the wrapper is, if that is always under an `#if`. */
export function foreignIncludes(project: Project): Include[] {
  const all = project.files.flatMap(includesOf);
  const includers = project.derive(includingDirectives);
  const known = new Map<SourceFile, Directive[]>();
  const conditionalWaysTo = (directive: Directive): Directive[] => {
    if (!isUnconditional(directive)) return [directive];
    const { file } = directive;
    if (!known.has(file)) {
      known.set(file, []);
      const ways = (includers.get(file) ?? []).map(conditionalWaysTo);
      if (ways.every(({ length }) => length > 0)) known.set(file, [...new Set(ways.flat())]);
    }
    return known.get(file) ?? [];
  };
  return all
    .filter((include) => project.resolve(include).length === 0)
    .flatMap((include) => {
      const ways = conditionalWaysTo(include.directive);
      return ways.length > 0 ? ways.map((directive) => ({ ...include, directive })) : include;
    });
}

const foreignByFile = (project: Project): (Include & { file: SourceFile })[] =>
  project.derive(foreignIncludes).map((include) => ({ ...include, file: include.directive.file }));

export const foreignIncludesNear = (file: SourceFile, project: Project): Include[] =>
  project.includes.inSight(project.derive(foreignByFile), file);

const isSeenBy = (compiler: "cuda" | "hip", place: Place, project: Project): boolean =>
  project.view({ compiler, side: "device" }, place).sees(place) !== false;

export const isSeenByCuda = (place: Place, project: Project): boolean => isSeenBy("cuda", place, project);
export const isSeenByHip = (place: Place, project: Project): boolean => isSeenBy("hip", place, project);

/** Not `CHIP`, `OWNERSHIP` or `__amd64__`. */
export const NAMES_HIP = /(?<![CSW])HIP|HCC|ROCM|AMD(?!64)/i;

/** Whether the place is in a branch that a switch such as `USE_ROCM` turns on. */
export const isUnderTestForHip = ({ file, start }: Place): boolean =>
  enclosingBranches(file.branchAt(start)).some(({ condition, conditional }) =>
    condition
      ? NAMES_HIP.test(condition.text) && !/^!|CUDA|NVCC|NVIDIA/i.test(condition.text)
      : conditional.branches.some(
          (each) =>
            /^(?!.*(?:&&|\|\|))!/.test(each.condition?.text ?? "") && NAMES_HIP.test(each.condition?.text ?? ""),
        ),
  );

/** A header that the branch includes, and of which nothing shows that a HIP build has it. */
export function unprovenHeaderIn(gained: Place, project: Project, sees: SeesAfterwards): Include | undefined {
  const all = project.derive(foreignIncludes);
  const isProven = ({ name }: Include): boolean =>
    STANDARD.test(name) || all.some((other) => other.name === name && isSeenByHip(other.directive, project));
  return foreignIncludesNear(gained.file, project).find(
    (each) =>
      each.directive.file === gained.file &&
      contains(gained, each.directive) &&
      sees(each.directive) &&
      !isProven(each),
  );
}

/** Whether CUDA's device pass reads a header of unknown content that HIP's does not. */
export function skipsHeader({ file }: Place, project: Project, sees: SeesAfterwards): boolean {
  const near = foreignIncludesNear(file, project).filter(({ directive }) =>
    project.includes.includes(file, directive.file),
  );
  return near.some(
    ({ name, directive }) =>
      ![STANDARD, RUNTIME, CUDA_LIBRARY].some((known) => known.test(name)) &&
      isSeenByCuda(directive, project) &&
      !near.some((other) => other.name.split("/").at(-1)?.endsWith(name) && sees(other.directive)) &&
      !sees(directive),
  );
}
