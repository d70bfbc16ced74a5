// Why a function's prototype would mean something else further up, or change other code there.
import {
  type Branch,
  type ClassDeclaration,
  contains,
  enclosingBranches,
  type FunctionDeclaration,
  includesOf,
  isKeyword,
  itemsIn,
  type Parameter,
  type Place,
  type Project,
  sideOfBuiltin,
  type Token,
} from "../../../src/unstable.ts";
import { outermost } from "../../helpers/constructors.ts";
import { mayName, withMacroBodies } from "../../helpers/expansion.ts";
import { declaringUsesIn } from "../../helpers/hidden-declarations.ts";
import { isScalar } from "../../helpers/scalar-types.ts";
import { unevaluatedAmong } from "../../helpers/unevaluated.ts";
import { forwardDeclarationsIn, hasLastingPragma, hasUsingDirective, nameBehindMacro } from "./passed-text.ts";

export const namespaceOf = ({ owners }: FunctionDeclaration): string =>
  owners
    .filter(({ kind }) => kind === "namespace")
    .map(({ name }) => `${name}::`)
    .join("");

export const prototypeOf = ({ file, start, outline }: FunctionDeclaration): Place =>
  file.place({ start, end: outline.signatureEnd });

/** Whether the template already sees a function of that name. */
export function hasOverloads({ name }: FunctionDeclaration, { file, start }: Place, project: Project): boolean {
  return (
    sideOfBuiltin(name) !== undefined ||
    project.declarations
      .functionsNamed(name)
      .some((other) => (other.file === file ? other.start < start : project.includes.includes(file, other.file)))
  );
}

/** The text of the callee's file that the prototype would pass. */
const passedBy = ({ file, start }: FunctionDeclaration, above: Place): Place =>
  file.place({ start: file === above.file ? above.start : 0, end: start });

/** The prototype's tokens without the names of its parameters. */
function signatureOf(callee: FunctionDeclaration): Token[] {
  const parameters = callee.parameters.map(({ name }) => name?.start);
  return callee.file.tokensIn(prototypeOf(callee)).filter(({ start }) => !parameters.includes(start));
}

/** Whether a configuration may read the template, and not the callee's file. */
function mayLackFile({ file }: FunctionDeclaration, above: Place, project: Project): boolean {
  if (file === above.file) return false;
  const readers = project.includes.includersOf(file);
  const isAside = (branch: Branch): boolean => branch.file !== above.file || !contains(branch, above);
  return [...readers]
    .flatMap((path) => project.file(path) ?? [])
    .flatMap(includesOf)
    .some(
      (include) =>
        enclosingBranches(include.directive.branch).some(isAside) &&
        project.resolve(include).some(({ path }) => readers.has(path)) &&
        project.includes.shareAUnit(include.directive.file, above.file),
    );
}

/** Why the text between the template and the callee may change what the signature means. */
function changeOnTheWay(callee: FunctionDeclaration, above: Place, project: Project): string | undefined {
  const { file, start } = above;
  const passed = [passedBy(callee, above)];
  if (file !== callee.file) passed.push(file.place({ start, end: file.text.length }));
  if ([...passed, prototypeOf(callee)].some((each) => hasLastingPragma(each, project)))
    return "a pragma in between may change it";
  const signature = signatureOf(callee);
  const hasTypeName = withMacroBodies(signature, project).some(
    ({ kind, text }) =>
      kind === "word" &&
      !isKeyword(text) &&
      ![callee.name, ...callee.templateParameters].includes(text) &&
      file.shapes(text)?.role !== "specifier",
  );
  if (hasTypeName && passed.some(hasUsingDirective)) return "a using-directive in between may change it";
  const needed =
    nameDeclaredBetween(callee, above, project)?.text ??
    passed.flatMap(forwardDeclarationsIn).find((name) => mayName(signature, name, project)) ??
    passed.map((each) => nameBehindMacro(signature, each, project)).find(Boolean);
  return needed && `its signature may use ${needed}, which is declared in between`;
}

