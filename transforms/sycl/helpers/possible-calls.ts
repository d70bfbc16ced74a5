// A mark makes the function's own unit compile all that it calls, also where the text does not prove the call.
import {
  type Callable,
  type CallGraph,
  type DeviceCode,
  type FunctionDeclaration,
  itemsIn,
  memo,
  namesOfClass,
  type Project,
  skipGroup,
  spell,
  type Token,
  type Use,
} from "../../../src/unstable.ts";
import { allMentionsOf } from "../../helpers/all-mentions.ts";
import { TypeClosure } from "../../helpers/type-closure.ts";
import { typeSpellingsOf } from "../../helpers/type-spellings.ts";
import { operatorsAmong } from "../../host-device/split-host-device/implicit-calls.ts";
import { classesHeldBy, membersOf } from "./held-classes.ts";
import { specialMembersFor } from "./special-members.ts";

/** What the algorithms of `std` ask of their elements and function objects. */
const OF_ALGORITHMS = ["()", "<", "==", "+", "*"].map((symbol) => `operator${symbol}`);
const ALGORITHM =
  /^(?:std::)?(?:min|max|minmax|clamp|\w+_(?:element|bound|of|if|search|product|sum)|accumulate|apply|count|equal|find|for_each|invoke|reduce|transform)$/;
/** The call graph does not know the types of their elements. */
const HOLDERS = ["array", "optional", "pair", "span", "tuple", "vector"];

const isAlgorithm = ({ kind, name, callees }: Use): boolean =>
  kind === "call" && callees.length === 0 && ALGORITHM.test(name);

const isUnproven = ({ doubt }: Use): boolean => doubt === "overload" || doubt === "receiver";

export function typesIn(definition: FunctionDeclaration, project: Project, code: readonly Token[]): TypeClosure {
  const { file, owners } = definition;
  const closure = new TypeClosure(project, definition).add(code);
  const own = project.declarations.classesNamed(owners.at(-1)?.name ?? "");
  for (const each of project.includes.inSight(own, file)) closure.addClass(each);
  return closure;
}

/** The operators by those names that belong to one of the classes, or take one. */
function operatorsOf({ classes }: TypeClosure, names: ReadonlySet<string>, project: Project): FunctionDeclaration[] {
  if (names.size === 0) return [];
  return [...classes].flatMap((each) => {
    const spellings = namesOfClass(each).flatMap((name) => [name, ...typeSpellingsOf(name, project)]);
    const takesIt = ({ isInClass, parameters }: FunctionDeclaration): boolean =>
      !isInClass && parameters.some(({ type }) => type.some(({ text }) => spellings.includes(text)));
    return [
      ...itemsIn(each.file.functions.items, each.body).filter(({ name }) => names.has(name)),
      ...[...names].flatMap((name) =>
        project.includes.inSight(project.declarations.functionsNamed(name), each.file).filter(takesIt),
      ),
    ];
  });
}

/** Whether the caller has the class that a member needs, or the classes that an overload takes by reference. */
function hasOperandsFor({ declarations: [first] }: Callable, types: TypeClosure, project: Project): boolean {
  if (!first) return true;
  const isClass = (name: string): boolean =>
    /^(?:string|vector|\w*stream)$/.test(name) || project.declarations.classesNamed(name).length > 0;
  const isAtHand = (name: string): boolean =>
    types.names.has(name) || [...types.classes].some((each) => namesOfClass(each).includes(name));
  const taken = first.parameters.flatMap(({ type }) => (type.some(({ text }) => /^[&*]$/.test(text)) ? type : []));
  const owner = first.isInClass && !first.isFriend ? first.owners.slice(-1).map(({ name }) => name) : [];
  return [...owner, ...taken.map(({ text }) => text).filter(isClass)].every(isAtHand);
}

