import { defineTransform, isKind, type KindName, placeOf } from "../../src/unstable.ts";

interface Leniency {
  readonly kind: KindName;
  readonly reason: string;
  /** What nvcc lets pass, for the manual. */
  readonly code: string;
  readonly help: string;
}

const LENIENCIES: readonly Leniency[] = [
  {
    kind: "return-mismatch",
    reason: "return-mismatch",
    code: "a `return` that does not suit its function",
    help: "Return a value, or change the return type. With nvcc, a caller of a bare return gets an undefined value.",
  },
  {
    kind: "extern-shared",
    reason: "extern-shared",
    code: "an `extern __shared__` variable that is no array of unknown size",
    help: "For dynamic shared memory declare an array of unknown size, `extern __shared__ T name[];`. Otherwise drop extern.",
  },
  {
    kind: "constant-memory",
    reason: "constant-memory",
    code: "`const __device__` tables of over 64 KiB, or one that another unit reads through `extern`",
    help: "nvcc keeps a const __device__ variable in global memory, and clang in constant memory. Drop the const, in its declarations too.",
  },
  {
    kind: "device-initialised",
    reason: "device-initialised",
    code: "a `__device__` or `__constant__` object whose empty constructor is defined further down",
    help: "nvcc looks for an empty constructor in the whole unit, and clang only above the variable. Write `= default` on the constructor in its class. Any other initialiser must be a constant.",
  },
  {
    kind: "not-constant",
    reason: "not-constant",
    code: "a `constexpr` that calls `sqrt` or the like",
    help: "nvcc and g++ evaluate math functions and some casts at compile time, and clang does not. Write const, or write the value out.",
  },
  {
    kind: "object-to-variadic",
    reason: "object-to-printf",
    code: "an object passed to `printf`",
    help: "Convert the argument to the number or pointer that the format asks for.",
  },
  {
    kind: "launch-needs-rdc",
    reason: "device-launch",
    code: "a launch in device code that nothing instantiates, without relocatable device code",
    help: "nvcc checks a launch from the device only where its template is instantiated, and clang at once. Compile the unit with -rdc=true, or put the launch under #ifdef __CUDACC_RDC__.",
  },
  {
    kind: "warp-function-without-sync",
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
    const { reason, help } = LENIENCIES.find(({ kind }) => isKind(diagnostic, kind)) ?? {};
    const unit = context.project.file(diagnostic.units[0] ?? "");
    const at = placeOf(context.project, diagnostic.at) ?? unit?.place({ start: 0, end: 0 });
    if (help && at) context.report(at, diagnostic.message, { severity: "error", reason, help });
  },
});
