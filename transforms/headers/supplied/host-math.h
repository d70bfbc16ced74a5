// A configuration for C++98 may read this file without needing it.
#if __cplusplus >= 201103L
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max

// Each is a template only so that an ordinary function with the same parameters wins over it.
// No type fits its parameter, so that max<double>(1, 2) still means std::max or the project's template.
#define CLANGIFY_INTEGERS(R, A, B) \
  template <decltype(nullptr) = nullptr> inline R min(A a, B b) { return (R)a < (R)b ? (R)a : (R)b; } \
  template <decltype(nullptr) = nullptr> inline R max(A a, B b) { return (R)a > (R)b ? (R)a : (R)b; }
// A signed and an unsigned argument are compared as unsigned.
#define CLANGIFY_WIDTH(T) \
  CLANGIFY_INTEGERS(T, T, T) \
  CLANGIFY_INTEGERS(unsigned T, unsigned T, unsigned T) \
  CLANGIFY_INTEGERS(unsigned T, T, unsigned T) \
  CLANGIFY_INTEGERS(unsigned T, unsigned T, T)
// Unlike std::min and std::max, these return the other argument if one is NaN.
#define CLANGIFY_REALS(SUFFIX, R, A, B) \
  template <decltype(nullptr) = nullptr> inline R min(A a, B b) { return __builtin_fmin##SUFFIX(a, b); } \
  template <decltype(nullptr) = nullptr> inline R max(A a, B b) { return __builtin_fmax##SUFFIX(a, b); }

extern "C++" {
CLANGIFY_WIDTH(int)
CLANGIFY_WIDTH(long)
CLANGIFY_WIDTH(long long)
CLANGIFY_REALS(f, float, float, float)
CLANGIFY_REALS(, double, double, double)
CLANGIFY_REALS(, double, float, double)
CLANGIFY_REALS(, double, double, float)
template <decltype(nullptr) = nullptr> inline void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
}

#undef CLANGIFY_INTEGERS
#undef CLANGIFY_WIDTH
#undef CLANGIFY_REALS
#pragma pop_macro("min")
#pragma pop_macro("max")
#endif
