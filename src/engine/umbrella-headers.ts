import { extname } from "node:path";
import { BYTE_ORDER_MARK, withoutComments } from "../text/scan.ts";
import { readSource } from "./read-source.ts";

const OPENS_WITH_DIRECTIVE = /^\s*#\s*(?:ifndef\s+\w+\s*#|pragma\s+once\b|include\s*["<])/;

function isHeader(path: string): boolean {
  try {
    return OPENS_WITH_DIRECTIVE.test(withoutComments(readSource(path).replace(BYTE_ORDER_MARK, "")));
  } catch {
    // Most files with no ending are programs, and nobody asked for those.
    return false;
  }
}

/** Headers with no ending, such as `Eigen/Core`. Often only they bring a library's macros to its other headers. */
export function umbrellaHeaders(paths: Iterable<string>): string[] {
  return [...paths].filter((path) => extname(path) === "" && isHeader(path));
}
