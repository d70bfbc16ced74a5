import {
  anyWordOf,
  between,
  contains,
  type DiagnosticMessage,
  defineTransform,
  type FunctionDeclaration,
  indentationAt,
  isKind,
  type Marking,
  type Place,
  type Project,
  placeOf,
  type Side,
  SPACE_ATTRIBUTES,
  type Space,
  sideOfBuiltin,
  spell,
  type Token,
} from "../../src/unstable.ts";
import { withMacroBodies } from "../helpers/expansion.ts";
import { CLANG_ONLY } from "../helpers/pass-conditions.ts";
import { hasPlainIncluder } from "../helpers/readers.ts";
import { hasWord, isFreeFunction } from "../helpers/specifiers.ts";
import { mayBeUnevaluated } from "../helpers/unevaluated.ts";
import { findMention } from "./helpers/mentions.ts";

const INLINE = ["inline", "__forceinline__", "__inline__"];
/** What the rule writes anew, and hints without which the function means the same. */
const REPLACEABLE =
  /^_*(?:host|device|global|(?:force|always_|no)?inline|constexpr|attribute|declspec|gnu|nodiscard|(?:maybe_)?unused|flatten|hc|cpu|Pragma)_*$/;

/** A word that the marks' macros hold besides, such as `weak` or `visibility`, and that clang would lose with them. */
const extraWordIn = (marks: readonly Token[], project: Project): Token | undefined =>
  withMacroBodies(marks, project).find(
    ({ kind, text }) => kind === "word" && !REPLACEABLE.test(text) && project.macros.definitionsOf(text).length === 0,
  );

/** Whether a side that only the specialisation has also has a namesake, to which clang would send its calls in silence. */
function losesCalls(own: FunctionDeclaration, template: FunctionDeclaration, project: Project): boolean {
  const { declarations, includes, spaces } = project;
  const runsOn = (each: FunctionDeclaration, side: Side): boolean => {
    const { space } = spaces.of(each);
    if (space === "host-device" || (space === "unmarked" && each.outline.words.includes("constexpr"))) return true;
    return (space === "device") === (side === "device");
  };
  const isRival = (other: FunctionDeclaration, side: Side): boolean =>
    !other.isSpecialization &&
    other.outline.form !== "instantiation" &&
    runsOn(other, side) &&
    includes.shareAUnit(other.file, own.file);
  // A `using` or an argument may bring in those of another namespace.
  const namesakes = isFreeFunction(own)
    ? declarations.functionsNamed(own.name).filter(isFreeFunction)
    : declarations.overloadsOf(own);
  return (["host", "device"] as const).some(
    (side) =>
      runsOn(own, side) &&
      !runsOn(template, side) &&
      (sideOfBuiltin(own.name) !== undefined || namesakes.some((other) => isRival(other, side))),
  );
}

/** Whether a plain source may link to the host code that the specialisation would lose. No compiler sees that. */
function losesSymbol(own: FunctionDeclaration, template: FunctionDeclaration, project: Project): boolean {
  const { includes, spaces } = project;
  if (spaces.of(template).space !== "device" || hasWord(own, [...INLINE, "constexpr"], project)) return false;
  // The call may be in a header of that source.
  return project.files.some(
    (file) =>
      file !== template.file &&
      file !== own.file &&
      anyWordOf([own.name]).test(file.code) &&
      hasPlainIncluder(file, project) &&
      includes.shareAUnit(file, template.file),
  );
}

/** Whether the mention may ask if a call is valid, in a signature or a trait that the host reads. */
function isProbe(mention: Place, project: Project): boolean {
  const { file, start } = mention;
  const owner = file.functionAt(start);
  if (owner && (!owner.templateParameters.length || project.spaces.of(owner).space === "device")) return false;
  const around = owner
    ? { start: owner.start, end: owner.outline.signatureEnd }
    : [...file.outline.others, ...file.outline.classes].find((each) => contains(each, mention));
  return around !== undefined && mayBeUnevaluated(mention, file.tokensIn(around), project);
}

/** Whether host code may test for the specialisation, which clang would then miss in silence. */
const losesProbes = (own: FunctionDeclaration, template: FunctionDeclaration, project: Project): boolean =>
  project.spaces.of(template).space === "device" && findMention(project, own.name, own.file, isProbe) !== undefined;

/** Whether a host function takes a type or a size from the mention, which needs no specialisation for the host. */
function isUnevaluatedOnHost(mention: Place, project: Project): boolean {
  const owner = mention.file.functionAt(mention.start);
  if (!owner || !/^(?:host|unmarked)$/.test(project.spaces.of(owner).space)) return false;
  return mayBeUnevaluated(mention, mention.file.tokensIn(owner), project);
}

