#include <hip/hip_runtime.h>

#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
__host__ inline int lanes() {
  return 1;
}

__device__ inline int lanes() {
  return 32;
}
#else
__host__ __device__ inline int lanes() {
#ifdef __CUDA_ARCH__
  return 32;
#else
  return 1;
#endif
}
#endif
