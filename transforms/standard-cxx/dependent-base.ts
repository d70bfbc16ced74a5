import {
  asKind,
  type ClassDeclaration,
  contains,
  defineTransform,
  type FunctionDeclaration,
  type Place,
  type Project,
  placeOf,
  type Token,
} from "../../src/unstable.ts";
import { withMacroBodies } from "../helpers/expansion.ts";
import { localsFor } from "../helpers/locals.ts";
import { mayBePasted } from "../helpers/macro-arguments.ts";
import { type Cursor, cursorAt, unknownName, writtenAt } from "../helpers/places.ts";
import { isFreeFunction } from "../helpers/specifiers.ts";
import { GLOBAL_FUNCTIONS, GLOBAL_NAMES, STD_NAMES } from "../helpers/standard-headers.ts";
import { alwaysInherited, declaresType } from "./helpers/inherited-members.ts";

type MemberKind = "type" | "template" | "value";

const nameOf = ({ scope }: ClassDeclaration): string => scope.at(-1)?.name ?? "";

function classAround(place: Place, member: FunctionDeclaration | undefined, project: Project): ClassDeclaration[] {
  const { file } = place;
  const enclosing = file.outline.classes.filter(({ body }) => contains(body, place)).sort((a, b) => b.start - a.start);
  if (enclosing[0]) return [{ ...enclosing[0], file }];
  // Before its name, a member's definition is outside the class.
  const isInScope = member && member.outline.nameStart < place.start;
  return isInScope ? [...project.declarations.classesNamed(member.owners.at(-1)?.name ?? "")] : [];
}

/** The names of all bases. One that is a template parameter could be any class. */
function basesOf(classes: readonly ClassDeclaration[], project: Project): { names: Set<string>; isOpen: boolean } {
  const names = new Set<string>();
  let isOpen = false;
  const pending = [...classes];
  for (const { bases, scope } of pending)
    for (const base of bases.filter((name) => !names.has(name))) {
      for (const name of project.declarations.synonymsOf(base)) names.add(name);
      isOpen ||= scope.some(({ templateParameters }) => templateParameters?.includes(base));
      pending.push(...project.declarations.classesNamed(base));
    }
  return { names, isOpen };
}

function inheritedKind(name: string, classes: readonly ClassDeclaration[], project: Project): MemberKind | undefined {
  const { declarations } = project;
  const { names, isOpen } = basesOf(classes, project);
  const isBase = (owner: { name: string; kind: string } | undefined): boolean =>
    owner?.kind === "class" && (isOpen || names.has(owner.name));

  const functions = declarations
    .functionsNamed(name)
    .filter(({ isInClass, owners }) => isInClass && isBase(owners.at(-1)));
  if (functions.length > 0) return functions.some(({ outline }) => outline.templates.length > 0) ? "template" : "value";
  if (declarations.classesNamed(name).some(({ scope }) => isBase(scope.at(-2)))) return "type";
  const other = declarations.othersNamed(name).find(({ scope }) => isBase(scope.at(-1)));
  return other && (declaresType(other, name) ? "type" : "value");
}

function isStatic(member: FunctionDeclaration, project: Project): boolean {
  return project.declarations
    .redeclarationsOf(member)
    .same.some(({ file, start, outline }) =>
      withMacroBodies(file.tokensIn({ start, end: outline.nameStart }), project).some(({ text }) => text === "static"),
    );
}

/** Whether `this` exists there: in the body or the initialiser list of a member function, or in a data member's initialiser. */
function hasThisAt(token: Token, member: FunctionDeclaration | undefined, project: Project): boolean {
  if (member) return token.start >= member.outline.signatureEnd && !member.isFriend && !isStatic(member, project);
  const { file } = token;
  const field = file.outline.others.find((each) => each.kind === "variable" && contains(each, token));
  const before = field ? withMacroBodies(file.tokensIn({ start: field.start, end: token.start }), project) : [];
  return before.some(({ text }) => text === "=" || text === "{") && !before.some(({ text }) => text === "static");
}

/** `this` is no constant, so `this->N` cannot be an array's size or a template argument. */
function isConstant(name: string, project: Project): boolean {
  return project.declarations
    .othersNamed(name)
    .some(({ kind, file, start, end }) => kind === "enum" || /\bstatic\b/.test(file.codeIn({ start, end })));
}

/** Another configuration may declare the name where this one does not. `isFound`: clang has found it in a base. */
function otherMeaning(token: Token, isFound: boolean, { declarations, macros, includes }: Project): string | undefined {
  const { text: name, file } = token;
  const outsideClasses = [
    ...declarations.functionsNamed(name).filter(isFreeFunction),
    ...declarations.othersNamed(name).filter(({ scope }) => scope.at(-1)?.kind !== "class"),
    ...macros.definitionsOf(name),
  ];
  // A compiler that looks the name up at instantiation also sees what is declared below the template.
  const mayBeSeen = (each: Place): boolean =>
    each.file === file
      ? each.start < token.start
        ? file.branchAt(each.start) !== file.branchAt(token.start)
        : !isFound
      : includes.shareAUnit(each.file, file);
  const isTaken = outsideClasses.some(mayBeSeen) || localsFor(token).length > 0;
  return isTaken ? "another configuration or unit may mean something else by it" : undefined;
}

