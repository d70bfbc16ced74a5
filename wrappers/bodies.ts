// The table of device bodies. A function that is not here, under this very signature, gets none.

export interface DeviceBody {
  readonly returnType: string;
  readonly parameterTypes: readonly string[];
  /** What the function returns, in terms of `PARAMETER_NAMES`. */
  readonly expression: string;
  /** The declaration of what it calls in the GPU's math library. */
  readonly callee?: string;
}

export const PARAMETER_NAMES = ["__x", "__y", "__z"] as const;

/** `signature` is a function type such as `T(T, int)`, in which `T` stands for `type`. */
function body(signature: string, type: string, expression: string): DeviceBody {
  const [returnType = "", ...parameterTypes] = signature.replaceAll("T", type).slice(0, -1).split(/\(|, /);
  return { returnType, parameterTypes, expression };
}

/** Microsoft's helpers come in threes: the names are for `float`, `double` and `long double`. */
const RUNTIME_HELPERS: readonly (readonly [names: string, signature: string, expression: string])[] = [
  ["_FCosh _Cosh _LCosh", "T(T, T)", "__scaled_cosh<R>(__x, __y)"],
  ["_FSinh _Sinh _LSinh", "T(T, T)", "__scaled_sinh<R>(__x, __y)"],
  ["_FExp _Exp _LExp", "short(T*, T, short)", "__exp_in_place<R>(__x, __y, __z)"],
  ["_FDtest _Dtest _LDtest", "short(T*)", "__classify<R>(*__x)"],
  ["_fdtest _dtest _ldtest", "short(T*)", "__classify<R>(*__x)"],
  ["_fdclass _dclass _ldclass", "short(T)", "__classify<R>(__x)"],
  ["_fdsign _dsign _ldsign", "int(T)", "__is_negative<R>(__x) ? 0x8000 : 0"],
  ["_fdpcomp _dpcomp _ldpcomp", "int(T, T)", "__compare<R>(__x, __y)"],
  ["_finitef _finite", "int(T)", "__classify<R>(__x) <= 0"],
  ["_isnanf _isnan", "int(T)", "__classify<R>(__x) == 2"],
  ["_copysignf _copysign _copysignl", "T(T, T)", "__with_sign_of<R>(__x, __y)"],
  ["_chgsignf _chgsign _chgsignl", "T(T)", "__with_sign_of<R>(__x, -__x)"],
];

/** C's math functions. The GPU's library has them for `float` and `double`, and lacks the `l` forms. */
const LIBRARY_FUNCTIONS: Readonly<Record<string, string>> = {
  "T(T)":
    "acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 fabs floor lgamma log log10 " +
    "log1p log2 logb nearbyint rint round sin sinh sqrt tan tanh tgamma trunc",
  "T(T, T)": "atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder",
  "T(T, T, T)": "fma",
  "T(T, int)": "ldexp scalbn",
  "T(T, long)": "scalbln",
  "T(T, int*)": "frexp",
  "T(T, T, int*)": "remquo",
  "int(T)": "ilogb",
  "long(T)": "lrint lround",
  "long long(T)": "llrint llround",
};

/** Microsoft's older names for some of them. */
const OLDER_NAMES = ["hypot", "logb", "nextafter"];

function forwarder(name: string, signature: string, type: string): DeviceBody {
  const native = type === "float" ? "float" : "double";
  const { parameterTypes } = body(signature, "T", "");
  const values = parameterTypes.map((kind, at) =>
    kind === "T" ? `${native}(${PARAMETER_NAMES[at]})` : PARAMETER_NAMES[at],
  );
  const callee = type === "float" ? `${name}f` : name;
  const declaration = signature.replaceAll("T", native).replace("(", ` ${callee}(`);
  return { ...body(signature, type, `::${callee}(${values.join(", ")})`), callee: declaration };
}

const BESSEL_FUNCTIONS = { j0: "T(T)", j1: "T(T)", jn: "T(int, T)", y0: "T(T)", y1: "T(T)", yn: "T(int, T)" };

function* allBodies(): Generator<[string, DeviceBody]> {
  for (const [name, signature] of Object.entries(BESSEL_FUNCTIONS))
    yield [`_${name}`, forwarder(name, signature, "double")];
  for (const [names, signature, expression] of RUNTIME_HELPERS)
    for (const [at, name] of names.split(" ").entries()) {
      const type = ["float", "double", "long double"][at] as string;
      const call = expression.replace("<R>", type === "float" ? "<float>" : "<double>");
      yield [name, body(signature, type, `::__clangify::${call}`)];
    }
  for (const [signature, names] of Object.entries(LIBRARY_FUNCTIONS))
    for (const name of names.split(" ")) {
      yield [`${name}l`, forwarder(name, signature, "long double")];
      if (!OLDER_NAMES.includes(name)) continue;
      yield [`_${name}f`, forwarder(name, signature, "float")];
      yield [`_${name}`, forwarder(name, signature, "double")];
      yield [`_${name}l`, forwarder(name, signature, "long double")];
    }
}

export const DEVICE_BODIES: ReadonlyMap<string, DeviceBody> = new Map(allBodies());

const SUPPLIED_BY_CLANG = new Set([
  ...Object.values(LIBRARY_FUNCTIONS).flatMap((names) => names.split(" ")),
  ...Object.keys(BESSEL_FUNCTIONS),
  ..."abs labs llabs modf nan".split(" "),
  ..."fpclassify isfinite isinf isnan isnormal signbit".split(" "),
  ..."isgreater isgreaterequal isless islessequal islessgreater isunordered".split(" "),
]);

/** For HIP on Windows clang defines these itself, the hyperbolic ones with bodies that overflow early. */
export const RIVALLED_BY_CLANG: ReadonlySet<string> = new Set("_Cosh _FCosh _Sinh _FSinh _Dtest _FDtest".split(" "));

export function isSuppliedByClang(name: string): boolean {
  return SUPPLIED_BY_CLANG.has(name) || SUPPLIED_BY_CLANG.has(name.replace(/f$/, ""));
}

/** The constants of `ymath.h`, each as the initializer of a `_Dconst` union. */
export const DEVICE_CONSTANTS: ReadonlyMap<string, { readonly member: string; readonly value: string }> = new Map(
  (
    [
      ["_F", "_Float", "f", "FLT"],
      ["_", "_Double", "", "DBL"],
      ["_L", "_Long_double", "", "DBL"],
    ] as const
  ).flatMap(([prefix, member, suffix, limits]) =>
    Object.entries({
      Denorm: `__${limits}_DENORM_MIN__`,
      Hugeval: `__builtin_inf${suffix}()`,
      Inf: `__builtin_inf${suffix}()`,
      Nan: `__builtin_nan${suffix}("")`,
      Snan: `__builtin_nans${suffix}("1")`,
    }).map(([name, value]) => [`${prefix}${name}`, { member, value }] as const),
  ),
);
