import {
  between,
  closingAngle,
  closingBracket,
  contains,
  defineTransform,
  isKind,
  looksLikeMacro,
  type Project,
  placeOf,
  skipGroup,
  spell,
  type Token,
} from "../../src/unstable.ts";
import { withMacroBodies } from "../helpers/expansion.ts";
import { localsNamed, startOfStatement } from "../helpers/locals.ts";
import { mayBeCxx98 } from "../helpers/old-standard.ts";
import { takesNamedCasts } from "./helpers/cast-style.ts";

const RESTRICT = /^__restrict(?:__)?$/;
const ARITHMETIC = /^(?:[\w.']+|[-+*/%()[\]]|->|::)$/;

/** A declarator `(*name)[…]`, with what it points to. Indices are into its function's tokens. */
interface ArrayPointer {
  readonly name: number;
  readonly element: readonly Token[];
  readonly bounds: readonly Token[];
  readonly end: number;
}

function arrayPointerAt(tokens: readonly Token[], name: number): ArrayPointer | undefined {
  const open = name - (RESTRICT.test(tokens[name - 1]?.text ?? "") ? 3 : 2);
  if (spell(tokens.slice(open, open + 2)) !== "(*" || spell(tokens.slice(name + 1, name + 3)) !== ")[")
    return undefined;
  const start = startOfStatement(tokens, open);
  const element = tokens.slice(start, start + tokens.slice(start).findIndex(({ text }) => text === "("));
  // In `T (*a)[n], (*b)[n]` a star before the first declarator is not the second's.
  const isLater = start + element.length < open;
  if (isLater && (tokens[open - 1]?.text !== "," || element.at(-1)?.kind !== "word")) return undefined;
  if (
    !element.some(({ kind }) => kind === "word") ||
    !element.every(({ text }) => /^(?!return$)(?:\w+|::|[*<>])$/.test(text))
  )
    return undefined;
  let end = name + 2;
  while (tokens[end]?.text === "[") end = skipGroup(tokens, end);
  return { name, element, bounds: tokens.slice(name + 2, end), end };
}

/** The one declaration that the assigned name can have, in every configuration that has the assignment. */
function declarationOf(tokens: readonly Token[], target: number): ArrayPointer | undefined {
  const { file, text, start } = tokens[target] as Token;
  if (!/^(?:[;{}]|else|\))$/.test(tokens[target - 1]?.text ?? "") || localsNamed(tokens, text).length > 0)
    return undefined;
  const [only, another] = tokens.flatMap((each, index) => (each.text === text && arrayPointerAt(tokens, index)) || []);
  const branch = only && file.branchAt(tokens[only.name]?.start ?? 0);
  return !another && (!branch || contains(branch, { start, end: start })) ? only : undefined;
}

/** The type of the cast that starts at `index`, and where its operand starts. */
function castAt(tokens: readonly Token[], index: number): { type: Token[]; operand: number } | undefined {
  const isNamed = /^(?:static|reinterpret)_cast$/.test(tokens[index]?.text ?? "");
  if (!isNamed && tokens[index]?.text !== "(") return undefined;
  const close = isNamed ? closingAngle(tokens, index + 1) : closingBracket(tokens, index);
  return close < 0 ? undefined : { type: tokens.slice(index + (isNamed ? 2 : 1), close), operand: close + 1 };
}

const isMacro = ({ text }: Token, { macros }: Project): boolean =>
  macros.definitionsOf(text).length > 0 || looksLikeMacro(text);

/** Whether the statement ends with the operand. A sum after it would step by the bounds, which may have changed since. */
function isWholeValue(tokens: readonly Token[], operand: number, project: Project): boolean {
  for (let at = operand; tokens[at]?.text !== ";"; at = skipGroup(tokens, at)) {
    const token = tokens[at];
    const isPart = token && (/^(?:\w+|[(.[]|->|::)$/.test(token.text) || (at === operand && token.text === "&"));
    if (!isPart || isMacro(token, project)) return false;
  }
  return true;
}

/** The cast computes the bounds once more, and `decltype` does not. */
function mayHaveEffects(bounds: readonly Token[], project: Project): boolean {
  return withMacroBodies(bounds, project).some(
    ({ kind, text }, index, all) =>
      !ARITHMETIC.test(text) || (kind === "word" && text !== "sizeof" && all[index + 1]?.text === "("),
  );
}

export default defineTransform({
  name: "variable-array-pointer",
  summary: "Cast to a pointer's own type where it points to an array of variable length",
  safety: "safe",
  explanation: `To clang, two pointers to arrays of variable length never have one type in C++, even if they are spelled alike; to g++, and so to nvcc's host code, they do. The rule casts to \`decltype\` of the local pointer that is initialised or assigned, or to its \`__typeof__\` in a file that may be read as C++98. It needs a cast that spells the pointer's type as its declaration does, with bounds that call and change nothing, in a file that C cannot read. Needs \`-p\`.`,
  example: {
    before: "double corner(void* data, int n) {\n  double (*grid)[n] = (double (*)[n])data;\n  return grid[1][1];\n}\n",
    after:
      "double corner(void* data, int n) {\n  double (*grid)[n] = (__typeof__(grid))data;\n  return grid[1][1];\n}\n",
    options: ["-p", "."],
  },
  repair(diagnostic, context) {
    const { project } = context;
    const at = isKind(diagnostic, "variable-array-pointer") ? placeOf(project, diagnostic.at) : undefined;
    const owner = at?.file.functionAt(at.start);
    if (!at || !owner) return;
    const { file } = at;
    const message = "To clang, each pointer to an array of variable length has a type of its own";
    const leave = (reason: string): void =>
      context.report(at, message, {
        severity: "error",
        reason,
        help: "Name the pointer's type with a typedef, and use that in its declaration and in the cast.",
      });
    const tokens = file.tokensIn(owner);
    // clang points at the name in a declaration. In an assignment it points at the value, or at the `=` before clang 22.
    const index = tokens.findIndex(({ start }) => start === at.start);
    const declared = index < 0 ? undefined : arrayPointerAt(tokens, index);
    const equals = declared?.end ?? (tokens[index]?.text === "=" ? index : index - 1);
    if (tokens[equals]?.text !== "=") return leave("unclear-operand");
    const pointer = declared ?? declarationOf(tokens, equals - 1);
    const cast = castAt(tokens, equals + 1);
    if (!pointer || !cast) return leave("unclear-operand");
    const name = tokens[pointer.name] as Token;
    const spelling = (part: readonly Token[]): string => part.map(({ text }) => text).join(" ");
    if (spelling(cast.type) !== `${spelling(pointer.element)} ( * ) ${spelling(pointer.bounds)}`)
      return leave("other-type");
    const type = between(cast.type[0] as Token, cast.type.at(-1) as Token);
    if (
      file.directivesIn(between(tokens[declared?.name ?? equals] as Token, type)).length > 0 ||
      project.macros.definitionsOf(name.text).some((each) => !each.read().parameters) ||
      mayHaveEffects(pointer.bounds, project) ||
      (!declared && !isWholeValue(tokens, cast.operand, project))
    )
      return leave("unclear-operand");
    if (!takesNamedCasts(file, project)) return leave("read-as-c");
    // Every compiler with such arrays has `__typeof__`, in every standard.
    const keyword = mayBeCxx98(file) ? "__typeof__" : "decltype";
    context.fix(at, message, (edit) => edit.replace(type, `${keyword}(${name.text})`));
  },
});
