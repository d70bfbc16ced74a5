#include <hip/hip_runtime.h>
#ifdef __CUDA_ARCH__
__device__ inline int fast(int x) { return __popc(x); }
#else
__host__ __device__ inline int slow(int x) { return x & 1; }
#endif
__host__ __device__ int bits(int x) {
#ifdef __CUDA_ARCH__
  return fast(x);
#else
  return slow(x);
#endif
}
