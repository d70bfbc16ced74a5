import { memo } from "../../memo.ts";
import type { SourceFile } from "../../syntax/model.ts";
import { wordSet } from "../../text/keywords.ts";
import { sideOfBuiltin } from "../builtin-sides.ts";
import type { Value } from "./frame.ts";
import type { Program } from "./program.ts";

/** Functions of `std` and its kin that take a callable. */
const LIBRARY_ALGORITHMS = wordSet(`
  for_each for_each_n transform transform_reduce reduce accumulate inner_product partial_sum adjacent_difference generate
  generate_n sort stable_sort partial_sort nth_element merge unique partition stable_partition copy_if remove_if replace_if
  find_if find_if_not count_if all_of any_of none_of equal mismatch search lower_bound upper_bound binary_search min_element
  max_element inclusive_scan exclusive_scan apply invoke visit bind async call_once erase_if parallel_for`);

const LIBRARIES = "(?:std|thrust|tbb|oneapi|boost|ranges|hpx|Kokkos|RAJA|[cC]oncurrency)";
const importsByFile = new WeakMap<SourceFile, readonly string[]>();

/** What follows each `using` of the file, in any scope. */
function importsOf(file: SourceFile | undefined): readonly string[] {
  if (!file) return [];
  return memo(importsByFile, file, () =>
    [...(file.text.includes("using") ? file.code.matchAll(/\busing\s+(namespace\s+)?(?:::)?([\w:]+)\s*;/g) : [])].map(
      ([, namespace, name]) => `${namespace ? "namespace " : ""}${name}`,
    ),
  );
}

/** A using-directive, or the namespace of an argument, may bring in a library's algorithm of that name. */
export function mayMeanLibrary(name: string, values: readonly Value[], file: SourceFile, project: Program): boolean {
  const isForeign = (value: Value): boolean => !value || (value.kind === "foreign" && !sideOfBuiltin(value.name));
  const imports = (pattern: RegExp): boolean =>
    [...project.includes.unitMatesOf(file)].some((path) =>
      importsOf(project.file(path)).some((each) => pattern.test(each)),
    );
  if (!LIBRARY_ALGORITHMS.has(name) && !values.some((value) => value?.isCallable)) return false;
  if (imports(new RegExp(`^${LIBRARIES}::(?:.*::)?${name.replace(/\W/g, "")}$`))) return true;
  // In a template, an argument of unknown type is most often the callable that is passed on.
  const data = values.filter((value, index) => !value?.isCallable && (value || index < values.length - 1));
  return LIBRARY_ALGORITHMS.has(name) && (data.some(isForeign) || imports(new RegExp(`^namespace ${LIBRARIES}\\b`)));
}
