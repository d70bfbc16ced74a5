// What clang may refuse in functions that it builds for the host alone today, once their macro holds attributes.
import {
  type Callable,
  type Conditional,
  classesAround,
  codeOf,
  type FunctionDeclaration,
  isKeyword,
  itemsIn,
  memo,
  type Place,
  type Project,
  type SourceFile,
  sideOfBuiltin,
  type Token,
  type Use,
} from "../../../src/unstable.ts";
import { allMentionsOf } from "../../helpers/all-mentions.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { localsFor } from "../../helpers/locals.ts";
import { clangMaySee } from "../../helpers/visibility.ts";
import { functionsWith, gainedMarkers, runsOnHost } from "./marked-code.ts";

const ONLY_IF_USED = /^(?:static|constexpr|inline|__(?:force)?inline(?:__)?)$/;

/** clang compiles such a function for the device even if nothing calls it there. nvcc drops it. */
function isAlwaysCompiled(each: FunctionDeclaration, project: Project): boolean {
  const words = project.declarations
    .redeclarationsOf(each)
    .same.flatMap(({ headTokens }) => withMacroBodies(headTokens, project));
  return (
    each.body !== undefined &&
    !each.isInClass &&
    each.templateParameters.length === 0 &&
    !words.some(({ text }) => ONLY_IF_USED.test(text))
  );
}

/** The explicit instantiations of the function or its class. Each has clang compile it, with no call in the text. */
function instantiationsOf({ name, owners, file }: FunctionDeclaration, project: Project): Place[] {
  const names = [name, ...owners.map((owner) => owner.name)].filter((each) => /^\w+$/.test(each));
  return project
    .filesWith(names)
    .filter(({ path }) => project.includes.includersOf(file).has(path))
    .flatMap((reader) =>
      [
        ...reader.outline.functions.filter((each) => each.form === "instantiation" && each.name === name),
        ...reader.outline.others.filter(
          (each) => each.kind === "class-instantiation" && names.includes(each.names[0] ?? ""),
        ),
      ].map((each) => reader.place(each)),
    );
}

const isVirtual = ({ outline }: FunctionDeclaration): boolean =>
  outline.words.some((word) => /^(?:virtual|override|final)$/.test(word));

/** An argument of an explicit instantiation that may be a class, whose operators and members may be the host's. */
function classArgumentOf(template: FunctionDeclaration, project: Project): Token | undefined {
  const own = [template.name, ...template.owners.map(({ name }) => name)];
  return instantiationsOf(template, project)
    .flatMap((each) => withMacroBodies(each.file.tokensIn(each), project))
    .find(({ kind, text, file }, index, tokens) => {
      const isType = kind === "word" && !isKeyword(text) && !file.shapes(text) && tokens[index + 1]?.text !== "::";
      const isParameter = template.parameters.some(({ name }) => name?.text === text);
      return isType && !isParameter && !own.includes(text) && !/^__|^(?:u?int\d+|size)_t$/.test(text);
    });
}

/** A class of the standard library. After a using-directive, only the usual ones are told from other names. */
const STANDARD_CLASS = /^(?:vector|w?string|deque|list|(?:unordered_)?(?:map|set)|valarray|(?:shared|unique)_ptr)$/;

/** The call graph shows neither the operators of a library's class nor the loops over one, so any object in reach counts. */
function libraryClassIn(
  { file, returnType, parameters, owners }: FunctionDeclaration,
  project: Project,
): Token | undefined {
  const { declarations, includes } = project;
  const seen = new Set<string>();
  const runs = [returnType, ...parameters.map(({ type }) => type)];
  const follow = (name: string): void => {
    if (seen.has(name)) return;
    seen.add(name);
    const members = includes
      .inSight(declarations.classesNamed(name), file)
      .flatMap((each) => itemsIn(each.file.outline.others, each.body).map((member) => each.file.tokensIn(member)));
    const aliases = includes.inSight(declarations.othersNamed(name), file).filter(({ kind }) => kind === "alias");
    runs.push(...members, ...aliases.map((each) => each.file.tokensIn(each)));
  };
  for (const { name } of owners) follow(name);
  for (const tokens of runs)
    for (const [index, token] of tokens.entries()) {
      const { text } = token;
      const isStandard =
        tokens[index - 2]?.text === "std" && tokens[index - 1]?.text === "::"
          ? !/_t$|^(?:array|numeric_limits)$/.test(text)
          : STANDARD_CLASS.test(text) && includes.inSight(declarations.classesNamed(text), file).length === 0;
      if (isStandard) return token;
      follow(text);
    }
  return undefined;
}

/** A `throw`, or a call or an object of a library that is not known to be on the device. */
function mayNeedHost({ kind, name, callees, candidates }: Use): boolean {
  if (kind === "keyword") return /^(?:throw|try)$/.test(name);
  const isForeign = callees.length + candidates.length === 0 && /^(?:call|object)$/.test(kind);
  return isForeign && (kind === "call" || name.startsWith("std::")) && !sideOfBuiltin(name);
}

