// nvcc reads <math.h> before every unit, so `sqrt` keeps its argument's type. Without it, clang's host code takes C's double
// function, and says nothing. Overloads that must not be called make it say where.
import { writeFileSync } from "node:fs";
import { memo } from "../memo.ts";
import { anyWordOf } from "../text/word-pattern.ts";
import type { CompilationResult } from "../toolchain/clang.ts";
import { type Compilation, frontEnd, withFlags } from "../toolchain/compilation.ts";
import type { Diagnostic } from "../toolchain/diagnostic.ts";
import { isKind } from "../toolchain/diagnostic-kinds.ts";
import type { Overlay } from "../toolchain/overlay.ts";
import type { CompilerError } from "../toolchain/parse-diagnostics.ts";
import type { Runner } from "../toolchain/process.ts";
import type { Progress } from "../toolchain/progress.ts";
import type { Checks } from "./checks.ts";
import { mergeErrors } from "./errors.ts";

const BY_PARAMETERS = {
  T: `acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 fabs floor lgamma log log10 log1p log2
    logb nearbyint rint round sin sinh sqrt tan tanh tgamma trunc`,
  "T, T": "atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder",
  "T, T, T": "fma",
  "T, int": "ldexp scalbn",
  "T, long": "scalbln",
  "T, long double": "nexttoward",
  "T, int*": "frexp",
  "T, T, int*": "remquo",
};
const FUNCTIONS = Object.entries(BY_PARAMETERS).flatMap(([parameters, names]) =>
  names.split(/\s+/).map((name) => ({ name, parameters })),
);
/** A float loses nothing on its way to these as a double. */
const TO_INTEGER = ["ilogb", "llrint", "llround", "lrint", "lround"];
const REFUSED = ' __attribute__((unavailable("computed as double")))';
const NAME = anyWordOf([...FUNCTIONS.map(({ name }) => name), ...TO_INTEGER]).source;
/** A macro may stand for the name, or get it as an argument. */
const CALL = new RegExp(String.raw`(?<!std::)${NAME}\s*[(),]|#\s*define\b(?:.|\\\r?\n)*?${NAME}`);

/** The overloads of <math.h>, of which those that give no double are unavailable. As templates, they lose to any real one. */
function overloadsOf({ name, parameters }: { name: string; parameters: string }): string[] {
  const types: string[] = [];
  const deduced = parameters.replace(/T/g, () => `T${types.push(`T${types.length + 1}`)}`);
  const areNumbers = types.map((type) => `__is_arithmetic(${type})`).join(" && ");
  const isLong = types.map((type) => `__is_same(${type}, long double)`).join(" || ");
  // The empty pack makes it lose to the library's own template too.
  const mixed = (condition: string): string =>
    `template <class ${types.join(", class ")}, class... None> typename clangify_if<${areNumbers} && ${condition}>::type ${name}(${deduced}, None...)`;
  const exact = (type: string): string =>
    `template <class = ${type}> ${type} ${name}(${parameters.replace(/T/g, type)})`;
  return [
    ...[exact("float"), exact("long double"), mixed(`(${isLong})`)].map((each) => each + REFUSED),
    mixed(`!(${isLong})`),
  ];
}

const PROBE = `template <bool> struct clangify_if {};
template <> struct clangify_if<true> { typedef double type; };
${FUNCTIONS.flatMap(overloadsOf).join(";\n")};
${TO_INTEGER.map((name) => `template <class T, class... None> typename clangify_if<__is_same(T, long double)>::type ${name}(T, None...)${REFUSED};`).join("\n")}
`;

export class FloatMath {
  readonly #found = new WeakMap<CompilationResult, Promise<CompilerError[]>>();
  readonly #flags: readonly string[];

  constructor(
    private readonly checks: Checks,
    runner: Runner,
  ) {
    const header = runner.scratch("float-math.h");
    writeFileSync(header, PROBE);
    this.#flags = frontEnd(`-include${header}`);
  }

  /** The calls in the project's files that nvcc computes as float or long double, and clang as double, in the passes that compile. */
  async widenedCalls(passes: readonly Compilation[], version: Overlay, progress: Progress): Promise<Diagnostic[]> {
    const hosts = passes.filter(({ side, unit }) => side === "host" && unit.language === "cuda");
    const found = hosts.map(async (pass) => {
      const check = this.checks.known(pass, version, "syntax");
      return [pass, check ? await memo(this.#found, check, () => this.#probe(pass, version, check)) : []] as const;
    });
    return mergeErrors(new Map(await progress("Checking the host's math", found)));
  }

  async #probe(pass: Compilation, version: Overlay, { errors, files }: CompilationResult): Promise<CompilerError[]> {
    if (errors.length > 0 || ![...files].some((path) => CALL.test(version.text(path) ?? ""))) return [];
    const probed = await this.checks.aside(withFlags(pass, this.#flags), version);
    return probed.errors
      .filter((error) => isKind(error, "float-as-double") && files.has(error.at?.path ?? ""))
      .map((error) => ({ ...error, notes: [] }));
  }
}
