import {
  asKind,
  between,
  closingBracket,
  contains,
  defineTransform,
  isKind,
  type Parameter,
  type Project,
  type ProjectContext,
  placeOf,
  spell,
  splitAtCommas,
  type Token,
  textOf,
} from "../../src/unstable.ts";
import { outermost } from "../helpers/constructors.ts";
import { isDefault } from "../helpers/default-macros.ts";
import { withMacroBodies } from "../helpers/expansion.ts";
import { localsFor } from "../helpers/locals.ts";
import { mayBePasted } from "../helpers/macro-arguments.ts";
import { declarationsOf } from "../helpers/names.ts";
import { cursorAt, enclosingBracket } from "../helpers/places.ts";
import { isInPortableUnit } from "../helpers/readers.ts";
import { TypeClosure } from "../helpers/type-closure.ts";
import { plainMaySee } from "../helpers/visibility.ts";
import { mayBeReferredTo } from "./helpers/escapes.ts";
import { type Call, callWith, mayHoldArgument, operationsWith } from "./helpers/held-arguments.ts";
import { asArgument, widestAround } from "./helpers/operands.ts";

/** The types that nvcc gives them. */
const TYPES: Readonly<Record<string, string>> = {
  threadIdx: "uint3",
  blockIdx: "uint3",
  blockDim: "dim3",
  gridDim: "dim3",
};

/** Whether the project has a variable of its own by that name, as it does to run its kernels on the CPU. */
function isEmulated(token: Token, project: Project): boolean {
  const own = project.includes.inSight(project.declarations.othersNamed(token.text), token.file);
  // A build for the CPU may supply one, as by `-include`.
  if (own.every(({ scope }) => scope.at(-1)?.kind === "class"))
    return isInPortableUnit(token.file, project) && plainMaySee(project, token);
  return own.some(
    (each) =>
      each.scope.at(-1)?.kind !== "class" &&
      !/^extern\b(?!.*thread_local|.*__thread).*\b(?:uint3|dim3)\b/s.test(each.file.codeIn(each)),
  );
}

/** In a member function, the name may be a member's, of this class or of a base. */
function mayBeMember({ text, file, start }: Token, { declarations, includes }: Project): boolean {
  const owners = file.functionAt(start)?.owners ?? [];
  const members = includes
    .inSight(declarations.othersNamed(text), file)
    .filter(({ scope }) => scope.at(-1)?.kind === "class");
  return owners.some(({ name }) =>
    declarations
      .classesNamed(name)
      .some(({ bases }) => members.some(({ scope }) => bases.length > 0 || scope.at(-1)?.name === name)),
  );
}

const isReference = (type: readonly Token[]): boolean =>
  outermost(type).some(({ text }) => /^(?:&&?|decltype)$/.test(text));

