import {
  between,
  contains,
  includesOf,
  memo,
  type Place,
  type Project,
  type SourceFile,
  type Token,
} from "../../../src/unstable.ts";
import { tokenRuns } from "../../helpers/token-runs.ts";
import { isKeptForHcc } from "./already-ported.ts";
import { COUNTERPARTS, GLOBAL_COUNTERPARTS, HC_HEADER, MATH_FUNCTIONS, STEPS, TWINS } from "./counterparts.ts";

/** A name from HC's library, with the qualifier that is written before it. */
export interface LibraryUse extends Place {
  /** `namespace`: a using-directive or an alias whose uses are all known, from its first word to its `;`. */
  readonly kind: "name" | "namespace";
  /** Without `hc::`, such as `array_view` or `fast_math::expf`. */
  readonly name: string;
  /** HIP's function for it, if there is an exact one. */
  readonly twin: string | undefined;
  /** The tokens around it, and the index of the one after it. */
  readonly tokens: readonly Token[];
  readonly next: number;
}

export const LIBRARY_TRIGGERS = [
  "hc::",
  "hc.hpp",
  "hc_",
  "hcc_",
  "_hcc",
  "amp.h",
  "amp_",
  "namespace hc",
  "Kalmar",
  "hipHcc",
  "_math::",
];
const MATH_NAMESPACE = /^(?:fast|precise)_math$/;
const USING_HC = /\busing\s+namespace\s+(?:::)?(?:hc|[cC]oncurrency)\s*;/;
const OWN_NAMESPACE =
  /\bnamespace\s+(?:(?:\w+\s*::\s*)*hc\s*(?:::\s*\w+\s*)*\{|hc\s*=(?!\s*(?:::)?(?:Kalmar|[cC]oncurrency)\b))/;
const MAY_HOLD_USE = /\b(?:hc|Kalmar|[cC]oncurrency)\s*(?:::|;)|\b(?:hc_|amp_barrier|amp_get_|hipHcc|grid_launch_parm)/;

/** The `#include`s of HC's headers. */
export const hcIncludesOf = (project: Project, file: SourceFile): ReturnType<typeof includesOf> =>
  includesOf(file).filter(
    (include) =>
      HC_HEADER.test(include.name) &&
      project.resolve(include).length === 0 &&
      // A project may well have an "amp.h" of its own outside the paths.
      (!include.isQuoted || include.name !== "amp.h" || /\b(?:[cC]oncurrency|restrict\s*\()/.test(file.code)),
  );

/** Whether the project has a namespace or a namespace alias that is named `hc`. */
export const ownsNamespace = ({ files }: Project): boolean =>
  files.some((file) => /\bhc\b/.test(file.text) && OWN_NAMESPACE.test(file.code));

function twinOf(path: readonly string[], isCall: boolean): string | undefined {
  const [first = "", second = ""] = path;
  // fast_math computes in float, whatever the argument's type.
  if (first === "fast_math" && isCall && MATH_FUNCTIONS.has(second) && MATH_FUNCTIONS.has(`${second}f`))
    return `${second}f`;
  if (MATH_NAMESPACE.test(first)) return MATH_FUNCTIONS.has(second) ? second : undefined;
  return TWINS.get(first) ?? STEPS.get(first);
}

function isDeclared({ declarations, macros }: Project, name: string, owner?: string): boolean {
  const scopes = [
    ...declarations.functionsNamed(name).map(({ owners }) => owners),
    ...[...declarations.classesNamed(name), ...declarations.othersNamed(name)].map(({ scope }) => scope),
  ];
  return owner
    ? scopes.some((scope) => scope.some((each) => each.name === owner))
    : scopes.length + macros.definitionsOf(name).length > 0;
}

/** Under `using namespace hc`, the names that can hardly be anything else. */
function isBareName(project: Project, token: Token, next: string | undefined): boolean {
  const { text, file } = token;
  if (MATH_NAMESPACE.test(text)) return next === "::" && namespacesNamed(token, project).length === 0;
  const isKnown = COUNTERPARTS.has(text) || STEPS.has(text) || (TWINS.has(text) && TWINS.get(text) !== text);
  if (!isKnown || /^(?:copy|printf|half|__mul24)$/.test(text) || isDeclared(project, text)) return false;
  if (text.startsWith("atomic_") && file.code.includes("<atomic>")) return false;
  return !/^(?:array|extent|index)$/.test(text) || next === "<";
}

const NAMESPACE_NAME = /\bnamespace\s+(\w+)\s*[={]/g;

/** For each name of a namespace or of an alias for one, where it is declared. */
function namespacesByName({ files }: Project): Map<string, Place[]> {
  const found = new Map<string, Place[]>();
  for (const file of files.filter(({ text }) => text.includes("namespace")))
    for (const { 0: head, 1: name = "", index: start } of file.code.matchAll(NAMESPACE_NAME))
      memo(found, name, () => []).push(file.place({ start, end: start + head.length }));
  return found;
}

export const namespacesNamed = ({ text, file }: Pick<Token, "text" | "file">, project: Project): Place[] =>
  project.includes.inSight(project.derive(namespacesByName).get(text) ?? [], file);

/** Whether the alias means one thing and serves this file alone, so that all its uses can be replaced. */
function isPlainAlias(alias: Token, project: Project): boolean {
  const { file, text } = alias;
  const owner = file.functionAt(alias.start);
  const rivals = namespacesNamed(alias, project).filter((each) => each.file !== file || !contains(each, alias));
  if (owner) return !rivals.some((each) => each.file === file && contains(owner, each));
  const use = new RegExp(`\\b${text}\\s*::|namespace\\s+${text}\\s*;`);
  const isUsedIn = (path: string): boolean => path !== file.path && use.test(project.file(path)?.code ?? "");
  return (
    rivals.every((each) => each.file.functionAt(each.start)) && ![...project.includes.includersOf(file)].some(isUsedIn)
  );
}

/** Whether the project supplies `hc::precise_math` or its kin to other compilers, with functions of its own choice. */
const hasStandIn = ([space = ""]: readonly string[], { file }: Token, project: Project): boolean =>
  MATH_NAMESPACE.test(space) &&
  project.derive(ownsNamespace) &&
  namespacesNamed({ text: space, file }, project).length > 0;

function usesAmong(
  project: Project,
  tokens: readonly Token[],
  roots: Map<string, string[]>,
  isOpen: boolean,
): LibraryUse[] {
  const uses: LibraryUse[] = [];
  const text = (index: number): string => tokens[index]?.text ?? "";
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] as Token;
    if (token.kind !== "word" || /^(?:\.|->)$/.test(text(index - 1))) continue;
    const isGlobal = text(index - 1) === "::";
    if (isGlobal && /^(?!return$|using$|namespace$|else$)[\w>]+$/.test(text(index - 2))) continue;
    const root = roots.get(token.text);
    const isBare =
      !root &&
      ((isOpen && isBareName(project, token, text(index + 1))) ||
        (GLOBAL_COUNTERPARTS.has(token.text) && !isDeclared(project, token.text)));
    if (!root && !isBare) continue;
    const first = isGlobal ? index - 1 : index;
    const path = root ? [...root] : [token.text];
    while (
      text(index + 1) === "::" &&
      (path.length === 0 || (path.length === 1 && MATH_NAMESPACE.test(path[0] ?? "")))
    ) {
      index += 2;
      path.push(text(index));
    }
    const isAlias = text(first - 1) === "=" && text(first - 3) === "namespace";
    const isNamespace = text(index + 1) === ";" && (isAlias || text(first - 1) === "namespace");
    if (
      isKeptForHcc(project, token) ||
      (!isNamespace && (path.length === 0 || isDeclared(project, path.at(-1) ?? "", token.text)))
    )
      continue;
    const isShared = hasStandIn(path, token, project);
    const isLeft = isShared || (isNamespace && isAlias && !isPlainAlias(tokens[first - 2] as Token, project));
    if (isNamespace && isAlias && !isLeft) roots.set(text(first - 2), path);
    const [from, to] = isNamespace ? [first - (isAlias ? 3 : 2), index + 1] : [first, index];
    const place = between(tokens[from] as Token, tokens[to] as Token);
    uses.push({
      ...place,
      kind: isNamespace && !isLeft ? "namespace" : "name",
      name: path.join("::") || (isLeft ? token.text : ""),
      twin: isShared ? undefined : twinOf(path, text(to + 1) === "("),
      tokens,
      next: to + 1,
    });
  }
  return uses;
}

/** Whether the name is a type's in the file, as `hc` is for a clock. HC's namespace cannot be meant then. */
function isTypeName(name: string, file: SourceFile, { declarations, includes }: Project): boolean {
  if (!file.text.includes(name)) return false;
  const aliases = declarations
    .othersNamed(name)
    .filter(({ kind, file, start }) => kind === "alias" && !file.code.startsWith("namespace", start));
  const types = [...aliases, ...declarations.classesNamed(name)].filter((each) => each.file !== file);
  const declaration = new RegExp(
    String.raw`\b(?:using\s+${name}\s*=|(?:class|struct|typename)\s+${name}\b(?!\s*::)|typedef\b[^;{}]*\s${name}\s*;)`,
  );
  return declaration.test(file.code) || includes.inSight(types, file).length > 0;
}

/** Every use of HC's library in the project. */
export function libraryUses(project: Project): readonly LibraryUse[] {
  const { files, includes } = project;
  const withAmp = files.filter((file) => hcIncludesOf(project, file).some(({ name }) => name.includes("amp")));
  const opening = files.filter((file) => file.text.includes("using") && USING_HC.test(file.code));
  if (project.derive(ownsNamespace) && files.every((file) => hcIncludesOf(project, file).length === 0)) return [];
  return files.flatMap((file) => {
    // Microsoft's Parallel Patterns Library lives in `concurrency` too.
    const hasAmp = withAmp.some((each) => includes.shareAUnit(file, each));
    const isOpen = opening.some(
      (each) => includes.includes(file, each) && (hasAmp || /namespace\s+(?:::)?hc\b/.test(each.code)),
    );
    const hasOwnHc = isTypeName("hc", file, project) && hcIncludesOf(project, file).length === 0;
    const names = [...(hasOwnHc ? [] : ["hc"]), "Kalmar", ...(hasAmp ? ["concurrency", "Concurrency"] : [])];
    const roots = new Map(names.map((name): [string, string[]] => [name, []]));
    const runs = tokenRuns(file, isOpen || /\bnamespace\s+\w+\s*=\s*hc\b/.test(file.text) ? /\w/ : MAY_HOLD_USE);
    return runs.flatMap((tokens) => usesAmong(project, tokens, roots, isOpen));
  });
}

/** The uses that need a person. */
export const unportedUses = (project: Project): LibraryUse[] =>
  project.derive(libraryUses).filter(({ kind, twin }) => kind === "name" && !twin);
