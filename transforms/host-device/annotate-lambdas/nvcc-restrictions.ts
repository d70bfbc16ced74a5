// Where nvcc refuses a lambda with attributes in host code, which it calls an extended lambda.
import {
  type Callable,
  type Crossing,
  closingBracket,
  codeOf,
  contains,
  type FunctionDeclaration,
  type Lambda,
  type Place,
} from "../../../src/unstable.ts";
import { localsFor } from "../../helpers/locals.ts";
import { localClassesIn } from "../helpers/local-classes.ts";

export interface Restriction {
  /** Completes "nvcc refuses attributes on a lambda …". */
  readonly where: string;
  readonly help: string;
}

const MOVE = "Move the lambda and its launch into a free function with a written return type, or make it a functor.";

const isGeneric = ({ parameterList, attributes }: Lambda): boolean =>
  attributes.some(({ text }) => text === "<") ||
  (parameterList !== undefined && /\bauto\b/.test(codeOf(parameterList)));

/** Such a lambda may be `__device__`, but not `__host__ __device__`. */
export const refusesHostDevice = (lambda: Lambda): boolean =>
  isGeneric(lambda) ||
  lambda.captures.some((tokens) => tokens.length > 1 && tokens.slice(1).some(({ text }) => "={(".includes(text)));

/** Whether the place, and each class around it, is public in its class. */
function isPublic(member: Place): boolean {
  const { file } = member;
  const classes = file.outline.classes.filter(({ body }) => contains(body, member));
  return classes.every(({ start, body }, depth) => {
    const head = file.codeIn({ start, end: body.start }).replace(/^template\s*<.*>\s*(?=class|struct|union)/s, "");
    const tokens = file.tokensIn({ start: body.start + 1, end: (classes[depth + 1] ?? member).start });
    const label = tokens.findLast(
      ({ text, start }, index) =>
        /^(?:public|protected|private)$/.test(text) &&
        tokens[index + 1]?.text === ":" &&
        !file.outline.classes.some((inner) => inner.start > body.start && contains(inner, { start, end: start })),
    );
    return label ? label.text === "public" : !head.startsWith("class");
  });
}

function functionRestriction({ declarations }: Callable, definition: FunctionDeclaration): string | undefined {
  if (definition.isConstructor || definition.isDestructor) return "in a constructor or destructor";
  if (definition.returnType.some(({ text }) => text === "auto")) return "in a function whose return type is deduced";
  if (declarations.some((each) => each.isInClass && !isPublic(each))) return "in a private or protected member";
  const head = definition.file.codeIn({ start: definition.start, end: definition.outline.specifiersStart });
  return /\.\.\.\s*\w*\s*,/.test(head) ? "in a template whose parameter pack is not its last parameter" : undefined;
}

function firstCapturesInIfConstexpr({ lambda, captures }: Crossing): boolean {
  const tokens = lambda.file.tokensIn(lambda.body);
  return tokens.some(({ text }, index) => {
    if (text !== "constexpr" || tokens[index - 1]?.text !== "if") return false;
    const first = closingBracket(tokens, index + 1) + 1;
    let last = first - 1;
    do {
      const stop = tokens.findIndex((token, at) => at > last && (token.text === ";" || token.text === "{"));
      last = tokens[stop]?.text === "{" ? closingBracket(tokens, stop) : stop;
    } while (last > 0 && tokens[last + 1]?.text === "else");
    const span = { start: tokens[first]?.start ?? 0, end: tokens[last]?.end ?? 0 };
    return captures.some(({ at }) => contains(span, at));
  });
}

/** Whether the variable's type is a class or an enum that its function defines. */
function hasLocalClass({ at }: Crossing["captures"][number]): boolean {
  const [word] = at.file.tokensIn(at);
  const body = at.file.functionAt(at.start)?.body;
  if (!word || !body) return false;
  const above = at.file.codeIn({ start: body.start, end: at.start });
  const classes = [...above.matchAll(/\b(?:struct|class|union|enum)\s+(\w+)\s*[:{]/g)].map(([, name]) => name);
  const { type = [], rest = [] } = (classes.length > 0 && localsFor(word).at(-1)) || {};
  // `auto value = Local{…}`
  const isBuilt = type.some(({ text }) => text === "auto") && closingBracket(rest, 2) === rest.length - 1;
  return [...type, ...(isBuilt ? rest.slice(1, 2) : [])].some(({ text }) => classes.includes(text));
}

/** `struct { … } value;` declares a variable that is not listed among the captures. */
function usesUnnamedClass({ file, start, body }: Lambda): boolean {
  const owner = file.functionAt(start);
  return localClassesIn(file)
    .filter((each) => owner && owner.start < each.body.start && each.body.end <= start)
    .map((each) => /^\s*(\w+)/.exec(file.codeIn({ start: each.body.end, end: start }))?.[1])
    .some((name) => file.tokensIn(body).some(({ text }) => text === name));
}

export function restrictionOn(crossing: Crossing): Restriction | undefined {
  const { callable, lambda, captures } = crossing;
  if (!lambda.file.functionAt(lambda.start) && !lambda.file.directiveAt(lambda.start))
    return { where: "outside a function", help: "Move it into the function that launches it, or make it a functor." };
  if (lambda.captures[0]?.length === 1 && lambda.captures[0][0]?.text === "&")
    return { where: "whose capture default is &", help: "Write = for &: nothing is captured by reference." };
  if (captures.some(({ isPack }) => isPack))
    return {
      where: "that captures a parameter pack",
      help: "Put the pack into a tuple, or make the lambda a functor.",
    };
  if (captures.some(hasLocalClass) || usesUnnamedClass(lambda))
    return { where: "that captures an object of a local type", help: "Move that type out of the function." };
  if (lambda.suffix.some(({ text }) => text === "constexpr" || text === "consteval"))
    return { where: "that is declared constexpr", help: "Remove constexpr from the lambda." };
  if (firstCapturesInIfConstexpr(crossing))
    return {
      where: "that first captures a variable under if constexpr",
      help: "Name the variable in the capture list.",
    };
  for (let outer = callable.parent; outer; outer = outer.parent) {
    if (outer.lambda && isGeneric(outer.lambda)) return { where: "inside a generic lambda", help: MOVE };
    if (outer.lambda && outer.marking.space !== "unmarked")
      return { where: "inside another lambda with attributes", help: MOVE };
    const where = outer.definition && functionRestriction(outer, outer.definition);
    if (where) return { where, help: where.includes("private") ? `Make the member public. Or: ${MOVE}` : MOVE };
  }
  return undefined;
}
