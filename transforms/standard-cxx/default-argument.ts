import { asKind, defineTransform, isReadWith, placeOf, textOf } from "../../src/unstable.ts";
import { mayBeInRenamedClass } from "../helpers/class-name.ts";

export default defineTransform({
  name: "default-argument",
  summary: "Qualify a default argument that has its own parameter's name",
  safety: "safe",
  explanation: `In \`int words = words\`, the default names the parameter itself, which C++ forbids. nvcc notices only where the default is used. If the class has a constant of that name, the rule names that, unless an \`#if\` may rename the class or drop the constant. Needs \`-p\`.`,
  example: {
    before:
      "template <int N> struct Wide {\n  static const int words = N / 32;\n  __device__ int last(int words = words) { return words - 1; }\n};\n",
    after:
      "template <int N> struct Wide {\n  static const int words = N / 32;\n  __device__ int last(int words = Wide::words) { return words - 1; }\n};\n",
    options: ["-p", "."],
  },
  repair(diagnostic, context) {
    const { project } = context;
    const name = asKind(diagnostic, "parameter-in-default")?.name;
    const at = placeOf(project, diagnostic.at);
    const owner = at?.file.functionAt(at.start);
    if (!name || !at || !owner || textOf(at) !== name) return;
    const scope = owner.outline.scope.at(-1);
    const isOwnDefault = owner.parameters.some(
      (each) => each.name?.text === name && each.start < at.start && at.end <= each.end,
    );
    const isConstant = project.declarations.othersNamed(name).some(
      (each) =>
        each.file === at.file &&
        each.scope.at(-1) === scope &&
        // Where an `#if` drops the member, the qualified name finds nothing.
        isReadWith(each, at) &&
        each.file.directivesIn(each).length === 0 &&
        (each.kind === "enum" || /\bstatic\b/.test(each.file.codeIn(each))),
    );
    const message = `This default argument names the parameter ${name}`;
    if (isOwnDefault && isConstant && !mayBeInRenamedClass(at) && scope?.kind === "class")
      context.fix(at, message, (edit) => edit.insertBefore(at, `${scope.name}::`));
    else
      context.report(at, message, {
        severity: "error",
        reason: "unclear-intent",
        help: "nvcc notices only where the default is used. Qualify the name that was meant, or remove the default.",
      });
  },
});
