// clang ignores `[[hc]]`, and a project may define `restrict` away, so host code may have come to call such a function.
import {
  BUILTIN_TYPES,
  contains,
  type FunctionDeclaration,
  type Lambda,
  memo,
  namesOfClass,
  type Place,
  type Project,
  sideOfBuiltin,
  spell,
  type Token,
} from "../../../src/unstable.ts";
import { allMentionsOf } from "../../helpers/all-mentions.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { isInDeviceLambda } from "../../helpers/lambdas.ts";
import { localsFor } from "../../helpers/locals.ts";
import { expansionsOf } from "../../helpers/macro-uses.ts";
import { enclosingBracket } from "../../helpers/places.ts";
import { typeSpellingsOf } from "../../helpers/type-spellings.ts";
import { MAY_HOLD_MARKER, markerAt } from "./markers.ts";

const FOR_DEVICE =
  /^(?:__\w+|asm|hc|[cC]oncurrency|tile_static|warpSize|(?:hip)?(?:thread|block|grid)(?:Idx|Dim)\w*)$/i;

function sidesOf({ file, start, end, body }: FunctionDeclaration | Lambda, project: Project): Set<string> {
  const head = withMacroBodies(file.tokensIn({ start, end: body?.start ?? end }), project);
  return new Set(head.flatMap((_, index) => markerAt(head, index)?.attributes ?? []));
}

const isNamedByCalls = ({ name }: FunctionDeclaration): boolean => /^\w+$/.test(name);

/** Whether the two are sure to take other parameters, whatever an alias stands for. */
function differInParameters(a: FunctionDeclaration, b: FunctionDeclaration): boolean {
  const numberOf = (type: readonly Token[] = []): string | undefined => {
    const words = type.map(({ text }) => text).filter((text) => !/^(?:const|signed|int)$/.test(text));
    return words.every((word) => BUILTIN_TYPES.has(word)) ? words.sort().join() : undefined;
  };
  return (
    a.parameters.length !== b.parameters.length ||
    a.parameters.some(({ type }, at) => {
      const [ours, theirs] = [numberOf(type), numberOf(b.parameters[at]?.type)];
      return ours !== undefined && theirs !== undefined && ours !== theirs;
    })
  );
}

/** A call by name may mean any namesake, but an unmarked overload does not stand in for this one. Operators are told apart by their class and their parameters. */
function rivalsOf(declaration: FunctionDeclaration, project: Project): readonly FunctionDeclaration[] {
  const { declarations, includes, spaces } = project;
  const isOtherOverload = (other: FunctionDeclaration): boolean =>
    differInParameters(declaration, other) &&
    spaces.of(other).space === "unmarked" &&
    sidesOf(other, project).size === 0;
  const keyOf = ({ owners, parameters }: FunctionDeclaration): string =>
    [owners.at(-1)?.name, ...parameters.map(({ type }) => spell(type))].join();
  const isRival = (other: FunctionDeclaration): boolean =>
    (isNamedByCalls(declaration) && !declaration.isConstructor && !isOtherOverload(other)) ||
    keyOf(other) === keyOf(declaration);
  const all = declarations.functionsNamed(declaration.name).filter(isRival);
  const near = includes.inSight(all, declaration.file);
  // Beside a definition, those out of sight are another program's.
  return near.some(({ isDefinition }) => isDefinition) ? near : all;
}

/** Whether it and its rivals are marked for the device alone, so that the host has none of its own. */
function isForDeviceAlone(declaration: FunctionDeclaration, project: Project): boolean {
  const isMarked = (each: FunctionDeclaration): boolean =>
    project.spaces.of(each).space === "unmarked" && [...sidesOf(each, project)].join() === "__device__";
  return isMarked(declaration) && rivalsOf(declaration, project).every(isMarked);
}

/** The project's classes that a constructor or an operator is for. */
function classesOf({ owners, parameters, isConstructor }: FunctionDeclaration, { declarations }: Project): string[] {
  const operands = isConstructor ? [] : parameters.flatMap(({ type }) => type.map(({ text }) => text));
  return [owners.at(-1)?.name ?? "", ...operands].filter((word) => declarations.classesNamed(word).length > 0);
}

/** The operators whose symbol is in the code, of the classes that its function names or belongs to. */
function operatorsIn(code: Place, project: Project): FunctionDeclaration[] {
  const owner = code.file.functionAt(code.start);
  const near = new Set([owner?.owners.at(-1)?.name, ...code.file.tokensIn(owner ?? code).map(({ text }) => text)]);
  const symbols = code.file.tokensIn(code).flatMap(({ kind, text }) => (kind === "punctuation" ? text : []));
  return [...new Set(symbols)]
    .flatMap((symbol) => project.declarations.functionsNamed(`operator${symbol === "[" ? "[]" : symbol}`))
    .filter((each) => classesOf(each, project).some((name) => near.has(name)));
}

