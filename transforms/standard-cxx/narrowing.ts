import {
  BUILTIN_TYPES,
  between,
  closingBracket,
  type Diagnostic,
  defineTransform,
  isKeyword,
  openingBracket,
  type Place,
  type Project,
  spell,
  splitAtCommas,
  type Token,
} from "../../src/index.ts";
import { type Cursor, cursorAt, isInInstantiation, placeOf } from "../helpers/places.ts";

const TARGET = /(?:narrowed from type '.*' to|cannot be narrowed to(?: type)?) '([^']*)'(?: \(aka '([^']*)'\))?/;
const STANDARD_TYPE = /^(?:std::)?(?:size_t|ptrdiff_t|u?int(?:\d+|ptr)_t)$/;
const VECTOR_TYPE =
  /^(?:dim3|u?(?:char|short|int|long|longlong)[1-4]|(?:float|double)[1-4]|cu(?:Float|Double)?Complex)$/;

/** A standard name is right on every platform. Any other alias may be out of scope at the place. */
function targetType({ message }: Diagnostic): string | undefined {
  const [, written = "", canonical = written] = TARGET.exec(message) ?? [];
  const [alias, builtin] = [written, canonical].map((type) => type.replace(/\b(?:const|volatile) /g, ""));
  if (STANDARD_TYPE.test(alias as string)) return alias;
  return builtin?.split(" ").every((word) => BUILTIN_TYPES.has(word)) ? builtin : undefined;
}

/** The index of the innermost bracket that is open at `index`, or -1. */
function enclosingBracket(tokens: readonly Token[], index: number): number {
  let at = index - 1;
  for (; at >= 0 && !/^[([{]$/.test(tokens[at]?.text ?? ""); at--)
    if (/^[)\]}]$/.test(tokens[at]?.text ?? "")) at = openingBracket(tokens, at);
  return Math.max(at, -1);
}

/** The whole element of a braced list, or the value of a `case`, that holds the caret. */
function narrowedValue({ tokens, index, token }: Cursor, isCase: boolean): { value: Token[]; brace: number } {
  if (isCase) {
    const start = tokens.findLastIndex(({ text }, at) => at < index && text === "case") + 1;
    const end = tokens.findIndex(({ text }, at) => at > index && text === ":");
    const value = start > 0 ? tokens.slice(start, end) : [];
    return { value: value.some(({ text }) => /^(?:[?;]|\.\.\.)$/.test(text)) ? [] : value, brace: -1 };
  }
  const brace = enclosingBracket(tokens, index);
  const list = tokens[brace]?.text === "{" ? tokens.slice(brace + 1, closingBracket(tokens, brace)) : [];
  const element = splitAtCommas(list).find((each) => each.includes(token)) ?? [];
  // clang's caret is on the first token of the value, which a designator may precede.
  const value = element.slice(element.indexOf(token));
  const isWhole = element[0] === token || element[element.indexOf(token) - 1]?.text === "=";
  return {
    value: isWhole && !value.some(({ kind, text }) => kind === "directive" || text === ";") ? value : [],
    brace,
  };
}

/** A macro that is several elements, or holds the braces, cannot be cast as one value. */
function hidesList(value: readonly Token[], project: Project, seen = new Set<string>()): boolean {
  return value.some(({ text }) => {
    if (text === "..." || text === "__VA_ARGS__") return true;
    if (seen.has(text)) return false;
    seen.add(text);
    return project.macros.definitionsOf(text).some(({ body }) => {
      const hasList = splitAtCommas(body).length > 1 || body.some((token) => token.text === "{");
      return hasList || hidesList(body, project, seen);
    });
  });
}

/** Whether the list initialises the same type in every instantiation of its template. */
function hasFixedType({ tokens, token }: Cursor, brace: number, project: Project): boolean {
  let start = brace;
  while (/^[{,]$/.test(tokens[start - 1]?.text ?? "") && tokens[enclosingBracket(tokens, start)]?.text === "{") {
    const outer = enclosingBracket(tokens, start);
    if (outer < 1 || !/^[\w=\]{,]+$/.test(tokens[outer - 1]?.text ?? "")) break;
    start = outer;
  }
  const statement = tokens.slice(
    tokens.findLastIndex(({ text }, at) => at < start && /^[;{}(]$/.test(text)) + 1,
    start,
  );
  const isReturn =
    spell(statement) === "return" &&
    !token.file.lambdas.some((each) => each.start < token.start && token.start < each.end);
  const head = isReturn ? (token.file.functionAt(token.start)?.returnType ?? []) : statement;
  const words = head.filter(({ kind, text }) => kind === "word" && (!isKeyword(text) || BUILTIN_TYPES.has(text)));
  const isFixed = (text = ""): boolean =>
    !token.file.functionAt(token.start)?.templateParameters.includes(text) &&
    ((BUILTIN_TYPES.has(text) && text !== "auto") ||
      VECTOR_TYPE.test(text) ||
      STANDARD_TYPE.test(text) ||
      isPlainClass(text, project));
  return (
    isFixed(head.at(-1)?.text) || (isFixed(words[0]?.text) && !head.some(({ text }) => text === "::" || text === "<"))
  );
}

/** No template, and no overloaded constructors for another instantiation to choose among. */
function isPlainClass(name: string, { declarations }: Project): boolean {
  const classes = declarations.classesNamed(name);
  const isTemplate = classes.some(({ scope }) => scope.some(({ templateParameters }) => templateParameters?.length));
  return classes.length > 0 && !isTemplate && declarations.functionsNamed(name).length === 0;
}

function isSharedWithC({ file }: Place, { includes }: Project): boolean {
  return [...includes.includersOf(file)].some((path) => path.endsWith(".c"));
}

export default defineTransform({
  name: "narrowing",
  summary: "Cast the values that a braced list or a case label narrows",
  safety: "safe",
  explanation: `nvcc warns of a narrowing conversion in braces and makes it; clang refuses. The rule writes the same \
conversion as a \`static_cast\`, or as a C cast in a header that C files include.

A cast names one type, so the rule reports instead where the type may differ between instantiations of a template, \
and where a macro holds the braces. Needs \`-p\`.`,
  example: {
    before: "dim3 grid(int n) { return {n, 1, 1}; }\n",
    after: "dim3 grid(int n) { return {static_cast<unsigned int>(n), 1, 1}; }\n",
    options: ["-p", "."],
  },
  repair(diagnostic, context) {
    const { project } = context;
    const cursor = diagnostic.option?.startsWith("-Wc++11-narrowing") && cursorAt(placeOf(project, diagnostic.at));
    if (!cursor) return;
    const leave = (reason: string, because: string): void =>
      context.report(cursor.token, `clang refuses this narrowing, and ${because}`, {
        severity: "error",
        reason,
        help: "Cast the value to the type that it initialises, or build with -Wno-c++11-narrowing.",
      });

    const type = targetType(diagnostic);
    const { value, brace } = narrowedValue(cursor, diagnostic.message.startsWith("case value"));
    const [first, last] = [value[0], value.at(-1)];
    if (!first || !last || hidesList(value, project))
      return leave("no-single-value", "the value does not stand alone here");
    if (!type || (isInInstantiation(diagnostic) && (brace < 0 || !hasFixedType(cursor, brace, project))))
      return leave("dependent-type", "the type to cast to is not certain");
    const place = between(first, last);
    const cast = isSharedWithC(place, project) ? `(${type})` : `static_cast<${type}>`;
    context.fix(place, `Narrowing to ${type} needs a cast`, (edit) =>
      edit.insertBefore(place, `${cast}(`).insertAfter(place, ")"),
    );
  },
});
