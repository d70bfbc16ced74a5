import { enclosingBranches, type Project, type SourceFile } from "../../../src/unstable.ts";
import { alwaysHasGpuCode, hasAttributeStubs } from "../../helpers/readers.ts";

const CXX_WORD = /^(?:template|namespace|using|class|constexpr|operator|nullptr|::|(?:static|reinterpret)_cast)$/;

/** C or OpenCL may read a `.h` file unseen, as by `-include` or in another project, unless its text rules that out. */
export function takesNamedCasts(file: SourceFile, project: Project): boolean {
  if (project.languageOf(file) !== "c++") return false;
  if (!file.path.endsWith(".h") || (alwaysHasGpuCode(file) && !hasAttributeStubs(file, project))) return true;
  return file.tokens.some(
    ({ text, start }) => CXX_WORD.test(text) && enclosingBranches(file.branchAt(start)).length === 0,
  );
}
