// Older clang resolves a default argument or a member's initialiser once, to the host overload, for both sides.
import {
  type FunctionDeclaration,
  isKeyword,
  memo,
  type Place,
  type Project,
  type SourceFile,
  splitAtCommas,
  type Token,
} from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { enclosingBracket } from "../../helpers/places.ts";
import { TypeClosure } from "../../helpers/type-closure.ts";
import { typeSpellingsOf } from "../../helpers/type-spellings.ts";
import { localClassesIn } from "../helpers/local-classes.ts";
import { MOVE_TO_HELPER, obstacle } from "./obstacle.ts";
import type { Trap } from "./subject.ts";

/** A parameter or a data member that has an initialiser. */
interface Default {
  readonly declared: readonly Token[];
  /** With the `=` or the braces. */
  readonly value: readonly [Token, ...Token[]];
}

function defaultOf(tokens: readonly Token[]): Default | [] {
  const at = tokens.findIndex(({ text }) => text === "=" || text === "{");
  const [declared, [first, ...rest]] = [tokens.slice(0, at), tokens.slice(at)];
  const isInitialised = at > 0 && !declared.some(({ text }) => /^(?:static|operator|using)$/.test(text));
  return isInitialised && first ? { declared, value: [first, ...rest] } : [];
}

/** The declarations of a local class up to each `;`, without those of its functions. */
function dataMembersIn(body: Place): Token[][] {
  const tokens = body.file.tokensIn(body);
  const members: Token[][] = [[]];
  for (const [index, token] of tokens.slice(1, -1).entries()) {
    const member = members.at(-1) as Token[];
    member.push(token);
    const isClosed = token.text === "}" && !/^[;,]$/.test(tokens[index + 2]?.text ?? "");
    if ((token.text === ";" || isClosed) && enclosingBracket(tokens, index + 2) === 0) members.push([]);
  }
  return members.filter((member) => member.find(({ text }) => /^[({=]$/.test(text))?.text !== "(");
}

const byFile = new WeakMap<SourceFile, readonly Default[]>();

function defaultsIn(file: SourceFile): readonly Default[] {
  return memo(byFile, file, () => {
    const { functions, others } = file.outline;
    const lists = functions.map(({ parameterList }) => parameterList);
    const members = others.filter(({ kind, scope }) => kind === "variable" && scope.at(-1)?.kind === "class");
    const mayHaveOne = (span: { start: number; end: number }): boolean => /[={]/.test(file.codeIn(span));
    return [
      ...lists.filter(mayHaveOne).flatMap((list) => splitAtCommas(file.tokensIn(list).slice(1, -1))),
      ...members.filter(mayHaveOne).map((member) => file.tokensIn(member)),
      ...localClassesIn(file).flatMap(({ body }) => dataMembersIn(body)),
    ]
      .flatMap(defaultOf)
      .filter(namesAnything);
  });
}

const isName = ({ kind, text }: Token): boolean => kind === "word" && !isKeyword(text);

/** `int count = 0` calls nothing. */
const namesAnything = ({ declared, value }: Default): boolean => [...declared.slice(0, -1), ...value].some(isName);

const closures = (): Map<Default, ReadonlySet<string>> => new Map();
const symbols = (): Map<Default, ReadonlySet<string> | undefined> => new Map();

/** The operators in a default, each by its first character. `undefined` if it has no name for them to work on. */
function symbolsOf({ value: [, ...rest] }: Default, project: Project): ReadonlySet<string> | undefined {
  if (!rest.some(isName)) return undefined;
  return new Set(withMacroBodies(rest, project).map(({ kind, text }) => (kind === "word" ? text : text.charAt(0))));
}

/** The test for a default that may call the function, although its text need not show the name. */
function testFor(definition: FunctionDeclaration, project: Project): (each: Default) => boolean {
  const { name, isConstructor, owners, parameters, templateParameters } = definition;
  const owner = owners.findLast(({ kind }) => kind !== "namespace")?.name;
  if (isConstructor) {
    const types = typeSpellingsOf(name, project);
    const isType = ({ text }: Token): boolean => types.has(text);
    return ({ declared, value }) =>
      value.some(isType) || (declared.some(isType) && !declared.some(({ text }) => text === "*"));
  }
  const symbol = /^operator\s*(\W|new\b|delete\b)/.exec(name.replace(/\s+(?=\W)/, ""))?.[1];
  if (!/^operator\b/.test(name)) {
    const names = project.macros.expandingTo([name]);
    return ({ value }) =>
      value.some(({ text }, at) => names.has(text) && (text !== name || /^[(<]$/.test(value[at + 1]?.text ?? "")));
  }
  const operands = [owner, ...parameters.flatMap(({ type }) => type.filter(isName).map(({ text }) => text))];
  const isForAnyType = parameters.length > 0 && operands.every((each) => !each || templateParameters.includes(each));
  const [knownSymbols, knownNames] = [project.derive(symbols), project.derive(closures)];
  return (each) => {
    const found = memo(knownSymbols, each, () => symbolsOf(each, project));
    if (!found || (symbol?.trim() && !found.has(symbol))) return false;
    if (isForAnyType && !owner) return true;
    const names = memo(knownNames, each, () => new TypeClosure(project, each.value[0]).add(each.value.slice(1)).names);
    return operands.some((type) => type !== undefined && names.has(type));
  };
}

export const calledByDefault: Trap = ({ definition, project }) => {
  const mayCallIt = testFor(definition, project);
  for (const path of project.includes.unitMatesOf(definition.file)) {
    const file = project.file(path);
    const use = file && defaultsIn(file).find(mayCallIt)?.value[0];
    const because =
      "a default argument or a member's initialiser may call it, which would fix one overload for both sides";
    if (use) return obstacle("address-taken", because, MOVE_TO_HELPER, use);
  }
  return undefined;
};
