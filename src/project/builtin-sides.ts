import { wordSet } from "../text/keywords.ts";

const MATH = `
  acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 exp10 expm1 fabs fdim floor fma fmax
  fmin fmod frexp hypot ilogb ldexp lgamma llrint llround log log10 log1p log2 logb lrint lround modf nan nearbyint nextafter
  pow remainder remquo rint round scalbln scalbn sin sincos sinh sqrt tan tanh tgamma trunc`;

const MATH_FUNCTIONS = new Set([...wordSet(MATH)].flatMap((name) => [name, `${name}f`]));

const ON_BOTH_SIDES = wordSet(`
  abs labs llabs min max isnan isinf isfinite signbit printf assert memcpy memset malloc free offsetof dim3
  move forward declval numeric_limits lowest epsilon infinity quiet_NaN denorm_min array size data get initializer_list
  clamp pair make_pair tuple make_tuple integral_constant true_type false_type
  size_t ptrdiff_t intptr_t uintptr_t nullptr_t`);

const IS_ON_BOTH_SIDES = /^(?:__builtin_(?!ia32|amdgcn)\w+|u?int\d+_t|is_\w+|\w+_[tv])$/;

/** One of CUDA's and HIP's vector types, such as `float4`. */
export const isVectorType = (name: string): boolean =>
  /^(?:u?(?:char|short|int|long|longlong)|float|double)[1-4]$/.test(name);

/** Such a type, or the function that makes one. */
export const isVectorName = (name: string): boolean => isVectorType(name.replace(/^make_/, ""));

const DEVICE_ONLY = wordSet(`
  threadIdx blockIdx blockDim gridDim warpSize clock64 __shared__ rsqrt rsqrtf rcbrt rcbrtf sinpi sinpif cospi cospif
  sincospi sincospif erfinv erfinvf normcdf normcdff fdividef`);

const IS_DEVICE_ONLY = new RegExp(
  `^(?:atomic[A-Z]\\w+|hip(?:Thread|Block|Grid)(?:Idx|Dim)_[xyz]|tex[123]D\\w*|surf[123]D\\w*|curand(?:_\\w+)?|__(?:builtin|llvm)_amdgcn_\\w+|__(?:${[
    "sync(?:threads|warp)\\w*|threadfence\\w*|shfl\\w*|ballot\\w*|(?:any|all|match_\\w+|reduce_\\w+)_sync|any|all|activemask|lane_id",
    "popc(?:ll)?|clz(?:ll)?|ffs(?:ll)?|brev(?:ll)?|byte_perm|funnelshift_\\w+|u?mul(?:24|hi|64hi)|u?sad|dp[24]a\\w*",
    "ld(?:g|ca|cg|cs|cv|lu)|st(?:cg|cs|wb|wt)|[fd](?:add|sub|mul|div|rcp|r?sqrt|maf?)_r[nzud]|fdividef|saturatef",
    "(?:sin|cos|tan|sincos|exp|exp10|log|log2|log10|pow)f|\\w+_as_(?:u?int|float|double|longlong)|trap|nanosleep|nvvm_\\w+",
  ].join("|")}))$`,
);

/** Where a name of the C++ library or of the GPU runtimes can be used, if that is known. It may be qualified. */
export function sideOfBuiltin(name: string): "device" | "host-device" | undefined {
  if (DEVICE_ONLY.has(name) || IS_DEVICE_ONLY.test(name) || /^(?:cooperative_groups|cg)::this_/.test(name))
    return "device";
  if (name.startsWith("cuda::std::")) return "host-device";
  // A member is where its class is.
  const [first = ""] = name.replace(/^std::/, "").split("::");
  return MATH_FUNCTIONS.has(first) || ON_BOTH_SIDES.has(first) || IS_ON_BOTH_SIDES.test(first) || isVectorName(first)
    ? "host-device"
    : undefined;
}
