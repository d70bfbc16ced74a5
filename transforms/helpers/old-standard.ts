import { enclosingBranches, type Project, type SourceFile } from "../../src/unstable.ts";
import { isFitForPlainCompiler, isReadByPlainSource } from "./readers.ts";

const SINCE_CXX11 = /^(?:constexpr|nullptr|noexcept|decltype|static_assert)$/;

/** Whether none of the file's words needs C++11. nvcc has `-std=c++03` too. */
export const mayBeCxx98 = (file: SourceFile): boolean =>
  !file.tokens.some(
    ({ text, start }) => SINCE_CXX11.test(text) && enclosingBranches(file.branchAt(start)).length === 0,
  );

/** As `mayBeCxx98`, and the host's compiler may read the file. */
export const mayBePlainCxx98 = (file: SourceFile, project: Project): boolean =>
  (isReadByPlainSource(file, project) !== false || isFitForPlainCompiler(file, project)) && mayBeCxx98(file);