/** A name of the signature that some configuration declares or defines on the way. */
function nameDeclaredBetween(callee: FunctionDeclaration, above: Place, project: Project): Token | undefined {
  const { declarations, macros, includes } = project;
  const passed = passedBy(callee, above);
  const passesFiles =
    callee.file !== above.file || callee.file.directivesIn(passed).some(({ name }) => name === "include");
  const isBetween = (each: Place): boolean => {
    if (each.file === callee.file) return contains(passed, each);
    if (each.file === above.file) return each.start > above.start;
    return passesFiles && includes.includes(callee.file, each.file) && !includes.includesBefore(above, each.file);
  };
  return withMacroBodies(signatureOf(callee), project).find(({ text }) =>
    [
      ...macros.definitionsOf(text),
      ...declarations.functionsNamed(text).filter(({ name, isInClass }) => !isInClass && name !== callee.name),
      ...declarations.classesNamed(text).filter(({ scope }) => scope.at(-2)?.kind !== "class"),
      ...declarations.othersNamed(text).filter(({ scope }) => scope.at(-1)?.kind !== "class"),
    ].some(isBetween),
  );
}

/** Whether a linkage block, or a namespace that a macro writes, may open or close on the way. */
function mayChangeScope(passed: Place, project: Project): boolean {
  const { file } = passed;
  const declarations = [file.functions.items, file.outline.classes, file.outline.others].flatMap((all) =>
    itemsIn<{ start: number; end: number }>(all, passed),
  );
  const loose = file.tokensIn(passed).filter((token) => !declarations.some((each) => contains(each, token)));
  const fromMacros = withMacroBodies(loose, project).slice(loose.length);
  return (
    loose.some(({ text }) => text === "extern") || fromMacros.some(({ text }) => /^(?:extern|namespace)$/.test(text))
  );
}

/** Whether a call on the way, which gets another overload today, could choose this one. */
function mayStealCalls(
  callee: FunctionDeclaration,
  caller: FunctionDeclaration,
  above: Place,
  project: Project,
): boolean {
  const { file, name } = callee;
  const passed = passedBy(callee, above);
  const { same } = project.declarations.redeclarationsOf(callee);
  const hasRival =
    hasOverloads(callee, caller, project) ||
    project.declarations
      .functionsNamed(name)
      .some((other) => other.file === file && contains(passed, other) && !other.isInClass && !same.includes(other));
  if (hasRival && (file !== caller.file || name.startsWith("operator"))) return true;
  const others = file.tokensIn(passed).filter((token) => {
    const owner = file.functionAt(token.start);
    // With no rival, other templates wait for the same function. Any other use shows a rival that a macro declares.
    const isWaiting = owner === caller || (!hasRival && Boolean(owner?.templateParameters.length));
    return !isWaiting && owner?.outline.nameStart !== token.start;
  });
  return mayName(others, name, project);
}

/** Whether a trait on the way may ask for the function, and go on without it today. */
function mayAnswerTrait(callee: FunctionDeclaration, caller: Place, above: Place, project: Project): boolean {
  const passed = callee.file.tokensIn(passedBy(callee, above));
  const others = passed.filter((token) => token.file !== caller.file || !contains(caller, token));
  const spellings = [callee.name, callee.name.replace(/^operator(?=\W)\s*/, "")];
  return withMacroBodies(unevaluatedAmong(others, project), project).some(({ text }) => spellings.includes(text));
}