/** The `begin` and `end` outside a class that a loop may call, with their iterators' operators, and a binding's `get`. */
function ofLoopsAndBindings(
  { file, body }: FunctionDeclaration,
  types: TypeClosure,
  project: Project,
): FunctionDeclaration[] {
  const code = spell(body ? file.tokensIn(body) : []);
  const ends = /\bfor ?\([^;]*[^:;]:(?!:)/.test(code)
    ? operatorsOf(types, new Set(["begin", "end"]), project).filter(({ isInClass, isFriend }) => !isInClass || isFriend)
    : [];
  return [
    ...ends,
    ...ends
      .flatMap(({ returnType }) => classesHeldBy(returnType, project))
      .flatMap(membersOf)
      .filter(({ name }) => /^operator(?:\*|\+\+|[!=]=)$/.test(name)),
    ...(/\bauto[ &]*\[/.test(code) ? operatorsOf(types, new Set(["get"]), project) : []),
  ];
}

const LONGEST_LIST = 400;
const argumentsByTemplate = (): Map<string, Token[]> => new Map();

/** The words in the template arguments that the project writes for the name, each once. */
const argumentsGivenTo = (name: string, project: Project): Token[] =>
  memo(project.derive(argumentsByTemplate), name, () => {
    const words = allMentionsOf(project, name).flatMap(({ file, start, end }) => {
      const tokens = /^\s*</.test(file.code.slice(end, end + 8))
        ? file.tokensIn({ start, end: end + LONGEST_LIST })
        : [];
      return tokens.slice(1, skipGroup(tokens, 1));
    });
    return [...new Map(words.map((word) => [word.text, word])).values()].filter(({ kind }) => kind === "word");
  });

/** The call graph knows a base class without its template arguments, and so not the class behind `this->step()`. */
function ofTemplateArguments(
  definition: FunctionDeclaration,
  uses: readonly Use[],
  project: Project,
): FunctionDeclaration[] {
  const owner = definition.templateParameters.length > 0 ? definition.owners.at(-1) : undefined;
  const names = uses.flatMap(({ name, doubt, dispatch }) =>
    doubt === "receiver" || dispatch === "unknown" ? name : [],
  );
  if (!owner || owner.kind === "namespace" || names.length === 0) return [];
  return argumentsGivenTo(owner.name, project)
    .flatMap((word) => classesHeldBy([word], project))
    .flatMap(membersOf)
    .filter(({ name }) => names.includes(name));
}

/** The function around a lambda, at any depth, or the function itself. */
export const outermostOf = (callable: Callable): Callable =>
  callable.parent ? outermostOf(callable.parent) : callable;

function possibleUses(callable: Callable, graph: CallGraph, project: Project): Use[] {
  const uses = graph.usesOf(callable).map((use) => (use.doubt === "condition" ? { ...use, doubt: undefined } : use));
  const { definition } = outermostOf(callable);
  if (!definition) return uses;
  const types = typesIn(definition, project, definition.file.tokensIn(definition));
  const call = (at: Use["at"], callee: Callable): Use => ({
    kind: "call",
    name: callee.name,
    at,
    spelledAt: at,
    callees: [callee],
    candidates: [],
    doubt: undefined,
  });
  // A template gets its types from its callers.
  const isOpen = definition.templateParameters.length > 0;
  const doubted = uses
    .filter(isUnproven)
    .flatMap(({ at, callees, doubt }) =>
      callees
        .filter((each) => (isOpen && doubt === "overload") || hasOperandsFor(each, types, project))
        .map((each) => call(at, each)),
    );
  const names = new Set([
    ...(uses.some(isAlgorithm) ? OF_ALGORITHMS : []),
    ...(HOLDERS.some((name) => types.foreign.has(name)) && definition.body
      ? operatorsAmong(definition.file.tokensIn(definition.body))
      : []),
  ]);
  const unnamed = [
    ...operatorsOf(types, names, project),
    ...specialMembersFor(definition, uses, project),
    ...ofLoopsAndBindings(definition, types, project),
    ...ofTemplateArguments(definition, uses, project),
  ].map((each) => call(definition.namePlace, graph.callableOf(each)));
  return [...uses, ...doubted, ...unnamed];
}

/** All that the functions may call, in any configuration, as if each of those calls were sure. */
export function possibleCode(
  starts: Iterable<Callable>,
  deviceCode: ReadonlyMap<Callable, DeviceCode>,
  graph: CallGraph,
  project: Project,
): Map<Callable, DeviceCode> {
  const found = new Map<Callable, DeviceCode>();
  const reached = new Set(starts);
  for (const callable of reached) {
    const uses = possibleUses(callable, graph, project);
    const isRecursive = deviceCode.get(callable)?.isRecursive ?? false;
    found.set(callable, { callable, uses, isRecursive, doubt: undefined, chain: [], isRoot: false });
    for (const { callees, doubt } of uses) for (const callee of doubt ? [] : callees) reached.add(callee);
  }
  return found;
}
