// Device overloads of what <complex> calls in namespace std. They exist in the device pass alone.

// They are constexpr because the host's are, in some language modes, and constant expressions find them too.
function floatQuery(returnType: string, name: string, expression: string): [string, string] {
  const declaration = `template <class _Ty> __CLANGIFY_PREFERRED constexpr ${returnType} ${name}(_Ty __value) noexcept {
  using namespace ::__clangify;
  const auto __x = __native(__value);
  return ${expression};
}`;
  return [name, declaration];
}

const swap = (type: string): string => `__CLANGIFY_PREFERRED constexpr void swap(${type}& __a, ${type}& __b) noexcept {
  const ${type} __old_a = __a;
  __a = __b;
  __b = __old_a;
}`;

const BIT_CAST = `template <class _To, class _From> __CLANGIFY_PREFERRED constexpr _To _Bit_cast(const _From& __x) noexcept {
  return __builtin_bit_cast(_To, __x);
}`;

/** For a Windows host, clang declares some overloads and leaves them undefined. */
function missingOverload(signature: string, expression: string): string {
  return `__CLANGIFY_PREFERRED ${signature} noexcept { return ${expression}; }`;
}

export const EXACT_SQUARE = { name: "_Sqr_x2", namespace: "_Float_multi_prec", returnType: "_Fmp_t<double" } as const;

const SQUARE = `// The host's _Sqr_x2 may ask the CPU whether it has fused multiply-add. Every GPU has.
namespace _Float_multi_prec {
// Becomes the _Fmp_t that <complex> has yet to define.
struct __clangify_sum {
  double _Val0, _Val1;
  template <class _Sum> __attribute__((device)) operator _Sum() const { return {_Val0, _Val1}; }
};
__CLANGIFY_PREFERRED __clangify_sum _Sqr_x2(double __x) noexcept {
  // A plain product could be fused into the caller's sum, which would count the rounding error twice.
  const double __square = __builtin_fma(__x, __x, 0.0);
  return {__square, __builtin_fma(__x, __x, -__square)};
}
}`;

export const LIBRARY_HELPERS: ReadonlyMap<string, string> = new Map([
  ["swap", ["float", "double", "long double"].map(swap).join("\n")],
  ["signbit", missingOverload("constexpr bool signbit(long double __x)", "::__clangify::__is_negative(double(__x))")],
  ["ilogb", missingOverload("int ilogb(float __x)", "::ilogbf(__x)")],
  ["scalbn", missingOverload("float scalbn(float __x, int __n)", "::scalbnf(__x, __n)")],
  ["_Bit_cast", BIT_CAST],
  floatQuery("_Ty", "_Float_abs", "__magnitude(__x)"),
  floatQuery("auto", "_Float_abs_bits", "__magnitude_bits(__x)"),
  floatQuery("bool", "_Is_finite", "__classify(__x) <= __zero"),
  floatQuery("bool", "_Is_inf", "__classify(__x) == __infinite"),
  floatQuery("bool", "_Is_nan", "__classify(__x) == __not_a_number"),
  floatQuery("bool", "_Is_signaling_nan", "__is_signaling(__x)"),
  [EXACT_SQUARE.name, SQUARE],
]);
