import { asKind, between, defineTransform, type Token } from "../../src/unstable.ts";
import { addLines, includeSites } from "../helpers/include-site.ts";
import { localsFor } from "../helpers/locals.ts";
import { cursorAt, writtenAt } from "../helpers/places.ts";

/** What may stand beside a comparison without taking one of its operands. */
const BOUNDARY = /^(?:[(),;=?:]|&&|\|\||return)$/;

const constant = (type: string, value: string): string => `std::integral_constant<decltype(${type}), ${value}>`;

const exampleWith = (test: string): string => `__device__ int twice(int x) { return 2 * x; }
template <int (*F)(int)> __global__ void apply(int* p) { *p = F(*p); }
template <int (*F)(int)> void start(int* p) { apply<F><<<1, ${test} ? 64 : 32>>>(p); }
void run(int* p) { start<twice>(p); }
`;

export default defineTransform({
  name: "device-function-comparison",
  summary: "Compare a template argument with a device function without naming that in host code",
  safety: "safe",
  explanation: `nvcc lets host code ask whether a template's argument is a certain \`__device__\` function. clang refuses any expression there that names one, but takes it as a template argument. The rule asks the same question of two types. Needs \`-p\`.`,
  example: {
    before: exampleWith("F == &twice"),
    after: `#include <type_traits>\n${exampleWith(`(std::is_same<${constant("F", "F")}, ${constant("F", "&twice")}>::value)`)}`,
    options: ["-p", "."],
  },
  targets: ["cuda", "hip"],
  repair(diagnostic, context) {
    const { side, name } = asKind(diagnostic, "wrong-side-reference") ?? {};
    const cursor = side === "device" ? cursorAt(writtenAt(context.project, diagnostic)) : undefined;
    const owner = cursor?.token.file.functionAt(cursor.token.start);
    if (!cursor || !owner) return;
    const { tokens, index } = cursor;
    const operator = [-1, 1, -2, 2].map((step) => index + step).find((at) => /^[=!]=$/.test(tokens[at]?.text ?? ""));
    if (operator === undefined) return;
    const first = operator - (tokens[operator - 2]?.text === "&" ? 2 : 1);
    const last = operator + (tokens[operator + 1]?.text === "&" ? 2 : 1);
    const operands = [tokens[operator - 1], tokens[last]] as Token[];
    const parameter = operands.find(
      (each) => owner.templateParameters.includes(each.text) && localsFor(each).length === 0,
    );
    const other = operands.find((each) => each !== parameter);
    const isAlone = [tokens[first - 1], tokens[last + 1]].every((each) => BOUNDARY.test(each?.text ?? ""));
    if (!parameter || !other || other.text !== name || !isAlone || last - first > 3) return;
    const test = `std::is_same<${constant(parameter.text, parameter.text)}, ${constant(parameter.text, `&${name}`)}>::value`;
    const whole = between(tokens[first] as Token, tokens[last] as Token);
    context.fix(whole, `clang lets host code name ${name} only as a template argument`, (edit) => {
      edit.replace(whole, `${tokens[operator]?.text === "!=" ? "!" : ""}(${test})`);
      for (const site of includeSites(diagnostic, context, "type_traits"))
        addLines(edit, site, "#include <type_traits>");
    });
  },
});