/** The device's functions that the code may call, directly or not, unless any of it needs a GPU. */
function portableCallees(code: readonly Place[], project: Project): Set<FunctionDeclaration> | undefined {
  const { declarations, includes, spaces } = project;
  const meantBy = (name: string, { file }: Place): FunctionDeclaration[] =>
    includes.inSight(declarations.functionsNamed(name), file);
  const needsGpu = (text: string, body: Place): boolean =>
    FOR_DEVICE.test(text) ||
    sideOfBuiltin(text) === "device" ||
    meantBy(text, body).some((each) => spaces.of(each).space === "device") ||
    includes
      .inSight(declarations.othersNamed(text), body.file)
      .some((each) => /\b__(?:device|constant)__\b/.test(each.file.codeIn(each)));
  const found = new Set<FunctionDeclaration>();
  const bodies = [...code];
  for (const body of bodies) {
    const words = withMacroBodies(body.file.tokensIn(body), project).filter(({ kind }) => kind === "word");
    const names = [...new Set(words.map(({ text }) => text))];
    if (names.some((name) => needsGpu(name, body))) return undefined;
    const named = names.flatMap((name) => meantBy(name, body)).flatMap((each) => rivalsOf(each, project));
    for (const callee of [...named, ...operatorsIn(body, project)])
      if (!found.has(callee) && isForDeviceAlone(callee, project)) {
        found.add(callee);
        bodies.push(...codeOfAll([callee]));
      }
  }
  return found;
}

/** The bodies, each with its constructor's initialisers. */
function codeOfAll(functions: readonly FunctionDeclaration[]): Place[] {
  return functions.flatMap(({ file, body, outline }) =>
    body ? file.place({ start: Math.min(outline.signatureEnd, body.start), end: body.end }) : [],
  );
}

function isInHostCode(use: Place, project: Project): boolean {
  const caller = use.file.functionAt(use.start);
  return caller?.body !== undefined && contains(caller.body, use) && runsOnHost(caller, use, project);
}

function runsOnHost(caller: FunctionDeclaration, use: Place, project: Project): boolean {
  const sides = sidesOf(caller, project);
  const { space } = project.spaces.of(caller);
  const isUnmarked = space === "unmarked" && sides.size === 0;
  return (
    !isInDeviceLambda(use, project) &&
    project.view({ compiler: "hip", side: "host" }, use).sees(use) !== false &&
    (space === "host" ||
      [...sides].join() === "__host__" ||
      (isUnmarked && !project.callGraph().deviceCode.has(project.callGraph().callableOf(caller))))
  );
}

/** Whether the use is in the declaration of a global or a data member, which the host may initialise. */
function isInVariable(use: Place): boolean {
  const { file, start } = use;
  const other = file.functionAt(start) ? undefined : file.outline.others.find((each) => contains(each, use));
  return other?.kind === "variable" && !/\b__(?:device|constant)__\b/.test(file.codeIn(other));
}

function isInHostSignature({ file, start }: Place, project: Project): boolean {
  const body = file.functionAt(start)?.body;
  return body !== undefined && start < body.start && isInHostCode(file.place(body), project);
}

/** In the body, in a default argument, or among a constructor's initialisers. */
function isInHostFunction(use: Place, project: Project): boolean {
  const caller = use.file.functionAt(use.start);
  return caller !== undefined && use.start > caller.outline.parameterList.start && runsOnHost(caller, use, project);
}

function heirsByBase({ files }: Project): Map<string, string[]> {
  const heirs = new Map<string, string[]>();
  for (const each of files.flatMap(({ outline }) => outline.classes))
    for (const base of each.bases) memo(heirs, base, () => []).push(...namesOfClass(each));
  return heirs;
}

/** The classes with those that inherit their members, at any depth. */
function withHeirs(classes: readonly string[], project: Project): string[] {
  const family = new Set(classes);
  for (const name of family) for (const heir of project.derive(heirsByBase).get(name) ?? []) family.add(heir);
  return [...family];
}

/** The classes whose `begin` gives one of the iterators. */
function rangesOver(iterators: readonly string[], { file }: Place, project: Project): string[] {
  const spellings = iterators.flatMap((name) => [name, ...typeSpellingsOf(name, project)]);
  return project.includes
    .inSight(project.declarations.functionsNamed("begin"), file)
    .filter(({ returnType }) => returnType.some(({ text }) => spellings.includes(text)))
    .flatMap((each) => classesOf(each, project));
}

function functionReturning({ file, start }: Place): FunctionDeclaration | undefined {
  const owner = file.functionAt(start);
  return owner?.returnType.some((word) => word.start === start) ? owner : undefined;
}

