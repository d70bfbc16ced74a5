extern "C++" {
namespace clangify_integers {
// T is the type of one lane. A sum wraps around in it.
template <class T> inline T larger(T a, T b) { return a > b ? a : b; }
template <class T> inline T smaller(T a, T b) { return a < b ? a : b; }
template <class T> inline T sum(T a, T b) { return (T)((unsigned)a + (unsigned)b); }
template <class T, class Operation> inline unsigned lanes(unsigned a, unsigned b, unsigned c, Operation operation) {
  unsigned low = (unsigned)operation((T)a, (T)b, (T)c);
  if (sizeof(T) == 4) return low;
  return (low & 0xffff) | (unsigned)operation((T)(a >> 16), (T)(b >> 16), (T)(c >> 16)) << 16;
}
}

// Each is a template only so that clang's own overload wins, where a release has it.
#define CLANGIFY_LANES(NAME, WORD, T, PARAMETERS, C, RESULT) \
  template <class = void> inline WORD NAME PARAMETERS { \
    using clangify_integers::lanes; using clangify_integers::sum; \
    using clangify_integers::larger; using clangify_integers::smaller; \
    return (WORD)lanes<T>(x, y, C, [](T a, T b, T c) { return (void)c, RESULT; }); \
  }
#define CLANGIFY_PLAIN(WHICH, PICK, SUFFIX, WORD, T) \
  CLANGIFY_LANES(__vi##WHICH##3_##SUFFIX, WORD, T, (WORD x, WORD y, WORD z), z, PICK(PICK(a, b), c)) \
  CLANGIFY_LANES(__viadd##WHICH##_##SUFFIX, WORD, T, (WORD x, WORD y, WORD z), z, PICK(sum(a, b), c))
#define CLANGIFY_RELU(WHICH, PICK, SUFFIX, WORD, T) \
  CLANGIFY_LANES(__vi##WHICH##_##SUFFIX##_relu, WORD, T, (WORD x, WORD y), 0, larger<T>(PICK(a, b), 0)) \
  CLANGIFY_LANES(__vi##WHICH##3_##SUFFIX##_relu, WORD, T, (WORD x, WORD y, WORD z), z, larger<T>(PICK(PICK(a, b), c), 0)) \
  CLANGIFY_LANES(__viadd##WHICH##_##SUFFIX##_relu, WORD, T, (WORD x, WORD y, WORD z), z, larger<T>(PICK(sum(a, b), c), 0))
// These also tell whether the first argument was picked.
#define CLANGIFY_TELLING(WHICH, PICK, LETTER, SIGN) \
  template <class = void> inline SIGN int __vib##WHICH##_##LETTER##32(SIGN int a, SIGN int b, bool* first) { \
    *first = clangify_integers::PICK(a, b) == a; \
    return *first ? a : b; \
  } \
  template <class = void> inline unsigned __vib##WHICH##_##LETTER##16x2(unsigned a, unsigned b, bool* high, bool* low) { \
    unsigned picked = __vi##WHICH##3_##LETTER##16x2(a, b, b); \
    *high = (picked ^ a) >> 16 == 0; \
    *low = (picked ^ a) << 16 == 0; \
    return picked; \
  }
#define CLANGIFY_FAMILY(WHICH, PICK) \
  CLANGIFY_PLAIN(WHICH, PICK, s32, int, int) CLANGIFY_PLAIN(WHICH, PICK, s16x2, unsigned, short) \
  CLANGIFY_PLAIN(WHICH, PICK, u32, unsigned, unsigned) CLANGIFY_PLAIN(WHICH, PICK, u16x2, unsigned, unsigned short) \
  CLANGIFY_RELU(WHICH, PICK, s32, int, int) CLANGIFY_RELU(WHICH, PICK, s16x2, unsigned, short) \
  CLANGIFY_TELLING(WHICH, PICK, s, signed) CLANGIFY_TELLING(WHICH, PICK, u, unsigned)

CLANGIFY_FAMILY(max, larger)
CLANGIFY_FAMILY(min, smaller)
template <class = void> inline unsigned short __nv_bswap16(unsigned short x) { return __builtin_bswap16(x); }
template <class = void> inline unsigned __nv_bswap32(unsigned x) { return __builtin_bswap32(x); }
template <class = void> inline unsigned long long __nv_bswap64(unsigned long long x) { return __builtin_bswap64(x); }
}

#undef CLANGIFY_LANES
#undef CLANGIFY_PLAIN
#undef CLANGIFY_RELU
#undef CLANGIFY_TELLING
#undef CLANGIFY_FAMILY
