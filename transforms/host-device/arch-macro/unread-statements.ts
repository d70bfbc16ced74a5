// Where HIP alone builds a file, the function may have changed around a device branch that no compiler reads.
import {
  type Branch,
  type ClassDeclaration,
  contains,
  type FunctionDeclaration,
  isReadWith,
  type Project,
  skipGroup,
  type Token,
} from "../../../src/unstable.ts";
import { outermost } from "../../helpers/constructors.ts";
import { typePartsOf } from "../../helpers/declared-types.ts";
import { isForHipAlone } from "../../helpers/hip-units.ts";
import { isLocal, type Local, localsFor } from "../../helpers/locals.ts";
import { enclosingBracket } from "../../helpers/places.ts";
import type { SeesAfterwards } from "./library-headers.ts";
import { NUMBER } from "./operand-types.ts";

const WRITES = /^(?:(?:[-+*/%&|^]|<<)?=|\+\+|--)$/;

interface Shape {
  /** How many subscripts lead to a value. */
  readonly depth: number;
  readonly isConstant: boolean;
}

const NO_PART_OF_NAME = /^(?:const|volatile|static|inline|constexpr|mutable|struct|typedef|using|__\w+|[*&;=<>]+)$/;
const DEEPEST_ALIAS = 4;

/** The words of a type, with each alias and macro that has one meaning spelled out. */
function wordsOf(type: readonly Token[], project: Project, depth = 0): string[] {
  const { declarations, includes, macros } = project;
  return outermost(type).flatMap(({ text, file }) => {
    const [meaning, another] = [
      ...includes
        .inSight(declarations.othersNamed(text), file)
        .map((each) => (each.kind === "alias" ? typePartsOf(each).tokens : [])),
      ...includes.inSight(macros.definitionsOf(text), file).map((each) => each.read().body),
    ];
    // A const before an alias of a pointer is the pointer's.
    const isSpelled =
      meaning?.length && !another && depth < DEEPEST_ALIAS && !meaning.some((word) => /^[*[(]$/.test(word.text));
    return isSpelled ? wordsOf(meaning, project, depth + 1) : text;
  });
}

const nameAmong = (words: readonly string[]): string => words.filter((word) => !NO_PART_OF_NAME.test(word)).join(" ");

function isPlainClass(name: string, project: Project, depth = 0): boolean {
  const classes = project.declarations.classesNamed(name);
  const isPlain = ({ file, body, bases }: ClassDeclaration): boolean =>
    !/\b(?:operator|mutable)\b|\*/.test(file.codeIn(body)) &&
    bases.every((base) => depth < DEEPEST_ALIAS && isPlainClass(base, project, depth + 1));
  return classes.length > 0 && classes.every(isPlain);
}

/** Nothing for a type that may hide a pointer or act as one: a template's parameter, or a class with operators. */
function shapeOf({ type, rest }: Pick<Local, "type" | "rest">, project: Project): Shape | undefined {
  const words = wordsOf(type, project);
  if (!NUMBER.test(nameAmong(words)) && !isPlainClass(nameAmong(words), project)) return undefined;
  let bounds = 0;
  for (let at = 0; rest[at]?.text === "["; at = skipGroup(rest, at)) bounds++;
  const star = words.indexOf("*");
  return {
    depth: bounds + words.filter((word) => word === "*").length,
    isConstant: words.slice(0, star < 0 ? undefined : star).some((word) => /^const(?:expr)?$/.test(word)),
  };
}

/** A number that is a data member, which a `const` member function may only read. */
function shapeOfMember({ text, file }: Token, owner: FunctionDeclaration, project: Project): Shape | undefined {
  const [member, another] = project.includes
    .inSight(project.declarations.othersNamed(text), file)
    .filter(({ scope }) => scope.at(-1)?.kind === "class" && scope.at(-1)?.name === owner.owners.at(-1)?.name);
  const type = member?.kind === "variable" && !another ? typePartsOf(member).tokens : [];
  const { parameterList, signatureEnd } = owner.outline;
  const isConstant = /\bconst\b/.test(file.codeIn({ start: parameterList.end, end: signatureEnd }));
  return NUMBER.test(
    wordsOf(type, project)
      .filter((word) => !/^(?:;|using|typedef|=)$/.test(word))
      .join(" "),
  )
    ? { depth: 0, isConstant }
    : undefined;
}

function fitsShape(tokens: readonly Token[], index: number, { depth, isConstant }: Shape): boolean {
  const text = (at: number): string => tokens[at]?.text ?? "";
  const isPrefix = /^[*&]$/.test(text(index - 1)) && /^(?:[;{(,=]|return|#.*)$/s.test(text(index - 2));
  const first = isPrefix ? index - 1 : index;
  let [next, left] = [index + 1, depth];
  for (; text(next) === "["; next = skipGroup(tokens, next)) left--;
  if (/^(?:\.|->)$/.test(text(next))) {
    const isWritten = !isPrefix && WRITES.test(text(next + 2));
    return left === Number(text(next) === "->") && !(isConstant && isWritten);
  }
  if (isPrefix) left += text(first) === "&" ? 1 : -1;
  const isTarget = text(first - 1) === "(" && /^atomic[A-Z]/.test(text(first - 2)) && text(next) === ",";
  if (isTarget) return left === 1 && !isConstant;
  // `*p++` moves the pointer.
  const isWritten = WRITES.test(text(next)) && !(isPrefix && !text(next).endsWith("="));
  return left >= 0 && !(left === 0 && isConstant && isWritten);
}

/** A word of the branch that does not fit the declarations of the function around it. */
export function unfitWordIn(gained: Branch, project: Project, sees: SeesAfterwards): Token | undefined {
  const { file } = gained;
  const owner = file.functionAt(gained.start);
  if (!owner?.body || !contains(owner.body, gained) || !isForHipAlone(file, project)) return undefined;
  const tokens = file.tokensIn(owner.body);
  const blockOf = ({ start }: Token): number =>
    enclosingBracket(
      tokens,
      tokens.findIndex((each) => each.start === start),
    );
  const isAround = (token: Token): boolean => isReadWith(token, gained);
  const fits = (word: Token, index: number): boolean => {
    const isInLambda = owner.lambdas.some((lambda) => contains(lambda, word));
    if (word.text === "return" && !isInLambda) {
      const words = wordsOf(owner.returnType, project);
      const result = words.includes("*") ? "" : nameAmong(words);
      const [next, after] = [tokens[index + 1], tokens[index + 2]?.text];
      const mayBeCall = /^(?:[(<.]|::|->)$/.test(after ?? "") && !file.shapes(next?.text ?? "");
      return next?.text === ";" ? !NUMBER.test(result) : result !== "void" || mayBeCall;
    }
    if (word.kind !== "word" || /^(?:\.|->|::)$/.test(tokens[index - 1]?.text ?? "")) return true;
    const locals = localsFor(word).filter(({ name }) => sees(name));
    const own = locals.find(({ name }) => name.start === word.start);
    if (own) return !locals.some(({ name }) => name !== own.name && isAround(name) && blockOf(name) === blockOf(word));
    const shapes =
      locals.length > 0 && isLocal(word)
        ? locals.map((each) => shapeOf(each, project))
        : [locals.length > 0 ? undefined : shapeOfMember(word, owner, project)];
    return shapes.some((shape) => !shape || fitsShape(tokens, index, shape));
  };
  if (!owner.isParsed) return file.tokensIn(gained).findLast(({ kind }) => kind !== "directive");
  return tokens.find((word, index) => contains(gained, word) && sees(word) && !fits(word, index));
}
