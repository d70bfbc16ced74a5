import {
  contains,
  type Diagnostic,
  defineTransform,
  type FunctionDeclaration,
  isKind,
  looksLikeMacro,
  type Project,
  placeOf,
  type SyntaxNode,
  spell,
  type Token,
} from "../../src/unstable.ts";
import { outermost } from "../helpers/constructors.ts";
import { withMacroBodies } from "../helpers/expansion.ts";
import { mayEndElsewhere } from "../helpers/extent.ts";
import { isLocal, localsFor } from "../helpers/locals.ts";
import { isScalar } from "../helpers/scalar-types.ts";
import { TypeClosure, typeMayVary } from "../helpers/type-closure.ts";
import { operatorsFor } from "../helpers/type-doubts.ts";
import { typeSpellingsOf } from "../helpers/type-spellings.ts";
import { takesNamedCasts } from "./helpers/cast-style.ts";
import { isLeftAloneByMacros, keepsItsEnds } from "./helpers/whole-expression.ts";

/** These take `p += n` as an update or as a loop's step, and no assignment with a cast. */
const ATOMIC_PRAGMA = /\b(?:omp|acc)\s+atomic\b/;
const LOOP_PRAGMA = /\b(?:omp|acc)\s.*(?:\b(?:for|simd|distribute|tile|unroll)|loop)\b/s;

/** Whether the cast, or every declaration of the name, says `const void*`. If it misses a `const`, a named cast fails to compile. */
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
  // A template's argument, as in `Slot<const void*>::type`, says nothing of the pointer.
  const saysConst = (type: readonly Token[]): boolean =>
    /^[^=]*\b(?:const void|void const) ?\*/.test(spell(outermost(type)));
  return types.length > 0 && types.every(saysConst);
}

/** Whether an alias, a macro or a function's result may make it a `const void*`, whose `const` a C cast would drop. */
function mayHideConst(pointer: SyntaxNode, project: Project): boolean {
  const { declarations, includes } = project;
  const tokens = pointer.file.tokensIn(pointer);
  const types = [...new TypeClosure(project, pointer).add(tokens).names].flatMap((name) => [
    ...includes.inSight(declarations.othersNamed(name), pointer.file).map((each) => each.file.tokensIn(each)),
    ...includes.inSight(declarations.functionsNamed(name), pointer.file).map(({ returnType }) => returnType),
  ]);
  const locals = tokens.flatMap(localsFor).map(({ type }) => type);
  const spellings = typeSpellingsOf("void", project);
  return [tokens, ...locals, ...types]
    .map((type) => withMacroBodies(type, project).map(({ text }) => text))
    .some((words) => words.includes("const") && words.some((word) => spellings.has(word)));
}

/** Whether the sum is only cast to a pointer or a number. A class may treat `char*` and `void*` differently. */
function isCastAgain(sum: SyntaxNode, project: Project): boolean {
  const { parent } = sum;
  if (parent?.type === "parenthesized_expression") {
    const type = parent.parent?.type === "cast_expression" ? parent.parent.field("type") : undefined;
    return type !== undefined && (type.text.endsWith("*") || isScalar(type.file.tokensIn(type), project));
  }
  const callee = parent?.type === "argument_list" ? parent.parent?.field("function") : undefined;
  return callee?.type === "template_function" && callee.field("name")?.text === "reinterpret_cast";
}

/** Whether naming the pointer twice calls nothing twice. */
function isRepeatable(pointer: SyntaxNode, project: Project): boolean {
  const tokens = pointer.file.tokensIn(pointer);
  if (!/^\w+(?:(?:\.|->)\w+)*$/.test(pointer.text) || tokens.some(({ text }) => pointer.file.shapes(text)))
    return false;
  if (!pointer.text.includes("->")) return true;
  const { classes } = new TypeClosure(project, pointer).add(tokens).complete();
  return operatorsFor("->", classes, pointer, project).length === 0;
}

/** The pragma may stand above a block or an outer loop, in a macro or under an `#if`. */
function followsPragma({ file, start }: SyntaxNode, pragma: RegExp, project: Project): boolean {
  const before = file.tokensIn({ start: file.functionAt(start)?.start ?? start, end: start });
  return withMacroBodies(before, project).some(({ text }) => pragma.test(text));
}

