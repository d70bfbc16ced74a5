// What nvcc has and clang lacks: umin, llmin, ullmin and their max forms in host code.
// Written by clangify. Other compilers see nothing here.
#if defined(__clang__) && defined(__CUDA__) && !defined(CLANGIFY_HOST_UMIN_H)
#define CLANGIFY_HOST_UMIN_H

// A configuration for C++98 may read this file without needing it.
#if __cplusplus >= 201103L
// Each is a template only so that an ordinary function with the same parameters wins over it.
#define CLANGIFY_PAIR(MIN, MAX, T) \
  template <decltype(nullptr) = nullptr> inline T MIN(T a, T b) { return a < b ? a : b; } \
  template <decltype(nullptr) = nullptr> inline T MAX(T a, T b) { return a > b ? a : b; }

extern "C++" {
CLANGIFY_PAIR(umin, umax, unsigned)
CLANGIFY_PAIR(llmin, llmax, long long)
CLANGIFY_PAIR(ullmin, ullmax, unsigned long long)
}

#undef CLANGIFY_PAIR
#endif
#endif
