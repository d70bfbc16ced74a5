import {
  contains,
  defineTransform,
  isKind,
  looksLikeMacro,
  type Project,
  placeOf,
  type SyntaxNode,
  spell,
} from "../../src/unstable.ts";
import { isLocal, localsFor } from "../helpers/locals.ts";
import { isScalar } from "../helpers/scalar-types.ts";
import { TypeClosure, typeMayVary } from "../helpers/type-closure.ts";

/** Whether the cast, or every declaration of the name, says `const void*`. Missing a `const` does no harm: the cast then fails to compile. */
function isConst(pointer: SyntaxNode, project: Project): boolean {
  const { declarations, includes } = project;
  if (pointer.is("cast_expression")) return /^(?:const void|void const) ?\*$/.test(pointer.field("type")?.text ?? "");
  if (!pointer.is(["identifier", "qualified_identifier", "field_expression"])) return false;
  const [before, name] = [undefined, ...pointer.file.tokensIn(pointer)].slice(-2);
  if (name?.kind !== "word") return false;
  const locals = before ? [] : localsFor(name).map(({ type }) => type);
  // The member of a library's class may have a namesake in the project.
  const owners = /^(?:\.|->)$/.test(before?.text ?? "")
    ? [...new TypeClosure(project, pointer).add(pointer.file.tokensIn(pointer)).classes]
    : undefined;
  const others = includes
    .inSight(declarations.othersNamed(name.text), name.file)
    .filter((each) => owners?.some((owner) => owner.file === each.file && contains(owner, each)) ?? true);
  const types = before || !isLocal(name) ? [...locals, ...others.map((each) => each.file.tokensIn(each))] : locals;
  return types.length > 0 && types.every((type) => /^[^=]*\b(?:const void|void const) ?\*/.test(spell(type)));
}

/** Whether the sum is only cast to a pointer or a number. A class may treat `char*` and `void*` differently. */
function isCastAgain(sum: SyntaxNode, project: Project): boolean {
  const { parent } = sum;
  if (parent?.type === "parenthesized_expression") {
    const type = parent.parent?.type === "cast_expression" ? parent.parent.field("type") : undefined;
    return type !== undefined && (type.text.endsWith("*") || isScalar(type.file.tokensIn(type), project));
  }
  return parent?.type === "argument_list" && /^reinterpret_cast\b/.test(parent.parent?.text ?? "");
}

export default defineTransform({
  name: "void-arithmetic",
  summary: "Do arithmetic on a pointer to void through char*",
  safety: "safe",
  explanation: `nvcc and g++ add to a \`void*\` in bytes; clang refuses in C++. The rule adds to a \`char*\` instead, and \
casts the sum back unless it is cast to a pointer or a number anyway. It leaves a sum in a macro, and one whose type depends on a template \
argument or on the configuration. Needs \`-p\`.`,
  example: {
    before: "__device__ int* at(void* base, int offset) { return (int*)(base + offset); }\n",
    after: "__device__ int* at(void* base, int offset) { return (int*)(static_cast<char*>(base) + offset); }\n",
    options: ["-p", "."],
  },
  repair(diagnostic, context) {
    const { project } = context;
    const at = placeOf(project, diagnostic.at);
    if (!at || !isKind(diagnostic, "void-arithmetic")) return;
    const message = "clang does no arithmetic on a pointer to void";
    const operation = at.file
      .functionAt(at.start)
      ?.find(["binary_expression", "assignment_expression"])
      .items.find((node) => node.field("operator")?.start === at.start);
    const operands = [operation?.field("left"), operation?.field("right")];
    const [pointer, another] = operands.filter(
      (node) => node && diagnostic.ranges.some((range) => contains(node, range)),
    );
    const isAssignment = operation?.type === "assignment_expression";
    const isRepeatable =
      !isAssignment || (/^\w+(?:(?:\.|->)\w+)*$/.test(pointer?.text ?? "") && !at.file.shapes(pointer?.text ?? ""));
    if (!operation || !pointer || another || !isRepeatable || typeMayVary(project, pointer)) {
      const help = "Cast the pointer to char* first.";
      return context.report(at, message, { severity: "error", reason: "unclear-operand", help });
    }
    // In `p + a + b`, clang stops at the first sum.
    let whole = operation;
    while (!isAssignment && whole.parent?.is("binary_expression", { operator: /^[-+]$/ })) whole = whole.parent;
    const qualifier = isConst(pointer, project) ? "const " : "";
    const cast = (type: string, operand: string): string =>
      project.languageOf(at.file) === "c++"
        ? `static_cast<${qualifier}${type}>(${operand})`
        : `((${qualifier}${type})(${operand}))`;
    const bytes = cast("char*", pointer.text);
    context.fix(at, message, (edit) => {
      const right = operation.field("right") as SyntaxNode;
      if (isAssignment) {
        const amount =
          right.is(["binary_expression", "conditional_expression", "assignment_expression"]) ||
          at.file.tokensIn(right).some(({ text }) => at.file.shapes(text) || looksLikeMacro(text))
            ? `(${right.text})`
            : right.text;
        edit.replace(operation, `${pointer.text} = ${bytes} ${at.file.text[at.start]} ${amount}`);
        return;
      }
      const { text } = at.file;
      const sum = text.slice(whole.start, pointer.start) + bytes + text.slice(pointer.end, whole.end);
      edit.replace(whole, isCastAgain(whole, project) ? sum : cast("void*", sum));
    });
  },
});
