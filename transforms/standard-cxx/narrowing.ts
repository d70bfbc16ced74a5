import {
  asKind,
  BUILTIN_TYPES,
  between,
  type ClassDeclaration,
  contains,
  defineTransform,
  isVectorType,
  itemsIn,
  type Project,
  placeOf,
  splitAtCommas,
  type Token,
} from "../../src/unstable.ts";
import { allowExtension, fixAround } from "../helpers/allow-extension.ts";
import { isDefault } from "../helpers/default-macros.ts";
import { macroAround, withMacroBodies } from "../helpers/expansion.ts";
import { mayConvertOtherwise } from "../helpers/explicit-conversions.ts";
import { localsFor } from "../helpers/locals.ts";
import { cursorAt } from "../helpers/places.ts";
import { isScalar, STANDARD_TYPE } from "../helpers/scalar-types.ts";
import { TypeClosure } from "../helpers/type-closure.ts";
import { type Element, elementAt } from "./helpers/braced-lists.ts";
import { takesNamedCasts } from "./helpers/cast-style.ts";
import { followsSuppliedList, mayBeSuppliedList } from "./helpers/supplied-values.ts";

const OPTION = "-Wc++11-narrowing";
/** The toolkit's classes whose members all have one type. */
const isUniform = (name: string): boolean => isVectorType(name) || /^(?:dim3|cu(?:Float|Double)?Complex)$/.test(name);

const unqualified = (type: string): string => type.replace(/\b(?:const|volatile) /g, "");

