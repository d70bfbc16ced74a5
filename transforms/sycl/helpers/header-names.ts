// The names that SYCL's header brings into a unit, with all of C's and C++'s libraries that it includes.
import { memo, readAsset, wordSet } from "../../../src/unstable.ts";

/** By name, the forms in which it is declared: `""` for a type or a value, and such as `(*n)` for a function. */
export type Forms = ReadonlyMap<string, readonly string[]>;

/** Other releases and implementations include more than the one that was listed, `<math.h>` above all. */
const ELSEWHERE = {
  macros: "",
  global: "alarm dup gamma j0 j1 jn kill link log nice pause pipe read round signal sleep sync unlink write y0 y1 yn",
  std: "any bitset complex deque identity list map mutex queue sample set span stack thread",
};

/** The namespaces, types and concepts that C++20 adds to `std`, and that a program may well have too. */
const SINCE_CXX20 = wordSet(
  "copyable endian integral movable numbers predicate projected ranges regular relation sortable views",
);

const sections = new Map<string, Forms>();

export function headerNames(section: keyof typeof ELSEWHERE): Forms {
  return memo(sections, section, () => {
    const listed = readAsset("transforms/sycl/helpers/header-names.txt").split(`[${section}]`)[1]?.split("[")[0];
    const forms = new Map<string, string[]>();
    for (const entry of wordSet(listed ?? "")) {
      const [name = "", form = ""] = entry.split(/(?=\()/);
      memo(forms, name, () => []).push(form);
    }
    // They count as functions that no function of the project's is mistaken for.
    for (const name of wordSet(ELSEWHERE[section])) if (name && !forms.has(name)) forms.set(name, ["(?)"]);
    if (section === "std") for (const name of SINCE_CXX20) forms.set(name, [""]);
    return forms;
  });
}
