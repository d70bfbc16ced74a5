import {
  BUILTIN_TYPES,
  isKeyword,
  isVectorType,
  type Place,
  type Project,
  spell,
  type Token,
} from "../../src/unstable.ts";
import { localsFor } from "./locals.ts";
import { inSightOrRival } from "./rival-headers.ts";

export const STANDARD_TYPE = /^(?:std::)?(?:size_t|ptrdiff_t|u?int(?:\d+|ptr)_t)$/;
const HANDLE = /^cuda(?:Stream|Event)_t$/;
const DEEPEST = 8;

const isQualifier = ({ text }: Token): boolean => isKeyword(text) && !BUILTIN_TYPES.has(text);

/** Whether the type is a number or a pointer by every declaration that its name has, in any scope or configuration. */
export const isScalar = (written: readonly Token[], project: Project): boolean =>
  isScalarWhere(() => true, written, project, 0);

/** As `isScalar`, and no alias on the way makes it `const` or `volatile`. */
export function isScalarWithPlainAliases(written: readonly Token[], project: Project): boolean {
  const isPlain = (meaning: readonly Token[]): boolean => !/\b(?:const|volatile)\b(?!.*\*)/.test(spell(meaning));
  return isScalarWhere(isPlain, written, project, 0);
}

function isScalarWhere(
  suits: (meaning: readonly Token[]) => boolean,
  written: readonly Token[],
  project: Project,
  depth: number,
): boolean {
  if (written.some(({ text }) => /^(?:decltype|struct|class|union|auto|[(<[&])$/.test(text))) return false;
  const type = written.filter((token) => !isQualifier(token));
  const texts = type.map(({ text }) => text);
  // Zero bytes are no null pointer to a member.
  if (texts.at(-1) === "*") return texts.at(-2) !== "::";
  const [name] = type;
  if (!name || depth > DEEPEST) return false;
  if (texts.every((text) => BUILTIN_TYPES.has(text)) || STANDARD_TYPE.test(texts.join("")) || HANDLE.test(name.text))
    return true;
  if (type.length > 1 || name.file.functionAt(name.start)?.templateParameters.includes(name.text)) return false;

  const { declarations, macros } = project;
  const inSight = <T extends Place>(all: readonly T[]): T[] => inSightOrRival(all, name.text, name.file, project);
  if (inSight(declarations.classesNamed(name.text)).length > 0) return false;
  const aliased = (tokens: readonly Token[]): Token[] =>
    tokens.filter(({ text }) => text !== name.text && text !== "=" && text !== ";");
  const meanings = [
    ...inSight(macros.definitionsOf(name.text)).map(({ body }) => body),
    ...inSight(declarations.othersNamed(name.text))
      .filter(({ kind }) => kind !== "variable")
      .map((alias) => aliased(alias.file.tokensIn(alias))),
    ...localsFor(name).map(({ type: head, rest }) => aliased([...head, ...rest])),
  ];
  // An alias of another namespace says nothing of a library's class by that name.
  const isInScope = inSight(declarations.othersNamed(name.text)).every(({ scope }) =>
    scope.every((each, index) => name.file.functionAt(name.start)?.owners[index]?.name === each.name),
  );
  return (
    isInScope &&
    meanings.length > 0 &&
    meanings.every((each) => suits(each) && isScalarWhere(suits, each, project, depth + 1))
  );
}

/** CUDA's own, with the aligned forms of CUDA 13. */
export const isToolkitVector = (name: string): boolean =>
  name === "dim3" || isVectorType(name.replace(/_(?:16|32)a$/, ""));
