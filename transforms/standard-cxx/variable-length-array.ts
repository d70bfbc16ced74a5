import {
  BUILTIN_TYPES,
  defineTransform,
  indentationAt,
  type Project,
  type SyntaxNode,
  startsLine,
} from "../../src/index.ts";
import { placeOf } from "../helpers/places.ts";

const ZERO = /^(?:[\s{},]|0+(?:\.0*)?[uUlLfF]*\b|0\.|NULL|nullptr|false|'\\0'|"")*$/;
const STANDARD_TYPE = /^(?:std::)?(?:size_t|ptrdiff_t|u?int(?:\d+|ptr)_t|cuda(?:Stream|Event)_t)$/;

/** Whether zero bytes are the value zero: numbers, pointers, and the project's aliases of numbers. */
function isScalar(type: string, project: Project, depth = 0): boolean {
  const words = type.split(/\s+/);
  if (STANDARD_TYPE.test(type) || words.every((word) => BUILTIN_TYPES.has(word) && word !== "auto")) return true;
  const aliases = project.declarations.othersNamed(type).filter(({ kind }) => kind === "alias");
  const isScalarAlias = ({ file, start, end }: (typeof aliases)[number]): boolean => {
    const [, named, assigned] = /^typedef\s+(.*?)\s+\w+\s*;|=\s*(.*?)\s*;/.exec(file.text.slice(start, end)) ?? [];
    return isScalar(named ?? assigned ?? "", project, depth + 1);
  };
  return depth < 8 && aliases.length > 0 && aliases.every(isScalarAlias);
}

/** The statements that give the array the values of its initialiser, if they are simple to write. */
function statementsFor(array: SyntaxNode, project: Project): string[] | undefined {
  const [declaration, declarator, value] = [array.parent, array.field("declarator"), array.field("value")];
  const name = declarator?.find("identifier").first()?.text;
  if (!declaration || !declarator || !value || !name || declaration.parent?.type !== "compound_statement")
    return undefined;
  const head = declaration.file.text.slice(declaration.start, declarator.end);
  const rest = declaration.file.tokensIn({ start: array.end, end: declaration.end });
  const isPlain = declarator.type === "pointer_declarator" || isScalar(declaration.field("type")?.text ?? "", project);
  if (!isPlain || /\bvolatile\b|\bconst\b(?!.*\*)/.test(head) || rest.some(({ text }) => text === name))
    return undefined;

  const clear = `memset(${name}, 0, sizeof(${name}));`;
  if (ZERO.test(value.text)) return [clear];
  const elements = value.children.filter(({ type }) => type !== "comment");
  const isFlat = value.type === "initializer_list" && declarator.text.split("[").length === 2;
  if (!isFlat || !elements.every(({ type }) => type === "number_literal")) return undefined;
  return [clear, ...elements.map(({ text }, index) => `${name}[${index}] = ${text};`)];
}

export default defineTransform({
  name: "variable-length-array",
  summary: "Replace the initialiser of a variable-length array with memset",
  safety: "safe",
  explanation: `g++, and so nvcc's host code, lets an array of variable length have an initialiser; clang does not. For an \
array of numbers or pointers, the rule clears it with \`memset\` after the declaration and assigns any leading \
numbers. The array holds the same values for every compiler. Other arrays are reported. Needs \`-p\`.`,
  example: {
    before: "int first(int n) {\n  int counts[n] = {0};\n  return counts[0];\n}\n",
    after:
      "#include <string.h>\nint first(int n) {\n  int counts[n];\n  memset(counts, 0, sizeof(counts));\n  return counts[0];\n}\n",
    options: ["-p", "."],
  },
  repair(diagnostic, context) {
    const at = placeOf(context.project, diagnostic.at);
    if (!at || !diagnostic.message.startsWith("variable-sized object may not be initialized")) return;
    const message = "clang allows no initialiser for an array of variable length";
    const { file } = at;
    const array = file
      .functionAt(at.start)
      ?.find("init_declarator")
      .items.findLast(({ start, end }) => start <= at.start && at.start < end);
    const statements = array && statementsFor(array, context.project);
    const [declaration, declarator] = [array?.parent, array?.field("declarator")];
    if (!array || !statements || !declaration || !declarator) {
      const help = "Use a std::vector, or declare the array alone and fill it in a loop.";
      return context.report(at, message, { severity: "error", reason: "not-plain-data", help });
    }
    context.fix(at, message, (edit) => {
      const indentation = indentationAt(file.text, declaration.start);
      edit.replace(file.place({ start: declarator.end, end: array.end }), "").addInclude(file, "<string.h>");
      if (startsLine(file.text, declaration.start))
        edit.insertLinesAfter(declaration, statements.map((statement) => indentation + statement).join("\n"));
      else edit.insertAfter(declaration, ` ${statements.join(" ")}`);
    });
  },
});