/** Whether a reference to the variable at `index` may outlive the statement at `start`, as one to a copy must not. */
function mayBeKept(tokens: readonly Token[], start: number, index: number, project: Project): boolean {
  const { declarations } = project;
  const { file, start: offset } = tokens[index] as Token;
  const head = spell(tokens.slice(start, index));
  // A macro among the declaration's words may make it a reference that no copy binds to.
  const declared = outermost(tokens.slice(start, index));
  const type = declared.slice(
    0,
    Math.max(
      declared.findIndex(({ text }) => text === "="),
      0,
    ),
  );
  if (withMacroBodies(type, project).some((each) => each.text === "&" && !type.includes(each))) return true;
  const owner = file.functionAt(offset);
  const isInLambda = owner?.lambdas.some((lambda) => contains(lambda, tokens[index] as Token));
  const returnsReference = isInLambda
    ? /->[^{;]*&/.test(spell(tokens.slice(0, start).slice(-12)))
    : isReference(owner?.returnType ?? []);
  const isReturned = /\breturn\b/.test(head) && returnsReference;
  if (!isReturned && !/(?:&|decltype ?\( ?auto ?\)) ?\w+ ?=(?!=)/.test(head)) return false;
  let isPassed = false;
  for (let open = enclosingBracket(tokens, index); open >= start; open = enclosingBracket(tokens, open)) {
    if (tokens[open]?.text === "[") return false;
    const callee = tokens[open - 1] as Token;
    if (callee.text !== ">" && (callee.kind !== "word" || callee.text === "return")) continue;
    const overloads = declarations.functionsNamed(callee.text);
    if (overloads.length > 0 && !overloads.some(({ returnType }) => isReference(returnType))) return false;
    isPassed = true;
  }
  // A reference that is bound to the copy itself keeps it alive.
  return isReturned || isPassed;
}

/** Whether a function may return the variable at `index` by reference, to code that keeps that reference. */
function isKeptAsResult(tokens: readonly Token[], index: number, project: Project): boolean {
  const { head, call } = asArgument(widestAround({ tokens, first: index, next: index + 1 })) ?? {};
  if (!head || !call) return false;
  const overloads = project.includes.inSight(project.declarations.functionsNamed(head.text), head.file);
  return overloads.some(({ returnType }) => isReference(returnType)) && mayBeReferredTo(call, project);
}

/** The statement before the list that has the variable at `index` as an item, or before its `=`. */
function headBefore(tokens: readonly Token[], index: number): { head: Token[]; position: number } {
  const isAssigned = tokens[index - 1]?.text === "=";
  const open = isAssigned ? index : enclosingBracket(tokens, index);
  const args = isAssigned ? [[tokens[index]]] : splitAtCommas(tokens.slice(open + 1, closingBracket(tokens, open)));
  const position = args.findIndex(([first, more]) => first === tokens[index] && !more);
  const start = tokens.findLastIndex(({ text }, at) => at < open && /^[;{}]$/.test(text)) + 1;
  const isNested = position < 0 || enclosingBracket(tokens, open) >= start;
  return { head: isNested ? [] : outermost(tokens.slice(start, open)), position };
}

/** The constructors that the variable at `index` goes to, if an object is being declared. */
function constructionsWith(tokens: readonly Token[], index: number, { declarations }: Project): Call[] {
  const { head, position } = headBefore(tokens, index);
  return head.filter(({ text }) => declarations.classesNamed(text).length > 0).map((callee) => ({ callee, position }));
}

/** Whether `-D` may send the copy to another class or function than the build does, and one can tell it by `&&`. */
function mayReachOtherReceiver(tokens: readonly Token[], index: number, project: Project): boolean {
  const { declarations, includes, macros } = project;
  const token = tokens[index] as Token;
  const receivers = [...headBefore(tokens, index).head, callWith(tokens, index)?.callee ?? []].flat();
  const { names } = new TypeClosure(project, token).add(receivers);
  if (![...names].some((name) => includes.inSight(macros.definitionsOf(name), token.file).some(isDefault)))
    return false;
  const takesTemporary = ({ type }: Parameter): boolean =>
    type.some(({ text }) => text === "&&") && type.every(({ text }) => declarations.classesNamed(text).length === 0);
  return [...includes.unitMatesOf(token.file)].some((path) =>
    project.file(path)?.functions.some(({ parameters }) => parameters.some(takesTemporary)),
  );
}

/** Whether an overload for temporaries may take the copy from the one that gets the variable. */
function mayPreferCopy({ callee, position }: Call, { declarations, includes }: Project): boolean {
  const types = includes
    .inSight(declarations.functionsNamed(callee.text), callee.file)
    .flatMap(({ parameters }) => parameters[position] ?? [])
    .map(({ type }) => outermost(type).map(({ text }) => text));
  // A parameter of a class type gets a temporary either way.
  return (
    types.some((type) => type.includes("&&") && type.every((word) => declarations.classesNamed(word).length === 0)) &&
    types.some((type) => !type.includes("&&"))
  );
}

/** Whether some overload takes the argument by a reference that no copy binds to. */
function mayNeedLvalue(callee: Token, position: number, { declarations, includes }: Project): boolean {
  return includes.inSight(declarations.functionsNamed(callee.text), callee.file).some((each) => {
    const type = outermost(each.parameters[position]?.type ?? []).map(({ text }) => text);
    const isDeduced = type.some((word) => word === "auto" || each.templateParameters.includes(word));
    return isDeduced && type.includes("&") && !type.includes("const");
  });
}

/** What builds a value of that type, past any namesake of the project's. */
function makerAt(token: Token, type: string, project: Project): string {
  const { file, start } = token;
  const name = type === "dim3" ? type : "make_uint3";
  if (declarationsOf(name, file, project).length + localsFor({ ...token, text: name }).length === 0) return name;
  return `${file.text[start - 1] === ":" ? " " : ""}::${name}`;
}

/** In HIP a member such as `blockDim.x` may be an object that converts to unsigned, and so fits no overload best. */
function castMembers(tokens: readonly Token[], callee: number, context: ProjectContext): void {
  if (tokens[callee + 1]?.text !== "(") return;
  for (const [variable, dot, axis, more] of splitAtCommas(
    tokens.slice(callee + 2, closingBracket(tokens, callee + 1)),
  )) {
    if (
      !variable ||
      !axis ||
      more ||
      dot?.text !== "." ||
      !Object.hasOwn(TYPES, variable.text) ||
      localsFor(variable).length > 0
    )
      continue;
    const member = between(variable, axis);
    context.fix(member, `HIP's ${textOf(member)} is no plain number`, (edit) =>
      edit.replace(member, `static_cast<unsigned>(${textOf(member)})`),
    );
  }
}

export default defineTransform({
  name: "builtin-variable",
  summary: "Convert threadIdx and its kin where they are used as a whole",
  safety: "safe",
  explanation: `For nvcc, \`threadIdx\` and \`blockIdx\` are a \`uint3\`, and \`blockDim\` and \`gridDim\` a \`dim3\`. clang gives \
each a type of its own that cannot be copied and converts to both, so \`auto\`, templates and overloads fail on them. The \
rule builds nvcc's type from the variable's members in the statement that clang refuses, unless the project or its build for the CPU defines the variable itself, a reference or a pointer to it or to a member may outlive the statement, a macro may paste its name, an overload takes it as \`T&\`, or one for \`&&\` may take the copy, also in a class or function that \`-D\` picks. For HIP, it casts a member such as \`blockDim.x\` that makes a call ambiguous. Needs \`-p\`.`,
  example: {
    before: "__global__ void mark(int* p) { auto thread = threadIdx; p[thread.x] = 1; }\n",
    after:
      "__global__ void mark(int* p) { auto thread = make_uint3(threadIdx.x, threadIdx.y, threadIdx.z); p[thread.x] = 1; }\n",
    options: ["-p", "."],
  },
  targets: ["cuda", "hip"],
  repair(diagnostic, context) {
    const names = new Set(
      [diagnostic, ...diagnostic.notes].flatMap((each) => asKind(each, "builtin-variable-type")?.name ?? []),
    );
    const isAmbiguous = isKind(diagnostic, "ambiguous");
    const cursor = names.size > 0 || isAmbiguous ? cursorAt(placeOf(context.project, diagnostic.at)) : undefined;
    if (!cursor) return;
    const { tokens, index } = cursor;
    if (context.options.target === "hip") return isAmbiguous ? castMembers(tokens, index, context) : undefined;
    const isBoundary = ({ text }: Token): boolean => text === ";";
    const start = tokens.findLastIndex((token, at) => at < index && (isBoundary(token) || token.text === "{")) + 1;
    for (let at = start; at < tokens.length && !isBoundary(tokens[at] as Token); at++) {
      const token = tokens[at] as Token;
      const type = Object.hasOwn(TYPES, token.text) && (isAmbiguous || names.has(token.text)) && TYPES[token.text];
      const before = tokens
        .slice(Math.max(at - 5, 0), at)
        .map(({ text }) => text)
        .join("");
      // Neither a member, nor something else of that name.
      if (
        !type ||
        tokens[at + 1]?.text === "." ||
        !/(?:[(,={?:*+-]|return)$/.test(before) ||
        /(?:decltype\(|sizeof\(|::)$/.test(before) ||
        localsFor(token).length > 0 ||
        (!names.has(token.text) && mayBeMember(token, context.project)) ||
        token.file.shapes(token.text)
      )
        continue;
      const message = `clang's ${token.text} is no ${type}`;
      if (isEmulated(token, context.project)) {
        const help = `Convert it to ${type} for clang alone: the project's own ${token.text} may have another type.`;
        context.report(token, message, { severity: "error", reason: "own-definition", help });
        continue;
      }
      if (mayBePasted({ tokens, index: at }, context.project)) {
        const help = `Convert it to ${type} in the macro's definition: the macro may paste its name into another.`;
        context.report(token, message, { severity: "error", reason: "in-macro", help });
        continue;
      }
      const call = callWith(tokens, at);
      const calls = [call ?? [], constructionsWith(tokens, at, context.project), operationsWith(tokens, at)].flat();
      const isHeld =
        calls.some(({ callee, position }) => mayHoldArgument(callee, position, context.project)) ||
        isKeptAsResult(tokens, at, context.project);
      if (isHeld || mayBeKept(tokens, start, at, context.project)) {
        const help = `Keep a ${type} by value instead: a reference to a converted ${token.text} would dangle.`;
        context.report(token, message, { severity: "error", reason: "reference", help });
        continue;
      }
      if (call && mayNeedLvalue(call.callee, call.position, context.project)) {
        const help = `Pass a const ${type} variable: a function of this name takes a reference that no temporary binds to.`;
        context.report(token, message, { severity: "error", reason: "reference", help });
        continue;
      }
      if (
        calls.some((each) => mayPreferCopy(each, context.project)) ||
        mayReachOtherReceiver(tokens, at, context.project)
      ) {
        const help = `Pass a const ${type} variable: a temporary may go to another overload, which takes it as &&.`;
        context.report(token, message, { severity: "error", reason: "reference", help });
        continue;
      }
      context.fix(token, message, (edit) =>
        edit.replace(
          token,
          `${makerAt(token, type, context.project)}(${["x", "y", "z"].map((axis) => `${token.text}.${axis}`).join(", ")})`,
        ),
      );
    }
  },
});
