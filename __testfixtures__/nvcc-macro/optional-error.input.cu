// Without STRICT, clang compiles this as it is.
#if defined(STRICT) && !defined(__NVCC__)
#error "nvcc is needed"
#endif
#ifdef __NVCC__
__device__ inline void put(int* p) { __stcg(p, 1); }
#endif
