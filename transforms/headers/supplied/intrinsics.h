// Each of CUDA's scalar and vector types is aligned to its size, so one access of that size moves it.
#define CLANGIFY_LOAD(HINT, ...) \
  template <class T> __device__ inline T ld##HINT(const T* p) { \
    unsigned long long w[2]; \
    if (sizeof(T) == 1) asm volatile("ld.global." #HINT ".u8 %0, [%1];" : "=l"(w[0]) : "l"(p) : __VA_ARGS__); \
    if (sizeof(T) == 2) asm volatile("ld.global." #HINT ".u16 %0, [%1];" : "=l"(w[0]) : "l"(p) : __VA_ARGS__); \
    if (sizeof(T) == 4) asm volatile("ld.global." #HINT ".u32 %0, [%1];" : "=l"(w[0]) : "l"(p) : __VA_ARGS__); \
    if (sizeof(T) == 8) asm volatile("ld.global." #HINT ".u64 %0, [%1];" : "=l"(w[0]) : "l"(p) : __VA_ARGS__); \
    if (sizeof(T) == 16) \
      asm volatile("ld.global." #HINT ".v2.u64 {%0, %1}, [%2];" : "=l"(w[0]), "=l"(w[1]) : "l"(p) : __VA_ARGS__); \
    T value; \
    __builtin_memcpy(&value, w, sizeof(T)); \
    return value; \
  }
#define CLANGIFY_STORE(HINT) \
  template <class T> __device__ inline void st##HINT(T* p, T value) { \
    unsigned long long w[2] = {0, 0}; \
    __builtin_memcpy(w, &value, sizeof(T)); \
    if (sizeof(T) == 1) asm volatile("st.global." #HINT ".u8 [%0], %1;" : : "l"(p), "l"(w[0]) : "memory"); \
    if (sizeof(T) == 2) asm volatile("st.global." #HINT ".u16 [%0], %1;" : : "l"(p), "l"(w[0]) : "memory"); \
    if (sizeof(T) == 4) asm volatile("st.global." #HINT ".u32 [%0], %1;" : : "l"(p), "l"(w[0]) : "memory"); \
    if (sizeof(T) == 8) asm volatile("st.global." #HINT ".u64 [%0], %1;" : : "l"(p), "l"(w[0]) : "memory"); \
    if (sizeof(T) == 16) \
      asm volatile("st.global." #HINT ".v2.u64 [%0], {%1, %2};" : : "l"(p), "l"(w[0]), "l"(w[1]) : "memory"); \
  }
// Each is a template only so that clang's own overload wins, where a release has it.
#define CLANGIFY_TYPE(T) \
  template <class = void> __device__ inline T __ldca(const T* p) { return clangify_cache::ldca(p); } \
  template <class = void> __device__ inline T __ldcg(const T* p) { return clangify_cache::ldcg(p); } \
  template <class = void> __device__ inline T __ldcs(const T* p) { return clangify_cache::ldcs(p); } \
  template <class = void> __device__ inline T __ldlu(const T* p) { return clangify_cache::ldlu(p); } \
  template <class = void> __device__ inline T __ldcv(const T* p) { return clangify_cache::ldcv(p); } \
  template <class = void> __device__ inline void __stwb(T* p, T value) { clangify_cache::stwb(p, value); } \
  template <class = void> __device__ inline void __stcg(T* p, T value) { clangify_cache::stcg(p, value); } \
  template <class = void> __device__ inline void __stcs(T* p, T value) { clangify_cache::stcs(p, value); } \
  template <class = void> __device__ inline void __stwt(T* p, T value) { clangify_cache::stwt(p, value); }
#define CLANGIFY_INTEGER(T) \
  CLANGIFY_TYPE(signed T) CLANGIFY_TYPE(T##2) CLANGIFY_TYPE(T##4) \
  CLANGIFY_TYPE(unsigned T) CLANGIFY_TYPE(u##T##2) CLANGIFY_TYPE(u##T##4)

extern "C++" {
namespace clangify_cache {
CLANGIFY_LOAD(ca, ) CLANGIFY_LOAD(cg, ) CLANGIFY_LOAD(cs, ) CLANGIFY_LOAD(lu, "memory") CLANGIFY_LOAD(cv, "memory")
CLANGIFY_STORE(wb) CLANGIFY_STORE(cg) CLANGIFY_STORE(cs) CLANGIFY_STORE(wt)
}

CLANGIFY_TYPE(char) CLANGIFY_INTEGER(char) CLANGIFY_INTEGER(short) CLANGIFY_INTEGER(int)
CLANGIFY_TYPE(long) CLANGIFY_TYPE(unsigned long)
CLANGIFY_TYPE(long long) CLANGIFY_TYPE(unsigned long long) CLANGIFY_TYPE(longlong2) CLANGIFY_TYPE(ulonglong2)
CLANGIFY_TYPE(float) CLANGIFY_TYPE(float2) CLANGIFY_TYPE(float4) CLANGIFY_TYPE(double) CLANGIFY_TYPE(double2)

template <class = void> __device__ inline float __tanhf(float x) {
#if __CUDA_ARCH__ >= 750
  asm("tanh.approx.f32 %0, %0;" : "+f"(x));
  return x;
#else
  return tanhf(x);
#endif
}

#ifndef __prof_trigger
#define __prof_trigger(counter) asm volatile("pmevent %0;" : : "n"(counter))
#endif

// clang declares these and has no bodies for them. A later release may, and two would clash.
#if __clang_major__ <= 23
static __device__ inline double nan(const char* tag) { return __nv_nan((const signed char*)tag); }
static __device__ inline float nanf(const char* tag) { return __nv_nanf((const signed char*)tag); }
extern "C" {
__device__ inline unsigned short __nv_bswap16_impl(unsigned short x) { return __builtin_bswap16(x); }
__device__ inline unsigned __nv_bswap32_impl(unsigned x) { return __builtin_bswap32(x); }
__device__ inline unsigned long long __nv_bswap64_impl(unsigned long long x) { return __builtin_bswap64(x); }
__device__ inline unsigned __nv_isGridConstant_impl(const void* p) {
  unsigned answer;
  asm("{ .reg .pred p; isspacep.param p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(answer) : "l"(p));
  return answer;
}
}
#endif
}

#undef CLANGIFY_LOAD
#undef CLANGIFY_STORE
#undef CLANGIFY_TYPE
#undef CLANGIFY_INTEGER
