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
const IMPORT = new RegExp(String.raw`\busing\s+(namespace\s+)?(?:::)?${LIBRARIES}\b(?:[\w:]*::(\w+))?\s*;`, "g");
const WHOLE_NAMESPACE = "";
const importsByFile = new WeakMap<SourceFile, readonly string[]>();
const importersByProject = new WeakMap<Program, ReadonlyMap<string, readonly SourceFile[]>>();

/** For each name of a library, the files that import it, in any scope. */
function importersIn({ files }: Program): Map<string, SourceFile[]> {
  const importers = new Map<string, SourceFile[]>();
  for (const file of files) {
    const names = memo(importsByFile, file, () =>
      [...(file.text.search(IMPORT) < 0 ? [] : file.code.matchAll(IMPORT))].map(([, isNamespace, name]) =>
        isNamespace || !name ? WHOLE_NAMESPACE : name,
      ),
    );
    for (const name of new Set(names)) memo(importers, name, () => []).push(file);
  }
  return importers;
}

/** A using-directive, or the namespace of an argument, may bring in a library's algorithm of that name. */
export function mayMeanLibrary(name: string, values: readonly Value[], file: SourceFile, project: Program): boolean {
  const isForeign = (value: Value): boolean => !value || (value.kind === "foreign" && !sideOfBuiltin(value.name));
  const imports = (imported: string): boolean =>
    memo(importersByProject, project, () => importersIn(project))
      .get(imported)
      ?.some((importer) => project.includes.shareAUnit(importer, file)) ?? false;
  if (!LIBRARY_ALGORITHMS.has(name) && !values.some((value) => value?.isCallable)) return false;
  if (imports(name)) return true;
  // In a template, an argument of unknown type is most often the callable that is passed on.
  const data = values.filter((value, index) => !value?.isCallable && (value || index < values.length - 1));
  return LIBRARY_ALGORITHMS.has(name) && (data.some(isForeign) || imports(WHOLE_NAMESPACE));
}
