import {
  BUILTIN_TYPES,
  defineTransform,
  isKind,
  itemsIn,
  type Project,
  placeOf,
  spell,
  splitAtCommas,
  type Token,
} from "../../src/unstable.ts";
import { localsFor, localsNamed } from "../helpers/locals.ts";
import { STANDARD_TYPE } from "../helpers/scalar-types.ts";
import { extendedAsmIn } from "./helpers/asm-statements.ts";

/** Whether the word of a declaration may mean something else further down, where the operand is. */
function isRedeclared(word: Token, operand: Token): boolean {
  const gap = { start: word.end, end: operand.start };
  return (
    localsNamed(word.file.tokensIn(gap), word.text).length > 0 ||
    word.file.directivesIn(gap).some(({ name, subject }) => name === "define" && subject === word.text)
  );
}

/** clang writes a `true` into the instruction as -1, and nvcc as 1. */
const asNumber = (value: string, type: string): string =>
  /\bbool\b/.test(type) ? `static_cast<int>(${value})` : value;

const isInteger = (type: string): boolean =>
  type.split(" ").every((word) => BUILTIN_TYPES.has(word) && !/^(?:auto|float|double)$/.test(word));

/** An alias or a template parameter may be `bool`, so the value's type must be spelled out. */
function valueOfConstant(type: readonly Token[], spelled: string): string | undefined {
  const [first = []] = splitAtCommas(type.slice(type.findIndex(({ text }) => text === "<") + 1, -1));
  const held = spell(first);
  return isInteger(held) || STANDARD_TYPE.test(held) ? asNumber(`${spelled}::value`, held) : undefined;
}

/** The operand as a constant, if its class has no data and one conversion, to an integer. */
function asConstant(operand: Token, { declarations, includes }: Project): string | undefined {
  const [local, another] = localsFor(operand);
  const type = local?.type.filter(({ text }) => text !== "const" && text !== "&") ?? [];
  const name =
    type.slice(0, type.some(({ text }) => text === "<") ? type.findIndex(({ text }) => text === "<") : undefined).at(-1)
      ?.text ?? "";
  if (!local || another || type.length === 0 || type.some((word) => isRedeclared(word, operand))) return undefined;
  // nvcc warns of a local variable that loses its last use, and `decltype` is one.
  const isVariable = local.name.start > (operand.file.functionAt(operand.start)?.outline.signatureEnd ?? 0);
  if (isVariable && local.type.some(({ text }) => text.startsWith("&"))) return undefined;
  const spelled = isVariable ? `decltype(${operand.text})` : spell(type);
  if (name === "integral_constant") return valueOfConstant(type, spelled);
  const [only, rival] = includes.inSight(declarations.classesNamed(name), operand.file);
  if (!only || rival || only.bases.length > 0) return undefined;
  // Another configuration may give it data, or take its default constructor.
  if (only.file.directivesIn(only.body).some(({ conditional }) => conditional)) return undefined;
  const hasData = itemsIn(only.file.outline.others, only.body).some(
    (each) => each.kind === "variable" && !only.file.codeIn(each).includes("static"),
  );
  const conversions = itemsIn(only.file.functions.items, only.body).filter((each) => each.name.startsWith("operator "));
  const target = conversions[0]?.name.slice("operator ".length) ?? "";
  if (hasData || conversions.length !== 1 || !isInteger(target)) return undefined;
  return asNumber(`static_cast<${target}>(${spelled}{})`, target);
}

export default defineTransform({
  name: "immediate-operand",
  summary: 'Give an asm statement\'s "n" operand as a constant, where it is an object that stands for one',
  safety: "safe",
  explanation: `nvcc converts an object such as a \`std::integral_constant\` for an \`"n"\` operand, and clang does not. If the class has no data and no \`#if\`, the rule writes the same conversion of a new object, which is a constant. A local variable stays in use, through \`decltype\`. A \`bool\` is then cast to \`int\`, since clang writes \`true\` as -1. Other operands are reported, among them an \`integral_constant\` of an alias or a template parameter, which may be \`bool\`. Needs \`-p\`.`,
  example: {
    before: `template <int N> struct Count { __device__ constexpr operator int() const { return N; } };
template <int N> __device__ void drain(Count<N> left) { asm volatile("cp.async.wait_group %0;" : : "n"(left)); }
__global__ void run() { drain(Count<1>{}); }\n`,
    after: `template <int N> struct Count { __device__ constexpr operator int() const { return N; } };
template <int N> __device__ void drain(Count<N> left) { asm volatile("cp.async.wait_group %0;" : : "n"(static_cast<int>(Count<N>{}))); }
__global__ void run() { drain(Count<1>{}); }\n`,
    options: ["-p", "."],
  },
  targets: ["cuda"],
  repair(diagnostic, context) {
    const at = isKind(diagnostic, "operand-not-immediate") ? placeOf(context.project, diagnostic.at) : undefined;
    if (!at) return;
    const statement = extendedAsmIn(at.file).find(({ operands }) => (operands.at(-1)?.end ?? 0) >= at.start);
    const tokens = statement?.operands ?? [];
    const edits = tokens
      .filter((_, index) => /^"[ni]"$/.test(tokens[index - 2]?.text ?? "") && tokens[index + 1]?.text === ")")
      .flatMap((operand) => {
        const text = asConstant(operand, context.project);
        return text ? [{ operand, text }] : [];
      });
    const message = "clang needs a constant for this operand";
    if (edits.length > 0)
      context.fix(at, message, (edit) => {
        for (const { operand, text } of edits) edit.replace(operand, text);
      });
    else
      context.report(at, message, {
        severity: "error",
        reason: "not-constant",
        help: "nvcc finds the constant after it has inlined and unrolled. Make the operand a template argument, or write __forceinline__ and #pragma unroll on the way to it.",
      });
  },
});
