#include <hip/hip_runtime.h>
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
__device__ inline int fast(int x) { return __popc(x); }
#else
__host__ __device__ inline int slow(int x) { return x & 1; }
#endif
__host__ __device__ int bits(int x) {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  return fast(x);
#else
  return slow(x);
#endif
}
