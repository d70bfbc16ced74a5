// A library's macro may test the pass out of sight, as `CUB_PTX_ARCH` and `NV_IF_TARGET` do.
import { type FunctionDeclaration, itemsIn, looksLikeMacro, type Place, type Project } from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { declarationsOf } from "../../helpers/names.ts";
import { unknownHeadersNear } from "../../helpers/unknown-libraries.ts";
import type { BodyWord } from "./body-words.ts";
import type { Specialisation } from "./specialise.ts";

/** What the compiler or the build defines alike in both passes, or the rule knows to differ. */
const NOT_A_LIBRARYS = /^(?:__|(?:defined|_?N?DEBUG|_OPENMP|_WIN\d\d|_MSC_VER|CUDA(?:RT)?_VERSION)$)/;

/** A call or a test of a macro that the project does not define, in the code that one side keeps. */
export function libraryMacroIn(
  definition: FunctionDeclaration,
  words: readonly BodyWord[],
  code: Specialisation,
  project: Project,
): Place | undefined {
  const { file } = definition;
  const isForeign = (name: string): boolean =>
    !NOT_A_LIBRARYS.test(name) && !file.shapes(name) && declarationsOf(name, file, project).length === 0;
  const call = words.find(
    ({ name, isCalled, isLocal, after }) => isCalled && !isLocal && !after && looksLikeMacro(name) && isForeign(name),
  );
  const test = itemsIn(file.conditionals.items, definition)
    .filter(({ parent }) => code.keeps(parent))
    .flatMap(({ branches }) => branches)
    .find(({ directive }) =>
      withMacroBodies(directive.tokens, project).some(({ kind, text }) => kind === "word" && isForeign(text)),
    );
  const use = call?.token ?? test?.directive;
  return use && unknownHeadersNear(file, project).length > 0 ? use : undefined;
}
