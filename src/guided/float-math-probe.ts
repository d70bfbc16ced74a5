// nvcc reads <math.h> before every unit, so `sqrt` keeps its argument's type. Without it, clang's host code takes C's double
// function, and says nothing.
import { anyWordOf } from "../text/word-pattern.ts";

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
export const FLOAT_MATH_CALL = new RegExp(String.raw`(?<!std::)${NAME}\s*[(),]|#\s*define\b(?:.|\\\r?\n)*?${NAME}`);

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

export const FLOAT_MATH_OVERLOADS = `template <bool> struct clangify_if {};
template <> struct clangify_if<true> { typedef double type; };
${FUNCTIONS.flatMap(overloadsOf).join(";\n")};
${TO_INTEGER.map((name) => `template <class T, class... None> typename clangify_if<__is_same(T, long double)>::type ${name}(T, None...)${REFUSED};`).join("\n")}
`;
