// The types that a conditional shapes, and the declarations through which two units share them.
import {
  type Conditional,
  contains,
  enclosingBranches,
  type FunctionDeclaration,
  isKeyword,
  itemsIn,
  memo,
  namesOfClass,
  type Place,
  type Project,
  type SourceFile,
  skipGroup,
  spell,
  type Token,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { namesTested } from "../../helpers/nvcc-tests.ts";
import { PLAIN_SOURCE } from "../../helpers/readers.ts";

const SPECIFIER =
  /^(?:__(?!int)\w+__|__restrict|__(?:force)?inline|__declspec|_Pragma|inline|static|extern|const|constexpr|restrict)$/;
const SHAPES_LAYOUT = /align|pack/i;

/** What the tokens mean for a layout. Each compiler spells an alignment in its own way, so all spellings count as one. */
function layoutOf(tokens: readonly Token[], project: Project): string {
  const kept: string[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const { text, file } = tokens[index] as Token;
    if (!SPECIFIER.test(text) && text !== "alignas" && file.shapes(text)?.role !== "specifier") kept.push(text);
    else {
      const end = tokens[index + 1]?.text === "(" ? skipGroup(tokens, index + 1) : index + 1;
      if (SHAPES_LAYOUT.test(spell(withMacroBodies(tokens.slice(index, end), project)))) kept.push("aligned");
      index = end - 1;
    }
  }
  return kept.join(" ");
}

const dataIn = (file: SourceFile, span: { start: number; end: number }): Token[] =>
  itemsIn(file.outline.others, span)
    .filter((each) => each.kind === "variable" && !/\bstatic\b/.test(file.codeIn(each)))
    .flatMap((each) => file.tokensIn(each));

interface Definition {
  readonly name: string;
  readonly start: number;
  readonly end: number;
  /** What decides its value or its layout. */
  readonly tokens: readonly Token[];
}

function definitionsIn(file: SourceFile, { macros }: Project): Definition[] {
  const { classes, others } = file.outline;
  return [
    ...classes.flatMap((each) => {
      const { start, end, body } = each;
      const tokens = [...file.tokensIn({ start, end: body.start }), ...dataIn(file, body)];
      return namesOfClass(each).map((name) => ({ name, start, end, tokens }));
    }),
    ...others
      .filter((each) => each.kind !== "variable" || /\bconst(?:expr)?\b[^=]*=/.test(file.codeIn(each)))
      .flatMap((each) => each.names.map((name) => ({ ...each, name, tokens: file.tokensIn(each) }))),
    ...file.directives.items.flatMap((directive) => {
      const macro =
        directive.name === "define"
          ? macros.definitionsOf(directive.subject).find((each) => each.directive === directive)
          : undefined;
      if (!macro) return [];
      const { body, parameters = [] } = macro.read();
      const tokens = body.filter(({ text }) => !parameters.includes(text));
      return [{ name: macro.name, start: directive.start, end: directive.end, tokens }];
    }),
  ];
}

const definitionCache = (): Map<SourceFile, Definition[]> => new Map();
const definitionsOf = (file: SourceFile, project: Project): Definition[] =>
  memo(project.derive(definitionCache), file, () => definitionsIn(file, project));

/** For each word, the names whose definitions in a header rest on it. */
function dependentsByWord(project: Project): Map<string, { name: string; path: string }[]> {
  const dependents = new Map<string, { name: string; path: string }[]>();
  for (const header of project.files.filter(({ isHeader }) => isHeader))
    for (const { name, tokens } of definitionsIn(header, project).filter((each) => each.name)) {
      const dependent = { name, path: header.path };
      for (const { kind, text } of tokens)
        if (kind === "word" && !isKeyword(text)) memo(dependents, text, () => []).push(dependent);
    }
  return dependents;
}

/** The class around the conditional, if its data members differ between the branches. */
function classShapedBy(conditional: Conditional): string[] {
  const { file, branches } = conditional;
  const owner = file.outline.classes.findLast(({ body }) => contains(body, conditional));
  if (!owner) return [];
  const layouts = branches.map((branch) => spell(dataIn(file, branch)));
  if (branches.at(-1)?.condition) layouts.push("");
  return new Set(layouts).size > 1 ? namesOfClass(owner) : [];
}

/** The types, constants and macros that the branches define differently, and those of the headers that build on them. */
function namesShapedBy(conditional: Conditional, project: Project): Set<string> {
  const meanings = new Map<string, Set<string>>();
  for (const { name, tokens } of definitionsOf(conditional.file, project).filter((each) => contains(conditional, each)))
    memo(meanings, name, () => new Set()).add(layoutOf(tokens, project));
  const differing = [...meanings].flatMap(([name, all]) => (all.size > 1 ? name : []));
  const shaped = new Set([...differing, ...classShapedBy(conditional)].filter(Boolean));
  const readers = project.includes.includersOf(conditional.file);
  for (const word of shaped)
    for (const { name, path } of project.derive(dependentsByWord).get(word) ?? [])
      if (readers.has(path)) shaped.add(name);
  return shaped;
}

/** The file's declarations of host functions and variables that are defined elsewhere, with the names that they rest on. */
function linksIn(file: SourceFile, project: Project): { at: Place; names: string[] }[] {
  const isForHost = (each: FunctionDeclaration): boolean => /^(?:unmarked|host)/.test(project.spaces.of(each).space);
  const functions = file.functions.items
    .filter((each) => !each.isDefinition && isForHost(each))
    .map(({ namePlace, name, owners, returnType, parameters }) => ({
      at: namePlace,
      names: [
        name,
        ...owners.map((owner) => owner.name),
        ...[returnType, ...parameters.map(({ type }) => type)].flat().map(({ text }) => text),
      ],
    }));
  const variables = file.outline.others
    .filter(({ kind }) => kind === "variable")
    .map((each) => ({ at: file.place(each), names: file.tokensIn(each).map(({ text }) => text), scope: each.scope }))
    .filter(({ names, scope }) => names.includes(scope.at(-1)?.kind === "class" ? "static" : "extern"))
    .filter(({ names }) => !names.some((name) => /^(?:=|__(?:shared|device|constant)__)$/.test(name)));
  return [...functions, ...variables];
}

/** A name that the conditional shapes, and a declaration by which two units share it. */
export function sharedUseOf(conditional: Conditional, project: Project): { at: Place; name: string } | undefined {
  const shaped = namesShapedBy(conditional, project);
  if (shaped.size === 0) return undefined;
  const isShaped = (name: string): boolean => shaped.has(name) && conditional.file.shapes(name)?.role !== "specifier";
  for (const path of project.includes.includersOf(conditional.file)) {
    const reader = project.file(path);
    for (const { at, names } of reader ? linksIn(reader, project) : []) {
      const name = names.find(isShaped);
      if (name) return { at, name };
    }
  }
  return undefined;
}

const isLinked = ({ isDefinition, isInClass, outline }: FunctionDeclaration): boolean =>
  isDefinition && !isInClass && !outline.words.some((word) => /^(?:static|inline)$/.test(word));

function plainDefinitionsByName({ files }: Project): Map<string, FunctionDeclaration[]> {
  const byName = new Map<string, FunctionDeclaration[]>();
  for (const file of files.filter(({ path }) => PLAIN_SOURCE.test(path)))
    for (const each of file.functions.items.filter(isLinked)) memo(byName, each.name, () => []).push(each);
  return byName;
}

/** A definition in a plain source that stands in for one of the conditional's, under a test of the same macro. */
export function plainRivalOf(conditional: Conditional, project: Project): FunctionDeclaration | undefined {
  const tested = namesTested(conditional);
  const isRival = (each: FunctionDeclaration): boolean =>
    !project.includes.shareAUnit(each.file, conditional.file) &&
    enclosingBranches(each.file.branchAt(each.start)).some((branch) =>
      namesTested(branch.conditional).some((name) => tested.includes(name)),
    );
  const linked = itemsIn(conditional.file.functions.items, conditional).filter(
    (own) => isLinked(own) && own.name !== "main",
  );
  const qualifiedNames = new Set(linked.map(({ qualifiedName }) => qualifiedName));
  return [...new Set(linked.map(({ name }) => name))]
    .flatMap((name) => project.derive(plainDefinitionsByName).get(name) ?? [])
    .find((each) => qualifiedNames.has(each.qualifiedName) && isRival(each));
}
