#ifndef __CUDACC__
#include <hip/hip_runtime.h>
#endif
#ifdef __CUDACC__
#define HD __host__ __device__
#define DEV __device__
#else
#define HD
#define DEV
#endif
DEV inline int slow(int x) { return x + 1; }
__host__ __device__ inline int f(int x) {
#ifdef __CUDA_ARCH__
  return slow(x);
#else
  return x + 1;
#endif
}
__global__ void k(int* p) { *p = f(*p); }