/** Whether the device can call it, and finds its code with no other unit's help. */
function isOnDevice(
  { lambda, marking, declarations, definition }: Callable,
  unit: SourceFile,
  project: Project,
): boolean {
  if (lambda || declarations.some((each) => /=\s*(?:0|default)\s*;$/.test(codeOf(each)))) return true;
  const head = withMacroBodies(definition?.headTokens ?? [], project);
  return (
    (/device/.test(marking.space) || head.some(({ text }) => text === "constexpr")) &&
    definition !== undefined &&
    (definition.file.isHeader || definition.file === unit)
  );
}

/** The call graph does not show a function that is named and not called. */
function hostAddressIn({ file, body }: FunctionDeclaration, unit: SourceFile, project: Project): Token | undefined {
  const isForHost = (each: FunctionDeclaration): boolean =>
    !each.isInClass && !each.isConstructor && !isOnDevice(project.callGraph().callableOf(each), unit, project);
  return (body ? file.tokensIn(body) : []).find(
    (token, index, tokens) =>
      /^[,;:)}]$/.test(tokens[index + 1]?.text ?? "") &&
      !/^(?:\.|->)$/.test(tokens[index - 1]?.text ?? "") &&
      project.includes.inSight(project.declarations.functionsNamed(token.text), file).some(isForHost) &&
      localsFor(token).length === 0,
  );
}

/** The use of a macro that writes a function which clang always compiles. The call graph does not read its body. */
function unreadFunctionWith(markers: ReadonlySet<string>, { file }: Conditional, project: Project): Token | undefined {
  const writesOne = (name: string): boolean =>
    project.macros.definitionsOf(name).some(({ body }) => {
      const words = withMacroBodies(body, project).map(({ text }) => text);
      const head = words.slice(0, Math.max(words.indexOf("{"), 0));
      return head.includes("(") && !head.some((word) => ONLY_IF_USED.test(word) || /^(?:template|\[)$/.test(word));
    });
  const writers = [...markers].filter(writesOne);
  return project.includes
    .inSight(
      project.filesWith(writers).flatMap(({ tokens }) => tokens.filter(({ text }) => writers.includes(text))),
      file,
    )
    .find((use) => classesAround(use).length === 0 && clangMaySee(project, use));
}

/** What the device may lack, in a function that only the host runs today and that clang would compile for both. */
export function hostCodeUnder(conditional: Conditional, project: Project): Pick<Use, "at" | "name"> | undefined {
  const markers = gainedMarkers(conditional, /^__device__$/, project);
  const compiled = functionsWith(markers, conditional, project)
    .flatMap((each) => project.declarations.redeclarationsOf(each).same)
    .filter(
      (each) => each.body && (isAlwaysCompiled(each, project) || isVirtual(each) || instantiationsOf(each, project)[0]),
    );
  const word =
    unreadFunctionWith(markers, conditional, project) ??
    compiled.map((each) => classArgumentOf(each, project)).find(Boolean);
  if (word) return { at: word, name: word.text };
  const reachedByFile = new Map<SourceFile, Set<Callable>>();
  for (const each of compiled)
    memo(reachedByFile, each.file, () => new Set()).add(project.callGraph().callableOf(each));
  for (const [unit, reached] of reachedByFile) {
    for (const callable of reached) {
      const { definition } = callable;
      const name = definition && (libraryClassIn(definition, project) ?? hostAddressIn(definition, unit, project));
      if (name) return { at: name, name: name.text };
      for (const use of project.callGraph().usesOf(callable)) {
        if (mayNeedHost(use) || !use.callees.every((each) => isOnDevice(each, unit, project))) return use;
        for (const callee of use.callees) reached.add(callee);
      }
    }
  }
  return undefined;
}

/** Host code that may use a function which would be the device's alone. clang refuses even `decltype` of a call. */
export function hostMentionUnder(conditional: Conditional, project: Project): Place | undefined {
  const isInGpuUnit = ({ file }: Place): boolean =>
    [...project.includes.includersOf(file)].some((path) => /\.(?:cu|hip)$/.test(path));
  const functions = functionsWith(gainedMarkers(conditional, /^__device__$/, project), conditional, project).filter(
    (each) => project.spaces.of(each).space === "device" && isInGpuUnit(each),
  );
  // No word shows where an operator is called.
  const operator = functions.find(({ name }) => !/^\w+$/.test(name));
  if (operator) return operator.namePlace;
  return [...new Set(functions.map(({ name }) => name))]
    .flatMap((name) => project.includes.inSight(allMentionsOf(project, name), conditional.file))
    .find((use) => isInGpuUnit(use) && clangMaySee(project, use) && runsOnHost(use, project, new Set()));
}
