import {
  contains,
  defineTransform,
  indentationAt,
  isKind,
  type Place,
  type Project,
  placeOf,
  type SyntaxNode,
  spell,
  startsLine,
} from "../../src/unstable.ts";
import { mayName, withMacroBodies } from "../helpers/expansion.ts";
import { isScalarWithPlainAliases } from "../helpers/scalar-types.ts";
import { variableArrayIn } from "../helpers/variable-arrays.ts";
import { mayBeConstexpr, mayBeQualified } from "./helpers/leading-words.ts";
import { mayBeUnseenClass } from "./helpers/unseen-classes.ts";

const ZERO = /^(?:[\s{},]|0+(?:\.0*)?[uUlLfF]*\b|0\.|NULL|nullptr|false|'\\0')*$/;

/** The statements that give the array the values of its initialiser, if they are simple to write. */
function statementsFor(array: SyntaxNode, project: Project): string[] | undefined {
  const [declaration, declarator, value] = [array.parent, array.field("declarator"), array.field("value")];
  const name = declarator?.find("identifier").first()?.text;
  if (!declaration || !declarator || !value || !name || declaration.parent?.type !== "compound_statement")
    return undefined;
  const { file } = declaration;
  const first = declaration.children.find(({ fieldName }) => fieldName === "declarator") ?? array;
  const own = file.tokensIn(declarator);
  const type = [
    ...file.tokensIn({ start: declaration.start, end: first.start }),
    ...own.slice(
      0,
      own.findIndex(({ text }) => text === name),
    ),
  ];
  const all = file.tokensIn(declaration);
  const isUsedAtOnce = mayName(
    all.filter(({ start }) => start >= array.end),
    name,
    project,
  );
  const words = spell(withMacroBodies(type, project));
  const isReadOnly = /\bvolatile\b|\bconst\b(?!.*\*)/.test(words);
  if (
    !isScalarWithPlainAliases(type, project) ||
    mayBeUnseenClass(type, project) ||
    isReadOnly ||
    // Where the length is a constant, the array may be one that is initialised only once.
    mayBeQualified(declaration, type, project) ||
    isUsedAtOnce ||
    all.some(({ kind }) => kind === "directive")
  )
    return undefined;

  // No conversion drops `restrict` from the elements.
  const address = /restrict/.test(words) ? `(void*)${name}` : name;
  // The built-in needs no header, and every compiler with such arrays has it.
  const clear = `__builtin_memset(${address}, 0, sizeof(${name}));`;
  // For an array of pointers, "" is an address.
  const isOfCharacters = /\bchar$/.test(spell(type));
  if (ZERO.test(isOfCharacters ? file.codeIn(value).replaceAll('""', "") : file.codeIn(value))) return [clear];
  const elements = value.children.filter(({ type }) => type !== "comment");
  const isFlat = value.type === "initializer_list" && own.filter(({ text }) => text === "[").length === 1;
  if (!isFlat || !elements.every(({ type }) => type === "number_literal")) return undefined;
  return [clear, ...elements.map(({ text }, index) => `${name}[${index}] = ${text};`)];
}

/** From the `=` on. The declarator's node ends earlier where an attribute or a macro follows it. */
function initialiserOf(array: SyntaxNode): Place {
  const { file, end } = array;
  const before = file.tokensIn({ start: array.start, end: array.field("value")?.start ?? end });
  const kept = before.at(before.at(-1)?.text === "=" ? -2 : -1)?.end ?? end;
  const start = file.tokensIn({ start: kept, end })[0]?.start ?? kept;
  // A comment stays too, with the line break that may end it.
  return file.place({ start: file.text.slice(kept, start).trim() ? start : kept, end });
}

/** Where the length is a constant, the function may be one too. A lambda is `constexpr` unasked. */
function mayRunInConstant(array: Place, project: Project): boolean {
  const owner = array.file.functionAt(array.start);
  const isInLambda = owner?.lambdas.some((lambda) => contains(lambda, array));
  if (owner && isInLambda && !variableArrayIn(owner, (each) => contains(array, each))) return true;
  return mayBeConstexpr(array, project);
}

export default defineTransform({
  name: "variable-length-array",
  summary: "Replace the initialiser of a variable-length array with memset",
  safety: "safe",
  // The compilers fill the array in another way than `memset` does.
  keepsCode: "device",
  explanation: `g++, and so nvcc's host code, lets an array of variable length have an initialiser; clang does not. For an \
array of numbers or pointers, the rule clears it with \`__builtin_memset\` after the declaration and assigns any leading \
numbers. The array holds the same values for every compiler. Other arrays, those whose type \`-D\`, a \`using\`, a template parameter, a macro's typedef, the project's own \`size_t\` or a library's base class may make a class, those that a macro may make \`static\`, and those in a function or lambda that may be \`constexpr\`, are reported. Needs \`-p\`.`,
  example: {
    before: "int first(int n) {\n  int counts[n] = {0};\n  return counts[0];\n}\n",
    after:
      "int first(int n) {\n  int counts[n];\n  __builtin_memset(counts, 0, sizeof(counts));\n  return counts[0];\n}\n",
    options: ["-p", "."],
  },
  repair(diagnostic, context) {
    const at = placeOf(context.project, diagnostic.at);
    if (!at || !isKind(diagnostic, "initialised-variable-array")) return;
    const message = "clang allows no initialiser for an array of variable length";
    const { file } = at;
    const array = file
      .functionAt(at.start)
      ?.find("init_declarator")
      .items.findLast(({ start, end }) => start <= at.start && at.start < end);
    const statements = array && !mayRunInConstant(array, context.project) && statementsFor(array, context.project);
    const declaration = array?.parent;
    if (!array || !statements || !declaration) {
      const help = "Use a std::vector, or declare the array alone and fill it in a loop.";
      return context.report(at, message, { severity: "error", reason: "not-plain-data", help });
    }
    context.fix(at, message, (edit) => {
      const indentation = indentationAt(file.text, declaration.start);
      edit.replace(initialiserOf(array), "");
      if (startsLine(file.text, declaration.start))
        edit.insertLinesAfter(declaration, statements.map((statement) => indentation + statement).join("\n"));
      else edit.insertAfter(declaration, ` ${statements.join(" ")}`);
    });
  },
});