function isInLoopStep(node: SyntaxNode): boolean {
  const { parent } = node;
  return !!parent && (parent.is("for_statement") ? node.fieldName === "update" : isInLoopStep(parent));
}

/** `p += n` reads the pointer after it has computed `n`, and `p = p + n` may read it before. */
function mayMoveMeanwhile(pointer: SyntaxNode, amount: SyntaxNode, project: Project): boolean {
  const { file } = pointer;
  const [name, more] = file.tokensIn(pointer) as [Token, Token?];
  const tokens = withMacroBodies(file.tokensIn(amount), project);
  const isOwnCall = (word: Token, index: number): boolean =>
    word.kind === "word" &&
    /^[(<]$/.test(tokens[index + 1]?.text ?? "") &&
    (/^(?:\.|->)$/.test(tokens[index - 1]?.text ?? "") ||
      localsFor(word).length > 0 ||
      project.declarations.functionsNamed(word.text).length > 0 ||
      project.declarations.othersNamed(word.text).length > 0);
  const isAddress = (code: readonly Token[], index: number): boolean =>
    code[index]?.text === name.text && code.slice(0, index).findLast(({ text }) => text !== "(")?.text === "&";
  const parts = new Set(file.tokensIn(pointer).flatMap(({ kind, text }) => (kind === "word" ? text : [])));
  const isWritten = ({ text }: Token, index: number): boolean =>
    parts.has(text) &&
    (/^(?:[-+]?=|\+\+|--)$/.test(tokens.slice(index + 1).find((each) => each.text !== ")")?.text ?? "") ||
      /^(?:\+\+|--)$/.test(tokens[index - 1]?.text ?? ""));
  if (tokens.some((token, index) => isAddress(tokens, index) || isWritten(token, index))) return true;
  if (!tokens.some(isOwnCall) && !tokens.some(({ text }) => text === "=")) return false;
  // A call, or an assignment to something else, cannot reach a local of which the function makes no reference, address or capture.
  const owner = file.functionAt(pointer.start);
  if (!owner || more || !isLocal(name) || owner.lambdas.length > 0) return true;
  const code = withMacroBodies(file.tokensIn(owner), project);
  const takesPointerByReference = ({ parameters, templateParameters }: FunctionDeclaration): boolean =>
    parameters.some(({ type }) => {
      const isReference = type.some(({ text }) => text.startsWith("&")) && !/^const [^*]*$/.test(spell(type));
      const mayBePointer = ({ text }: Token): boolean =>
        /^(?:void|auto)$/.test(text) ||
        templateParameters.includes(text) ||
        project.declarations.othersNamed(text).some(({ kind }) => kind === "alias");
      return isReference && type.some(mayBePointer);
    });
  const isBound = (index: number): boolean =>
    code[index]?.text === name.text && code[index - 1]?.text === "=" && code[index - 3]?.text === "&";
  return code.some(
    ({ text }, index) =>
      isAddress(code, index) ||
      isBound(index) ||
      project.declarations.functionsNamed(text).some(takesPointerByReference),
  );
}

/** The operand that is the pointer, unless both are. */
function pointerOf(operation: SyntaxNode, diagnostic: Diagnostic, project: Project): SyntaxNode | undefined {
  const [left, right] = [operation.field("left"), operation.field("right")];
  if (!left || !right) return undefined;
  const underlined = [left, right].filter((node) => diagnostic.ranges.some((range) => contains(node, range)));
  if (underlined.length > 0) return underlined.length === 1 ? underlined[0] : undefined;
  // In a macro's argument, clang underlines the whole use, once for each pointer.
  const [use, another] = diagnostic.ranges;
  if (!use || another || !isLeftAloneByMacros(operation, use, diagnostic, project)) return undefined;
  // nvcc takes the pointer only on the left. The wrong choice does not compile, and is taken back.
  return left;
}

/** Whether the amount may elsewhere be an object, for which the project adds to a `void*` in its own way. */
function mayBeOverloaded(operation: SyntaxNode, project: Project): boolean {
  const overloads = project.includes.inSight(
    ["+", "-", "+=", "-="].flatMap((symbol) => project.declarations.functionsNamed(`operator${symbol}`)),
    operation.file,
  );
  if (overloads.length === 0) return false;
  const spellings = typeSpellingsOf("void", project);
  const takesVoid = ({ parameters }: FunctionDeclaration): boolean =>
    parameters.some(({ type }) => type.some(({ text }) => spellings.has(text)));
  return overloads.some(takesVoid) && typeMayVary(project, operation);
}

export default defineTransform({
  name: "void-arithmetic",
  summary: "Do arithmetic on a pointer to void through char*",
  safety: "safe",
  explanation: `nvcc and g++ add to a \`void*\` in bytes; clang refuses in C++. The rule adds to a \`char*\` instead, and \
casts the sum back unless it is cast to a pointer or a number anyway. In a macro's arguments, it repairs a sum inside a call or parentheses, as in \`CHECK(cudaMemcpy(p + n, …))\`; a message that quotes the call then shows the cast. It leaves a sum in a macro's definition, one that an \`#if\` or a macro's comma cuts, one whose type depends on a template \
argument or on the configuration, one whose C cast could drop a \`const\` that an alias holds, \`p += next()\` where a call or an assignment in the amount may move \`p\`, a \`+=\` after \`#pragma omp atomic\`, and the step of a loop after \`#pragma omp for\` or its kin. Needs \`-p\`.`,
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
    const pointer = operation && pointerOf(operation, diagnostic, project);
    const isAssignment = operation?.type === "assignment_expression";
    if (!operation || !pointer || (isAssignment && !isRepeatable(pointer, project)) || typeMayVary(project, pointer)) {
      const help = "Cast the pointer to char* first.";
      return context.report(at, message, { severity: "error", reason: "unclear-operand", help });
    }
    if (isAssignment && mayMoveMeanwhile(pointer, operation.field("right") as SyntaxNode, project)) {
      const help = "Compute the amount into a variable first, because computing it may move the pointer.";
      return context.report(at, message, { severity: "error", reason: "evaluation-order", help });
    }
    if (isAssignment && followsPragma(operation, ATOMIC_PRAGMA, project)) {
      const help = "Declare the pointer as char*, because an atomic update allows no cast.";
      return context.report(at, message, { severity: "error", reason: "atomic-update", help });
    }
    if (isInLoopStep(operation) && followsPragma(operation, LOOP_PRAGMA, project)) {
      const help = "Declare the pointer as char*, because the step of a parallel loop allows no cast.";
      return context.report(at, message, { severity: "error", reason: "parallel-loop", help });
    }
    // In `p + a + b`, clang stops at the first sum.
    let whole = operation;
    while (!isAssignment && whole.parent?.is("binary_expression", { operator: /^[-+]$/ })) whole = whole.parent;
    if (mayEndElsewhere(whole)) {
      const help = "Cast the pointer to char*, and the sum back, in each branch of the #if.";
      return context.report(at, message, { severity: "error", reason: "unclear-operand", help });
    }
    if (!keepsItsEnds(whole, project) || mayBeOverloaded(whole, project)) {
      const help =
        "Cast the pointer to char* first. A macro or an operator may make this another expression elsewhere.";
      return context.report(at, message, { severity: "error", reason: "unclear-operand", help });
    }
    const qualifier = isConst(pointer, project) ? "const " : "";
    const isNamed = takesNamedCasts(at.file, project);
    const isCastBack = !isAssignment && !isCastAgain(whole, project);
    if (isCastBack && !isNamed && !qualifier && mayHideConst(pointer, project)) {
      const help = "Cast the pointer to char* and the sum back, both with const if the pointer has it.";
      return context.report(at, message, { severity: "error", reason: "unclear-operand", help });
    }
    const cast = (type: string, operand: string): string =>
      isNamed ? `static_cast<${qualifier}${type}>(${operand})` : `((${qualifier}${type})(${operand}))`;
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
      edit.replace(whole, isCastBack ? cast("void*", sum) : sum);
    });
  },
});
