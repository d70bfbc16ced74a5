import { contains, defineTransform, isKind, type KindName, placeOf } from "../../src/unstable.ts";
import { canFence, fence } from "../helpers/fence.ts";
import { CLANG_ONLY } from "../helpers/pass-conditions.ts";
import { isInInstantiation } from "../helpers/places.ts";

const MARK = "cannot be instantiated: ";
const FENCE = new RegExp(String.raw`static_assert\(false, "(\S+) ${MARK}(.*)"\);`, "g");
/** Mistakes that no template argument can make right. Any other error may be in code that nvcc does instantiate. */
const MISTAKES: readonly KindName[] = ["undeclared", "no-member", "wrong-argument-count", "constant-assigned"];

const quoted = (text: string): string =>
  text
    .replace(/; did you mean .*/, "")
    .replace(/["\\]/g, "\\$&")
    .replace(/[^ -~]/g, "?");

export default defineTransform({
  name: "unused-template",
  summary: "Keep clang from checking a broken template that nothing uses, and report it",
  safety: "unsafe",
  hidesCode: true,
  explanation: `nvcc checks the body of a template when it is instantiated, so a mistake in one that nothing uses goes \
unnoticed. clang checks every template, and one misspelt name then blocks all units that include its header.

Only a person knows what was meant, so the rule does not guess. It hides the body from clang behind a \
\`static_assert\` that quotes the error. As with nvcc, the program builds until something uses the function. The finding \
stays open on every run until you repair the body and remove the \`#if\`.

The build may not hold every user of the function, so the rule acts only on request: with \`--unsafe-fixes\`, or when \
\`--only\` names it. It takes only an unknown name or member, a wrong number of arguments and an assignment to a \
constant, and only when no other repair is left. The change is taken back unless a unit then compiles. Needs \`-p\`, and clang 17 or newer.`,
  example: {
    before: `template <class T> struct Pair {
  T first;
  __device__ T head() const {
    return this->frist;
  }
};\n`,
    after: `template <class T> struct Pair {
  T first;
  __device__ T head() const {
#if ${CLANG_ONLY.cuda}
    static_assert(false, "head ${MARK}no member named 'frist' in 'Pair<T>'");
#else
    return this->frist;
#endif
  }
};\n`,
    options: ["-p", ".", "--unsafe-fixes"],
  },
  triggers: [MARK],
  lexical: true,
  isLastResort: true,
  run(file) {
    for (const { 1: name, 2: error, index } of file.source.code.matchAll(FENCE))
      file.report(file.source.place({ start: index, end: index }), `The unused template ${name} is broken: ${error}`, {
        reason: "broken-template",
        help: "Repair the body below and remove the #if around it, or delete the function.",
      });
  },
  repair(diagnostic, context) {
    const at = placeOf(context.project, diagnostic.at);
    if (!at || isInInstantiation(diagnostic) || !isKind(diagnostic, ...MISTAKES)) return;
    const { file } = at;
    const template = file.functionAt(at.start);
    const body = template?.body;
    if (!body || !template.templateParameters.length || !contains(body, at)) return;
    if (file.directiveAt(at.start) || !canFence(body)) return;

    const name = template.name.replaceAll(" ", "");
    const assertion = `static_assert(false, "${name} ${MARK}${quoted(diagnostic.message)}");`;
    const message = `clang refuses the template ${name} even if it is unused: ${diagnostic.message}`;
    context.fix(template.namePlace, message, (edit) =>
      fence(edit, body, CLANG_ONLY[context.options.target], assertion),
    );
  },
});
