import { contains, defineTransform, type Project, type SyntaxNode } from "../../src/index.ts";
import { isInInstantiation, placeOf } from "../helpers/places.ts";

/** clang's message leaves the qualifier out. A wrong guess of no `const` fails to compile, and is taken back. */
function isConst(pointer: SyntaxNode, project: Project): boolean {
  const name = /(\w+)$/.exec(pointer.text)?.[1];
  const owner = pointer.file.functionAt(pointer.start);
  if (!name || !owner) return false;
  const declaration = new RegExp(
    String.raw`(\bconst\s+)?\bvoid(\s+const)?\s*\*\s*(?:(?:const|__restrict\w*)\s+)*${name}\b`,
    "g",
  );
  const places = [
    owner.file.place({ start: owner.start, end: pointer.start }),
    ...project.declarations.othersNamed(name),
  ];
  const found = places.flatMap(({ file, start, end }) =>
    [...file.text.slice(start, end).matchAll(declaration)].slice(-1),
  );
  return found[0]?.slice(1).some(Boolean) ?? false;
}

/** Whether the sum is only cast to another type, so that it need not be a pointer to void. */
function isCastAgain(sum: SyntaxNode): boolean {
  const { parent } = sum;
  if (parent?.type === "parenthesized_expression") return parent.parent?.type === "cast_expression";
  return parent?.type === "argument_list" && /^reinterpret_cast\b/.test(parent.parent?.text ?? "");
}

export default defineTransform({
  name: "void-arithmetic",
  summary: "Do arithmetic on a pointer to void through char*",
  safety: "safe",
  explanation: `nvcc and g++ add to a \`void*\` in bytes; clang refuses in C++. The rule adds to a \`char*\` instead, and \
casts the sum back unless it is cast anyway. It leaves a sum in a macro, and one whose type depends on a template \
argument. Needs \`-p\`.`,
  example: {
    before: "__device__ int* at(void* base, int offset) { return (int*)(base + offset); }\n",
    after: "__device__ int* at(void* base, int offset) { return (int*)(static_cast<char*>(base) + offset); }\n",
    options: ["-p", "."],
  },
  repair(diagnostic, context) {
    const { project } = context;
    const at = placeOf(project, diagnostic.at);
    if (!at || !/^arithmetic on (?:a pointer|pointers) to void/.test(diagnostic.message)) return;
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
    const isRepeatable = !isAssignment || /^\w+(?:(?:\.|->)\w+)*$/.test(pointer?.text ?? "");
    if (!operation || !pointer || another || !isRepeatable || isInInstantiation(diagnostic)) {
      const help = "Cast the pointer to char* first.";
      return context.report(at, message, { severity: "error", reason: "unclear-operand", help });
    }
    // In `p + a + b`, clang stops at the first sum.
    let whole = operation;
    while (!isAssignment && whole.parent?.is("binary_expression", { operator: /^[-+]$/ })) whole = whole.parent;
    const qualifier = isConst(pointer, project) ? "const " : "";
    const bytes = `static_cast<${qualifier}char*>(${pointer.text})`;
    context.fix(at, message, (edit) => {
      const right = operation.field("right") as SyntaxNode;
      if (isAssignment) {
        const amount = right.is(["binary_expression", "conditional_expression"]) ? `(${right.text})` : right.text;
        edit.replace(operation, `${pointer.text} = ${bytes} ${at.file.text[at.start]} ${amount}`);
        return;
      }
      const { text } = at.file;
      const sum = text.slice(whole.start, pointer.start) + bytes + text.slice(pointer.end, whole.end);
      edit.replace(whole, isCastAgain(whole) ? sum : `static_cast<${qualifier}void*>(${sum})`);
    });
  },
});
