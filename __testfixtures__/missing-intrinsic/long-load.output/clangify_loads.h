// What nvcc has and clang lacks: an __ldcg and an __ldcs that read memory at each call.
// Written by clangify. Other compilers see nothing here.
#if defined(__clang__) && defined(__CUDA__) && !defined(CLANGIFY_LOADS_H)
#define CLANGIFY_LOADS_H

// enable_if makes each win over clang's function with the same parameter. A type is aligned to its size.
#define CLANGIFY_LOAD(HINT, T) \
  static __device__ inline T __ld##HINT(const T* p) __attribute__((enable_if(true, ""), enable_if(true, ""))) { \
    union { T value; unsigned short h; unsigned r; unsigned long long l[2]; } read; \
    if (sizeof(T) == 1) asm volatile("ld.global." #HINT ".u8 %0, [%1];" : "=h"(read.h) : "l"(p)); \
    if (sizeof(T) == 2) asm volatile("ld.global." #HINT ".u16 %0, [%1];" : "=h"(read.h) : "l"(p)); \
    if (sizeof(T) == 4) asm volatile("ld.global." #HINT ".u32 %0, [%1];" : "=r"(read.r) : "l"(p)); \
    if (sizeof(T) == 8) asm volatile("ld.global." #HINT ".u64 %0, [%1];" : "=l"(read.l[0]) : "l"(p)); \
    if (sizeof(T) == 16) asm volatile("ld.global." #HINT ".v2.u64 {%0, %1}, [%2];" : "=l"(read.l[0]), "=l"(read.l[1]) : "l"(p)); \
    return read.value; \
  }
#define CLANGIFY_TYPE(T) CLANGIFY_LOAD(cg, T) CLANGIFY_LOAD(cs, T)
#define CLANGIFY_INTEGER(T) \
  CLANGIFY_TYPE(signed T) CLANGIFY_TYPE(T##2) CLANGIFY_TYPE(T##4) \
  CLANGIFY_TYPE(unsigned T) CLANGIFY_TYPE(u##T##2) CLANGIFY_TYPE(u##T##4)

extern "C++" {
CLANGIFY_TYPE(char) CLANGIFY_INTEGER(char) CLANGIFY_INTEGER(short) CLANGIFY_INTEGER(int)
CLANGIFY_TYPE(long) CLANGIFY_TYPE(long long) CLANGIFY_TYPE(unsigned long long) CLANGIFY_TYPE(longlong2) CLANGIFY_TYPE(ulonglong2)
CLANGIFY_TYPE(float) CLANGIFY_TYPE(float2) CLANGIFY_TYPE(float4) CLANGIFY_TYPE(double) CLANGIFY_TYPE(double2)
}

#undef CLANGIFY_LOAD
#undef CLANGIFY_TYPE
#undef CLANGIFY_INTEGER
#endif
