// The constructors, assignments and destructors that run where the call graph has no call.
import {
  type ClassDeclaration,
  closingBracket,
  type FunctionDeclaration,
  isKeyword,
  itemsIn,
  type Project,
  type Token,
  type Use,
} from "../../../src/unstable.ts";
import { outermost } from "../../helpers/constructors.ts";
import { typePartsOf } from "../../helpers/declared-types.ts";
import { cursorAt } from "../../helpers/places.ts";
import { typesOf } from "../../host-device/arch-macro/operand-types.ts";

/** The functions of `std` that copy, assign or destroy what they are given. */
const COPYING =
  /^(?:std::)?(?:copy\w*|fill(?:_n)?|(?:iter_)?swap|exchange|reverse|rotate|transform|iota|accumulate|reduce|partial_sum|make_(?:pair|tuple|optional))$/;

/** The classes that a value of the type is or holds. */
export function classesHeldBy(type: readonly Token[], project: Project, seen = new Set<string>()): ClassDeclaration[] {
  const words = outermost(type);
  if (words.some(({ text }) => /^(?:\*|&&?|static)$/.test(text))) return [];
  return words.flatMap((word, index) => (words[index + 1]?.text === "::" ? [] : classesBehind(word, project, seen)));
}

function classesBehind(
  { text, file }: Pick<Token, "text" | "file">,
  project: Project,
  seen = new Set<string>(),
): ClassDeclaration[] {
  const { declarations, includes } = project;
  if (seen.has(text) || !seen.add(text)) return [];
  const classes = includes.inSight(declarations.classesNamed(text), file);
  const aliases = includes.inSight(declarations.othersNamed(text), file).filter(({ kind }) => kind === "alias");
  const members = classes.flatMap(({ file, body, scope }) =>
    itemsIn(file.outline.others, body)
      .filter((each) => each.kind === "variable" && each.scope.length === scope.length)
      .map((each) => ({ ...each, file })),
  );
  const parts = [
    ...classes.map(({ file, start, body }) => file.tokensIn({ start, end: body.start })),
    ...[...aliases, ...members].map((each) => typePartsOf(each).tokens),
  ];
  return [...classes, ...parts.flatMap((part) => classesHeldBy(part, project, seen))];
}

const membersOf = ({ file, body, scope }: ClassDeclaration): FunctionDeclaration[] =>
  itemsIn(file.functions.items, body).filter(({ owners }) => owners.at(-1)?.name === scope.at(-1)?.name);

const isDestructor = (each: FunctionDeclaration): boolean => each.isDestructor;

const needsNoArgument = ({ isConstructor, parameters }: FunctionDeclaration): boolean =>
  isConstructor && parameters.every(({ hasDefault }) => hasDefault);

const copies = ({ name, isConstructor, parameters: [first] }: FunctionDeclaration): boolean =>
  name === "operator=" || (isConstructor && (first?.type ?? []).some(({ text }) => text === name));

/** Those of the objects that the body makes. The call graph does not follow the elements of an array. */
function ofObjectsIn({ file, body }: FunctionDeclaration, project: Project): FunctionDeclaration[] {
  const tokens = body ? file.tokensIn(body) : [];
  return tokens.flatMap((word, index) => {
    const next = tokens[index + 1];
    const isDeclared = next?.kind === "word" && !isKeyword(next.text);
    if (word.kind !== "word" || isKeyword(word.text) || !(isDeclared || next?.text === "{")) return [];
    const isArray = isDeclared && tokens[index + 2]?.text === "[";
    return classesBehind(word, project)
      .flatMap(membersOf)
      .filter((each) => isDestructor(each) || (isArray && needsNoArgument(each)));
  });
}

/** Those of the classes that a function of `std` gets. */
function ofArguments({ kind, name, callees, at }: Use, project: Project): FunctionDeclaration[] {
  if (kind !== "call" || callees.length > 0 || !COPYING.test(name)) return [];
  const { tokens = [], index = 0 } = cursorAt(at) ?? {};
  const open = tokens.findIndex(({ text }, each) => each > index && text === "(");
  return typesOf(open < 0 ? [] : tokens.slice(open + 1, closingBracket(tokens, open)), project)
    .flatMap((text) => classesBehind({ text, file: at.file }, project))
    .flatMap(membersOf)
    .filter((each) => isDestructor(each) || copies(each));
}

export const specialMembersFor = (
  definition: FunctionDeclaration,
  uses: readonly Use[],
  project: Project,
): Set<FunctionDeclaration> =>
  new Set([
    // The call graph has no destructor for a result that is not stored.
    ...classesHeldBy(definition.returnType, project).flatMap(membersOf).filter(isDestructor),
    ...ofObjectsIn(definition, project),
    ...uses.flatMap((use) => ofArguments(use, project)),
  ]);
