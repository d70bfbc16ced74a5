import {
  asKind,
  type ClassDeclaration,
  contains,
  defineTransform,
  type FunctionDeclaration,
  looksLikeMacro,
  namesOfClass,
  type OtherDeclaration,
  type Place,
  type Project,
  placeOf,
  type Span,
  textOf,
} from "../../src/unstable.ts";
import { mayName, withMacroBodies } from "../helpers/expansion.ts";
import { isInInstantiation } from "../helpers/places.ts";
import { TypeClosure } from "../helpers/type-closure.ts";
import { noticesCompletion } from "./helpers/completion.ts";
import { startOfComments, withOwnComments } from "./helpers/own-comments.ts";
import { hasLastingPragma, hasUsingDirective, nameBehindMacro, typesAndValuesIn } from "./helpers/passed-text.ts";
import { placeAbove } from "./helpers/place-above.ts";

const MOST_WORDS = 2000;

/** Code calls these without naming them: a range-based loop, and a structured binding. */
const IMPLICIT_CALLS = new Map([
  ["for", ["begin", "end"]],
  ["auto", ["get"]],
]);

/** An anonymous namespace counts too. */
const pathOf = (scope: readonly { name: string }[]): string => scope.map(({ name }) => `${name}::`).join("");

/** Whether a call in a class may need the function's body there, to instantiate it or to compute a constant. */
const isReadAtCall = ({ templateParameters, headTokens }: FunctionDeclaration, project: Project): boolean =>
  templateParameters.length > 0 ||
  withMacroBodies(headTokens, project).some(({ text }) => text === "constexpr" || text === "consteval");

/** The words of the class, and of the templates and constant functions that it may need where it stands. */
function wordsReachedBy(definition: ClassDeclaration, project: Project): Set<string> {
  const { declarations, includes } = project;
  const wordsOf = (place: Place): string[] =>
    withMacroBodies(place.file.tokensIn(place), project).flatMap(({ text }) => [
      text,
      ...(IMPLICIT_CALLS.get(text) ?? []),
    ]);
  const words = new Set(wordsOf(definition));
  for (const word of words) {
    if (words.size > MOST_WORDS) break;
    const inSight = <T extends Place>(all: readonly T[]): T[] => includes.inSight(all, definition.file);
    const reached = [
      ...inSight(declarations.classesNamed(word)).filter(({ scope }) => scope.at(-1)?.templateParameters?.length),
      ...inSight(declarations.functionsNamed(word)).filter((each) => isReadAtCall(each, project)),
      ...inSight(declarations.othersNamed(word)).filter(
        (each) => each.kind === "alias" || each.file.codeIn(each).startsWith("template"),
      ),
    ];
    for (const each of reached.flatMap(wordsOf)) words.add(each);
  }
  return words;
}

/** A class in between that the class may reach without naming it, as through the result of a function. */
function classReachedIn(skipped: Span, definition: ClassDeclaration, project: Project): string | undefined {
  const { file } = definition;
  const passed = file.outline.classes.filter((each) => contains(skipped, each)).flatMap(namesOfClass);
  if (passed.length === 0) return undefined;
  const { names, isCutShort } = new TypeClosure(project, definition).add(file.tokensIn(definition)).complete();
  return passed.find((name) => isCutShort || names.has(name));
}

/** Inline variables are initialised in the order of their definitions, among the file's other variables. */
function mayReorderInitialisers(skipped: Span, definition: ClassDeclaration, project: Project): boolean {
  const { file } = definition;
  const runsAtStartup = (variable: Omit<OtherDeclaration, "file">): boolean => {
    const words = withMacroBodies(file.tokensIn(variable), project).map(({ text }) => text);
    const isDefinition = variable.scope.at(-1)?.kind !== "class" || words.includes("inline");
    return variable.kind === "variable" && isDefinition && !words.includes("constexpr");
  };
  return [definition, skipped].every((span) =>
    file.outline.others.some((each) => contains(span, each) && runsAtStartup(each)),
  );
}

/** A macro before the class key, such as `PACK_BEGIN`, may open something that another closes below the class. */
const startsWithMacro = ({ file, start, body }: ClassDeclaration): boolean =>
  !/^(?:struct|class|union|template)$/.test(file.tokensIn({ start, end: body.start })[0]?.text ?? "");

const opensLinkageBlock = (text: Place): boolean =>
  text.file.tokensIn(text).some(({ text }, index, tokens) => text === "extern" && tokens[index + 2]?.text === "{");

