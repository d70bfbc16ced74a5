import {
  areAlternatives,
  between,
  type DiagnosticMessage,
  defineTransform,
  type FunctionDeclaration,
  indentationAt,
  isKind,
  type Marking,
  type Project,
  placeOf,
  SPACE_ATTRIBUTES,
  spell,
  type Token,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { CLANG_ONLY } from "../../helpers/pass-conditions.ts";
import { INLINE } from "../../helpers/specifiers.ts";
import { clangMaySee } from "../../helpers/visibility.ts";
import { mayLoseMarking } from "../helpers/marking-tokens.ts";
import { bareDeclarationsOf, markBareTemplate } from "./bare-templates.ts";
import { lossOf } from "./losses.ts";

/** What the rule writes anew, and hints without which the function means the same. */
const REPLACEABLE =
  /^_*(?:host|device|global|(?:force|always_|no)?inline|constexpr|attribute|declspec|gnu|nodiscard|(?:maybe_)?unused|flatten|hc|cpu|Pragma)_*$/;

/** A word that the marks' macros hold besides, such as `weak` or `visibility`, and that clang would lose with them. */
const extraWordIn = (marks: readonly Token[], project: Project): Token | undefined =>
  withMacroBodies(marks, project).find(
    ({ kind, text }) => kind === "word" && !REPLACEABLE.test(text) && project.macros.definitionsOf(text).length === 0,
  );

/**
 * The template's attributes, with the specialisation's other specifiers. Their macros may hold more than attributes:
 * a specialisation that became `inline` would be missing from its object file.
 */
function spellingFor(
  own: readonly Token[],
  theirs: readonly Token[],
  { space, isCertain }: Marking,
  { macros, spaces }: Project,
): string | undefined {
  const has = (tokens: readonly Token[], words: string[]): boolean =>
    tokens.some(({ text }) => macros.expandingTo(words).has(text));
  const isPure = theirs.every(({ text }) => spaces.givesOnlyAttributes(text));
  const kept = [has(own, INLINE) ? " inline" : "", has(own, ["constexpr"]) ? " constexpr" : ""].join("");
  if (isPure) return spell(theirs) + kept;
  if (isCertain) return SPACE_ATTRIBUTES[space] + kept;
  return kept === " inline" && !has(theirs, ["static", "constexpr"])
    ? spell(theirs) + (has(theirs, INLINE) ? "" : kept)
    : undefined;
}

/** Whether another branch of an `#if` has the template with the specialisation's attributes, so that clang takes it there. */
function suitsOtherVersion(own: FunctionDeclaration, template: FunctionDeclaration, project: Project): boolean {
  const { declarations, spaces } = project;
  return declarations
    .overloadsOf(template)
    .filter((each) => !each.isSpecialization && areAlternatives(each, template) && !areAlternatives(each, own))
    .some((each) => spaces.of(each).space === spaces.of(own).space && clangMaySee(project, each));
}

export default defineTransform({
  name: "specialisation-attributes",
  summary: "Give a specialisation its template's attributes, for clang",
  safety: "safe",
  explanation: `nvcc lets an explicit specialisation, also that of a class template's member, have other host and device attributes than its template. clang finds the template by them. The rule shows clang the template's, and leaves nvcc the ones that are written. If the template has no attributes, no body and no overload, and its specialisations agree, clang is shown theirs on the template instead; that is reported if a macro may write another specialisation, or if host code names the template in \`decltype\` or \`sizeof\` and could lose it. It reports a specialisation that would lose a side on which another overload, also of another namespace or of the standard library, could take its calls, an operator that would lose a side, one to which a plain C++ source may link, one that would lose the host while a signature or a trait names it in \`decltype\`, one whose template has its attributes in another branch of an \`#if\` or its own under one, and one whose attributes come from a macro that holds more, such as \`weak\` or \`visibility\`. Needs \`-p\`.`,
  example: {
    before: "template <int N> __device__ int width();\ntemplate <> __host__ __device__ int width<1>() { return 8; }\n",
    after: `template <int N> __device__ int width();\ntemplate <>\n#if ${CLANG_ONLY.cuda}\n__device__\n#else\n__host__ __device__\n#endif\nint width<1>() { return 8; }\n`,
    options: ["-p", "."],
  },
  targets: ["cuda", "hip"],
  repair(diagnostic, context) {
    const { project, options } = context;
    const functionOf = ({ at }: DiagnosticMessage): FunctionDeclaration | undefined => {
      const place = placeOf(project, at);
      return place?.file.functionAt(place.start);
    };
    const own = functionOf(diagnostic);
    // clang takes the specialised member of a class template for a redeclaration.
    const ofMember = isKind(diagnostic, "other-attributes") ? "previous-declaration" : "nearly-matches";
    const namesTemplate = (note: DiagnosticMessage): boolean =>
      isKind(note, "attributes-differ") ||
      Boolean(own?.isSpecialization && isKind(note, ofMember) && functionOf(note)?.isInClass);
    const templates = diagnostic.notes.filter(namesTemplate).map(functionOf);
    const [template] = templates;
    if (!own || !template) return;
    const wanted = project.spaces.of(template);
    // A member may also miss its declaration by its parameters.
    if (wanted.isCertain && wanted.space === project.spaces.of(own).space) return;
    const message = `${own.name} has other attributes than its template, so clang does not find the template`;
    const { words, space } = project.spaces.of(own);
    const bare = templates.length === 1 ? bareDeclarationsOf(template, space, project) : [];
    if (bare.length > 0) return markBareTemplate(own, template, bare, message, context);
    const head = own.headTokens;
    const marks = head.filter(({ text }) => words.includes(text));
    const [first, last] = [marks[0], marks.at(-1)];
    const isOneRun = !first || head.indexOf(last as Token) - head.indexOf(first) === marks.length - 1;
    const isClear =
      templates.every((each) => each && project.spaces.of(each).space === wanted.space) && !own.outline.isCut;
    const theirs = template.headTokens.filter(({ text }) => wanted.words.includes(text));
    const spelling = spellingFor(marks, theirs, wanted, project);
    if (
      !isClear ||
      !isOneRun ||
      mayLoseMarking(template, project) ||
      suitsOtherVersion(own, template, project) ||
      spelling === undefined ||
      [...marks, ...theirs].some(({ file, text }) => file.shapes(text)?.takesArguments)
    ) {
      const help = "Give the specialisation the same __host__ and __device__ attributes as its template.";
      return context.report(own.namePlace, message, { severity: "error", reason: "unclear-attributes", help });
    }
    const extra = extraWordIn(marks, project);
    if (extra) {
      const help = `Give the specialisation its template's __host__ and __device__ attributes, and keep the macro's ${extra.text}.`;
      return context.report(own.namePlace, message, { severity: "error", reason: "unclear-attributes", help });
    }
    const loss = lossOf(own, template, project);
    if (loss) return context.report(own.namePlace, message, { severity: "error", ...loss });
    const place = first ? between(first, last as Token) : own.specifierPlace;
    const indentation = indentationAt(own.file.text, own.start);
    context.fix(own.namePlace, message, (edit) => {
      const opening = `#if ${CLANG_ONLY[options.target]}\n${indentation}${spelling}`;
      if (first) edit.insertLinesBefore(place, `${opening}\n#else`).insertLinesAfter(place, "#endif");
      else edit.insertLinesBefore(place, `${opening}\n#endif`);
    });
  },
});
