#pragma once
#ifdef __CUDACC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif

inline int parity(unsigned x) {
  return __builtin_parity(x);
}

#if defined(__clang__) && defined(__CUDA__)
__device__ inline int parity(unsigned x) {
  return __popc(x) & 1;
}
#endif
