#pragma once
#ifdef __CUDACC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif

BOTH inline int parity(unsigned x) {
#ifdef __CUDA_ARCH__
  return __popc(x) & 1;
#else
  return __builtin_parity(x);
#endif
}
