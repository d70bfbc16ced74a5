import { enclosingBranches, type Project, type SourceFile } from "../../../src/unstable.ts";
import { hasAttributeStubs, isReadByPlainSource } from "../../helpers/readers.ts";

const SINCE_CXX11 = /^(?:constexpr|nullptr|noexcept|decltype|static_assert)$/;

/** Whether the host's compiler may read the file, and none of its words needs C++11. */
export function mayBeReadAsCxx98(file: SourceFile, project: Project): boolean {
  return (
    (isReadByPlainSource(file, project) !== false || hasAttributeStubs(file, project)) &&
    !file.tokens.some(
      ({ text, start }) => SINCE_CXX11.test(text) && enclosingBranches(file.branchAt(start)).length === 0,
    )
  );
}
