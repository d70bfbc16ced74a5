import {
  contains,
  defineTransform,
  isKind,
  isReadWith,
  type Project,
  placeOf,
  type SyntaxNode,
  type Token,
} from "../../src/unstable.ts";
import { outermost } from "../helpers/constructors.ts";
import { withMacroBodies } from "../helpers/expansion.ts";
import { enclosingBracket } from "../helpers/places.ts";
import { isScalarWithPlainAliases } from "../helpers/scalar-types.ts";
import { mayBeConstexpr, mayBeQualified } from "./helpers/leading-words.ts";
import { mayBeUnseenClass } from "./helpers/unseen-classes.ts";

/** Whether a macro or an `#if` may go on to declare another variable. */
function mayDeclareMore(declaration: SyntaxNode, project: Project): boolean {
  return withMacroBodies(declaration.file.tokensIn(declaration), project).some(
    ({ kind, text }) =>
      kind === "directive" ||
      project.macros.definitionsOf(text).some(({ body }) => outermost(body).some((each) => each.text === ",")),
  );
}

/** A lambda is `constexpr` unasked, in a configuration that has no `goto` in it. */
function mayBeInConstantLambda(declaration: SyntaxNode): boolean {
  const { file, start } = declaration;
  const lambda = file.functionAt(start)?.lambdas.items.findLast((each) => contains(each, declaration));
  const alwaysJumps = (token: Token): boolean =>
    token.text === "goto" && file.branchAt(token.start) === file.branchAt(start);
  return lambda !== undefined && !file.tokensIn(lambda).some(alwaysJumps);
}

/** nvcc warns of a variable that is assigned and never used, where an initialiser with an effect kept it quiet. */
function isAlwaysUsed(name: Token, declaration: SyntaxNode, project: Project): boolean {
  const { file, end, parent } = declaration;
  const block = parent?.is("case_statement") ? parent.parent : parent;
  const tokens = file.tokensIn({ start: end, end: block?.end ?? end });
  const mayDrop = ({ text }: Token): boolean => text === "assert" || project.macros.definitionsOf(text).length > 1;
  return tokens.some((token, index) => {
    if (token.text !== name.text || /^(?:\.|->|::)$/.test(tokens[index - 1]?.text ?? "")) return false;
    for (let open = enclosingBracket(tokens, index); open > 0; open = enclosingBracket(tokens, open))
      if (withMacroBodies([tokens[open - 1] as Token], project).some(mayDrop)) return false;
    return isReadWith(token, name);
  });
}

/** The name, if declaring and assigning it is the same as initialising it. */
function assignableName(declaration: SyntaxNode, project: Project): string | undefined {
  const [only, another] = declaration.children.filter(({ fieldName }) => fieldName === "declarator");
  const [declarator, value] = [only?.field("declarator"), only?.field("value")];
  if (another || !declarator || !value || value.is(["initializer_list", "argument_list"])) return undefined;
  if (
    mayDeclareMore(declaration, project) ||
    mayBeConstexpr(declaration, project) ||
    mayBeInConstantLambda(declaration)
  )
    return undefined;
  const head = declaration.file.tokensIn({ start: declaration.start, end: declarator.end });
  const [type, name] = [head.slice(0, -1), head.at(-1)];
  // An attribute behind the name would end up in the assignment.
  if (declaration.file.tokensIn({ start: declarator.end, end: value.start }).length !== 1) return undefined;
  const words = withMacroBodies(type, project).map(({ text }) => text);
  const isFixed = words.lastIndexOf("const") > words.lastIndexOf("*") || mayBeQualified(declaration, type, project);
  if (mayBeUnseenClass(type, project)) return undefined;
  // A macro in the name's place may be a reference's declarator, or an array's.
  if (!name || project.macros.definitionsOf(name.text).length > 0 || !isAlwaysUsed(name, declaration, project))
    return undefined;
  const isInBlock = declaration.parent?.is(["compound_statement", "case_statement"]);
  return name.kind === "word" && isInBlock && !isFixed && isScalarWithPlainAliases(type, project)
    ? name.text
    : undefined;
}

export default defineTransform({
  name: "goto-scope",
  summary: "Assign a variable that a goto jumps past, in place of initialising it",
  safety: "safe",
  explanation: `Some nvcc releases only warn of a \`goto\` past the initialisation of a variable; clang refuses it, as nvcc 12.0 and 12.9 do. A jump past a bare declaration is allowed, so for a number or a pointer the rule declares it and then assigns it. Constants, references and objects are reported, as are a variable that a macro may make \`static\`, one whose type \`-D\` may make a class, one whose name is a macro, one that only an \`assert\` or some configurations use, and one in a function or lambda that may be \`constexpr\`. Needs \`-p\`.`,
  example: {
    before: "__device__ void step(int* p) {\n  if (!p) goto done;\n  int next = *p + 1;\n  *p = next;\ndone:;\n}\n",
    after:
      "__device__ void step(int* p) {\n  if (!p) goto done;\n  int next; next = *p + 1;\n  *p = next;\ndone:;\n}\n",
    options: ["-p", "."],
  },
  repair(diagnostic, context) {
    if (!isKind(diagnostic, "jump-by-goto")) return;
    const { project } = context;
    for (const note of diagnostic.notes.filter((each) => isKind(each, "bypassed-initialisation"))) {
      const at = placeOf(project, note.at);
      if (!at) continue;
      const declaration = at.file
        .functionAt(at.start)
        ?.find("declaration")
        .items.findLast((each) => contains(each, at));
      const name = declaration && assignableName(declaration, project);
      const message = "clang allows no goto past the initialisation of this variable";
      if (name && at.file.text.slice(at.start, at.end) === name)
        context.fix(at, message, (edit) => edit.insertAfter(at, `; ${name}`));
      else
        context.report(at, message, {
          severity: "error",
          reason: "goto-past-variable",
          help: "Declare the variable above the goto, or put braces around the code that uses it.",
        });
    }
  },
});