/** A macro that is several elements, or holds the braces, cannot be cast as one value. */
function hidesList(value: readonly Token[], project: Project): boolean {
  return withMacroBodies(value, project).some(
    ({ text }) =>
      text === "..." ||
      project.macros
        .definitionsOf(text)
        .some(
          ({ body }) => splitAtCommas(body).length > 1 || body.some((each) => /^(?:\{|__VA_ARGS__)$/.test(each.text)),
        ),
  );
}

const mayVanish = (token: Token, project: Project): boolean =>
  withMacroBodies([token], project).some(({ text }) =>
    project.macros.definitionsOf(text).some(({ body }) => body.length === 0),
  );

/** Whether the name of an alias means, at this token, the one alias of a number that the project has by that name. */
function meansAlias(name: string, at: Token, project: Project): boolean {
  const word = { ...at, kind: "word" as const, text: name };
  const aliases = project.includes.inSight(project.declarations.othersNamed(name), at.file);
  const scopes = new Set(aliases.map(({ scope }) => scope.map((each) => each.name).join("::")));
  const isInTemplate = aliases.some(({ scope }) => scope.some(({ templateParameters }) => templateParameters?.length));
  return scopes.size === 1 && !isInTemplate && localsFor(word).length === 0 && isScalar([word], project);
}

/** Whether the element's position alone decides its type: no value of another type picks a constructor, or fills a whole vector. */
function isDecidedByPosition({ head, siblings, depth }: Element, { classes, foreign }: TypeClosure): boolean {
  const libraryTypes = [...foreign].filter((name) => name !== "std" && !STANDARD_TYPE.test(name));
  const isPlain = ({ file, body, scope }: ClassDeclaration): boolean =>
    !scope.at(-1)?.templateParameters?.length &&
    !itemsIn(file.functions.items, body).some(({ isConstructor }) => isConstructor);
  if (![...classes].every(isPlain) || !libraryTypes.every(isUniform)) return false;
  const aggregates = classes.size + libraryTypes.length;
  return (
    aggregates === 0 || (aggregates === 1 && siblings > 1 && depth > head.filter(({ text }) => text === "[").length)
  );
}

/** Whether a macro or an `#if` may put another number of values before the element, and so move it to another member. */
function mayShift(element: Element, { classes, foreign }: TypeClosure, project: Project): boolean {
  const { earlier } = element;
  if (classes.size === 0 && [...foreign].every((name) => name === "std" || STANDARD_TYPE.test(name))) return false;
  // All members of a vector have one type.
  if (classes.size > 0 && followsSuppliedList(element, project)) return true;
  return (
    hidesList(earlier, project) || earlier.some((token) => token.kind === "directive" || mayVanish(token, project))
  );
}

/** Whether the cast, or other types that `-D` gives the values, may lead to another constructor. */
function mayPickOtherwise(values: TypeClosure, { classes }: TypeClosure, { macros }: Project): boolean {
  const constructors = [...classes]
    .flatMap(({ file, body }) => itemsIn(file.functions.items, body))
    .filter(({ isConstructor, parameters }) => isConstructor && parameters.length > 0);
  // A template that refuses the value's type may take that of the cast.
  if (constructors.some(({ isInClass, outline }) => isInClass && outline.templates.length > 0)) return true;
  // A default of `2` does not keep `-D` from giving `0.5`.
  return constructors.length > 1 && [...values.names].some((name) => macros.definitionsOf(name).some(isDefault));
}

/** The type of the element, spelled so that it is right in every configuration and instantiation. */
function provenType(element: Element, written: string, canonical: string, project: Project): string | undefined {
  const { head, value, context } = element;
  const [first] = value as [Token];
  if (head.length === 0 || head.some(({ text }) => text === "decltype") || hidesList([...head, ...value], project))
    return undefined;
  // A list may end in a comma, but a cast needs a value.
  if (mayVanish(first, project) || mayBeSuppliedList(element, project)) return undefined;
  if (mayConvertOtherwise(value, canonical, project)) return undefined;
  const target = new TypeClosure(project, first, true).add(head).complete();
  const alias = written !== canonical && meansAlias(written, first, project) ? written : undefined;
  const varies = ({ varying }: TypeClosure): boolean => [...varying].some((name) => name !== alias);
  if (varies(target) || mayShift(element, target, project)) return undefined;
  if (!isDecidedByPosition(element, target)) {
    const values = new TypeClosure(project, first).add(context).complete();
    if (varies(values) || mayPickOtherwise(values, target, project)) return undefined;
  }
  if (alias || STANDARD_TYPE.test(written)) return written;
  // What a library's alias stands for may differ between platforms.
  const isPortable =
    written === canonical && !(canonical.includes("long") && [...target.foreign].some((name) => name.endsWith("_t")));
  return isPortable && canonical.split(" ").every((word) => BUILTIN_TYPES.has(word)) ? canonical : undefined;
}

export default defineTransform({
  name: "narrowing",
  summary: "Cast the values that a braced list narrows, or let clang convert them as nvcc does",
  safety: "safe",
  explanation: `nvcc warns of a narrowing conversion in braces and makes it; clang refuses. The rule writes the same \
conversion as a \`static_cast\`, or as a C cast in a header that C may read. It names the type as the source does, so \
a typedef stays a typedef.

A cast names one type. Where a template argument, a macro, an \`#if\` or a name from outside the project may give the element another, where \`-D\` may make it or one before it several values or choose another constructor, where the class has a constructor template, where the value may have an \`explicit\` conversion, and for a \`case\` \
label, the code stays as it is, and a pragma around its declaration lets clang make the conversion. Needs \`-p\`.`,
  example: {
    before: "dim3 grid(int n) { return {n, 1, 1}; }\n",
    after: "dim3 grid(int n) { return {static_cast<unsigned int>(n), 1, 1}; }\n",
    options: ["-p", "."],
  },
  repair(diagnostic, context) {
    const { project } = context;
    const at = placeOf(project, diagnostic.at);
    const cursor = diagnostic.option?.startsWith(OPTION) && cursorAt(at);
    if (!at || !cursor) return;
    const { type = "", canonical = "" } = asKind(diagnostic, "narrowing") ?? {};
    const isInMacro = at.file.directiveAt(at.start) || macroAround(cursor.tokens, cursor.index);
    const element = isInMacro ? undefined : elementAt(cursor, diagnostic.ranges[0]?.end);
    const proven = element && provenType(element, unqualified(type), unqualified(canonical || type), project);
    const place = element && between(cursor.token, element.value.at(-1) as Token);
    if (proven && place && diagnostic.ranges.every((range) => contains(place, range))) {
      const cast = takesNamedCasts(at.file, project) ? `static_cast<${proven}>` : `(${proven})`;
      context.fix(place, `Narrowing to ${proven} needs a cast`, (edit) =>
        edit.insertBefore(place, `${cast}(`).insertAfter(place, ")"),
      );
      return;
    }
    fixAround(
      context,
      at,
      "clang refuses this narrowing, and no one cast suits every use",
      "Cast the value to the type that it initialises, or build with -Wno-c++11-narrowing.",
      (edit, around) => allowExtension(edit, around, OPTION),
    );
  },
});
