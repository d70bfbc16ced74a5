#ifndef __CUDACC__
#include <hip/hip_runtime.h>
#endif
__host__ __device__ inline uint3 where() {
#ifdef __CUDA_ARCH__
  return threadIdx;
#else
  return uint3{0, 0, 0};
#endif
}
__global__ void k(float* p) { *p = where().x; }
