// Whether device code gives away a variable's address, which the host may then pick up.
import { type OtherDeclaration, type Place, type Project, skipGroup, type Token } from "../../../src/unstable.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";
import { cursorAt } from "../../helpers/places.ts";

/** An atomic keeps the address to itself. */
const KEEPS_ADDRESS = /\b(?:atomic[A-Z]\w*|__ldg|sizeof)\s*\(\s*&?\s*$/;
const TAKES_ADDRESS = /(?:[^\w\s\]&]|\breturn)\s*&[\s(]*$/;
const BINDS_REFERENCE = /[\w>]\s*&\s*\w+\s*=\s*$/;
const QUALIFIER = /(?:(?:\b(?!return\b)\w+\s*)?::\s*)+$/;
const DEEPEST = 8;

function subscriptsAt(tokens: readonly Token[], index: number): { count: number; next: number } {
  let [count, next] = [0, index];
  for (; tokens[next]?.text === "["; count++) next = Math.max(skipGroup(tokens, next), next + 1);
  return { count, next };
}

/** How many subscripts lead to an element, with those that an alias of its type adds. */
function rankOf(declaration: OtherDeclaration, name: string, project: Project, depth = 0): number {
  const tokens = declaration.file.tokensIn(declaration);
  const index = tokens.findIndex(({ text }) => text === name);
  const isUsing = tokens[0]?.text === "using";
  const own = subscriptsAt(tokens, isUsing ? tokens.findIndex(({ text }) => text === "[") : index + 1).count;
  const type = depth < DEEPEST ? (isUsing ? tokens.slice(index + 1) : tokens.slice(0, index)) : [];
  const inherited = type.flatMap(({ text, file }) =>
    project.includes
      .inSight(project.declarations.othersNamed(text), file)
      .filter(({ kind }) => kind === "alias")
      .map((alias) => rankOf(alias, text, project, depth + 1)),
  );
  return own + Math.max(0, ...inherited);
}

export function mayEscape(mention: Place, variable: OtherDeclaration, project: Project): boolean {
  const { file, start } = mention;
  const cursor = cursorAt(mention);
  if (!cursor) return true;
  const before = file.code.slice(Math.max(start - 120, 0), start).replace(QUALIFIER, "");
  if (KEEPS_ADDRESS.test(before)) return false;
  const returnsReference =
    /\breturn\b[^;]*$/.test(before) &&
    withMacroBodies(file.functionAt(start)?.returnType ?? [], project).some(({ text }) => text === "&");
  if (TAKES_ADDRESS.test(before) || BINDS_REFERENCE.test(before) || returnsReference) return true;
  // An array that lacks a subscript turns into its address, be it the variable or a member.
  const { tokens } = cursor;
  for (let index = cursor.index, candidates = [variable]; ; ) {
    const { text } = tokens[index] as Token;
    const { count, next } = subscriptsAt(tokens, index + 1);
    if (candidates.some((each) => rankOf(each, text, project) > count)) return true;
    index = next + 1;
    if (tokens[next]?.text !== "." || !tokens[index]) return false;
    candidates = project.includes
      .inSight(project.declarations.othersNamed((tokens[index] as Token).text), file)
      .filter(({ kind, scope }) => kind === "variable" && scope.at(-1)?.kind === "class");
  }
}
