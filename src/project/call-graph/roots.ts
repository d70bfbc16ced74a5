import { memo } from "../../memo.ts";
import type { FunctionDeclaration, SourceFile } from "../../syntax/model.ts";
import { codeOf, textOf } from "../../syntax/place.ts";
import { anyWordOf } from "../../text/word-pattern.ts";
import { signatureOf } from "../signature.ts";
import { launchPattern, type Offloading } from "./libraries.ts";
import type { Program } from "./program.ts";
import { hostCallFinder } from "./unused-headers.ts";

const CHEVRONS = /<<\s*</;
const WORD = /[A-Za-z_]\w*/g;
const INTRODUCER = /\[(?<=(?:[(,={?:;]|return)\s*\[)(?!\[)[^\];]*\][\s\w]*[({<]/;
// How many forwarders may lie between a launch and a template that names a functor, or a function that names none.
// Lambdas have no such limit.
const [FARTHEST_FUNCTOR, FARTHEST_OBJECT] = [1, 2];

const isTemplate = ({ templateParameters }: FunctionDeclaration): boolean => templateParameters.length > 0;

const bodyText = ({ file, outline: { body } }: FunctionDeclaration): string => (body ? file.codeIn(body) : "");

export function mayHoldLambda(declaration: FunctionDeclaration): boolean {
  const text = bodyText(declaration);
  return (text.includes("[") && INTRODUCER.test(text)) || text.includes("LAMBDA");
}

/** For each word, the functions whose bodies hold it. */
function indexByWord(functions: readonly FunctionDeclaration[]): Map<string, FunctionDeclaration[]> {
  const index = new Map<string, FunctionDeclaration[]>();
  for (const each of functions)
    for (const word of bodyText(each).match(WORD) ?? []) {
      const users = index.get(word);
      if (!users) index.set(word, [each]);
      else if (users.at(-1) !== each) users.push(each);
    }
  return index;
}

/** Finds the functions that hold a word. A few words are searched for; many are worth an index. */
function userFinder(functions: readonly FunctionDeclaration[]): (word: string) => readonly FunctionDeclaration[] {
  const SEARCHES = 10;
  let searches = 0;
  let index: Map<string, FunctionDeclaration[]> | undefined;
  return (word) => {
    if (searches++ >= SEARCHES) index ??= indexByWord(functions);
    return (index ?? indexByWord(functions.filter((each) => textOf(each).includes(word)))).get(word) ?? [];
  };
}

/** Whether a callable can pass through it: it takes any type, or returns a lambda. */
function mayForward(declaration: FunctionDeclaration): boolean {
  const { templates, words } = declaration.outline;
  const generic = ["auto", ...(templates.at(-1) ?? [])];
  return (
    (words.includes("auto") && mayHoldLambda(declaration)) ||
    declaration.parameters.some(
      ({ type }) => type.some(({ text }) => generic.includes(text)) && type.every(({ text }) => text !== "*"),
    )
  );
}

export interface HostCode {
  /** The functions that launch, or name a forwarder that does. */
  readonly launching: ReadonlySet<FunctionDeclaration>;
  /** Those of them in which a lambda or an object may set out for the device. */
  readonly starts: readonly FunctionDeclaration[];
}

/** Found by words alone, so that no other host code is read. */
export function hostCode(project: Program, offloading: Offloading, unused: ReadonlySet<SourceFile>): HostCode {
  const { macros, files, declarations, spaces } = project;
  const pattern = launchPattern(offloading);
  const usersOf = userFinder(files.flatMap((file) => (unused.has(file) ? [] : file.functions.items)));
  const distances = new Map<FunctionDeclaration, number>();
  const words = new Map<string, number>();
  const addWord = (word: string, distance: number): unknown => word && memo(words, word, () => distance);
  const add = (user: FunctionDeclaration, distance: number): void => {
    // Host code cannot get through device code to a launch.
    if (distances.has(user) || /^(?:device|kernel)$/.test(spaces.of(user).space)) return;
    distances.set(user, distance);
    const owner = user.owners.at(-1);
    const isOfTemplate = distance === 0 && (owner?.templateParameters?.length || owner?.templateArguments);
    const forwards = mayForward(user);
    if (forwards && user.name !== "operator()") addWord(user.name, distance + 1);
    else if (forwards || isOfTemplate) addWord(owner?.name ?? "", distance + 1);
  };
  for (const name of macros.names)
    if (
      macros
        .definitionsOf(name)
        .some(({ directive }) => pattern.test(directive.text) && pattern.test(codeOf(directive)))
    )
      addWord(name, 0);
  for (const file of files)
    for (const each of file.functions.items)
      if (pattern.test(textOf(each)) && pattern.test(bodyText(each))) add(each, 0);
  for (const [word, distance] of words) {
    for (const macro of macros.usersOfWord(word)) addWord(macro, distance);
    for (const user of usersOf(word)) add(user, distance);
  }
  for (let distance = 1; distance <= FARTHEST_OBJECT && unused.size > 0; distance++) {
    const near = [...words].flatMap(([word, own]) => (Math.max(own, 1) === distance && /^\w+$/.test(word) ? word : []));
    const mention = anyWordOf(near);
    for (const file of near.length > 0 ? unused : [])
      for (const each of file.functions.items) if (mention.test(bodyText(each))) add(each, distance);
  }
  const functors = new Set(declarations.functionsNamed("operator()").map(({ owners }) => owners.at(-1)?.name));
  const brings = (word: string): boolean =>
    functors.has(word) || (words.has(word) && macros.shapes(word) !== undefined);
  const starts = [...distances].flatMap(([each, distance]) => {
    if (mayHoldLambda(each)) return [each];
    if (unused.has(each.file) && (distance > 0 || isTemplate(each))) return [];
    const text = bodyText(each);
    const isStart =
      CHEVRONS.test(text) ||
      (isTemplate(each)
        ? distance <= FARTHEST_FUNCTOR && text.match(WORD)?.some(brings)
        : distance <= FARTHEST_OBJECT || text.match(WORD)?.some(brings));
    return isStart ? [each] : [];
  });
  return { launching: new Set(distances.keys()), starts };
}

export interface MarkedCode {
  readonly kernels: FunctionDeclaration[];
  /** `__device__` alone, or `SYCL_EXTERNAL`. */
  readonly device: FunctionDeclaration[];
  /** Functions that may hold a `__device__` lambda, or give one to Thrust. */
  readonly holders: FunctionDeclaration[];
}

export function markedCode(project: Program, offloading: Offloading, unused: ReadonlySet<SourceFile>): MarkedCode {
  const { spaces, macros, files, target } = project;
  const [launch, callsHost] = [launchPattern(offloading), hostCallFinder(project)];
  const isWorthReading = (each: FunctionDeclaration): boolean =>
    !unused.has(each.file) || !isTemplate(each) || launch.test(bodyText(each)) || callsHost(bodyText(each));
  const marked: MarkedCode = { kernels: [], device: [], holders: [] };
  const specifiers = target === "sycl" ? macros.expandingTo(["SYCL_EXTERNAL"]) : macros.gpuSpecifiers;
  const isSign = (word: string): boolean => specifiers.has(word) || word === "thrust";
  for (const file of files)
    for (const [index, declaration] of file.functions.items.entries()) {
      const isMarked = declaration.outline.words.some((word) => specifiers.has(word));
      if (target === "sycl") {
        if (isMarked) marked.device.push(declaration);
        continue;
      }
      const marking = isMarked ? spaces.of(declaration) : undefined;
      if (marking?.isActive && marking.space === "kernel") marked.kernels.push(declaration);
      else if (marking?.isActive && marking.isCertain && marking.space === "device") {
        // A pair of overloads is a host/device function written another way.
        const previous = file.functions.items[index - 1];
        const isHalf =
          previous?.name === declaration.name &&
          spaces.of(previous).space === "host" &&
          signatureOf(previous).key === signatureOf(declaration).key;
        if (!isHalf) marked.device.push(declaration);
      } else if (mayHoldLambda(declaration) && bodyText(declaration).match(WORD)?.some(isSign))
        marked.holders.push(declaration);
    }
  return { ...marked, kernels: marked.kernels.filter(isWorthReading), device: marked.device.filter(isWorthReading) };
}