/** No call names an operator, a destructor, a default constructor or a loop's `begin`, so any use of their class counts. */
function mayBeUsedByHost(declaration: FunctionDeclaration, project: Project): boolean {
  const { name, isConstructor } = declaration;
  const isOnHost = (use: Place): boolean =>
    expansionsOf(use, project).some((place) => isInHostFunction(place, project) || isInVariable(place));
  if (isNamedByCalls(declaration) && !isConstructor) {
    const isVariable = project.declarations.othersNamed(name).length > 0;
    const mayMeanIt = (use: Place): boolean =>
      /^\s*[(<]/.test(use.file.code.slice(use.end, use.end + 8)) ||
      (!isVariable && use.file.tokensIn(use).every((word) => localsFor(word).length === 0));
    if (allMentionsOf(project, name).some((use) => isOnHost(use) && mayMeanIt(use))) return true;
    if (name !== "begin" && name !== "end") return false;
  }
  const classes = withHeirs(classesOf(declaration, project), project);
  const ranges = /^operator(?:\*|\+\+|!=)$/.test(name) ? rangesOver(classes, declaration, project) : [];
  const spellings = [...classes, ...ranges].flatMap((name) => [name, ...typeSpellingsOf(name, project)]);
  const mentions = spellings.flatMap((word) => allMentionsOf(project, word));
  if (mentions.some((use) => isOnHost(use) || isInHostSignature(use, project))) return true;
  // The host may also get an object from a call, and never name its class.
  const makers = isConstructor ? [] : mentions.flatMap((use) => functionReturning(use)?.name ?? []);
  return [...new Set(makers)].some((maker) => allMentionsOf(project, maker).some(isOnHost));
}

/** Whether the token at `index` is an argument of one of the standard library's algorithms, with no policy for a GPU. */
function isForAlgorithm(tokens: readonly Token[], index: number): boolean {
  const open = enclosingBracket(tokens, index);
  const takesRange = open > 2 && /^std ?:: ?\w+ ?\(.*\bc?begin ?\(/.test(spell(tokens.slice(open - 3, index)));
  return takesRange && !tokens.slice(open, index).some(({ text }) => text === "par_unseq");
}

/** Whether the token at `index` is an argument of a function of the project's whose host code calls a parameter. */
function isForHostCaller(tokens: readonly Token[], index: number, project: Project): boolean {
  const callee = tokens[enclosingBracket(tokens, index) - 1];
  const callsParameter = ({ file, body }: FunctionDeclaration): boolean =>
    file
      .tokensIn(body ?? { start: 0, end: 0 })
      .some(
        (word, at, all) =>
          all[at + 1]?.text === "(" &&
          localsFor(word).some(({ name }) => name.start < (body?.start ?? 0)) &&
          isInHostCode(word, project),
      );
  return (
    !!callee &&
    project.includes.inSight(project.declarations.functionsNamed(callee.text), callee.file).some(callsParameter)
  );
}

/** The body of the lambda that the marker belongs to, if host code calls that lambda or has another function do so. */
function bodyRunByHost(marker: Place, project: Project): Place | undefined {
  const { file } = marker;
  const owner = file.functionAt(marker.start);
  const lambda = [...(owner?.lambdas ?? [])].findLast((each) => contains(each, marker));
  if (!owner || !lambda || marker.start > lambda.body.start) return undefined;
  const tokens = file.tokensIn(owner);
  const first = tokens.findIndex(({ start }) => start === lambda.start);
  const name = tokens[first - 1]?.text === "=" ? tokens[first - 2]?.text : undefined;
  const isHandedOn = (index: number): boolean =>
    isForAlgorithm(tokens, index) || isForHostCaller(tokens, index, project);
  const isRun = (token: Token, index: number): boolean =>
    index === first - 1
      ? isHandedOn(first)
      : index > first && token.text === name && (tokens[index + 1]?.text === "(" || isHandedOn(index));
  const isRunByHost = tokens.some((token, index) => isRun(token, index) && isInHostCode(token, project));
  return isRunByHost ? file.place(lambda.body) : undefined;
}

/** The functions that are marked for the device alone, and that the host may call and can compile. */
function calledByHost(project: Project): ReadonlySet<FunctionDeclaration> {
  const { files, macros } = project;
  const holders = [...macros.names].filter((name) =>
    macros.definitionsOf(name).some(({ directive }) => MAY_HOLD_MARKER.test(directive.text)),
  );
  const marked = [
    ...files.filter(({ text }) => MAY_HOLD_MARKER.test(text)),
    ...project.filesWith([...macros.expandingTo(holders)]),
  ];
  const called = [...new Set(marked.flatMap(({ functions }) => functions.items))].filter(
    (each) => isForDeviceAlone(each, project) && mayBeUsedByHost(each, project),
  );
  const lambdas = marked
    .flatMap(({ lambdas }) => lambdas.items)
    .filter((each) => sidesOf(each, project).has("__device__"))
    .flatMap((each) => bodyRunByHost(each.file.place({ start: each.start, end: each.start + 1 }), project) ?? []);
  return new Set([
    ...called.flatMap((each) => {
      const rivals = rivalsOf(each, project);
      const callees = portableCallees(codeOfAll(rivals), project);
      return callees ? [...rivals, ...callees] : [];
    }),
    ...lambdas.flatMap((body) => [...(portableCallees([body], project) ?? [])]),
  ]);
}

/** Whether the function or lambda that the marker belongs to must stay callable on the host. */
export function isNeededByHost(marker: Place, project: Project): boolean {
  const owner = marker.file.functionAt(marker.start);
  if (owner && marker.start < (owner.body?.start ?? owner.end)) return project.derive(calledByHost).has(owner);
  const body = bodyRunByHost(marker, project);
  return body !== undefined && portableCallees([body], project) !== undefined;
}
