// What nvcc has and clang lacks: atomicMin and atomicMax for a block or the system that compare unsigned values as such.
// Written by clangify. Other compilers see nothing here.
#if defined(__clang__) && defined(__CUDA__) && !defined(CLANGIFY_UNSIGNED_ATOMICS_H)
#define CLANGIFY_UNSIGNED_ATOMICS_H

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600
// enable_if makes each win over clang's function with the same parameters.
#define CLANGIFY_ATOMIC(NAME, INSTRUCTION, T, R) \
  static __device__ inline T NAME(T* p, T value) __attribute__((enable_if(true, ""), enable_if(true, ""))) { \
    T old; \
    asm volatile(INSTRUCTION " %0, [%1], %2;" : "=" R(old) : "l"(p), R(value) : "memory"); \
    return old; \
  }
#define CLANGIFY_WIDTHS(NAME, INSTRUCTION) \
  CLANGIFY_ATOMIC(NAME, INSTRUCTION ".u32", unsigned, "r") CLANGIFY_ATOMIC(NAME, INSTRUCTION ".u64", unsigned long long, "l")

extern "C++" {
CLANGIFY_WIDTHS(atomicMin_block, "atom.cta.min") CLANGIFY_WIDTHS(atomicMin_system, "atom.sys.min")
CLANGIFY_WIDTHS(atomicMax_block, "atom.cta.max") CLANGIFY_WIDTHS(atomicMax_system, "atom.sys.max")
}

#undef CLANGIFY_ATOMIC
#undef CLANGIFY_WIDTHS
#endif
#endif
