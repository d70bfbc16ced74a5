import { defineTransform } from "../../src/index.ts";
import { placeOf } from "../helpers/places.ts";

/** The errors whose fix-it only spells out what nvcc took the code to mean, each with an example for the manual. */
const SAFE: readonly (readonly [RegExp, string])[] = [
  [/^invalid suffix on literal; C\+\+11 requires a space/, 'a macro that touches a string: `"%"PRIu64`'],
  [/^extra qualification on member/, "`void Grid::clear();` inside `Grid`"],
  [
    /^in-class initializer for static data member .* requires 'constexpr'/,
    "`static const float pi = 3.14f;` in a class",
  ],
  [/^template specialization requires 'template<>'/, "a specialisation without `template <>`"],
  [
    /^'(?:static|virtual|explicit)' can only be specified inside the class/,
    "`static`, `virtual` or `explicit` on a member's definition outside its class",
  ],
  [/^'\w+' is missing exception specification/, "a redeclaration without the first one's `noexcept`"],
];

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
    if (!SAFE.some(([pattern]) => pattern.test(message))) return;
    const fixIts = [diagnostic, ...notes].find((each) => each.fixIts.length > 0)?.fixIts ?? [];
    const edits = fixIts.flatMap((fixIt) => {
      const place = placeOf(context.project, fixIt);
      return place ? [{ place, text: fixIt.text }] : [];
    });
    if (!edits[0] || edits.length < fixIts.length) return;
    context.fix(edits[0].place, message, (edit) => {
      for (const { place, text } of edits)
        if (text === "" && /^\w+$/.test(place.file.text.slice(place.start, place.end))) edit.remove(place);
        else edit.replace(place, text);
    });
  },
});