/** Whether the operator may fit operands that get the built-in one today: no parameter demands a class that is no number. */
function mayReplaceBuiltIn({ name, parameters, templateParameters }: FunctionDeclaration, project: Project): boolean {
  const { declarations } = project;
  const converts = ({ file, body }: ClassDeclaration): boolean => /\boperator\s+\w/.test(file.codeIn(body));
  const isNumber = (type: string): boolean => declarations.classesNamed(type).some(converts);
  // A class that converts to a number may convert to this one too, which makes the built-in operator ambiguous.
  const isMadeFromNumber = (type: string): boolean =>
    declarations.functionsNamed(`operator ${type}`).some(({ owners }) => owners.at(-1)?.name !== type) ||
    declarations
      .functionsNamed(type)
      .filter(
        ({ isConstructor, isInClass, outline }) => isConstructor && isInClass && !outline.words.includes("explicit"),
      )
      .some(
        ({ parameters: [first, second], outline }) =>
          (!second || second.hasDefault) &&
          first?.type.some(
            ({ text }) =>
              isNumber(text) || /^(?:__)?(?:half|nv_bfloat16)$/.test(text) || outline.templates.flat().includes(text),
          ),
      );
  const mayBeNumber = (type: string): boolean =>
    templateParameters.includes(type) ||
    declarations.othersNamed(type).some(({ kind }) => kind === "enum") ||
    isNumber(type) ||
    isMadeFromNumber(type);
  const demandsClass = ({ type }: Parameter): boolean => {
    const last = outermost(type).findLast(({ kind, text }) => kind === "word" && !isKeyword(text));
    return (
      last !== undefined && !isScalar([last], project) && ![...declarations.synonymsOf(last.text)].some(mayBeNumber)
    );
  };
  return /^operator\W/.test(name) && !parameters.some(demandsClass);
}

/** Whether a using-declaration or a macro below the template may add an overload, of which there is no prototype to copy. */
function hasHiddenOverload({ name, file }: FunctionDeclaration, above: Place, project: Project): boolean {
  const isBelow = (each: Place): boolean =>
    each.file === above.file ? each.start > above.start : !project.includes.includesBefore(above, each.file);
  const usings = project.includes
    .inSight(project.declarations.othersNamed(name), above.file)
    .filter(({ kind, scope }) => kind === "using" && scope.at(-1)?.kind !== "class");
  const macros = declaringUsesIn(file, project)
    .filter(({ macro, names }) => {
      const body = file.functionAt(macro.start)?.body;
      return names.has(name) && !(body && contains(body, macro));
    })
    .map(({ macro }) => macro);
  return [...usings, ...macros].some(isBelow);
}

export function prototypeObstacle(
  callee: FunctionDeclaration,
  caller: FunctionDeclaration,
  above: Place,
  project: Project,
): string | undefined {
  const { includes } = project;
  if (namespaceOf(callee) !== namespaceOf(caller)) return "it belongs to another namespace";
  if (callee.outline.isCut) return "an #if cuts through its signature";
  if (callee.file.tokensIn(prototypeOf(callee)).some(({ text }) => text === "=")) return "it has default arguments";
  const isAside = (branch: Branch): boolean => branch.file !== caller.file || !contains(branch, above);
  if (enclosingBranches(callee.file.branchAt(callee.start)).some(isAside)) return "it is declared under another #if";
  if (mayLackFile(callee, above, project)) return "its file is included under an #if";
  const readers = includes.includersOf(callee.file);
  if ([...includes.includersOf(caller.file)].some((path) => !project.file(path)?.isHeader && !readers.has(path)))
    return "other units read the template without it";
  if (hasHiddenOverload(callee, above, project)) return "a using-declaration or a macro adds overloads of it";
  const change = changeOnTheWay(callee, above, project);
  if (change) return change;
  if (mayChangeScope(passedBy(callee, above), project)) return "it may have another namespace or linkage";
  if (mayAnswerTrait(callee, caller, above, project)) return "a test for it in between could get another answer";
  if (mayReplaceBuiltIn(callee, project)) return "other code could then choose it over the built-in operator";
  return mayStealCalls(callee, caller, above, project)
    ? "other calls could then choose it over an earlier overload"
    : undefined;
}