/** Why the class would mean something else further up. */
function obstacleTo(definition: ClassDeclaration, template: Place, project: Project): string | undefined {
  const { file } = template;
  if (definition.file !== file) return "it is defined in another file";
  const skipped = file.place({ start: template.start, end: definition.start });
  if (file.branchAt(template.start) !== file.branchAt(definition.start) || file.directivesIn(definition).length > 0)
    return "an #if is in the way";
  if (file.directivesIn(skipped).some(({ name }) => /^(?:include|define|undef)/.test(name)))
    return "a directive in between may change it";
  if (hasLastingPragma(skipped, project)) return "a pragma in between may change it";
  if (placeAbove(definition, project)?.start !== definition.start) return "a pragma above it must stay next to it";
  if (hasLastingPragma(definition, project) || startsWithMacro(definition))
    return "a macro in it may hold for the code below it too";
  if (mayName(file.tokensIn(definition), "friend", project) && opensLinkageBlock(skipped))
    return "its friends may have another linkage";
  const declarations = [...file.functions.items, ...file.outline.classes].filter((each) => contains(skipped, each));
  const macro = file.tokensIn(skipped).find((token, index, tokens) => {
    const role = file.shapes(token.text)?.role;
    const isCalled = tokens[index + 1]?.text === "(" && (looksLikeMacro(token.text) || token.text === "_Pragma");
    if (role === "specifier" && !withMacroBodies([token], project).some(({ text }) => text === "_Pragma")) return false;
    return (role || isCalled) && !declarations.some(({ body }) => body && contains(body, token));
  });
  if (macro) return `${macro.text} in between may declare what it needs`;
  const user = noticesCompletion(skipped, definition, project);
  if (user) return `${user} in between may mean something else once the class is complete`;
  if (mayReorderInitialisers(skipped, definition, project))
    return "its static members would be initialised before the variables in between";
  if ([definition, skipped].every((span) => mayName(file.tokensIn(span), "__COUNTER__", project)))
    return "__COUNTER__ would count in another order";
  const own = definition.scope.at(-1)?.name;
  const words = wordsReachedBy(definition, project);
  if (words.size > MOST_WORDS) return "its templates may need what is declared in between";
  // A library's template may use a specialisation that the class never names, such as one of `std::hash`.
  const isSpecialisation = ({ scope }: { scope: ClassDeclaration["scope"] }): boolean =>
    scope.at(-1)?.templateArguments !== undefined;
  if (words.has("<") && file.outline.classes.some((each) => contains(skipped, each) && isSpecialisation(each)))
    return "it may need a specialisation in between";
  const between = [
    ...file.functions.items.filter((each) => contains(skipped, each) && !each.isInClass).map(({ name }) => name),
    ...typesAndValuesIn(skipped),
  ];
  if (hasUsingDirective(skipped)) return "a using-directive in between may change it";
  const needed =
    between.find((name) => name !== own && (words.has(name) || name.startsWith("operator"))) ??
    nameBehindMacro(file.tokensIn(definition), skipped, project) ??
    classReachedIn(skipped, definition, project);
  return needed && `it may need ${needed}, which is declared in between`;
}

export default defineTransform({
  name: "complete-before-use",
  summary: "Move a class above the template that needs its members",
  safety: "safe",
  explanation: `nvcc looks at a template's body when it is instantiated, so a class that it uses may be defined below it. clang needs the class first, unless it depends on a template parameter. The rule moves the class up with its comments, if nothing that it may use is declared in between, no cast, call or test for its members there may change with it, and no pragma there, such as \`pack\` or one for warnings, holds for it. A class with friends does not leave an \`extern "C"\` block. Needs \`-p\`.`,
  example: {
    before:
      "struct Ticket;\ntemplate <int Step> __device__ void advance(Ticket* t) { t->state += Step; }\nstruct Ticket { int state; };\n",
    after:
      "struct Ticket;\nstruct Ticket { int state; };\ntemplate <int Step> __device__ void advance(Ticket* t) { t->state += Step; }\n",
    options: ["-p", "."],
  },
  repair(diagnostic, context) {
    const { project } = context;
    const type = asKind(diagnostic, "incomplete-type")?.type;
    const at = placeOf(project, diagnostic.at);
    const user = at?.file.functionAt(at.start);
    if (!type || !at || !user?.templateParameters.length || isInInstantiation(diagnostic)) return;
    const { file } = at;
    const namesakes = project.declarations.classesNamed(type.split("::").at(-1) ?? "");
    const [definition, rival] = project.includes.inSight(namesakes, file);
    if (!definition || rival || (definition.file === file && definition.start < at.start)) return;
    const template = file.place(file.outline.classes.find((each) => contains(each, user)) ?? user);
    const message = `${type} is defined after the template that uses it`;
    const semicolon = definition.file.tokensIn({
      start: definition.body.end,
      end: Math.min(definition.body.end + 200, definition.file.text.length),
    })[0];
    const isBeside =
      pathOf(definition.scope.slice(0, -1)) === pathOf(user.outline.scope.filter(({ kind }) => kind === "namespace"));
    const above = placeAbove(template, project);
    const because =
      semicolon?.text !== ";" || !isBeside
        ? "it does not stand alone in the same namespace"
        : above
          ? obstacleTo(definition, template, project)
          : "a pragma above the template must stay next to it";
    if (because || !semicolon || !above) {
      const help = `Define ${type} above ${user.name}, or move the body of ${user.name} below it. This was left to you because ${because}.`;
      return context.report(at, message, { severity: "error", reason: "defined-later", help });
    }
    const whole = file.place({ start: definition.start, end: semicolon.end });
    const [moved, top] = [withOwnComments(whole), startOfComments(above)];
    context.fix(whole, message, (edit) =>
      edit.insertLinesBefore(file.place({ start: top, end: top }), textOf(moved)).remove(moved),
    );
  },
});