/** Whether an instantiation whose base lacks the member could reach a free function or a friend through the arguments. */
function mayBeFoundByArguments({ token, tokens, index }: Cursor, own: ClassDeclaration, project: Project): boolean {
  if (tokens[index + 1]?.text !== "(" || tokens[index + 2]?.text === ")") return false;
  const functions = project.includes.inSight(project.declarations.functionsNamed(token.text), token.file);
  // A library's functions are not in the project, so only a base that always has the member rules them out.
  return functions.some((each) => each.isFriend || isFreeFunction(each)) || !alwaysInherited(token.text, own, project);
}

/** g++ with `-fpermissive` looks into the base only if the arguments lead to no function, as those of `std` do to `swap`. */
function mayReachStandardFunction({ token, tokens, index }: Cursor, project: Project): boolean {
  if (!STD_NAMES.has(token.text) || tokens[index + 1]?.text !== "(" || tokens[index + 2]?.text === ")") return false;
  const caller = token.file.functionAt(token.start);
  const marking = caller && project.spaces.of(caller);
  return !marking?.isCertain || marking.space !== "device";
}

/** Why the name may not mean the member everywhere. `isFound`: clang has found it in a base. */
function doubtAbout(
  cursor: Cursor,
  own: ClassDeclaration,
  kind: MemberKind,
  isFound: boolean,
  project: Project,
): string | undefined {
  const { token } = cursor;
  if (token.file.directiveAt(token.start)) return "the macro may serve other code too";
  // nvcc reads some standard headers unasked, and binds the name to what they declare.
  const header = isFound ? undefined : (GLOBAL_FUNCTIONS.get(token.text) ?? GLOBAL_NAMES.get(token.text));
  if (header) return `another compiler may take the one from <${header}>`;
  if (kind !== "type" && (mayBeFoundByArguments(cursor, own, project) || mayReachStandardFunction(cursor, project)))
    return "with other arguments the call may mean a function outside the class";
  if (mayBePasted(cursor, project)) return "the macro around it may paste it into another name";
  return otherMeaning(token, isFound, project);
}

export default defineTransform({
  name: "dependent-base",
  summary: "Qualify the members that a template inherits from a dependent base",
  safety: "safe",
  explanation: `clang does not look into a base class that depends on a template parameter, so an inherited member needs \
\`this->\`. A type, a constant, a static function, and any member in a static function get the name of the class instead. The rule edits \
only where clang names the base, or the project shows that a base declares the name. It reports a name that may mean something else: \
one that a standard header declares, such as \`time\`, and a call with arguments if some instantiation's base may lack the function, or if host code could reach one of \`std\` by them, such as \`swap\`. Needs \`-p\`.`,
  example: {
    before: `template <class T> struct Cell { T value; };
template <class T> struct Sum : Cell<T> { __device__ T get() { return value; } };\n`,
    after: `template <class T> struct Cell { T value; };
template <class T> struct Sum : Cell<T> { __device__ T get() { return this->value; } };\n`,
    options: ["-p", "."],
  },
  repair(diagnostic, context) {
    const { project } = context;
    const found = asKind(diagnostic, "in-dependent-base")?.name;
    const name = found ?? unknownName(diagnostic);
    const cursor = name ? cursorAt(writtenAt(project, diagnostic)) : undefined;
    if (!name || cursor?.token.text !== name) return;
    const { token, tokens, index } = cursor;

    const use = placeOf(project, diagnostic.at) ?? token;
    const member = use.file.functionAt(use.start);
    const classes = classAround(use, member, project);
    const [own] = classes;
    if (!own?.scope.some(({ templateParameters }) => templateParameters?.length)) return;
    const kind = inheritedKind(name, classes, project) ?? (found ? "value" : undefined);
    if (!kind) return;
    const message = `${name} comes from a dependent base class`;
    const doubt = doubtAbout(cursor, own, kind, found !== undefined, project);
    if (doubt) {
      const help = `Write this->${name} where the member is meant, or add a using-declaration for it to the class. Otherwise declare or qualify what is meant.`;
      return context.report(token, `${name} may come from a dependent base class, but ${doubt}`, {
        severity: "error",
        reason: "other-meaning",
        help,
      });
    }

    const hasThis = hasThisAt(token, member, project);
    // The name of a class would turn a virtual call into a direct one.
    const isCall = tokens[index + 1]?.text === "(";
    // `this` is no constant, and a lambda would have to capture it.
    const needsNoObject = isCall
      ? alwaysInherited(name, own, project)?.every(({ isStaticFunction }) => isStaticFunction)
      : isConstant(name, project);
    const owner = hasThis && kind !== "type" && !needsNoObject ? "this->" : `${nameOf(own)}::`;
    const isTemplateUse = kind !== "value" && tokens[index + 1]?.text === "<";
    const isTypeUse = kind === "type" && tokens[index + 1]?.text !== "::";
    const prefix = `${isTypeUse ? "typename " : ""}${owner}${isTemplateUse ? "template " : ""}`;
    context.fix(token, message, (edit) => edit.insertBefore(token, prefix));
  },
});
