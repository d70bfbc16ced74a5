// nvcc picks an overload by its parameters alone. In host code, clang passes over a `__device__` one for a host one that fits.
import { anyWordOf, type FunctionDeclaration, isKeyword, memo, type Project } from "../../../src/unstable.ts";
import { TypeClosure } from "../../helpers/type-closure.ts";
import { mayStandIn } from "../infer-device/stand-ins.ts";

const requiredBy = ({ parameters }: FunctionDeclaration): number =>
  parameters.filter((each) => !each.isVariadic && !each.hasDefault).length;

const takes = (each: FunctionDeclaration, count: number): boolean =>
  count >= requiredBy(each) && (count <= each.parameters.length || each.parameters.some((one) => one.isVariadic));

const shareACount = (one: FunctionDeclaration, other: FunctionDeclaration): boolean =>
  [requiredBy(one), requiredBy(other)].some((count) => takes(one, count) && takes(other, count));

/** Such a constructor gets no other argument without the help of a second one. */
const isCopy = ({ isConstructor, name, parameters: [only, more] }: FunctionDeclaration): boolean =>
  isConstructor && !more && only?.type.some(({ text }) => text === name) === true;

/** The classes whose objects lead to the function. */
const classNamesOf = ({ isInClass, isFriend, owners, parameters }: FunctionDeclaration): string[] =>
  isInClass && !isFriend
    ? [owners.at(-1)?.name ?? ""]
    : parameters.flatMap(({ type }) =>
        type.flatMap(({ kind, text }) => (kind === "word" && !isKeyword(text) ? text : [])),
      );

/** The same for functions that compete for calls which do not name them. All conversions of a class do. */
function rivalryOf(each: FunctionDeclaration): string | undefined {
  if (!each.isConstructor && !/^operator\b/.test(each.name)) return undefined;
  return `${classNamesOf(each)[0]} ${each.name.replace(/^operator\s+[\w:].*/s, "operator")}`;
}

function passedOverAmong(rivals: readonly FunctionDeclaration[], project: Project): FunctionDeclaration[] {
  const graph = project.callGraph();
  const spaceOf = (each: FunctionDeclaration): string => graph.callableOf(each).marking.space;
  const onHost = rivals.filter(
    (each) =>
      /^(?:host|unmarked)$/.test(spaceOf(each)) &&
      !each.outline.words.includes("constexpr") &&
      each.outline.form !== "special" &&
      !isCopy(each),
  );
  const competes = (other: FunctionDeclaration, own: FunctionDeclaration): boolean =>
    shareACount(own, other) && mayStandIn(graph.callableOf(other), graph.callableOf(own));
  return rivals.filter((own) => spaceOf(own) === "device" && onHost.some((other) => competes(other, own)));
}

/** The `__device__` constructors, operators and conversions that have such a rival. */
function passedOver(project: Project): FunctionDeclaration[] {
  return project.filesWith([...project.macros.expandingTo(["__device__"])]).flatMap((file) => {
    const rivalries = new Map<string, FunctionDeclaration[]>();
    for (const each of file.functions) {
      const key = rivalryOf(each);
      if (key) memo(rivalries, key, () => []).push(each);
    }
    return [...rivalries.values()].flatMap((rivals) => (rivals.length > 1 ? passedOverAmong(rivals, project) : []));
  });
}

/** A `__device__` constructor of the same class, whose calls in host code this one might take once it has a host side. */
export function displacedBy(definition: FunctionDeclaration, project: Project): FunctionDeclaration | undefined {
  const graph = project.callGraph();
  const own = graph.callableOf(definition);
  const isTemplate = own.declarations.some(({ isInClass, outline }) => isInClass && outline.templates.length > 0);
  return project.includes
    .inSight(project.declarations.overloadsOf(definition), definition.file)
    .filter((each) => graph.callableOf(each) !== own && graph.callableOf(each).marking.space === "device")
    .filter((each) => isTemplate || (!isCopy(each) && !isCopy(definition)))
    .find((other) => own.declarations.some((each) => shareACount(each, other)));
}

const argumentAnswers = (): Map<string, boolean> => new Map();

/** Whether the class, or an alias of it, is written as a template argument anywhere. */
function isTemplateArgument(name: string, project: Project): boolean {
  return memo(project.derive(argumentAnswers), name, () => {
    const names = [...project.declarations.synonymsOf(name), name];
    const argument = new RegExp(String.raw`[<,]\s*(?:const\s+)?(?:\w*::)*${anyWordOf(names).source}\s*[,<>]`);
    return project.filesWith(names).some(({ code }) => argument.test(code));
  });
}

/** One of them that the constructor may call without naming it. `instance` is clang's text, with the deduced types. */
export function passedOverIn(
  definition: FunctionDeclaration,
  instance: string,
  project: Project,
): FunctionDeclaration | undefined {
  const { file, qualifiedName, templateParameters, owners } = definition;
  const { declarations, includes } = project;
  const candidates = includes
    .inSight(project.derive(passedOver), file)
    .filter((each) => each.qualifiedName !== qualifiedName);
  if (candidates.length === 0) return undefined;
  const closure = new TypeClosure(project, definition, true).add(file.tokensIn(definition));
  const named = new Set([owners.at(-1)?.name ?? "", ...(instance.match(/\w+/g) ?? [])]);
  for (const name of named)
    for (const each of includes.inSight(declarations.classesNamed(name), file)) closure.addClass(each);
  const mayTakePart = (name: string): boolean =>
    named.has(name) || closure.names.has(name) || (templateParameters.length > 0 && isTemplateArgument(name, project));
  return candidates.find((each) => closure.isCutShort || classNamesOf(each).some(mayTakePart));
}
