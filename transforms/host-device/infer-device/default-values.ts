// An array's elements and nested braces run initialisers that the call graph does not follow.
import {
  type Callable,
  type ClassDeclaration,
  contains,
  type FunctionDeclaration,
  itemsIn,
  memo,
  namesOfClass,
  type Place,
  type Project,
  type SourceFile,
  type Span,
  type Token,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { isStaticMember, storageOf } from "../../helpers/host-variables.ts";
import { TypeClosure } from "../../helpers/type-closure.ts";
import { useWithType, withArguments } from "../helpers/instance-types.ts";
import type { Obstacle } from "./obstacles.ts";

const verdicts = (): Map<ClassDeclaration, Token | undefined> => new Map();

/** A host variable in the initialiser of a member, or in a default argument of a constructor. */
function hostDefaultIn({ file, body, scope }: ClassDeclaration, project: Project): Token | undefined {
  const members = itemsIn(file.outline.others, body).filter(
    (each) =>
      each.kind === "variable" && each.scope.length === scope.length && !isStaticMember({ ...each, file }, project),
  );
  const signatures = itemsIn(file.functions.items, body)
    .filter(({ isConstructor }) => isConstructor)
    .map(({ start, outline }) => ({ start, end: outline.signatureEnd }));
  const values = [...members, ...signatures].flatMap((span) => {
    const tokens = file.tokensIn(span);
    const start = tokens.findIndex(({ text }) => text === "=" || text === "{");
    return start < 0 ? [] : tokens.slice(start);
  });
  const isOnHost = ({ text }: Token): boolean =>
    project.includes
      .inSight(project.declarations.othersNamed(text), file)
      .filter(
        (each) => each.kind === "variable" && (each.scope.at(-1)?.kind !== "class" || isStaticMember(each, project)),
      )
      .some((each) => /^(?:host|constant-array)$/.test(storageOf(each, text, project)));
  return withMacroBodies(values, project).find(isOnHost);
}

const hostDefaultAmong = ({ classes }: TypeClosure, project: Project): Token | undefined =>
  [...classes].map((each) => memo(project.derive(verdicts), each, () => hostDefaultIn(each, project))).find(Boolean);

/** The code from which names take their types: a function's result, a declaration, and a class without its functions. */
function typeSourcesIn(file: SourceFile): [code: string, names: readonly string[]][] {
  const functions = file.functions.items;
  const withoutFunctions = (whole: Span): string => {
    const members = itemsIn(functions, whole);
    const starts = [whole, ...members].map((each) => (each === whole ? each.start : each.end));
    return starts.map((start, index) => file.codeIn({ start, end: members[index]?.start ?? whole.end })).join(" ");
  };
  return [
    ...functions.map(({ start, outline, name }): [string, string[]] => [
      file.codeIn({ start, end: outline.nameStart }),
      [name],
    ]),
    ...file.outline.others.map((each): [string, readonly string[]] => [file.codeIn(each), each.names]),
    ...file.outline.classes.map((each): [string, readonly string[]] => [withoutFunctions(each), namesOfClass(each)]),
  ];
}

const classesWithHostDefaults = (project: Project): ClassDeclaration[] =>
  project.files
    .flatMap((file) => file.outline.classes.map((each) => ({ ...each, file })))
    .filter((each) => hostDefaultIn(each, project));

const sights = (): Map<SourceFile, boolean> => new Map();

const seesHostDefault = (file: SourceFile, project: Project): boolean =>
  memo(
    project.derive(sights),
    file,
    () => project.includes.inSight(project.derive(classesWithHostDefaults), file).length > 0,
  );

/** The names that stand for such a class or hold one. A member counts for its class. */
function holders(project: Project): Set<string> {
  const takers = new Map<string, (readonly string[])[]>();
  for (const [code, names] of project.files.filter((file) => seesHostDefault(file, project)).flatMap(typeSourcesIn))
    for (const word of new Set(code.match(/\w+/g))) memo(takers, word, () => []).push(names);
  const found = new Set(project.derive(classesWithHostDefaults).flatMap(namesOfClass));
  for (const name of found) for (const each of takers.get(name)?.flat() ?? []) found.add(each);
  return found;
}

const verdictsOfUsers = (): Map<object, Token | undefined> => new Map();

/** A template may get any class that the function, declaration or macro around its use leads to. */
function hostDefaultAround(mention: Place, project: Project): Token | undefined {
  const { file, start } = mention;
  if (!seesHostDefault(file, project)) return undefined;
  const directive = file.directiveAt(start);
  const user = directive ?? file.functionAt(start) ?? file.outline.others.find((each) => contains(each, mention));
  return memo(project.derive(verdictsOfUsers), user ?? mention, () => {
    const tokens = directive?.tokens ?? file.tokensIn(user ?? withArguments(mention));
    // A closure is costly, and only these names can lead to such a class.
    const leads = withMacroBodies(tokens, project).filter(({ text }) => project.derive(holders).has(text));
    return leads.length > 0 ? hostDefaultAmong(new TypeClosure(project, mention, true).add(leads), project) : undefined;
  });
}

function hostDefaultOfUsers(definition: FunctionDeclaration, project: Project): Token | undefined {
  if (definition.templateParameters.length === 0) return undefined;
  if (!seesHostDefault(definition.file, project)) return undefined;
  const use = useWithType(definition, (mention) => hostDefaultAround(mention, project) !== undefined, project);
  return use && hostDefaultAround(use, project);
}

export function defaultValueObstacle({ definition }: Callable, project: Project): Obstacle | undefined {
  if (!definition?.body) return undefined;
  const { file, outline, end, returnType, owners, isConstructor } = definition;
  const closure = new TypeClosure(project, definition, true);
  const own = isConstructor ? project.declarations.classesNamed(owners.at(-1)?.name ?? "") : [];
  for (const each of project.includes.inSight(own, file)) closure.addClass(each);
  closure.add([...returnType, ...file.tokensIn({ start: outline.signatureEnd, end })]);
  const at = hostDefaultAmong(closure, project) ?? hostDefaultOfUsers(definition, project);
  return at && { at, because: `may make an object that takes a value from the host's ${at.text}`, reason: "unknown" };
}
