// Code that compiles while a class is only declared, and means something else once it is defined.
import {
  type ClassDeclaration,
  type FunctionDeclaration,
  itemsIn,
  type Place,
  type Project,
  type Token,
} from "../../../src/unstable.ts";
import { mayName, withMacroBodies } from "../../helpers/expansion.ts";
import { TypeClosure } from "../../helpers/type-closure.ts";

interface Code {
  readonly name: string;
  readonly at: Place;
  readonly tokens: readonly Token[];
}

/** The functions and initialisers that are compiled where they stand, as a template is not. */
function codeIn(text: Place): Code[] {
  const { file } = text;
  const functions = itemsIn(file.functions.items, text)
    .filter(({ templateParameters }) => templateParameters.length === 0)
    .filter((each) => each.body || file.tokensIn(each.outline.parameterList).some((token) => token.text === "="))
    .map((each) => ({ name: each.name, at: each, tokens: file.tokensIn(each) }));
  const initialisers = itemsIn(file.outline.others, text).flatMap((each) => {
    const tokens = each.kind === "variable" ? file.tokensIn(each) : [];
    const first = tokens.findIndex((token) => /^[=({]$/.test(token.text));
    return first < 0 ? [] : { name: each.names[0] ?? "a variable", at: file.place(each), tokens: tokens.slice(first) };
  });
  return [...functions, ...initialisers];
}

/** g++ chooses the overload where a template stands, for a call whose arguments do not depend on the template's. */
const templatesIn = (text: Place): Code[] =>
  itemsIn(text.file.functions.items, text).flatMap((each) =>
    each.templateParameters.length > 0 && each.body
      ? { name: each.name, at: each, tokens: text.file.tokensIn(each) }
      : [],
  );

/** The functions that the code may call, and that have another overload there. */
function overloadsCalledBy({ at, tokens }: Code, project: Project): FunctionDeclaration[] {
  const { declarations, includes } = project;
  const { file } = at;
  // The name of the function itself is no call.
  const used = tokens.filter(({ start }) => start !== file.functionAt(start)?.outline.nameStart);
  const names = withMacroBodies(used, project).map(({ kind, text }) => (kind === "word" ? text : `operator${text}`));
  return [...new Set(names)].flatMap((name) => {
    const overloads = includes
      .inSight(declarations.functionsNamed(name), file)
      .filter((each) => each.file !== file || each.start < at.end);
    return overloads.filter((each) => {
      const { same } = declarations.redeclarationsOf(each);
      return overloads.some((other) => !same.includes(other));
    });
  });
}

/** Whether the code may call an overload that takes the class, which a constructor would open to other arguments. */
function mayConvertTo(definition: ClassDeclaration, code: Code, project: Project): boolean {
  const { file, body, scope } = definition;
  const converts = itemsIn(file.functions.items, body).some(
    ({ isConstructor, parameters, outline }) =>
      isConstructor && parameters.length > 0 && !outline.words.includes("explicit"),
  );
  if (!converts) return false;
  const own = scope.at(-1)?.name ?? "";
  const isOfClass = (type: readonly Token[]): boolean =>
    !type.some(({ text }) => text === "*") && new TypeClosure(project, code.at).add(type).names.has(own);
  return overloadsCalledBy(code, project).some(({ parameters }) => parameters.some(({ type }) => isOfClass(type)));
}

/** Whether a template by one of these names may test its argument for a size or a member, and go on without. */
function mayProbe(names: ReadonlySet<string>, { file }: Place, project: Project): boolean {
  const { declarations, includes } = project;
  const templates = [...names].flatMap((name) => [
    ...declarations.classesNamed(name).filter(({ scope }) => scope.at(-1)?.templateParameters?.length),
    ...declarations
      .functionsNamed(name)
      .filter(({ templateParameters }) => templateParameters.length > 0)
      .map((each) => each.file.place({ start: each.start, end: each.outline.signatureEnd })),
  ]);
  return includes
    .inSight<Place>(templates, file)
    .flatMap((each) => withMacroBodies(each.file.tokensIn(each), project))
    .some(({ text }) => /^(?:sizeof|decltype|requires)$/.test(text));
}

/**
 * The name of what may mean something else in the text, if the class is defined above it.
 * Pointers to the class then convert to its bases, and its operators, friends, constructors and destructor are found.
 * A template that tests for its members gets another answer.
 */
export function noticesCompletion(text: Place, definition: ClassDeclaration, project: Project): string | undefined {
  const members = definition.file.tokensIn(definition);
  const addsMeanings =
    definition.bases.length > 0 || ["friend", "operator"].some((word) => mayName(members, word, project));
  const noticesClass = ({ at, tokens }: Code): boolean => {
    const { names, isCutShort } = new TypeClosure(project, at).add(tokens);
    const reachesClass = isCutShort || names.has(definition.scope.at(-1)?.name ?? "");
    return reachesClass && (addsMeanings || mayName(tokens, "delete", project) || mayProbe(names, at, project));
  };
  const choosesByClass = (code: Code): boolean =>
    addsMeanings && overloadsCalledBy(code, project).length > 0 && noticesClass(code);
  const converts = (code: Code): boolean => mayConvertTo(definition, code, project);
  const user =
    codeIn(text).find((code) => noticesClass(code) || converts(code)) ??
    templatesIn(text).find((code) => choosesByClass(code) || converts(code));
  return user?.name;
}