/** Whether a macro may write a specialisation, whose attributes the index does not have. */
const isInTemplateMacro = ({ file, start }: Place): boolean =>
  file.directiveAt(start)?.tokens.some(({ text }) => text === "template") ?? false;

/** The declarations of an unmarked template with no body, if all its code is in specialisations that have `space`. */
function bareDeclarationsOf(template: FunctionDeclaration, space: Space, project: Project): FunctionDeclaration[] {
  const { declarations, spaces } = project;
  const { same } = declarations.redeclarationsOf(template);
  const has = (each: FunctionDeclaration, wanted: Space): boolean =>
    spaces.of(each).space === wanted && spaces.of(each).isCertain && !each.outline.isCut;
  const isBare = (each: FunctionDeclaration): boolean =>
    has(each, "unmarked") && !each.isDefinition && !each.isInClass && !hasWord(each, ["constexpr"], project);
  // Any other overload could gain or lose calls.
  const fits = (each: FunctionDeclaration): boolean =>
    same.includes(each) ? isBare(each) : each.isSpecialization && has(each, space);
  const isWhole = /device/.test(space) && declarations.overloadsOf(template).every(fits);
  const meetsLibrary = sideOfBuiltin(template.name) !== undefined && template.owners.length === 0;
  return isWhole && !meetsLibrary && /^\w+$/.test(template.name) ? [...same] : [];
}

/** A mention whose meaning for clang may change if the bare template gets `space`. */
function doubtAbout({ name, file }: FunctionDeclaration, space: Space, project: Project): Place | undefined {
  const kinds = [isProbe, isInTemplateMacro, ...(space === "device" ? [isUnevaluatedOnHost] : [])];
  return kinds.map((kind) => findMention(project, name, file, kind)).find(Boolean);
}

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

export default defineTransform({
  name: "specialisation-attributes",
  summary: "Give a specialisation its template's attributes, for clang",
  safety: "safe",
  explanation: `nvcc lets an explicit specialisation, also that of a class template's member, have other host and device attributes than its template. clang finds the template by them. The rule shows clang the template's, and leaves nvcc the ones that are written. If the template has no attributes, no body and no overload, and its specialisations agree, clang is shown theirs on the template instead; that is reported if a macro may write another specialisation, or if host code names the template in \`decltype\` or \`sizeof\` and could lose it. It reports a specialisation that would lose a side on which another overload, also of another namespace, could take its calls, one to which a plain C++ source may link, one that would lose the host while a signature or a trait names it in \`decltype\`, and one whose attributes come from a macro that holds more, such as \`weak\` or \`visibility\`. Needs \`-p\`.`,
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
    const doubt = bare.length > 0 && doubtAbout(template, space, project);
    if (doubt)
      return context.report(own.namePlace, message, {
        severity: "error",
        reason: "unclear-attributes",
        help: "Give the template and all its specialisations the same __host__ and __device__ attributes.",
        related: [{ at: doubt, message: "this may need the template as it is" }],
      });
    if (bare.length > 0)
      return context.fix(template.namePlace, `${own.name} lacks the attributes of its specialisations`, (edit) => {
        for (const { specifierPlace, file, start } of bare)
          edit.insertLinesBefore(
            specifierPlace,
            `#if ${CLANG_ONLY[options.target]}\n${indentationAt(file.text, start)}${SPACE_ATTRIBUTES[space]}\n#endif`,
          );
      });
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
    if (losesCalls(own, template, project)) {
      const help = `Give the template the specialisation's attributes, or make the specialisation a plain overload of ${own.name}.`;
      return context.report(own.namePlace, message, { severity: "error", reason: "other-overload", help });
    }
    if (losesSymbol(own, template, project)) {
      const help = "Give the template the specialisation's attributes: a plain source may link to its host code.";
      return context.report(own.namePlace, message, { severity: "error", reason: "plain-caller", help });
    }
    if (losesProbes(own, template, project)) {
      const help = `Give the template the specialisation's attributes: host code may test whether it can call ${own.name}.`;
      return context.report(own.namePlace, message, { severity: "error", reason: "tested-on-host", help });
    }
    const place = first ? between(first, last as Token) : own.specifierPlace;
    const indentation = indentationAt(own.file.text, own.start);
    context.fix(own.namePlace, message, (edit) => {
      const opening = `#if ${CLANG_ONLY[options.target]}\n${indentation}${spelling}`;
      if (first) edit.insertLinesBefore(place, `${opening}\n#else`).insertLinesAfter(place, "#endif");
      else edit.insertLinesBefore(place, `${opening}\n#endif`);
    });
  },
});
