import { defineTransform } from "../../src/index.ts";
import { placeOf } from "../helpers/places.ts";

interface Leniency {
  readonly error: RegExp;
  readonly reason: string;
  /** What nvcc lets pass, for the manual. */
  readonly code: string;
  readonly help: string;
}

const LENIENCIES: readonly Leniency[] = [
  {
    error: /^(?:non-)?void function .* should (?:not )?return a value/,
    reason: "return-mismatch",
    code: "a `return` that does not suit its function",
    help: "Return a value, or change the return type. With nvcc, a caller of a bare return gets an undefined value.",
  },
  {
    error: /^__shared__ variable .* cannot be 'extern'/,
    reason: "extern-shared",
    code: "an `extern __shared__` variable that is no array of unknown size",
    help: "For dynamic shared memory declare an array of unknown size, `extern __shared__ T name[];`. Otherwise drop extern.",
  },
  {
    error: /^use of undeclared identifier '(?:__nv_atomic_|__NV_ATOMIC_|__NV_THREAD_SCOPE_)/,
    reason: "nvcc-builtin",
    code: "the `__nv_atomic_*` builtins",
    help: "Only nvcc has the __nv_atomic builtins. Use cuda::atomic_ref from <cuda/atomic>, which has the same orders and scopes.",
  },
  {
    error: /^constexpr variable .* must be initialized by a constant expression|^constexpr function never produces/,
    reason: "not-constant",
    code: "a `constexpr` that calls `sqrt` or the like",
    help: "nvcc and g++ evaluate math functions and some casts at compile time, and clang does not. Write const, or write the value out.",
  },
  {
    error: /^cannot jump from this goto statement/,
    reason: "goto-past-variable",
    code: "a `goto` past an initialisation",
    help: "Declare the variable above the goto, or put braces around the code that uses it.",
  },
  {
    error: /^cannot pass (?:non-trivial )?object of .* (?:through|to) variadic/,
    reason: "object-to-printf",
    code: "an object passed to `printf`",
    help: "Convert the argument to the number or pointer that the format asks for.",
  },
  {
    error: /Cannot select: intrinsic %llvm\.nvvm\.(?:shfl|vote)|Instruction '(?:shfl|vote)' without '\.sync'/,
    reason: "legacy-warp-function",
    code: "a warp function without `_sync` that an `#if` on nvcc's version hides",
    help: "sm_70 and later have only the _sync warp functions. If an #if chooses between the two, make it choose those for clang too.",
  },
];

export default defineTransform({
  name: "nvcc-leniency",
  summary: "Explain the errors that nvcc lets pass and only a person can repair",
  safety: "report-only",
  explanation: `The rule changes nothing. It says what to do about:

${LENIENCIES.map(({ code }) => `- ${code}`).join("\n")}

Needs \`-p\`.`,
  example: { before: "__device__ int sign(int x) { if (x == 0) return; return x / abs(x); }\n", options: ["-p", "."] },
  repair(diagnostic, context) {
    const { reason, help } = LENIENCIES.find(({ error }) => error.test(diagnostic.message)) ?? {};
    const unit = context.project.file(diagnostic.units[0] ?? "");
    const at = placeOf(context.project, diagnostic.at) ?? unit?.place({ start: 0, end: 0 });
    if (help && at) context.report(at, diagnostic.message, { severity: "error", reason, help });
  },
});
