import {
  asKind,
  between,
  closingBracket,
  defineTransform,
  includesOf,
  isReadWith,
  type Project,
  sideOfBuiltin,
  splitAtCommas,
  type Token,
} from "../../src/unstable.ts";
import { mayConvertOtherwise } from "../helpers/explicit-conversions.ts";
import { enclosingBracket } from "../helpers/places.ts";
import { hasPlainIncluder, isFitForPlainCompiler } from "../helpers/readers.ts";
import { plainMaySee } from "../helpers/visibility.ts";

/** A compiler without a GPU knows the builtin by itself, and the function only from a header. */
function mayLackMathHeader(token: Token, project: Project): boolean {
  const { file } = token;
  const hasHeader = includesOf(file).some(
    ({ name, directive }) =>
      /^(?:math\.h|cmath)$/.test(name) && directive.start < token.start && isReadWith(directive, token),
  );
  const isForPlainToo = hasPlainIncluder(file, project) || isFitForPlainCompiler(file, project);
  return !hasHeader && isForPlainToo && plainMaySee(project, token);
}

const TAKES_TWO = /^(?:atan2|copysign|fdim|fm(?:ax|in|od)|frexp|hypot|ldexp|modf|nextafter|pow|remainder|scalbl?n)f?$/;
const TAKES_THREE = /^(?:fma|remquo|sincos)f?$/;

/** The arguments that the builtin converts to double. Their number tells a comparison's `<` from a template's. */
function doublesAmong(list: readonly Token[], name: string): Token[][] | undefined {
  // The forms for float have no overloads, and nan takes a string.
  if (/f$(?<!^erf|^modf)|^nan$/.test(name)) return [];
  const count = TAKES_THREE.test(name) ? 3 : TAKES_TWO.test(name) ? 2 : 1;
  const args = [true, false].map((angles) => splitAtCommas(list, { angles })).find(({ length }) => length === count);
  return args?.slice(0, /^(?:ldexp|frexp|modf|scalbl?n|sincos)$/.test(name) ? 1 : name === "remquo" ? 2 : count);
}

/** A pack's expansion, a braced list and an `#if` among the arguments are no operands for a cast. */
const takesCast = (argument: readonly Token[]): boolean =>
  argument[0]?.text !== "{" && argument.at(-1)?.text !== "..." && !argument.some(({ kind }) => kind === "directive");

/** Whether the compiler makes no code of the call at `index`. It may then need the builtin, which it can fold. */
function makesNoCode(tokens: readonly Token[], index: number): boolean {
  const start = tokens.findLastIndex(({ text }, at) => at < index && /^[;{}]$/.test(text)) + 1;
  const isConstant = ({ text }: Token, at: number, head: readonly Token[]): boolean =>
    text === "constexpr" && head[at - 1]?.text !== "if";
  for (let open = enclosingBracket(tokens, index); open >= start; open = enclosingBracket(tokens, open))
    if (/^(?:sizeof|decltype|noexcept|static_assert|constexpr)$/.test(tokens[open - 1]?.text ?? "")) return true;
  return tokens.slice(start, index).some(isConstant);
}

export default defineTransform({
  name: "math-builtin",
  summary: "Call CUDA's math function where clang has no device code for the __builtin_ form",
  safety: "safe",
  explanation: `nvcc turns \`__builtin_logb\` and its kin into CUDA's own functions. For some, clang calls the C library, which the device lacks, and at others, such as \`__builtin_exp\`, its back end stops. For \`__builtin_fmod\` it divides and truncates, which is inexact. In a kernel or a \`__device__\` function, the rule calls CUDA's function by name, with its argument converted as the builtin converts it. It reports a call that g++ may compile too without \`<math.h>\`, one whose function the project hides behind a macro, one whose arguments it cannot tell apart or cast, as with a pack or a braced list, and one whose argument may have an \`explicit\` conversion. A call in a constant or under \`sizeof\` stays. Needs \`-p\`.`,
  example: {
    before: "__global__ void exponent(double* p) { *p = __builtin_logb(*p); }\n",
    after: "__global__ void exponent(double* p) { *p = ::logb(static_cast<double>(*p)); }\n",
    options: ["-p", "."],
  },
  targets: ["cuda"],
  repair(diagnostic, context) {
    const { project } = context;
    const operation = asKind(diagnostic, "no-device-math")?.operation;
    const stem = operation ?? asKind(diagnostic, "unresolved-function")?.symbol ?? "";
    const names = (operation ? [stem, `${stem}f`] : [stem]).filter(
      (name) => sideOfBuiltin(name) === "host-device" && project.declarations.functionsNamed(name).length === 0,
    );
    if (names.length === 0) return;
    for (const owner of context.functions.filter(({ file }) => file.text.includes(`__builtin_${stem}`))) {
      if (!diagnostic.units.some((unit) => project.includes.includersOf(owner.file).has(unit))) continue;
      const tokens = owner.file.tokensIn(owner);
      for (const [index, token] of tokens.entries()) {
        const name = names.find((each) => token.text === `__builtin_${each}`);
        if (!name || tokens[index + 1]?.text !== "(") continue;
        if (makesNoCode(tokens, index)) continue;
        const converted = doublesAmong(tokens.slice(index + 2, closingBracket(tokens, index + 1)), name);
        const message = `clang has no ${stem === "fmod" ? "exact " : ""}device code for ${token.text}`;
        if (!/^(?:device|kernel)$/.test(project.spaces.of(owner).space)) {
          context.report(token, message, {
            severity: "error",
            reason: "both-sides",
            help: `Include <math.h> and call ${name}.`,
          });
          continue;
        }
        if (mayLackMathHeader(token, project)) {
          const help = `Include <math.h>, which a compiler without a GPU needs, and call ${name}.`;
          context.report(token, message, { severity: "error", reason: "plain-compiler", help });
          continue;
        }
        if (project.includes.inSight(project.macros.definitionsOf(name), owner.file).length > 0) {
          const help = `The project has a macro ${name}. Call (::${name}), and cast its floating-point arguments as the builtin does.`;
          context.report(token, message, { severity: "error", reason: "namesake", help });
          continue;
        }
        if (!converted?.every(takesCast)) {
          const help = `Call ${name}, and cast its floating-point arguments to double.`;
          context.report(token, message, { severity: "error", reason: "arguments", help });
          continue;
        }
        if (converted.some((argument) => mayConvertOtherwise(argument, "double", project))) {
          const help = `Assign each argument to a double and call ${name}: a cast may pick an explicit conversion.`;
          context.report(token, message, { severity: "error", reason: "explicit-conversion", help });
          continue;
        }
        context.fix(token, message, (edit) => {
          edit.replace(token, `${/[:<]$/.test(tokens[index - 1]?.text ?? "") ? " " : ""}::${name}`);
          for (const argument of converted) {
            const place = between(argument[0] as Token, argument.at(-1) as Token);
            edit.insertBefore(place, "static_cast<double>(").insertAfter(place, ")");
          }
        });
      }
    }
  },
});
