// The arithmetic behind the device overloads.
//
// A host header can arrive before the GPU's math library is declared, so this file includes nothing and calls no
// library. It rounds only where the source says so, and gives the same bits on a CPU as on a GPU.
#ifndef __CLANGIFY_MATH_H
#define __CLANGIFY_MATH_H

#if defined(__CUDA__) || defined(__HIP__)
#define __CLANGIFY_DEVICE static inline __attribute__((device))
#else
#define __CLANGIFY_DEVICE static inline
#endif

// Stands beside a device function of the same signature, such as one of clang's, and wins over it.
#define __CLANGIFY_PREFERRED __CLANGIFY_DEVICE __attribute__((enable_if(true, "")))

#define __CLANGIFY_EXACT _Pragma("clang fp contract(off) reassociate(off)")

extern "C++" {
namespace __clangify {

// The numbers by which Microsoft's runtime names the classes of values.
enum : short { __subnormal = -2, __normal = -1, __zero = 0, __infinite = 1, __not_a_number = 2 };

template <class _Real> struct __format;

template <> struct __format<float> {
  using __bits = unsigned int;
  static constexpr int __fraction_bits = 23;
  static constexpr int __bias = 127;
  static constexpr float __ln2_head = 0.693147182464599609375f;
  static constexpr float __ln2_tail = -1.904654299957768e-9f;
  // The last term that counts in the series of cosh, for arguments up to ln(2) / 2.
  static constexpr int __last_term = 8;
};

template <> struct __format<double> {
  using __bits = unsigned long long;
  static constexpr int __fraction_bits = 52;
  static constexpr int __bias = 1023;
  static constexpr double __ln2_head = 0.6931471805599453;
  static constexpr double __ln2_tail = 2.3190468138462996e-17;
  static constexpr int __last_term = 12;
};

template <class _Real> using __bits_of = typename __format<_Real>::__bits;

__CLANGIFY_DEVICE float __fused(float __a, float __b, float __c) { return __builtin_fmaf(__a, __b, __c); }
__CLANGIFY_DEVICE double __fused(double __a, double __b, double __c) { return __builtin_fma(__a, __b, __c); }

// A GPU's long double is a double.
__CLANGIFY_DEVICE constexpr float __native(float __x) { return __x; }
__CLANGIFY_DEVICE constexpr double __native(double __x) { return __x; }
__CLANGIFY_DEVICE constexpr double __native(long double __x) { return double(__x); }

// Values are told apart by their bits, which -ffast-math leaves alone.
template <class _Real> __CLANGIFY_DEVICE constexpr __bits_of<_Real> __magnitude_bits(_Real __x) {
  return __builtin_bit_cast(__bits_of<_Real>, __x) << 1 >> 1;
}

template <class _Real> __CLANGIFY_DEVICE constexpr bool __is_negative(_Real __x) {
  return __builtin_bit_cast(__bits_of<_Real>, __x) != __magnitude_bits(__x);
}

template <class _Real> __CLANGIFY_DEVICE constexpr _Real __magnitude(_Real __x) {
  return __builtin_bit_cast(_Real, __magnitude_bits(__x));
}

template <class _Real> __CLANGIFY_DEVICE constexpr _Real __with_sign_of(_Real __x, _Real __sign) {
  return __is_negative(__sign) ? -__magnitude(__x) : __magnitude(__x);
}

template <class _Real> __CLANGIFY_DEVICE constexpr int __exponent_of(_Real __x) {
  return int(__magnitude_bits(__x) >> __format<_Real>::__fraction_bits) - __format<_Real>::__bias;
}

// For the exponents of normal numbers. One more gives infinity.
template <class _Real> __CLANGIFY_DEVICE _Real __power_of_two(int __n) {
  const __bits_of<_Real> __field = __n + __format<_Real>::__bias;
  return __builtin_bit_cast(_Real, __field << __format<_Real>::__fraction_bits);
}

template <class _Real> __CLANGIFY_DEVICE constexpr short __classify(_Real __x) {
  const int __exponent = __exponent_of(__x);
  const bool __has_fraction = __magnitude_bits(__x) << (8 * sizeof(_Real) - __format<_Real>::__fraction_bits) != 0;
  if (__exponent > __format<_Real>::__bias) return __has_fraction ? __not_a_number : __infinite;
  if (__exponent == -__format<_Real>::__bias) return __has_fraction ? __subnormal : __zero;
  return __normal;
}

template <class _Real> __CLANGIFY_DEVICE constexpr bool __is_signaling(_Real __x) {
  return __classify(__x) == __not_a_number && !(__magnitude_bits(__x) >> (__format<_Real>::__fraction_bits - 1) & 1);
}

// 1 for less, 2 for equal, 4 for greater, 0 for unordered.
template <class _Real> __CLANGIFY_DEVICE int __compare(_Real __x, _Real __y) {
  return (__x < __y) | (__x == __y) << 1 | (__x > __y) << 2;
}

// Splits a finite, nonzero number into a magnitude in [1, 2) and an exponent, which is added to __n.
template <class _Real> __CLANGIFY_DEVICE _Real __split(_Real __x, int& __n) {
  constexpr int __fraction_bits = __format<_Real>::__fraction_bits;
  if (__classify(__x) == __subnormal) {
    __x *= __power_of_two<_Real>(__fraction_bits);
    __n -= __fraction_bits;
  }
  const int __exponent = __exponent_of(__x);
  __n += __exponent;
  const __bits_of<_Real> __shift = __bits_of<_Real>(__exponent) << __fraction_bits;
  return __builtin_bit_cast(_Real, __builtin_bit_cast(__bits_of<_Real>, __x) - __shift);
}

// x * 2^n for a finite, nonzero x, rounded once.
template <class _Real> __CLANGIFY_DEVICE _Real __scale(_Real __x, int __n) {
  __CLANGIFY_EXACT
  constexpr int __bias = __format<_Real>::__bias;
  constexpr int __farthest = 2 * (__bias - 1);
  const _Real __fraction = __split(__x, __n);
  __n = __n > __farthest ? __farthest : __n < -__farthest ? -__farthest : __n;
  return __fraction * __power_of_two<_Real>(__n / 2) * __power_of_two<_Real>(__n - __n / 2);
}

// Beyond this argument the host overflows or underflows whatever the factor is.
template <class _Real> __CLANGIFY_DEVICE bool __is_out_of_range(_Real __x) {
  return __magnitude(__x) > _Real((2 * __format<_Real>::__bias + 1) * 9 / 10);
}

// x as k ln(2) + r, with what remains of the series of cosh(r) and sinh(r) after their first terms.
template <class _Real> struct __reduced {
  int __k;
  _Real __r, __cosh_rest, __sinh_rest;
};

template <class _Real> __CLANGIFY_DEVICE __reduced<_Real> __reduce(_Real __x) {
  __CLANGIFY_EXACT
  using _Format = __format<_Real>;
  const int __k = int(__fused(__x, _Real(1.4426950408889634), __with_sign_of(_Real(0.5), __x)));
  const _Real __r = __fused(_Real(-__k), _Format::__ln2_tail, __fused(_Real(-__k), _Format::__ln2_head, __x));
  const _Real __square = __r * __r;
  const double __factorial[] = {1,    1,     2,      6,       24,       120,       720,
                                5040, 40320, 362880, 3628800, 39916800, 479001600, 6227020800};
  _Real __even = 0, __odd = 0;
  _Pragma("unroll") for (int __term = _Format::__last_term; __term > 0; __term -= 2) {
    __even = __fused(__even, __square, _Real(1 / __factorial[__term]));
    __odd = __fused(__odd, __square, _Real(1 / __factorial[__term + 1]));
  }
  return {__k, __r, __even * __square, __odd * __square * __r};
}

// y * (a cosh(r) + b sinh(r)) * 2^(k + n). The exponent of y joins n, so nothing overflows on the way.
template <class _Real>
__CLANGIFY_DEVICE _Real __combine(const __reduced<_Real>& __x, _Real __a, _Real __b, _Real __y, int __n) {
  __CLANGIFY_EXACT
  if (__classify(__y) > __zero) return __y;
  const _Real __fraction = __split(__y, __n);
  const _Real __head = __fused(__b, __x.__r, __a);
  const _Real __rest = __fused(__a, __x.__cosh_rest, __b * __x.__sinh_rest);
  return __scale(__fused(__fraction, __head, __fraction * __rest), __x.__k + __n);
}

// y * (e^x + sign * e^-x) / 2 for a finite x > 0.
template <class _Real> __CLANGIFY_DEVICE _Real __hyperbolic(_Real __x, _Real __y, _Real __sign) {
  __CLANGIFY_EXACT
  if (__classify(__y) == __zero) return __y;
  if (__is_out_of_range(__x)) return __with_sign_of(__power_of_two<_Real>(__format<_Real>::__bias + 1), __y);
  const __reduced<_Real> __parts = __reduce(__x);
  const bool __counts = __parts.__k < __format<_Real>::__fraction_bits;
  const _Real __weight = __counts ? __sign * __power_of_two<_Real>(-2 * __parts.__k) : 0;
  return __combine(__parts, 1 + __weight, 1 - __weight, __y, -1);
}

// y * cosh(x). As on the host, an infinite x is returned as it is.
template <class _Real> __CLANGIFY_DEVICE _Real __scaled_cosh(_Real __x, _Real __y) {
  if (__classify(__x) > __zero) return __x;
  return __hyperbolic(__magnitude(__x), __y, _Real(1));
}

// y * sinh(x). As on the host, an infinite x is returned as it is unless y is zero.
template <class _Real> __CLANGIFY_DEVICE _Real __scaled_sinh(_Real __x, _Real __y) {
  const short __class = __classify(__x);
  if (__class == __infinite && __classify(__y) == __zero) return __is_negative(__x) ? -__y : __y;
  if (__class > __zero) return __x;
  if (__exponent_of(__x) < -__format<_Real>::__fraction_bits) return __x * __y;
  return __hyperbolic(__magnitude(__x), __is_negative(__x) ? -__y : __y, _Real(-1));
}

// y * e^x * 2^n.
template <class _Real> __CLANGIFY_DEVICE _Real __scaled_exp(_Real __x, _Real __y, int __n) {
  if (__classify(__y) == __zero) return __y;
  if (__classify(__x) == __not_a_number) return __x;
  if (__is_out_of_range(__x))
    return __with_sign_of(__is_negative(__x) ? 0 : __power_of_two<_Real>(__format<_Real>::__bias + 1), __y);
  return __combine(__reduce(__x), _Real(1), _Real(1), __y, __n);
}

// Replaces *x by y * e^*x * 2^n and returns its class, in which the host counts a subnormal as normal.
template <class _Real, class _Stored> __CLANGIFY_DEVICE short __exp_in_place(_Stored* __x, _Real __y, int __n) {
  const _Real __result = __scaled_exp(_Real(*__x), __y, __n);
  *__x = __result;
  return __classify(__result) == __subnormal ? short(__normal) : __classify(__result);
}

} // namespace __clangify
}

#endif
