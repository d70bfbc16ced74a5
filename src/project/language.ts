import type { SourceFile } from "../syntax/model.ts";
import type { IncludeGraph } from "./include-graph.ts";

/** CUDA, HIP and SYCL are C++. */
export type Language = "c" | "c++" | "both";

const CXX_FILE = /\.(?:C|cc|cpp|cxx|c\+\+|cu|hip|cuh|hh|hpp|hxx|h\+\+)$/;

/** A header that nothing includes counts as C++. */
export function languageOf(file: SourceFile, includes: IncludeGraph): Language {
  const readers = [...includes.includersOf(file)];
  if (!readers.some((path) => path.endsWith(".c"))) return "c++";
  return readers.some((path) => CXX_FILE.test(path)) ? "both" : "c";
}
