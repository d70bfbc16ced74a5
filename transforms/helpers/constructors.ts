import {
  type ClassDeclaration,
  contains,
  type FunctionDeclaration,
  isKeyword,
  itemsIn,
  type Place,
  type Project,
  skipGroup,
  spell,
  type Token,
  withoutAttributes,
} from "../../src/unstable.ts";
import { withMacroBodies } from "./expansion.ts";
import { clangMaySee } from "./visibility.ts";

/** Library types whose default constructor has work to do. */
const LIBRARY_TYPES =
  /^(?:::)?(?:cuda::(?:std::)?(?:barrier|pipeline_shared_state|counting_semaphore|binary_semaphore)|(?:cuda::)?std::(?:complex|pair|tuple)|thrust::pair)$/;
const DEEPEST = 8;

/** The tokens outside brackets and template lists. Each group leaves its opening token. */
export function outermost(tokens: readonly Token[]): Token[] {
  const kept: Token[] = [];
  for (let index = 0; index < tokens.length; index = skipGroup(tokens, index)) kept.push(tokens[index] as Token);
  return kept;
}

function doesWork(project: Project, declaration: FunctionDeclaration): boolean {
  const { file, outline, body } = declaration;
  if (!body || !clangMaySee(project, declaration)) return false;
  const head = file.tokensIn({ start: outline.signatureEnd, end: body.start });
  const initializers = spell(head.filter((token) => token.kind !== "directive" && clangMaySee(project, token)));
  const code = file.tokensIn(body).slice(1, -1);
  const isUnconditional = code.every(({ kind }) => kind !== "directive");
  return (
    /[({] ?[^ )}]/.test(initializers) || (isUnconditional && code.some(({ text }) => /^(?:[-+*|&]?=|\+\+)$/.test(text)))
  );
}

function classDoesWork(project: Project, definition: ClassDeclaration, depth: number): boolean {
  const { file, body, scope, bases } = definition;
  const isOwn = (member: { scope: readonly unknown[] }): boolean => member.scope.length === scope.length;
  const methods = itemsIn(file.functions.items, body).filter(
    (each) => isOwn(each.outline) && clangMaySee(project, each),
  );
  const special = methods
    .filter(
      (each) => (each.isConstructor || each.isDestructor) && each.parameters.every(({ hasDefault }) => hasDefault),
    )
    .flatMap((each) => project.declarations.redeclarationsOf(each).same);
  if (
    special.some((each) => doesWork(project, each)) ||
    methods.some(({ outline }) => outline.words.includes("virtual"))
  )
    return true;
  if (bases.some((base) => nameDoesWork(project, base.replace(/<.*/s, ""), definition, depth))) return true;
  const isUnion = file.tokensIn({ start: definition.start, end: body.start }).some(({ text }) => text === "union");
  return itemsIn(file.outline.others, body).some((member) => {
    if (member.kind !== "variable" || !isOwn(member)) return false;
    const tokens = outermost(withoutAttributes(file.tokensIn(member))).filter((token) => clangMaySee(project, token));
    if (withMacroBodies(outermost(file.tokensIn(member)), project).some(({ text }) => text === "static")) return false;
    if (tokens.some(({ text }) => text === "=" || text === "{")) return true;
    const type = tokens.slice(
      0,
      tokens.findIndex(({ text }) => text === member.names[0]),
    );
    const isParameter = type.some(({ text }) => scope.some((each) => each.templateParameters?.includes(text)));
    return !isUnion && !isParameter && hasConstructor(project, type, definition, depth);
  });
}

/** What a `typedef` or `using` gives the name. */
function aliasedType(tokens: readonly Token[], name: string): Token[] | undefined {
  const at = tokens.findLastIndex(
    ({ text }, index) => text === name && (tokens[index + 1]?.text === ";" || tokens[index - 1]?.text === "using"),
  );
  if (at < 0) return undefined;
  if (tokens[at + 1]?.text === "=")
    return tokens.slice(
      at + 2,
      tokens.findIndex(({ text }, index) => index > at && text === ";"),
    );
  const start = tokens.findLastIndex(({ text }, index) => index < at && /^(?:typedef|[;{}])$/.test(text));
  return tokens[start]?.text === "typedef" ? tokens.slice(start + 1, at) : undefined;
}

function nameDoesWork(project: Project, qualified: string, at: Place, depth: number): boolean {
  if (LIBRARY_TYPES.test(qualified)) return true;
  const name = qualified.split("::").at(-1) ?? "";
  const around = at.file.functionAt(at.start);
  if (depth > DEEPEST || isKeyword(name) || around?.templateParameters.includes(qualified.split("::")[0] ?? ""))
    return false;
  const local =
    around?.body && contains(around.body, at) && at.file.tokensIn({ start: around.body.start, end: at.start });
  const localType = local ? aliasedType(local, qualified) : undefined;
  if (localType?.[0]) return hasConstructor(project, outermost(localType), localType[0], depth + 1);
  const owner = qualified.split("::").at(-2);
  const isVisible = (each: Place & { scope: readonly { name: string }[] }): boolean =>
    (!owner || each.scope.some((scope) => scope.name === owner)) && project.includes.shareAUnit(at.file, each.file);
  const classes = project.declarations.classesNamed(name).filter(isVisible);
  const aliases = project.declarations.othersNamed(name).filter((each) => each.kind === "alias" && isVisible(each));
  const known = project.derive(knownAnswers);
  const once = (declaration: Place, answer: () => boolean): boolean => {
    if (!known.has(declaration)) known.set(declaration, false).set(declaration, answer());
    return known.get(declaration) === true;
  };
  const typeOf = (alias: Place): Token[] => outermost(aliasedType(alias.file.tokensIn(alias), name) ?? []);
  return (
    classes.length + aliases.length > 0 &&
    classes.every((each) => once(each, () => classDoesWork(project, each, depth + 1))) &&
    aliases.every((each) => once(each, () => hasConstructor(project, typeOf(each), each, depth + 1)))
  );
}

const knownAnswers = (): Map<Place, boolean> => new Map();

/** True only if the text shows that making or destroying an object runs code. `type` holds outermost tokens. */
export function hasConstructor(project: Project, type: readonly Token[], at: Place, depth = 0): boolean {
  if (type.some(({ text }, index) => /^[*&(]$/.test(text) || (text === "<" && type[index + 1]?.text === "::")))
    return false;
  const name = type.filter(({ kind, text }) => text === "::" || (kind === "word" && !isKeyword(text)));
  return name.length > 0 && nameDoesWork(project, name.map(({ text }) => text).join(""), at, depth);
}
