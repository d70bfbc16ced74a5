// What another configuration may make of a local variable's declaration.
import {
  BUILTIN_TYPES,
  isKeyword,
  lastStartingBy,
  type Place,
  type Project,
  type Token,
} from "../../../src/unstable.ts";
import { outermost } from "../../helpers/constructors.ts";
import { isDefault } from "../../helpers/default-macros.ts";
import { withMacroBodies } from "../../helpers/expansion.ts";

const STORAGE = /^(?:static|thread_local|__thread|__shared__|constexpr)$/;
const DEEPEST = 8;

/** Whether the word names no type, by every definition that it has. The build may override one under `#ifndef`. */
function isQualifier({ kind, text }: Token, project: Project, depth = 0): boolean {
  if (kind !== "word" || isKeyword(text)) return !BUILTIN_TYPES.has(text);
  const definitions = depth < DEEPEST ? project.macros.definitionsOf(text) : [];
  return (
    definitions.length > 0 &&
    definitions.every(
      (definition) =>
        !isDefault(definition) && outermost(definition.body).every((each) => isQualifier(each, project, depth + 1)),
    )
  );
}

/**
 * Whether the variable may be static, or read-only by a macro or an `#if` that the syntax tree leaves out of its
 * declaration. A second name beside the type is a macro of the build's, which may be either.
 */
export function mayBeQualified({ file, start }: Place, type: readonly Token[], project: Project): boolean {
  const { tokens } = file;
  const end = lastStartingBy(tokens, start);
  let first = end;
  while (first > 0 && !/^[;{}:]$/.test(tokens[first - 1]?.text ?? "")) first--;
  const before = tokens.slice(first, end);
  const head = [...before, ...type];
  const names = outermost(head)
    .filter((token, index, all) => all[index + 1]?.text !== "::" && !isQualifier(token, project))
    .map(({ text }) => (BUILTIN_TYPES.has(text) ? "int" : text));
  return (
    new Set(names).size > 1 ||
    withMacroBodies(head, project).some(({ text }) => STORAGE.test(text)) ||
    withMacroBodies(before, project).some(({ text }) => text === "const" || text === "volatile")
  );
}

/** A `constexpr` function may leave no variable bare before C++20, and cannot call memset. */
export function mayBeConstexpr({ file, start }: Place, project: Project): boolean {
  const head = file.functionAt(start)?.headTokens ?? [];
  return withMacroBodies(head, project).some(({ text }) => /^(?:constexpr|consteval)$|CONSTEXPR/.test(text));
}
