import {
  type Diagnostic,
  defineTransform,
  enclosingBranches,
  isKind,
  type KindName,
  type Project,
  placeOf,
  spell,
} from "../../src/unstable.ts";
import { mayBePlainCxx98 } from "../helpers/old-standard.ts";

/** The errors whose fix-it only spells out what nvcc took the code to mean, each with an example for the manual. */
const SAFE: readonly (readonly [KindName, string])[] = [
  ["literal-suffix", 'a macro that touches a string: `"%"PRIu64`'],
  ["extra-qualification", "`void Grid::clear();` inside `Grid`"],
  ["needs-constexpr", "`static const float pi = 3.14f;` in a class, unless a plain source may read the file as C++98"],
  ["needs-template-header", "a specialisation without `template <>`"],
  ["specifier-outside-class", "`static`, `virtual` or `explicit` on a member's definition outside its class"],
  ["missing-exception-specification", "a redeclaration without the first one's `noexcept`"],
];

/** Whether the first declaration has these very words in every configuration. */
function isSpelledOut(text: string, { notes }: Diagnostic, project: Project): boolean {
  const at = placeOf(project, notes.find((note) => isKind(note, "previous-declaration"))?.at);
  const first = at?.file.functionAt(at.start);
  const all = first ? project.declarations.redeclarationsOf(first).same : [];
  const isUnconditional = all.every(
    ({ file, start, outline }) => !outline.isCut && enclosingBranches(file.branchAt(start)).length === 0,
  );
  return isUnconditional && spell(first?.suffixTokens ?? []).includes(text.trim());
}

export default defineTransform({
  name: "clang-fix-it",
  summary: "Apply those of clang's fix-its that cannot change what the code means",
  safety: "safe",
  explanation: `Many of clang's fix-its are guesses, such as another name with a similar spelling. The rule applies only \
those for:

${SAFE.map(([, example]) => `- ${example}`).join("\n")}

Needs \`-p\`.`,
  example: {
    before: '#define UNIT "ms"\nconst char* format = "%f "UNIT;\n',
    after: '#define UNIT "ms"\nconst char* format = "%f " UNIT;\n',
    options: ["-p", "."],
  },
  repair(diagnostic, context) {
    const { message, notes } = diagnostic;
    if (!SAFE.some(([kind]) => isKind(diagnostic, kind))) return;
    const fixIts = [diagnostic, ...notes].find((each) => each.fixIts.length > 0)?.fixIts ?? [];
    const edits = fixIts.flatMap((fixIt) => {
      const place = placeOf(context.project, fixIt);
      return place ? [{ place, text: fixIt.text }] : [];
    });
    if (!edits[0] || edits.length < fixIts.length) return;
    // g++ takes the initialiser without `constexpr` only in C++98, which has no such word.
    if (isKind(diagnostic, "needs-constexpr") && mayBePlainCxx98(edits[0].place.file, context.project)) return;
    if (
      isKind(diagnostic, "missing-exception-specification") &&
      !isSpelledOut(edits[0].text, diagnostic, context.project)
    ) {
      const help = "Repeat the first declaration's exception specification, with the macro that it uses.";
      return context.report(edits[0].place, message, { severity: "error", reason: "in-macro", help });
    }
    context.fix(edits[0].place, message, (edit) => {
      for (const { place, text } of edits)
        if (text === "" && /^\w+$/.test(place.file.text.slice(place.start, place.end))) edit.remove(place);
        else edit.replace(place, text);
    });
  },
});
