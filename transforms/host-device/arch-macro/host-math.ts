// nvcc gives host code a global `isnan`. HIP has that name on the device alone, and its device pass checks host code too.
import { type Branch, codeOf, type Project, type SourceFile, spell, type Token } from "../../../src/unstable.ts";
import { declarationsOf } from "../../helpers/names.ts";
import { isOnHost, wordsNamed } from "./blockers.ts";
import { foreignIncludesNear, type SeesAfterwards } from "./library-headers.ts";

const NAMES = ["isnan", "isinf", "isfinite", "signbit"];
const MAY_LEAD_TO_STD = /\b(?:using|namespace)\b[^;{]*\bstd\b|#\s*define\b.*\bstd\b(?!::is)|#\s*include\s*<math\.h>/;

const isQualifiedByStd = ({ file, start }: Token): boolean =>
  /(?:\bstd\s*::|\.|->)\s*$/.test(file.code.slice(Math.max(start - 16, 0), start));

/** Whether the host has the name outside `std` wherever `file` is read. */
function isSupplied(name: string, file: SourceFile, project: Project, sees: SeesAfterwards): boolean {
  const { includes } = project;
  const imports = new RegExp(`^using\\s+(?:namespace\\s+std\\b|std\\s*::\\s*${name}\\b)`);
  const headers = foreignIncludesNear(file, project).filter((each) => each.name === "math.h");
  const usings = project
    .filesNear(file, ["std"])
    .filter((each) => includes.includes(file, each))
    .flatMap((each) => each.outline.others.map((other) => each.place(other)))
    .filter((other) => imports.test(codeOf(other)));
  return (
    headers.some(({ directive }) => includes.includes(file, directive.file) && sees(directive)) ||
    usings.some(sees) ||
    declarationsOf(name, file, project).some((each) => "outline" in each && sees(each))
  );
}

/** A use in host code that would be left with the global `isnan` or the like. */
export function globalMathOnHost(
  gained: readonly Branch[],
  lost: readonly Branch[],
  project: Project,
  sees: SeesAfterwards,
): Token | undefined {
  const [first] = [...gained, ...lost];
  const losesStd = lost.some((branch) => MAY_LEAD_TO_STD.test(codeOf(branch)));
  const names = NAMES.filter((name) => losesStd || gained.some((branch) => codeOf(branch).includes(name)));
  if (!first) return undefined;
  const { macros } = project;
  for (const name of names) {
    const isGlobal = (word: Token): boolean => word.text === name && !isQualifiedByStd(word) && sees(word);
    const holders = [...macros.usersOfWord(name)].filter((macro) =>
      macros.definitionsOf(macro).some(({ body }) => body.some(isGlobal)),
    );
    const importsIt = ({ file, start }: Token): boolean =>
      new RegExp(`\\busing (?:namespace std|std ?:: ?${name})\\b`).test(
        spell(file.tokensIn({ start: file.functionAt(start)?.start ?? start, end: start }).filter(sees)),
      );
    const use = wordsNamed([name, ...macros.expandingTo(holders)], first.file, project).find(
      (word) =>
        (word.text === name ? isGlobal(word) : sees(word)) &&
        isOnHost(word, project) &&
        !importsIt(word) &&
        !isSupplied(name, word.file, project, sees),
    );
    if (use) return use;
  }
  return undefined;
}
